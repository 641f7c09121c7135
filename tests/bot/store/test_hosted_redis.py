"""What a hosted Redis does to its clients: failovers, and a small allowance of connections."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.store.connection import connect
from bot.store.database import Database, Transaction
from bot.store.errors import StoreDown
from tests.servers import MovingAddress, RedisServer


def count(database):
    transaction = Transaction()
    transaction.write("INCR", "count")
    return database.commit(transaction)


async def test_writes_follow_the_primary_when_the_demoted_one_keeps_its_connections(tmp_path):
    with RedisServer(tmp_path / "old") as old, RedisServer(tmp_path / "new") as new, MovingAddress(old) as address:
        async with await connect(address.url) as connection:
            database = Database(connection)
            await asyncio.gather(*(count(database) for _ in range(50)))
            address.fail_over(new)
            await count(database)
            assert await asyncio.gather(*(database.call("GET", "count") for _ in range(50))) == [b"1"] * 50
            await asyncio.gather(*(count(database) for _ in range(50)))
        with new.client() as client:
            assert client.get("count") == b"51"


@pytest.mark.parametrize(("clients", "processes"), [(30, 1), (20, 1), (30, 2), (20, 2), (20, 5), (3, 1)])
async def test_a_small_allowance_of_connections_fails_no_write(tmp_path, clients, processes):
    with RedisServer(tmp_path, maxclients=clients) as server:
        async with AsyncExitStack() as stack:
            databases = [Database(await stack.enter_async_context(await connect(server.url))) for _ in range(processes)]
            await asyncio.gather(*(count(database) for database in databases * 100))
            for database in databases * 20:
                await count(database)
            assert int(await databases[0].call("GET", "count")) == 120 * processes


async def test_a_full_memory_is_named(real_redis):
    async with await connect(real_redis.url) as connection:
        await connection.config_set("maxmemory", 1)
        with pytest.raises(StoreDown, match="memory is full"):
            await count(Database(connection))


@pytest.mark.parametrize("permissions", ["+info", "-info"])
async def test_a_restart_changes_the_servers_identity(real_redis, permissions):
    def restrict():
        with real_redis.client() as client:
            client.execute_command("ACL", "SETUSER", "default", permissions)

    restrict()
    async with await connect(real_redis.url) as connection:
        database = Database(connection)
        before = await database.identity()
        assert await database.identity() == before
        real_redis.restart()
        restrict()
        assert await database.identity() != before
