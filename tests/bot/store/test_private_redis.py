import asyncio
import os
import signal
from contextlib import suppress

import pytest
from redis.exceptions import RedisError

from bot.store import disk
from bot.store.connection import connect
from bot.store.durability import shortfalls
from bot.store.private_redis import PrivateRedisError, private_redis

pytestmark = pytest.mark.usefixtures("bare_host")


@pytest.mark.parametrize("name", ["data", 'Application Support/50% "ours"?#é', "long" * 50])
async def test_games_outlive_the_server_in_any_folder(tmp_path, name):
    for run in (1, 2):
        async with private_redis(tmp_path / name) as url, await connect(url) as connection:
            assert await connection.incr("runs") == run
            assert await shortfalls(connection) == []
            info = await connection.info()
        assert info["tcp_port"] == 0
        with pytest.raises(ProcessLookupError):
            os.kill(info["process_id"], 0)
    assert (tmp_path / name / "redis").stat().st_mode & 0o077 == 0


async def test_a_second_run_on_one_folder_is_refused_and_harms_nothing(tmp_path):
    async with private_redis(tmp_path) as url, await connect(url) as connection:
        before = (await connection.info())["process_id"]
        with pytest.raises(PrivateRedisError, match="Another `parlour run`"):
            await private_redis(tmp_path).__aenter__()
        assert (await connection.info())["process_id"] == before


async def test_a_server_that_dies_is_started_again(tmp_path):
    async with private_redis(tmp_path) as url, await connect(url) as connection, asyncio.timeout(20):
        await connection.set("move", "kept")
        killed = (await connection.info())["process_id"]
        os.kill(killed, signal.SIGKILL)
        while True:
            with suppress(RedisError):
                if (await connection.info())["process_id"] != killed and (move := await connection.get("move")):
                    break
        assert move == b"kept"
    assert not [task for task in asyncio.all_tasks() if "keep_alive" in repr(task)]


async def test_damaged_files_are_reported_and_left_alone(tmp_path):
    async with private_redis(tmp_path) as url, await connect(url) as connection:
        await connection.set("move", "kept")
    (journal,) = (tmp_path / "redis").rglob("*.aof")
    journal.write_bytes(b"nonsense\r\n")
    with pytest.raises(PrivateRedisError, match="stopped as it started"):
        await private_redis(tmp_path).__aenter__()
    assert journal.read_bytes() == b"nonsense\r\n"


async def test_a_missing_server_says_how_to_get_one(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(PrivateRedisError, match="apt install redis-server"):
        await private_redis(tmp_path).__aenter__()


async def test_an_unusable_folder_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(PrivateRedisError, match="PARLOUR_DATA_DIR"):
        await private_redis(tmp_path / "file").__aenter__()


@pytest.mark.parametrize("cut", [3, 14, 20, 60])
async def test_a_torn_write_is_dropped_whole_however_often_the_server_starts(tmp_path, cut):
    move = "redis.call('HSET', 'table', 'state', ARGV[1]) redis.call('RPUSH', 'log', ARGV[1])"
    async with private_redis(tmp_path) as url, await connect(url) as connection:
        for name in ("first", "torn"):
            await connection.eval(move, 0, name)
    (journal,) = (tmp_path / "redis").rglob("*.aof")
    journal.write_bytes(journal.read_bytes()[:-cut])
    for _ in range(2):
        async with private_redis(tmp_path) as url, await connect(url) as connection:
            assert await connection.hget("table", "state") == b"first"
            assert await connection.lrange("log", 0, -1) == [b"first"]
            await connection.eval("redis.call('INCR', 'a') redis.call('INCR', 'b')", 0)


async def test_on_a_full_disk_the_cause_is_logged_and_the_server_waits_for_room(tmp_path, monkeypatch, caplog):
    async with private_redis(tmp_path) as url, await connect(url) as connection, asyncio.timeout(20):
        with monkeypatch.context() as full:
            full.setattr(disk, "LEAST_FREE_BYTES", 2**62)
            os.kill((await connection.info())["process_id"], signal.SIGKILL)
            await asyncio.sleep(1.5)
            with pytest.raises(RedisError):
                await connection.ping()
        assert caplog.text.count("is full") == 1
        while True:
            with suppress(RedisError):
                assert await connection.ping()
                break
