"""Every command and click gets one answer within Discord's three seconds, whatever goes wrong."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Any

import discord

from bot.runtime import metrics
from bot.store.errors import StoreDown, Unreadable
from cogs.common.screens import safe_text
from cogs.common.screens.screen import Screen
from cogs.common.sync import failures, messages
from rules.game import Refusal

PATIENCE = 2.0
"""Seconds that an answer may take to find and draw, leaving the rest for its way to Discord."""
SLOW_PATIENCE = 60

STORE_DOWN = "I cannot reach my records just now. Your game is safe: try again in a moment."
UNREADABLE = "I cannot read that record. It may be from a newer version of the bot, so please tell whoever hosts it."
BROKEN = "Something went wrong on my side, and it is in the log. Please try again."

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Answer:
    """Seen only by the user who asked. With no screen, a click is just acknowledged."""

    screen: Screen | None = None
    in_place: bool = False
    """Change the clicked message, which must be private, rather than send a new one."""
    file: tuple[str, bytes] | None = None


def say(markdown: str) -> Answer:
    return Answer(Screen(content=markdown))


def explain(refusal: Refusal) -> str:
    log.debug("Refused: %s", refusal.reason, extra={"reason": refusal.reason})
    return safe_text.markdown(refusal.text)


async def respond(interaction: discord.Interaction, work: Callable[[], Awaitable[Answer]], slow: bool = False) -> bool:
    """Run `work` and send its answer, or its failure in words. True if Discord took it.

    Work that is `slow` shows as "thinking" first, and then answers with a new message.
    """
    started = time.perf_counter()
    try:
        if slow:
            await interaction.response.defer(ephemeral=True, thinking=True)
        answer = await _attempt(work, SLOW_PATIENCE if slow else PATIENCE)
        async with asyncio.timeout(failures.CALL_SECONDS):
            await _deliver(interaction, answer, started + PATIENCE)
    except failures.DISCORD_FAILED as error:
        if failures.code_of(error) != failures.ALREADY_ANSWERED:
            metrics.DISCORD_FAILURES.inc()
            log.warning("Discord did not take an answer (%s)", failures.describe(error))
        return False
    metrics.RESPONSE_SECONDS.observe(time.perf_counter() - started)
    return True


async def suggest(names: Callable[[], Awaitable[list[str]]], typed: str) -> list[discord.app_commands.Choice[str]]:
    """Autocomplete: the names that contain what was typed, those that start with it first."""
    try:
        async with asyncio.timeout(PATIENCE):
            found = await names()
    except (StoreDown, TimeoutError, Refusal, Unreadable):
        return []
    wanted = typed.strip().casefold()
    matches = sorted((name.casefold().find(wanted) > 0, name) for name in found if wanted in name.casefold())
    return [discord.app_commands.Choice(name=name, value=name) for _, name in matches[:25]]


async def _attempt(work: Callable[[], Awaitable[Answer]], patience: float) -> Answer:
    try:
        async with asyncio.timeout(patience):
            return await work()
    except Refusal as refusal:
        return say(explain(refusal))
    except (StoreDown, TimeoutError):
        return say(STORE_DOWN)
    except Unreadable:
        return say(UNREADABLE)
    except Exception:
        log.exception("A command or click failed")
        return say(BROKEN)


async def _deliver(interaction: discord.Interaction, answer: Answer, deadline: float) -> None:
    response, screen = interaction.response, answer.screen
    if screen is None:
        await response.defer()
        return
    clicked = interaction.message if answer.in_place and not response.is_done() else None
    if clicked is None:
        rendering = messages.for_sending(screen)
    else:
        rendering = messages.for_editing(screen, messages.picture_shown(clicked, screen))
    if screen.picture is None or response.is_done():
        arguments = await rendering
    else:
        drawing = asyncio.create_task(rendering)
        await asyncio.wait([drawing], timeout=max(0, deadline - time.perf_counter()))
        if not drawing.done():
            await response.defer(ephemeral=True, thinking=clicked is None)
        arguments = await drawing
    if answer.file is not None:
        arguments["files"] = [discord.File(BytesIO(answer.file[1]), answer.file[0])]
    try:
        await _send(interaction, arguments, in_place=clicked is not None)
    except discord.HTTPException as error:
        if screen.picture is None or error.code not in failures.UPLOAD_REFUSED:
            raise
        await _deliver(interaction, replace(answer, screen=replace(screen, picture=None)), deadline)


async def _send(interaction: discord.Interaction, arguments: dict[str, Any], in_place: bool) -> None:
    if interaction.response.is_done():
        if "files" in arguments:
            arguments["attachments"] = arguments.pop("files")
        await interaction.edit_original_response(**arguments)
    elif in_place:
        await interaction.response.edit_message(**arguments)
    else:
        await interaction.response.send_message(**arguments, ephemeral=True)
