"""The checks behind `parlour doctor`. They change nothing, so they are safe beside a running bot."""

import os
from collections.abc import AsyncIterator, Iterator
from http import HTTPStatus
from pathlib import Path
from typing import Any, Literal, NamedTuple

import aiohttp
from discord import Permissions
from discord.http import Route
from discord.utils import oauth_url

from bot.cli import advice
from bot.cli.advice import PORTAL, SetupError
from bot.client import PERMISSIONS
from bot.settings import ENV_FILE, Settings
from bot.store import disk
from bot.store.errors import Unusable
from bot.store.inspection import Inspection, inspect
from bot.store.private_redis import PrivateRedisError, find_program, inspect_running, refusal_of_files

FEW_LOGINS_LEFT = 500
GUILD_INSTALL, USER_INSTALL = "0", "1"


class Finding(NamedTuple):
    verdict: Literal["ok", "warning", "problem"]
    text: str


async def examine() -> list[Finding]:
    try:
        settings = advice.load_settings()
    except SetupError as error:
        return [Finding("problem", str(error))]
    findings = []
    for check in (_settings, _redis, _discord):
        try:
            async for finding in check(settings):
                findings.append(finding)
        except (SetupError, PrivateRedisError) as error:
            findings.append(Finding("problem", str(error)))
    return findings


async def _settings(settings: Settings) -> AsyncIterator[Finding]:
    for warning in advice.misspelt_settings():
        yield Finding("warning", warning)
    advice.require_shared_redis(settings)
    yield Finding("ok", f"The settings are valid ({_sources()}).")


def _sources() -> str:
    return "from the environment and .env" if ENV_FILE.is_file() else "from the environment; there is no .env here"


async def _redis(settings: Settings) -> AsyncIterator[Finding]:
    if settings.memory:
        yield Finding("warning", "PARLOUR_MEMORY is on, so games are lost when the bot stops.\nUnset it to keep them.")
    elif settings.redis_url is None:
        yield await _private_redis(settings.data_dir)
    else:
        try:
            inspection = await inspect(settings.redis_url.get_secret_value())
        except Unusable as error:
            raise advice.redis_unusable(settings, error) from error
        yield _writable(inspection)
        for shortfall in inspection.shortfalls:
            yield Finding("problem" if shortfall.loses_games else "warning", str(shortfall))
        if not inspection.shortfalls:
            yield Finding("ok", "Redis syncs every write to disk, and evicts nothing.")


async def _private_redis(data_dir: Path) -> Finding:
    program = find_program()
    folder = data_dir / "redis"
    nearest = _nearest_existing(folder)
    if not (nearest.is_dir() and os.access(nearest, os.W_OK | os.X_OK)):
        return Finding(
            "problem", f"Cannot keep games in {data_dir}.\nSet PARLOUR_DATA_DIR to a folder that you can write to."
        )
    if shortage := disk.shortage(nearest):
        return Finding("problem", shortage)
    if (running := await inspect_running(data_dir)) and running.write_refusal:
        return _writable(running)
    try:
        refusal = await refusal_of_files(data_dir)
    except OSError as error:
        return Finding("warning", f"Cannot try the files in {folder} on a copy: {error}")
    if refusal:
        return Finding(
            "problem",
            f"Redis refuses to load the games in {folder}.\n{refusal}\nSee Restore in docs/hosts/operating.md.",
        )
    return Finding("ok", f"A private {Path(program).name} keeps the games in {data_dir}, syncing every write.")


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder, *folder.parents) if os.path.exists(path))  # noqa: PTH110 (never raises)


def _writable(inspection: Inspection) -> Finding:
    if inspection.write_refusal:
        remedy = "The bot's account must be allowed writes and Lua scripts."
        if inspection.replica:
            remedy = "Point REDIS_URL at the primary."
        elif "maxmemory" in inspection.write_refusal:
            remedy = "Its memory is full. Raise `maxmemory`, or choose a larger plan."
        elif "MISCONF" in inspection.write_refusal:
            remedy = "It cannot write to its disk, which may be full. Free some space there."
        return Finding("problem", f"Redis answers, but refuses a write: {inspection.write_refusal}\n{remedy}")
    kind = f"A Redis Cluster of {inspection.cluster_nodes} nodes" if inspection.cluster_nodes else "Redis"
    return Finding("ok", f"{kind} answers, runs scripts and takes writes.")


async def _discord(settings: Settings) -> AsyncIterator[Finding]:
    application = await _ask_discord(settings, "/oauth2/applications/@me")
    yield Finding(
        "ok",
        f"Discord accepts the token, for the application {application['name']}.\n"
        f"Invite it with {oauth_url(application['id'], permissions=PERMISSIONS)}",
    )
    if application.get("interactions_endpoint_url"):
        yield Finding(
            "problem",
            "The application has an Interactions Endpoint URL, so no command or click reaches the bot.\n"
            f"Clear it under General Information at {PORTAL}.",
        )
    if application.get("bot_require_code_grant"):
        yield Finding(
            "problem",
            f"The invite link cannot work.\nTurn off Requires OAuth2 Code Grant under Bot at {PORTAL}.",
        )
    for finding in _install_settings(application):
        yield finding
    gateway = await _ask_discord(settings, "/gateway/bot")
    if gateway["shards"] > (settings.shard_count or 1):
        yield Finding("warning", f"Discord recommends {gateway['shards']} shards.\nSet PARLOUR_SHARD_COUNT to that.")
    if (left := gateway["session_start_limit"]["remaining"]) < FEW_LOGINS_LEFT:
        yield Finding(
            "warning",
            f"The bot may log in only {left} more times today, so it now waits before each start.\n"
            "Something is restarting it in a loop: look in its log.",
        )


def _install_settings(application: dict[str, Any]) -> Iterator[Finding]:
    """The Add App button on the bot's profile uses these, and not our invite link."""
    if not (contexts := application.get("integration_types_config")):
        return
    where = f"under Installation at {PORTAL}"
    if GUILD_INSTALL not in contexts:
        yield Finding("problem", f"The application cannot be added to a server.\nTick Guild Install {where}.")
        return
    if USER_INSTALL in contexts:
        yield Finding(
            "warning",
            f"People can add the application to their accounts, where it does nothing.\nUntick User Install {where}.",
        )
    defaults = contexts[GUILD_INSTALL].get("oauth2_install_params") or application.get("install_params")
    if not defaults or application.get("custom_install_url"):
        return
    lacking = Permissions(PERMISSIONS.value & ~int(defaults["permissions"]))
    names = ", ".join(name.replace("_", " ").title() for name, lacks in lacking if lacks)
    names = names.replace("Read Messages", "View Channel")  # discord.py's older name for it.
    if "bot" not in defaults["scopes"]:
        yield Finding(
            "warning",
            "The Add App button adds the commands without the bot, so no table can be posted.\n"
            f"Add the scope `bot` to the Default Install Settings {where}" + (f", with {names}." if names else "."),
        )
    elif names and not Permissions(int(defaults["permissions"])).administrator:
        yield Finding(
            "warning",
            f"The Add App button does not ask for {names}.\nAdd them to the Default Install Settings {where}.",
        )


async def _ask_discord(settings: Settings, path: str) -> dict[str, Any]:
    headers = {
        "Authorization": f"Bot {advice.require_token(settings)}",
        "User-Agent": "DiscordBot (midnight-parlour, 1)",
    }
    try:
        async with (
            aiohttp.ClientSession(headers=headers, timeout=aiohttp.ClientTimeout(total=10)) as session,
            session.get((settings.discord_api_url or Route.BASE) + path) as response,
        ):
            if response.status == HTTPStatus.UNAUTHORIZED:
                raise advice.token_refused()
            response.raise_for_status()
            answer: dict[str, Any] = await response.json()
            return answer
    except (aiohttp.ClientError, OSError) as error:
        raise advice.discord_unreachable(settings, error) from error
