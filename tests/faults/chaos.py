"""Everything that goes wrong."""

import asyncio
import signal
import time
from collections import Counter
from contextlib import suppress

from bot.sandbox import Fault, RefusedError
from tests.faults.machines import SHARDS, Bot
from tests.faults.reading import is_result

MISHAP_GAP = 1.0


class Chaos:
    def __init__(self, sandbox, bots, database, parties, rng, new_bot, crowd):
        self._sandbox, self._bots, self._database, self._wire = sandbox, bots, database, database.wire
        self._parties, self._rng, self._new_bot, self._crowd = parties, rng, new_bot, crowd
        self.struck = Counter()
        self.diary = []
        self._recovering = asyncio.Lock()

    async def strike_processes(self, kills, kill_is_due):
        """One big fault at a time: a kill whenever one is due, and after each one of the others in turn."""
        others = [self.kill_redis, self.restore, self.fail_over, self.freeze_bot]
        others += [self.restore, self.drop_gateway, self.fail_over, self.upgrade_bot]
        while (done := self.struck["kill_bot"]) < kills:
            await self._recover()
            if kill_is_due(done):
                await self._count(self.kill_bot)
                await self._recover()
                await self._count(others[done % len(others)])
            await asyncio.sleep(self._rng.uniform(0.2, 2))

    async def strike_tournament(self, club):
        """Kill its bot as the first tables open, between the first two rounds, and as the next tables open."""

        async def strike(name, is_due):
            while not (is_due() or club.over):
                await asyncio.sleep(0.05)
            if not club.over:
                await asyncio.sleep(self._rng.uniform(0, 0.5))
                await self._count(self._bots[(club.server.id >> 22) % SHARDS].stop, name)
                await self._recover()

        await strike("kill_as_tables_open", lambda: club.heads)
        await strike("kill_between_rounds", lambda: club.heads and max(club.notices, default=0) > min(club.heads))
        earlier = len(club.heads)
        await strike("kill_as_tables_open", lambda: len(club.heads) > earlier)

    async def strike_discord(self):
        mishaps = [
            *(self.lose_replies, self.replay_events, self.double_events, self.rate_limit, self.server_errors),
            *(self.long_delays, self.expire_tokens, self.close_dms, self.delete_message, self.delete_channel),
            *(self.archive_thread, self.remove_permissions),
        ]
        async with asyncio.TaskGroup() as group:
            while True:
                for mishap in self._rng.sample(mishaps, len(mishaps)):
                    await asyncio.sleep(self._rng.uniform(0, 2 * MISHAP_GAP))
                    group.create_task(self._count(mishap))

    async def calm(self):
        self._sandbox.faults.clear()
        self._wire.to_lose = 0
        await self._recover()

    async def _count(self, fault, name=None):
        name = name or fault.__name__
        with suppress(RefusedError, IndexError):
            started = time.time()
            if await fault() is not False:
                self.diary.append(f"{started:.2f} to {time.time():.2f} {name}\n")
                self.struck[name] += 1

    async def _recover(self):
        """Restart what is dead, as a supervisor would. A bot that starts while Redis is down exits."""
        async with self._recovering:
            await self._restart()

    async def _restart(self):
        if self._database.server.process.poll() is not None:
            await asyncio.to_thread(self._database.server.start)
        for _ in range(600):
            for bot in self._bots:
                if not bot.running:
                    await bot.start()
            if set(self._sandbox.gateway.shards) == {bot.shard for bot in self._bots}:
                return
            await asyncio.sleep(0.2)
        raise TimeoutError("the bots did not come back")

    def _party(self, wanted=lambda party: True):
        playing = [party for party in self._parties if party.playing]
        # The last few tables get no more than their share, or a race would never finish a round.
        if self._rng.random() * self._crowd >= len(playing):
            raise IndexError
        return self._rng.choice(list(filter(wanted, playing)))

    async def kill_bot(self):
        await self._rng.choice(self._bots).stop()
        await asyncio.sleep(0.1)

    async def freeze_bot(self):
        bot = self._rng.choice(self._bots)
        bot.send(signal.SIGSTOP)
        try:
            await asyncio.sleep(self._rng.uniform(2, 20))
        finally:
            bot.send(signal.SIGCONT)

    async def upgrade_bot(self):
        """Two processes on one shard for a while, and then the older one is asked to stop."""
        old: Bot = self._rng.choice(self._bots)
        self._bots[old.shard] = self._new_bot(old.shard)
        try:
            async with self._recovering:
                await self._bots[old.shard].start()
            with suppress(TimeoutError):
                await self._sandbox.until(lambda: len(self._sandbox.gateway.shards) > len(self._bots), 40)
            await asyncio.sleep(5)
        finally:
            await asyncio.shield(old.stop(signal.SIGTERM))

    async def kill_redis(self):
        self._database.server.kill()
        await asyncio.sleep(self._rng.uniform(0.2, 5))

    async def restore(self):
        """With the bots stopped, as the docs say, or else under their feet."""
        copy = await self._database.back_up()
        await asyncio.sleep(self._rng.uniform(3, 15))
        if self._rng.random() < 0.5:
            await asyncio.gather(*(bot.stop(signal.SIGTERM) for bot in self._bots))
        await self._database.restore(copy)

    async def fail_over(self):
        await self._database.fail_over(await self._database.replicate(), lag=self._rng.uniform(0, 3))

    async def drop_gateway(self):
        self._sandbox.gateway.drop(shard=self._rng.choice(self._bots).shard, resumable=False)

    async def replay_events(self):
        if self._rng.random() > 0.4:
            return False
        self._sandbox.gateway.drop(shard=self._rng.choice(self._bots).shard, replay=20)
        return True

    async def lose_replies(self):
        self._wire.to_lose += 3

    async def double_events(self):
        self._sandbox.faults.double_events = 0.3
        await asyncio.sleep(3)
        self._sandbox.faults.double_events = 0

    async def rate_limit(self):
        self._sandbox.faults.add(Fault("* /channels/*", status=429, retry_after=1, times=5, chance=0.3))

    async def server_errors(self):
        status, after = self._rng.choice([500, 502, 503, 0]), self._rng.random() < 0.5
        self._sandbox.faults.add(Fault(status=status, after=after, times=8, chance=0.2))

    async def long_delays(self):
        delay, after = self._rng.uniform(2, 8), self._rng.random() < 0.5
        self._sandbox.faults.add(Fault(delay=delay, after=after, times=4, chance=0.2))

    async def expire_tokens(self):
        self._sandbox.expire_tokens()

    async def close_dms(self):
        self._rng.choice(self._party(lambda party: party.game != "sherlock").people).close_dms()

    async def delete_message(self):
        # A finished game's result is not posted again.
        party = self._party(lambda party: not is_result(party.record))
        person = self._rng.choice(party.people)
        message = self._rng.choice([party.record, *person.messages(person.dm)[-1:]])
        self._sandbox.delete(message)
        party.deleted.add(message.id)

    async def delete_channel(self):
        if self.struck["delete_channel"] and self._rng.random() > 0.2:
            return False
        self._party().channel.delete()
        return True

    async def archive_thread(self):
        self._party(lambda party: party.in_thread).channel.archive()

    async def remove_permissions(self):
        channel = self._party(lambda party: party.club or not party.in_thread).channel
        channel.deny(self._rng.choice(["view_channel", "send_messages", "add_reactions", "attach_files"]))
        try:
            await asyncio.sleep(self._rng.uniform(2, 10))
        finally:
            with suppress(RefusedError):
                channel.restore()
