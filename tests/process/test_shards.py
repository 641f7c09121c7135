"""Several processes on one Redis."""

import asyncio
from random import Random

import pytest

from tests.process.processes import parlour
from tests.process.test_games import PATIENCE, begin, move, turn_of

pytestmark = pytest.mark.slow


def shard(number, real_redis, **settings):
    return parlour("run", "--shard-count", "2", "--shard-ids", str(number), REDIS_URL=real_redis.url, **settings)


async def accepted_move(sandbox, people, rng):
    """A quick click may meet a DM that a slower process has just put back a step. It is refused, and that is mended."""
    async with asyncio.timeout(PATIENCE):
        while await move(await sandbox.until(lambda: turn_of(people), PATIENCE), rng):
            await asyncio.sleep(0.2)


async def test_two_shards_share_tables_the_rate_limit_and_the_pace_of_identify(sandbox, real_redis):
    servers, limit = [sandbox.add_server(), sandbox.add_server()], {"PARLOUR_RATE_LIMIT": "20"}
    async with shard(0, real_redis, **limit), shard(1, real_redis, **limit):
        await sandbox.ready(2)
        first, second = sandbox.record.identifies
        assert second.at - first.at >= 5
        sandbox.faults.global_limit = 20

        async def play(server):
            channel, people = server.add_channel(), [server.add_user("Ada"), server.add_user("Bram")]
            await begin("lam2", channel, people)
            for _ in range(8):
                await accepted_move(sandbox, people, Random(1))
            await channel.until(lambda: "went first" not in channel.messages[-1].text, PATIENCE)

        # Every move is a click in a DM, so shard 0's process moves the tables of shard 1's server too.
        await asyncio.gather(*(play(server) for server in servers * 3))
        assert sandbox.record.limited > 60 and not sandbox.record.invalid


async def test_two_processes_on_one_shard_double_nothing(sandbox, real_redis):
    server, rng = sandbox.add_server(), Random(1)
    channel, people = server.add_channel(), [server.add_user(name) for name in ("Ada", "Bram", "Cora")]
    async with parlour("run", REDIS_URL=real_redis.url) as old, parlour("run", REDIS_URL=real_redis.url):
        await sandbox.ready(2)
        await begin("lam2", channel, people)
        for number in range(16):
            if number == 10:
                assert await old.stop() == 0
            await accepted_move(sandbox, people, rng)
        client = real_redis.client()
        (log,) = client.scan_iter("parlour:*:log:*")
        assert client.llen(log) == 1 + 16
        assert len(channel.messages) == 1


async def test_a_rematch_from_a_dm_opens_a_thread_in_a_server_of_another_shard(sandbox, real_redis):
    _, server = sandbox.add_server(), sandbox.add_server()
    channel, (ada, bram, cora) = server.add_channel(), map(server.add_user, ("Ada", "Bram", "Cora"))
    async with shard(0, real_redis) as first, shard(1, real_redis) as second:
        await sandbox.ready(2)
        await begin("terrors", channel, [ada, bram])
        await ada.slash(channel, "terrors leave")
        await cora.slash(channel, "lam2 start")
        result = await bram.sees(bram.dm, button="Rematch", timeout=PATIENCE)
        await bram.click(result, "Rematch")
        await ada.click(await ada.sees(ada.dm, "wants a rematch", timeout=PATIENCE), "Join")
        (thread,) = server.threads
        await bram.click(await bram.sees(bram.dm, button="Begin", timeout=PATIENCE), "Begin")
        await cora.sees(thread, button="My hand", timeout=PATIENCE)
        assert "Traceback" not in first.log + second.log
