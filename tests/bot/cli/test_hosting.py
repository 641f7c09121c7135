import discord
import pytest

from bot.cli.hosting import LOGINS_KEPT, login_delay
from bot.client import Parlour
from bot.clock import DAY
from bot.runtime.rate_limit import RateLimit
from bot.sandbox import Fault
from bot.settings import Settings


@pytest.mark.parametrize("shards", [1, 4, 16])
def test_a_day_of_crashes_ten_seconds_apart_leaves_logins_over(shards):
    now, left = 0, 1000
    while (now := now + 10 + login_delay(1000, left, DAY - now, shards)) < DAY:
        left -= shards
    assert LOGINS_KEPT <= left < 500


def test_an_ordinary_start_does_not_wait():
    assert login_delay(1000, 900, DAY, shards=16) == 0


async def test_the_429s_that_discord_py_retries_count_towards_a_ban(sandbox, monkeypatch):
    noted = []
    monkeypatch.setattr(RateLimit, "note_refusal", lambda _: noted.append(1))
    monkeypatch.setattr(discord.http.Route, "BASE", discord.http.Route.BASE)
    monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", None)
    http = Parlour(Settings(memory=True)).http
    sandbox.faults.add(Fault("GET /users/@me", status=429, retry_after=0.01, times=3))
    try:
        await http.static_login(sandbox.environment["DISCORD_TOKEN"])
    finally:
        await http.close()
    assert len(noted) == 3
