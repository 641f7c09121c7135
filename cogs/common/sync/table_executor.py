"""A table's messages include DMs, and a mention in the channel stands in for one that is refused."""

import logging

import discord

from bot.tables.table import Table
from cogs.common.screens import reader
from cogs.common.screens.game import AnyScreens
from cogs.common.sync import failures
from cogs.common.sync.audit import delete_unconfirmed_dms
from cogs.common.sync.calls import DiscordCalls
from cogs.common.sync.executor import Executor
from cogs.common.sync.plan import Wanted
from cogs.common.sync.wanted import dm_channel, wanted_in

log = logging.getLogger(__name__)


class TableExecutor(Executor):
    def __init__(self, calls: DiscordCalls, screens: AnyScreens, table: Table) -> None:
        super().__init__(calls, table.stored, table.now, table.record.pictures)
        self._screens = screens
        self._table = table
        self.refused_by: set[int] = set()
        """Users whose DMs were refused, which is cause to look for them in the server."""

    def _wanted(self, slot: str) -> Wanted:
        return wanted_in(slot, self._screens, self._table)

    async def _channel_of(self, user: int | None) -> int:
        if user is None:
            return self._stored.id.channel
        if known := dm_channel(self._table, user):
            return known
        channel = await self._calls.dm_channel(user)
        if self._table.record.lost_deal:
            await delete_unconfirmed_dms(self._calls, self._table, user)
        return channel

    async def _sync(self, slot: str, wanted: Wanted) -> None:
        try:
            await super()._sync(slot, wanted)
        except discord.HTTPException as error:
            if wanted.user is None or error.status not in failures.LASTING_STATUSES:
                raise
            await self._mention_instead(slot, wanted.user, error)

    async def _follow_plans(self, slot: str, wanted: Wanted) -> None:
        # Some drafts are worded only when a call needs them.
        with reader.of_message(self._table, wanted.user):
            await super()._follow_plans(slot, wanted)

    async def _mention_instead(self, slot: str, user: int, error: discord.HTTPException) -> None:
        closed = error.code in failures.DMS_CLOSED
        level = logging.INFO if closed else logging.WARNING
        log.log(
            level, "Discord refused a DM (%s)", failures.describe(error), extra={"table": str(self._table.stored.id)}
        )
        if error.code == failures.QUARANTINED:
            log.error("Discord has quarantined this bot, so it cannot send DMs. Appeal through Discord's support.")
        self.refused_by.add(user)
        await delete_unconfirmed_dms(self._calls, self._table, user)
        await self._follow_plans(slot, wanted_in(slot, self._screens, self._table, dm_refused=True))
        # Closed DMs are remembered for the rest of the game, since Discord counts refused calls against the bot.
        self._posted[slot].fallback = closed
