"""Plays games through the sandbox while things break, then checks each table from the players' side."""

import asyncio
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from bot.runtime.shards import Shards
from bot.sandbox import Sandbox
from bot.store.errors import StoreDown
from bot.store.store import Store
from bot.tables.service import Tables
from cogs.lam2.commands import Lam2Cog
from cogs.sherlock.commands import SherlockCog
from cogs.terrors.commands import TerrorsCog
from tests.faults import checks
from tests.faults.chaos import Chaos
from tests.faults.machines import SHARDS, Bot, LossyWire
from tests.faults.party import Party
from tests.servers import RedisServer

SCREENS = {cog.screens.game.name: cog.screens for cog in (Lam2Cog, SherlockCog, TerrorsCog)}
LONGEST_GAME = 20 * 60
LONGEST_SETTLING = 120


@dataclass
class Report:
    findings: list = field(default_factory=list)
    endings: Counter = field(default_factory=Counter)
    faults: Counter = field(default_factory=Counter)
    accepted: int = 0
    logged: int = 0

    @property
    def kinds(self):
        return {finding.partition(":")[0] for finding in self.findings}


class Run:
    def __init__(self, folder, games, kills, seed, at_once, names=tuple(SCREENS), planted=False, progress=None):
        self._folder, self._games, self._kills, self._seed = folder, games, kills, seed
        self._at_once, self._names, self._planted, self._progress = at_once, names, planted, progress
        self._parties, self._by_place, self._finished = [], {}, 0
        self.report = Report()

    async def __call__(self):
        with RedisServer(self._folder / "redis") as redis:
            async with Sandbox(seed=self._seed) as self._sandbox, LossyWire(redis.port) as wire:
                self._store = await Store.open(redis.url)
                self._tables = Tables(self._store, Shards(SHARDS, []), 0)
                for screens in SCREENS.values():
                    self._tables.games.register(screens.game)
                settings = {"PARLOUR_COMPUTER_PAUSE": "0", "PARLOUR_RATE_LIMIT": "0", "PARLOUR_PICTURES": "false"}
                environment = self._sandbox.environment | settings | {"REDIS_URL": wire.url}

                def new_bot(shard):
                    return Bot(shard, environment, self._folder, self._planted)

                bots = [new_bot(shard) for shard in range(SHARDS)]
                chaos = Chaos(self._sandbox, bots, redis, wire, self._parties, Random(self._seed), new_bot)
                try:
                    await self._play_all(chaos)
                finally:
                    for bot in bots:
                        await bot.stop()
                    await self._store.close()
                self.report.faults = chaos.struck + Counter(replies_lost=wire.lost)
        for log in self._folder.glob("shard-*.log"):
            self.report.findings += [f"error: {line}" for line in log.read_text().splitlines() if " ERROR " in line]
        return self.report

    async def _play_all(self, chaos):
        self._servers = [self._sandbox.add_server(f"Server {number}") for number in range(2 * SHARDS)]
        self._sandbox.watch(self._show)
        await chaos.calm()
        await self._sandbox.ready(SHARDS)

        def kill_is_due(done):
            return done < self._kills and done <= self._kills * (self._finished + self._at_once / 2) / self._games

        storms = [chaos.strike_processes(kill_is_due), chaos.strike_discord()] if self._kills else []
        storms = [asyncio.create_task(storm) for storm in storms]
        room = asyncio.Semaphore(self._at_once)
        try:
            async with asyncio.TaskGroup() as group:
                for number in range(self._games):
                    await room.acquire()
                    # Games wait for the kills to catch up, so that every kill hits games in play.
                    while chaos.struck["kill_bot"] < self._kills * (number - self._at_once) / self._games:
                        assert not any(storm.done() for storm in storms), storms
                        await asyncio.sleep(0.2)
                    group.create_task(self._play(number, room))
                while chaos.struck["kill_bot"] < self._kills and not storms[0].done():
                    await asyncio.sleep(0.2)
                await _cancel(storms)
                await chaos.calm()
        finally:
            await _cancel(storms)
        await self._settle()
        for party in self._parties:
            await self._check(party)

    def _show(self, message):
        if party := self._by_place.get(message.channel_id):
            party.see(message)

    async def _play(self, number, room):
        rng = Random(f"{self._seed}:{number}")
        party = Party(self._sandbox, rng.choice(self._servers), number, self._names[number % len(self._names)], rng)
        self._parties.append(party)
        self._by_place |= dict.fromkeys(party.places, party)
        playing, deadline = asyncio.create_task(party.play()), time.monotonic() + LONGEST_GAME
        while time.monotonic() < deadline and not playing.done():
            await asyncio.sleep(1)
            if party.table_id is None and party.record is not None:
                with suppress(StoreDown):
                    tables = await self._store.tables.in_guild(party.server.id)
                    party.table_id = next(table for table in tables if table.channel == party.channel.id)
            with suppress(StoreDown):
                if party.table_id and not await self._store.tables.in_channel(*party.table_id[:2]):
                    break
        party.over = True
        await playing
        self._finished += 1
        room.release()
        if self._progress:
            self._progress(self._finished)

    async def _settle(self):
        """Wait until no table has any work left."""
        deadline = time.monotonic() + LONGEST_SETTLING
        while await self._store.deadlines.due(float("inf")) and time.monotonic() < deadline:
            await asyncio.sleep(0.5)

    async def _check(self, party):
        if party.table_id is None:
            self.report.findings.append(f"stuck: no table ever opened in {party.channel.name}")
            return
        table, log = await self._tables.load(party.table_id), await self._store.tables.log(party.table_id)
        findings = [*checks.table_ended(table)]
        if log:
            findings += checks.moves_are_logged_once(party, table, log)
            findings += checks.log_replays_to_the_state(table, log)
            findings += checks.secrets_are_kept(party, table, log)
        if table.record.phase == "closed":
            findings += [finding async for finding in checks.messages_match(party, table, SCREENS[party.game])]
        self.report.findings += [f"{finding} ({party.game}, {party.table_id})" for finding in findings]
        self.report.endings[
            party.game, str(table.record.closing or "") or ("won" if table.record.places else "abandoned")
        ] += 1
        self.report.accepted += sum(checks.accepted(action) for action, _, _ in party.clicks)
        self.report.logged += sum(bool(entry.move) for entry in log)


async def _cancel(tasks):
    for task in tasks:
        task.cancel()
    for result in await asyncio.gather(*tasks, return_exceptions=True):
        if isinstance(result, Exception):
            raise result
