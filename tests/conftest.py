import logging
import os
import socket

import pytest
from fakeredis import FakeAsyncRedis, FakeServer

from bot.store import store
from tests.harness import open_room
from tests.servers import RedisServer


@pytest.fixture(scope="session", autouse=True)
def shared_bytecode(tmp_path_factory):
    """Where Python is told to keep no bytecode, each process that a test starts would compile the libraries again."""
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(tmp_path_factory.mktemp("bytecode")))
        yield


@pytest.fixture
def no_logged_errors(caplog):
    """The bot turns its own faults into log lines. A test that expects one calls `caplog.clear()`."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
def fake_redis(monkeypatch, no_logged_errors):
    """One throw-away Redis that outlives restarts of the bot. Set `connected` to False for an outage."""
    server, real_connect = FakeServer(), store.connect

    async def connect(url):
        return await real_connect(url) if url else FakeAsyncRedis(server=server, protocol=2, max_connections=10**6)

    monkeypatch.setattr(store, "connect", connect)
    return server


@pytest.fixture
def real_redis(tmp_path):
    with RedisServer(tmp_path / "server") as server:
        yield server


@pytest.fixture
async def room(fake_redis, monkeypatch):
    async with open_room(monkeypatch) as room:
        yield room


@pytest.fixture
def dead_port():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def bare_host(monkeypatch, tmp_path, dead_port):
    """A test that reads settings must not see the developer's own token, Redis, games or .env, or reach Discord."""
    for name in list(os.environ):
        if name.upper().startswith(("PARLOUR_", "DISCORD_TOKEN", "REDIS_URL")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PARLOUR_DISCORD_API_URL", f"http://127.0.0.1:{dead_port}/api/v10")
    monkeypatch.setenv("PARLOUR_DISCORD_GATEWAY_URL", f"ws://127.0.0.1:{dead_port}")
    monkeypatch.setenv("PARLOUR_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def sandbox(monkeypatch, bare_host):
    from bot.sandbox import Sandbox

    async with Sandbox() as sandbox:
        for name, value in sandbox.environment.items():
            monkeypatch.setenv(name, value)
        yield sandbox
