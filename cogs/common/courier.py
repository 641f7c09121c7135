"""The painter's calls to Discord, each within the bot's pace and with a time limit."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot import clock, monitoring
from bot.client import Parlour
from bot.store.records import Posted, digest
from cogs.common import failures, messages
from cogs.common.screen import Screen

UNKNOWN = "?"
"""A digest or picture that matches nothing, for a message whose content is in doubt."""
HELD_AGAINST_US = (401, 403, 429)
POST_ATTEMPTS = 5


class Courier:
    """Works by ids alone, since this process may never have seen the channel or message."""

    def __init__(self, bot: Parlour) -> None:
        self._bot = bot

    async def dm_channel(self, user: int) -> int:
        async with self._call():
            return (await self._bot.create_dm(discord.Object(user))).id

    async def post(
        self, channel: int, screen: Screen, sheet: str, mark: str, purpose: object, silent: bool, attempt: int = 1
    ) -> Posted:
        """Discord answers a repeat of the same `purpose` with the first message, so a retry never posts twice."""
        arguments = await messages.render(screen)
        try:
            async with self._call():
                place = self._bot.get_partial_messageable(channel)
                message = await place.send(**arguments, nonce=digest(purpose, size=15), silent=silent)
        except discord.HTTPException as error:
            if error.code != failures.MESSAGE_GONE or attempt == POST_ATTEMPTS:
                raise
            # That first message has been deleted.
            return await self.post(channel, screen, sheet, mark, (purpose, "again"), silent, attempt + 1)
        fresh = messages.shows(message, arguments)
        return Posted(
            channel=channel,
            message=message.id,
            sheet=sheet,
            digest=mark if fresh else UNKNOWN,
            picture=messages.picture_name(screen.picture) if fresh else UNKNOWN,
            at=clock.now(),
            seeded=not screen.reactions,
        )

    async def edit(self, posted: Posted, screen: Screen, mark: str) -> None:
        shown_picture = posted.picture
        # A call that fails may still have been carried out.
        posted.digest = posted.picture = UNKNOWN
        arguments = await messages.render(screen, shown_picture)
        async with self._call():
            await self._message(posted.channel, posted.message).edit(**arguments)
        posted.digest, posted.picture = mark, messages.picture_name(screen.picture)

    async def delete(self, channel: int, message: int) -> bool:
        """False if it is in an archived thread, and must wait."""
        try:
            async with self._call():
                await self._message(channel, message).delete()
        except discord.HTTPException as error:
            if error.code not in (failures.MESSAGE_GONE, failures.THREAD_ARCHIVED):
                raise
            return error.code == failures.MESSAGE_GONE
        return True

    async def seed(self, posted: Posted, reactions: tuple[str, ...]) -> None:
        for emoji in reactions:
            try:
                async with self._call():
                    await self._message(posted.channel, posted.message).add_reaction(emoji)
            except discord.HTTPException as error:
                if error.code not in failures.REACTION_REFUSED:
                    raise
        posted.seeded = True

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._bot.get_partial_messageable(channel).get_partial_message(message)

    @asynccontextmanager
    async def _call(self) -> AsyncIterator[None]:
        await self._bot.pace.wait()
        try:
            async with asyncio.timeout(failures.CALL_SECONDS):
                yield
        except failures.DISCORD_FAILED as error:
            monitoring.DISCORD_FAILURES.inc()
            if isinstance(error, discord.HTTPException) and error.status in HELD_AGAINST_US:
                self._bot.pace.note_refusal()
            raise
