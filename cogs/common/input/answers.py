"""Every command and click gets one answer within Discord's three seconds, whatever goes wrong."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from io import BytesIO
from typing import Any, cast

import discord

from bot.client import Parlour
from bot.runtime import metrics
from bot.store.errors import StoreDown, Unreadable
from cogs.common.input import languages
from cogs.common.screens import reader, words
from cogs.common.screens.screen import Screen
from cogs.common.sync import failures, messages
from rules.game import Refusal
from rules.text import Text

PATIENCE = 2.0
"""Seconds after which an answer that is not ready is put off, leaving the rest of the three for the way to Discord."""
LONGEST_WORK = 60

STORE_DOWN = Text("I cannot reach my records just now. Your game is safe: try again in a moment.")
TOO_SLOW = Text("That took me too long, so I gave up. Please try again in a moment.")
UNREADABLE = Text(
    "I cannot read that record. It may be from a newer version of the bot, so please tell whoever hosts it."
)
BROKEN = Text("Something went wrong on my side, and it is in the log. Please try again.")

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Answer:
    """Seen only by the user who asked. With no screen, a click is just acknowledged."""

    screen: Screen | None = None
    in_place: bool = False
    """Change the clicked message, which must be private, rather than send a new one."""
    files: tuple[tuple[str, bytes], ...] = ()
    """Each with its name."""
    in_text: Callable[[], Screen] | None = None
    """The screen's text form, in case its picture is refused."""


def reply(*sentences: Text | str) -> Answer:
    """A string is taken as markdown."""
    return Answer(Screen(tuple(one if isinstance(one, str) else words.say(one) for one in sentences)))


def explain(refusal: Refusal) -> str:
    log.debug("Refused: %s", refusal.reason, extra={"reason": refusal.reason})
    return words.say(refusal.text)


async def respond(interaction: discord.Interaction, work: Callable[[], Awaitable[Answer]], slow: bool = False) -> bool:
    """Run `work` and send its answer, or its failure in words. True if Discord took it.

    Work that is known to be `slow` shows as "thinking" from the start, and answers with a new message.
    """
    under_way = cast(Parlour, interaction.client).answers
    if under_way.stopping:
        return False
    started, reply_to = time.perf_counter(), _Reply(interaction)
    # A task, so that a change goes on, in its place in the queue, while the answer is being put off.
    working = None if slow else asyncio.create_task(_in_language(interaction, work))
    under_way.add(asyncio.current_task(), working)
    try:
        if working is None:
            await reply_to.put_off(new_message=True)
        elif not (await asyncio.wait([working], timeout=PATIENCE))[0]:
            await reply_to.put_off(new_message=interaction.message is None)
        answer = await (working or _in_language(interaction, work))
        async with asyncio.timeout(failures.CALL_SECONDS):
            await reply_to.send(answer)
    except failures.DISCORD_FAILED as error:
        if failures.code_of(error) != failures.ALREADY_ANSWERED:
            metrics.DISCORD_FAILURES.inc()
            log.warning("Discord did not take an answer (%s)", failures.describe(error))
        if working is not None:
            await working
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


async def _in_language(interaction: discord.Interaction, work: Callable[[], Awaitable[Answer]]) -> Answer:
    with reader.reading(await languages.of_person(interaction)):
        answer = await _attempt(work)
        return replace(answer, in_text=partial(copy_context().run, answer.in_text)) if answer.in_text else answer


async def _attempt(work: Callable[[], Awaitable[Answer]]) -> Answer:
    try:
        async with asyncio.timeout(LONGEST_WORK):
            return await work()
    except Refusal as refusal:
        return reply(explain(refusal))
    except StoreDown:
        return reply(explain(Refusal("store-down", STORE_DOWN)))
    except TimeoutError:
        return reply(explain(Refusal("too-slow", TOO_SLOW)))
    except Unreadable:
        return reply(explain(Refusal("unreadable", UNREADABLE)))
    except Exception:
        log.exception("A command or click failed")
        return reply(BROKEN)


class _Reply:
    """The ways of answering one interaction, which depend on whether and how it was put off."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        self._thinking = False

    async def put_off(self, new_message: bool) -> None:
        if not self._interaction.response.is_done():
            self._thinking = new_message
            await self._interaction.response.defer(ephemeral=True, thinking=new_message)

    async def send(self, answer: Answer) -> None:
        screen = answer.screen
        if screen is None:
            await self.put_off(new_message=False)
            return
        clicked = self._interaction.message if answer.in_place and not self._thinking else None
        shown = "" if clicked is None else messages.picture_shown(clicked)
        if answer.files or screen.picture_name not in ("", shown):
            # An upload counts against the three seconds.
            await self.put_off(new_message=clicked is None)
        arguments = await (messages.for_sending(screen) if clicked is None else messages.for_editing(screen, shown))
        if answer.files:
            arguments["files"] = [discord.File(BytesIO(content), name) for name, content in answer.files]
        try:
            await self._send(arguments, in_place=clicked is not None)
        except discord.HTTPException as error:
            if screen.picture is None or error.code not in failures.UPLOAD_REFUSED:
                raise
            await self.send(
                replace(answer, screen=replace(answer.in_text() if answer.in_text else screen, picture=None))
            )

    async def _send(self, arguments: dict[str, Any], in_place: bool) -> None:
        interaction = self._interaction
        if not interaction.response.is_done():
            send = (
                interaction.response.edit_message
                if in_place
                else partial(interaction.response.send_message, ephemeral=True)
            )
            await send(**arguments)
        elif in_place or self._thinking:
            if "files" in arguments:
                arguments["attachments"] = arguments.pop("files")
            await interaction.edit_original_response(**arguments)
        else:
            # The original response is the clicked message here, which may be the public table.
            await interaction.followup.send(**arguments, ephemeral=True)
