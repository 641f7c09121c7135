import os
import socket

import pytest

from tests.servers import RedisServer


@pytest.fixture
def dead_port():
    """A loopback port that is ours, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture(autouse=True)
def bare_host(monkeypatch, tmp_path, dead_port):
    """No test here may see the developer's own token, Redis, games or .env, or reach Discord."""
    for name in list(os.environ):
        if name.upper().startswith(("PARLOUR_", "DISCORD_TOKEN", "REDIS_URL")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("PARLOUR_DISCORD_API_URL", f"http://127.0.0.1:{dead_port}/api/v10")
    monkeypatch.setenv("PARLOUR_DISCORD_GATEWAY_URL", f"ws://127.0.0.1:{dead_port}")
    monkeypatch.setenv("PARLOUR_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def redis_server(tmp_path):
    with RedisServer(tmp_path / "server") as server:
        yield server


@pytest.fixture
async def sandbox(monkeypatch):
    from bot.sandbox import Sandbox

    async with Sandbox() as sandbox:
        for name, value in sandbox.environment.items():
            monkeypatch.setenv(name, value)
        yield sandbox
