import logging

import pytest
from fakeredis import FakeAsyncRedis, FakeServer

from bot import client
from tests.bot.harness import open_room
from tests.servers import RedisServer


@pytest.fixture(autouse=True)
def no_logged_errors(request, caplog):
    """The bot turns its own faults into log lines. A test that expects one calls `caplog.clear()`."""
    yield
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
def fake_redis(monkeypatch):
    """One throw-away Redis that outlives restarts of the bot. Set `connected` to False for an outage."""
    server, real_connect = FakeServer(), client.connect

    async def connect(url):
        return await real_connect(url) if url else FakeAsyncRedis(server=server, protocol=2, max_connections=10**6)

    monkeypatch.setattr(client, "connect", connect)
    return server


@pytest.fixture
def real_redis(tmp_path):
    with RedisServer(tmp_path) as server:
        yield server


@pytest.fixture
async def room(fake_redis, monkeypatch):
    async with open_room(monkeypatch) as room:
        yield room
