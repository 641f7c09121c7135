import asyncio

import pytest
from redis.exceptions import RedisError

from bot.store.connection import connect
from bot.store.durability import Shortfall, shortfalls
from tests.servers import RedisCluster, RedisServer, TlsRedisServer, wait_until

COUNT = "return redis.call('INCR', KEYS[1])"
KEYS = [f"key{number}" for number in range(10)]


@pytest.fixture(
    params=[
        RedisServer,
        pytest.param(TlsRedisServer, marks=pytest.mark.slow),
        pytest.param(RedisCluster, marks=pytest.mark.slow),
    ]
)
def server(request, tmp_path):
    with request.param(tmp_path / "server", requirepass="p@ss/word") as server:
        yield server


async def test_each_in_memory_connection_starts_empty():
    async with await connect(None) as first, await connect(None) as second:
        await first.set("key", "value")
        assert (await first.get("key"), await second.get("key")) == (b"value", None)


async def test_a_crowd_waits_its_turn_and_leaves_no_task_behind(server):
    async with await connect(server.url) as connection:
        count = connection.register_script(COUNT)

        def read_all():
            pipeline = connection.pipeline(transaction=False)
            for key in KEYS:
                pipeline.get(key)
            return pipeline.execute()

        await asyncio.gather(*(count(keys=[key]) for key in KEYS * 30))
        assert await asyncio.gather(*(read_all() for _ in range(150))) == [[b"30"] * 10] * 150
        assert len(asyncio.all_tasks()) == 1


async def test_an_outage_is_a_redis_error_and_a_restart_ends_it(server):
    async with await connect(server.url) as connection:
        count = connection.register_script(COUNT)
        assert await asyncio.gather(*(count(keys=[key]) for key in KEYS)) == [1] * 10
        server.kill()
        with pytest.raises(RedisError):
            await count(keys=[KEYS[0]])
        with pytest.raises(RedisError):
            await connection.pipeline(transaction=False).get(KEYS[0]).execute()
        for node in getattr(server, "nodes", [server]):
            node.start()
        wait_until(getattr(server, "is_whole", lambda: True))
        assert await asyncio.gather(*(count(keys=[key]) for key in KEYS)) == [2] * 10


@pytest.mark.slow
async def test_a_frozen_server_is_given_up_on_and_then_used_again(real_redis):
    async with await connect(real_redis.url) as connection:
        real_redis.freeze()
        with pytest.raises(RedisError):
            await asyncio.wait_for(connection.get("key"), 5)
        real_redis.thaw()
        assert await connection.incr("key") == 1


async def test_callers_that_give_up_leave_no_connection_taken_and_no_reply_unread(server):
    async with await connect(server.url) as connection:
        await asyncio.gather(*(connection.set(key, key) for key in KEYS * 5))
        server.freeze()
        for _ in range(3):
            crowd = (asyncio.wait_for(connection.get(key), 0.05) for key in KEYS * 5)
            await asyncio.gather(*crowd, return_exceptions=True)
        server.thaw()
        replies = await asyncio.wait_for(asyncio.gather(*(connection.get(key) for key in reversed(KEYS))), 30)
        assert replies == [key.encode() for key in reversed(KEYS)]


async def test_an_unknown_option_in_the_url_is_a_redis_error(real_redis):
    with pytest.raises(RedisError, match="colour"):
        await connect(f"{real_redis.url}?colour=red")


async def test_one_careless_server_is_found_out(server):
    async with await connect(server.url) as connection:
        assert await shortfalls(connection) == []
        with getattr(server, "nodes", [server])[-1].client() as client:
            client.config_set("maxmemory-policy", "volatile-lru")
        assert await shortfalls(connection) == [Shortfall("maxmemory-policy", "volatile-lru")]


async def test_a_server_that_refuses_config_is_judged_by_its_info(tmp_path):
    with RedisServer(tmp_path, appendonly="no") as server, server.client() as client:
        client.execute_command("ACL", "SETUSER", "default", "-config")
        async with await connect(server.url) as connection:
            assert await shortfalls(connection) == [Shortfall("appendonly", "no"), Shortfall("appendfsync", None)]
