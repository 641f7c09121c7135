"""`/lam2`."""

from typing import Literal

import discord
from discord import app_commands

from bot.client import Parlour
from cogs.common.input.commands import OPTION_HELP, CardsCog
from cogs.lam2.screens import Lam2Screens
from rules.lam2 import Lam2Options


class Lam2Cog(CardsCog, group_name="lam2", group_description="London After Midnight 2: bluff for a secret side"):
    screens = Lam2Screens()

    @app_commands.command(description="Open a table of London After Midnight 2: Sherlock in Hell")
    @app_commands.describe(
        deck="The cards to play with: one deck seats 2-6, both combined up to 10",
        games="Play a match of this many games, adding up the points",
        rift="With both decks: Jekyll and Hyde both stay if they meet other than by being played (default: true)",
        first="Who starts: by the rulebook, whoever last read a Sherlock Holmes story",
        expansion="A second pack, to combine with the first for up to 10 players",
        **OPTION_HELP,
    )
    async def start(
        self,
        interaction: discord.Interaction,
        invite: discord.Member | None = None,
        deck: Literal["sherlock-in-hell", "original", "combined"] | None = None,
        games: app_commands.Range[int, 1, 4] = 1,
        rift: bool = True,
        first: discord.Member | None = None,
        timer: str | None = None,
        thread: bool = False,
        pack: str | None = None,
        expansion: str | None = None,
    ) -> None:
        options = Lam2Options.model_validate({"games": games, "rift": rift} | ({"deck": deck} if deck else {}))
        await self.open(interaction, options, first, timer, thread, pack, invite, expansion)

    start.autocomplete("pack")(CardsCog.suggest_pack)
    start.autocomplete("expansion")(CardsCog.suggest_expansion)


async def setup(bot: Parlour) -> None:
    await bot.add_cog(Lam2Cog(bot))
