"""The life of a bot process: its Redis, its health port, the client, and a clean stop."""

import asyncio
import gc
import logging
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

import aiohttp
import discord
from pydantic import SecretStr

from bot.cli import advice
from bot.cli.advice import FAILED, SetupError
from bot.client import Parlour
from bot.runtime import logs, metrics
from bot.settings import Settings
from bot.store import disk
from bot.store.errors import StillLoading, Unusable
from bot.store.inspection import inspect
from bot.store.private_redis import PrivateRedisError, private_redis

log = logging.getLogger("bot.run")

DRAIN_SECONDS = 15
OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""At Python's own threshold, the garbage collector takes a tenth of a busy bot's time."""
TOKEN_REFUSED = 4004
SHARDS_REFUSED = (4010, 4011)
LOGINS_KEPT = 50
"""No start may use these last logins of the day, which are for a running bot's reconnections."""


def host(settings: Settings) -> int:
    """Run the bot until it is told to stop, and give the exit status."""
    logs.configure(settings)
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        asyncio.run(_host(settings))
    except (asyncio.CancelledError, KeyboardInterrupt):
        log.info("Stopped")
    except (SetupError, PrivateRedisError) as error:
        if settings.log_format == "json":
            log.error("%s", error)
        else:
            print(error, file=sys.stderr)
        return error.status if isinstance(error, SetupError) else FAILED
    except Exception:
        log.exception("The bot crashed")  # Through the log, which hides secrets, unlike Python's own report.
        return FAILED
    return 0


async def _host(settings: Settings) -> None:
    _cancel_on_signals()
    for warning in advice.misspelt_settings():
        log.warning("%s", warning)
    token = advice.require_token(settings)
    advice.require_shared_redis(settings)
    async with _redis_for(settings) as url, AsyncExitStack() as stack:
        bot = Parlour(settings.model_copy(update={"redis_url": url}))
        if settings.port is not None:
            try:
                await stack.enter_async_context(
                    metrics.serving(settings.bind, settings.port, partial(_trouble, bot, settings))
                )
            except OSError as error:
                raise SetupError(
                    f"Cannot serve health and metrics on {settings.bind}, port {settings.port}: {error.strerror}\n"
                    "Choose another PARLOUR_PORT or PARLOUR_BIND. Each process needs a port of its own.",
                    FAILED,
                ) from error
        stack.push_async_callback(_drain, bot)
        await _play(bot, token, settings)


def _trouble(bot: Parlour, settings: Settings) -> str:
    private = not settings.memory and settings.redis_url is None
    if private and disk.shortage(settings.data_dir / "redis"):
        return "The disk that holds the games is full."
    return bot.trouble()


def _cancel_on_signals() -> None:
    """The first signal starts a clean stop, and a second cuts it short. On Windows, asyncio handles Ctrl-C."""
    task = asyncio.current_task()
    if sys.platform != "win32" and task is not None:
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # Respect nohup.
                task.get_loop().add_signal_handler(number, task.cancel)


@asynccontextmanager
async def _redis_for(settings: Settings) -> AsyncIterator[SecretStr | None]:
    if settings.memory:
        log.warning("Running in memory: nothing is kept, and every game is lost when the bot stops")
        yield None
    elif settings.redis_url is None:
        async with private_redis(settings.data_dir) as url:
            yield SecretStr(url)
    else:
        try:
            await _inspect(settings.redis_url.get_secret_value())
        except Unusable as error:
            raise advice.redis_unusable(settings, error) from error
        yield settings.redis_url


async def _inspect(url: str) -> None:
    while True:
        try:
            inspection = await inspect(url)
            break
        except StillLoading:
            log.info("Waiting for Redis to load its data")
            await asyncio.sleep(2)
    for shortfall in inspection.shortfalls:
        log.warning("%s", str(shortfall).replace("\n", " "))


async def _play(bot: Parlour, token: str, settings: Settings) -> None:
    try:
        await bot.login(token)
        await _spare_logins(bot, len(settings.shard_ids or range(settings.shard_count or 1)))
        await bot.connect()
    except discord.LoginFailure as error:
        raise advice.token_refused() from error
    except discord.ConnectionClosed as error:
        if error.code == TOKEN_REFUSED:
            raise advice.token_refused() from error
        if error.code in SHARDS_REFUSED:
            raise SetupError(
                "Discord refused the shard settings.\nRun `parlour doctor` for the shard count that it recommends."
            ) from error
        raise advice.discord_unreachable(settings, error) from error
    except Unusable as error:
        raise advice.redis_unusable(settings, error) from error
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError) as error:
        raise advice.discord_unreachable(settings, error) from error


async def _spare_logins(bot: Parlour, shards: int) -> None:
    """Discord resets the token when a day's logins run out, and Docker restarts a crashing bot at once."""
    *_, limit = await bot.http.get_bot_gateway()
    if seconds := login_delay(limit["total"], limit["remaining"], limit["reset_after"] / 1000, shards):
        log.warning(
            "Only %d of today's logins are left, so the bot waits %d seconds before it connects. "
            "Something has been restarting it: look further up this log.",
            limit["remaining"],
            seconds,
        )
        await asyncio.sleep(seconds)


def login_delay(total: int, left: int, seconds_to_reset: float, shards: int) -> float:
    """Once half of the logins are spent, the rest are spread over what remains of the day."""
    if left - shards >= total / 2:
        return 0
    return seconds_to_reset / max(1, (left - LOGINS_KEPT) // shards)


async def _drain(bot: Parlour) -> None:
    try:
        await asyncio.wait_for(bot.close(), DRAIN_SECONDS)
    except TimeoutError:
        log.warning("Stopping with work unfinished; the next start picks it up")
