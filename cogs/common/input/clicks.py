"""A press of a button or a pick from a menu, as an action is given it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass

import discord

from bot.client import Parlour
from bot.store.records import TableId
from bot.tables.service import Edit, NoTable
from bot.tables.table import Table
from cogs.common.input.answers import Answer
from cogs.common.input.people import made_by
from cogs.common.screens import reader
from cogs.common.screens.controls import Control
from cogs.common.screens.game import AnyScreens
from cogs.common.sync.reconciler import Observation


@dataclass(slots=True)
class Click:
    bot: Parlour
    games: Mapping[str, AnyScreens]
    interaction: discord.Interaction
    control: Control
    value: str = ""
    """What was picked from a menu."""
    shows: Observation | None = None
    """What the clicked DM will show once the answer is delivered."""

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def table_id(self) -> TableId:
        if self.control.table is None:
            raise NoTable
        return self.control.table

    @property
    def in_dm(self) -> bool:
        """On a DM that the bot can edit later."""
        message = self.interaction.message
        return self.interaction.guild_id is None and message is not None and not message.flags.ephemeral

    @property
    def in_private(self) -> bool:
        message = self.interaction.message
        return self.interaction.guild_id is None or (message is not None and message.flags.ephemeral)

    def screens(self, table: Table) -> AnyScreens:
        return self.games[table.record.setup.game]

    async def load(self) -> Table:
        return await self.bot.tables.load(self.table_id)

    async def change(self, edit: Edit) -> Table:
        edit = made_by(self.interaction.user, edit, reader.code())
        return await self.bot.tables.change(self.table_id, self.interaction.id, edit)


Action = Callable[[Click], Awaitable[Answer]]
