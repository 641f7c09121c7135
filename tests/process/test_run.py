import asyncio
import json
import os
import signal
import socket

import aiohttp
import pytest
import redis

from bot.sandbox import Fault, rest
from tests.process.processes import PATIENCE, parlour
from tests.servers import free_port

pytestmark = pytest.mark.slow


def private_server_id():
    with redis.Redis(unix_socket_path="data/redis/redis.sock") as client:
        return client.info()["process_id"]


def is_running(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return False
    return True


async def refusal(*arguments, **variables):
    async with parlour("run", *arguments, **variables) as bot:
        status = await bot.exit_status()
    assert "Traceback" not in bot.log
    assert "Unclosed" not in bot.log
    assert len(bot.log.splitlines()) <= 6
    return status, bot.log


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_the_bot_and_its_private_redis(sandbox, number):
    async with parlour("run") as bot:
        await sandbox.ready()
        server = private_server_id()
        os.killpg(bot.process.pid, number)  # The whole group, as Ctrl-C does.
        assert await bot.exit_status() == 0
    assert not is_running(server)
    assert "permissions=309237746752" in bot.log
    assert bot.log.endswith("Stopped\n")
    assert [line for line in bot.log.splitlines() if " INFO " not in line] == []


@pytest.mark.parametrize(("delay", "answered"), [(1, True), (60, False)])
async def test_a_stop_waits_a_little_for_an_answer_that_is_under_way(sandbox, delay, answered):
    server = sandbox.add_server()
    channel, ada = server.add_channel(), server.add_user("Ada")
    async with parlour("run", "--memory") as bot:
        await sandbox.ready()
        # This command says that it is thinking, and then answers with a second call.
        sandbox.faults.add(Fault("POST /interactions/*", delay=delay, after=True))
        await ada.slash(channel, "lam2 start", thread=True)
        bot.process.terminate()
        assert await bot.exit_status() == 0
    assert any(message.only_for and not message.loading for message in ada.messages(channel)) == answered
    assert [line for line in bot.log.splitlines() if " ERROR " in line or "unfinished" in line] == []


async def test_a_server_orphaned_by_kill_9_is_replaced_and_its_data_kept(sandbox):
    async with parlour("run") as first:
        await first.says("Invite")
        orphan = private_server_id()
        first.process.kill()
        await first.exit_status()
    async with parlour("run") as second:
        await second.says("Invite")
        assert private_server_id() != orphan
    assert "left behind" in second.log
    assert ["slash commands" in bot.log for bot in (first, second)] == [True, False]


async def test_health_follows_redis_and_json_logs_hold_no_secret(sandbox, real_redis):
    with real_redis.client() as client:
        client.config_set("requirepass", "open-sesame")
    real_redis.options["requirepass"] = "open-sesame"
    port = free_port()
    variables = {"PARLOUR_PORT": str(port), "PARLOUR_LOG_FORMAT": "json", "PARLOUR_LOG_LEVEL": "debug"}

    async with (
        parlour("run", REDIS_URL=real_redis.url, **variables) as bot,
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
    ):

        async def health_becomes(status):
            async with asyncio.timeout(PATIENCE):
                while (await session.get("/health")).status != status:
                    await asyncio.sleep(0.1)

        await sandbox.ready()
        await health_becomes(200)
        real_redis.kill()
        await health_becomes(503)
        real_redis.start()
        await health_becomes(200)
        assert "parlour_redis_failures_total 0.0" not in await (await session.get("/metrics")).text()
        real_redis.kill()
        assert await bot.stop() == 0

    assert [json.loads(line) for line in bot.log.splitlines()][-1]["message"] == "Stopped"
    assert "open-sesame" not in bot.log
    assert sandbox.environment["DISCORD_TOKEN"] not in bot.log


async def test_shard_flags_choose_the_shards(sandbox, real_redis):
    async with parlour("run", "--shard-count", "3", "--shard-ids", "2", REDIS_URL=real_redis.url) as bot:
        await bot.says("has connected")
    assert [identify.shard for identify in sandbox.record.identifies] == [2]


async def test_a_missing_token_says_where_to_get_one(tmp_path):
    status, log = await refusal()
    assert (status, log.splitlines()[0]) == (2, "DISCORD_TOKEN is not set.")
    assert not (tmp_path / "data").exists()


async def test_a_refused_token_is_not_repeated(sandbox):
    status, log = await refusal("--memory", DISCORD_TOKEN="not.the.token")
    assert status == 2
    assert "nothing is kept" in log
    assert "Reset Token" in log
    assert "not.the.token" not in log


async def test_an_unreachable_redis_is_named_without_its_password(sandbox, dead_port):
    status, log = await refusal(REDIS_URL=f"redis://:open-sesame@127.0.0.1:{dead_port}")
    assert status == 1
    assert "Cannot use the Redis at REDIS_URL" in log
    assert "sesame" not in log


async def test_an_unreachable_discord_stops_the_private_redis_too(tmp_path):
    status, log = await refusal(DISCORD_TOKEN="a.b.c")
    assert status == 1
    assert "Cannot reach Discord" in log
    assert not (tmp_path / "data/redis/redis.sock").exists()


async def test_a_port_in_use_names_the_setting(sandbox):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, log = await refusal("--memory", PARLOUR_PORT=str(taken.getsockname()[1]))
    assert status == 1
    assert "Choose another PARLOUR_PORT" in log


async def test_with_few_logins_left_the_bot_waits_and_can_still_be_stopped(sandbox, monkeypatch):
    monkeypatch.setitem(rest.SESSION_START_LIMIT, "remaining", 40)
    monkeypatch.setitem(rest.SESSION_START_LIMIT, "reset_after", 3_600_000)
    async with parlour("run", "--memory") as bot:
        await bot.says("waits 3600 seconds")
        assert await bot.stop() == 0
    assert not sandbox.record.identifies
