"""The reconciler's calls to Discord, each within the bot's pace and with a time limit."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord

from bot import clock
from bot.client import Parlour
from bot.runtime import metrics
from bot.store.errors import StoreDown
from bot.store.records import digest
from bot.store.synced import Synced
from cogs.common.screens.screen import Screen
from cogs.common.sync import failures, messages

T = TypeVar("T")

POST_ATTEMPTS = 5
SLOW_SECONDS = 1
"""A pass that has taken longer asks, before each call, whether it is still of use."""


class Overdue(TimeoutError):
    """A call that is still under way, and may yet take effect."""

    def __init__(self, call: asyncio.Task[Any]) -> None:
        super().__init__()
        self.call = call


class Overtaken(Exception):
    """Another process has shown a later version, so this pass could only put old screens back."""


class Sent(NamedTuple):
    message: int
    is_new: bool
    """False if Discord answered with an earlier message that shows something else."""


class DiscordCalls:
    """Works by ids alone, since this process may never have seen the channel or message."""

    def __init__(self, bot: Parlour, guild: int = 0) -> None:
        self._bot = bot
        self._guild = guild

    async def known_dm_channel(self, user: int) -> int | None:
        return await self._bot.store.dm_channels.get(user)

    async def dm_channel(self, user: int) -> int:
        """Remembered, since Discord may stop a bot that opens many."""
        if (channel := await self.known_dm_channel(user)) is None:
            channel = (await self.call(lambda: self._bot.create_dm(discord.Object(user)))).id
            await self._bot.store.dm_channels.put(user, channel)
        return channel

    async def post(self, channel: int, screen: Screen, purpose: object, silent: bool, attempt: int = 1) -> Sent:
        """Discord answers a repeat of the same `purpose` with the first message, so a retry never posts twice."""
        arguments = await messages.for_sending(screen)
        try:
            place, nonce = self._bot.get_partial_messageable(channel), digest(purpose, size=15)
            message = await self.call(lambda: place.send(**arguments, nonce=nonce, silent=silent))
        except discord.HTTPException as error:
            if error.code != failures.MESSAGE_GONE or attempt == POST_ATTEMPTS:
                raise
            # That first message has been deleted.
            return await self.post(channel, screen, (purpose, "again"), silent, attempt + 1)
        return Sent(message.id, messages.shows(message, arguments))

    async def edit(self, channel: int, message: int, screen: Screen, shown_picture: str | None) -> None:
        arguments = await messages.for_editing(screen, shown_picture)
        await self.call(lambda: self._message(channel, message).edit(**arguments), urgent=bool(screen.reactions))

    async def delete(self, channel: int, message: int) -> None:
        await self.call(self._message(channel, message).delete, urgent=False)

    async def react(self, channel: int, message: int, reactions: tuple[str, ...]) -> None:
        for emoji in reactions:
            try:
                await self.call(partial(self._message(channel, message).add_reaction, emoji))
            except discord.HTTPException as error:
                if error.code not in failures.REACTION_REFUSED:
                    raise

    async def history(self, channel: int, limit: int, after: int | None = None) -> list[discord.Message]:
        """The messages that follow `after`, or else the newest."""
        pages = self._bot.get_partial_messageable(channel).history(
            limit=limit, after=discord.Object(after) if after else None
        )

        async def read() -> list[discord.Message]:
            return [message async for message in pages]

        return await self.call(read)

    def posted_by_us(self, message: discord.Message) -> bool:
        """Not counting answers to commands and clicks, or Discord's own lines about a thread of ours."""
        return message.author == self._bot.user and message.interaction_metadata is None and not message.is_system()

    async def reaches_discord(self) -> bool:
        """A dead connection can go unnoticed for a minute, which is long enough for a turn to run out."""
        try:
            await self.call(self._bot.application_info)
        except failures.DISCORD_FAILED:
            return False
        return True

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(channel).get_partial_message(message)

    async def call(self, request: Callable[[], Coroutine[Any, Any, T]], urgent: bool = True) -> T:
        """The request is never cancelled: during a global rate limit, that would leave discord.py's gate shut."""
        await self._wait_for_turn(urgent)
        task = asyncio.create_task(request())
        task.add_done_callback(self._count_failure)
        await asyncio.wait([task], timeout=failures.CALL_SECONDS)
        if not task.done():
            raise Overdue(task)
        return task.result()

    async def _wait_for_turn(self, urgent: bool) -> None:
        await self._bot.rate_limit.wait(self._guild, urgent)

    def _count_failure(self, task: asyncio.Task[Any]) -> None:
        if not task.cancelled() and task.exception() is not None:
            metrics.DISCORD_FAILURES.inc()


class PassCalls(DiscordCalls):
    """Those of one pass. The next pass mends an edit that lands late, but a crash or a rollback can prevent that."""

    def __init__(self, bot: Parlour, stored: Synced, read_at: float) -> None:
        super().__init__(bot, stored.id.guild)
        self._stored = stored
        self._read_at = read_at

    async def _wait_for_turn(self, urgent: bool) -> None:
        await super()._wait_for_turn(urgent)
        with suppress(StoreDown):
            if clock.now() - self._read_at > SLOW_SECONDS and await self._bot.store.tables.is_overtaken(self._stored):
                raise Overtaken
