import asyncio

import aiohttp
import pytest

from bot.sandbox import Sandbox
from tests.bot.sandbox.scripted import ScriptedBot


@pytest.fixture
async def sandbox():
    async with Sandbox(shard_count=4) as running:
        yield running


@pytest.fixture
async def bot(sandbox):
    return ScriptedBot(sandbox).listen(asyncio.get_running_loop())


@pytest.fixture
def server(sandbox):
    return sandbox.add_server()


@pytest.fixture
def channel(server):
    return server.add_channel()


@pytest.fixture
def ada(server):
    return server.add_user("Ada")


@pytest.fixture
async def http(sandbox):
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {sandbox.token}"}) as session:
        yield session
