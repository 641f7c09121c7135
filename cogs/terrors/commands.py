"""`/terrors`."""

import discord
from discord import app_commands

from bot.client import Parlour
from cogs.common.input.commands import OPTION_HELP, CardsCog
from cogs.terrors.screens import TerrorsScreens
from rules.terrors.game import TerrorsOptions

START_HELP = OPTION_HELP | {
    "havens": "Play the Haven variant: rewards under the Street, and Westminster Abbey (default: false)",
    "expansion": "A second pack, in place of The Reptile Tomb; none plays the base set alone",
    "first": "Who picks an overlord and plays first (default: chosen at random)",
    "timer": "Time for each action: 90s, 10m, 1h30m, up to 7d, or off. Against a computer you have no clock",
}


class TerrorsCog(CardsCog, group_name="terrors", group_description="Terrors of London: a deck-building duel for two"):
    screens = TerrorsScreens()

    @app_commands.command(description="Open a table of Terrors of London: The Reptile Tomb")
    @app_commands.describe(**START_HELP)
    async def start(
        self,
        interaction: discord.Interaction,
        invite: discord.Member | None = None,
        havens: bool = False,
        first: discord.Member | None = None,
        timer: str | None = None,
        thread: bool = False,
        pack: str | None = None,
        expansion: str | None = None,
    ) -> None:
        await self.open(interaction, TerrorsOptions(havens=havens), first, timer, thread, pack, invite, expansion)

    start.autocomplete("pack")(CardsCog.suggest_pack)
    start.autocomplete("expansion")(CardsCog.suggest_expansion)


async def setup(bot: Parlour) -> None:
    await bot.add_cog(TerrorsCog(bot))
