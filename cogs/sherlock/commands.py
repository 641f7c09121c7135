"""`/sherlock`."""

from typing import Literal

import discord
from discord import app_commands

from bot.client import Parlour
from cogs.common.input.commands import GameCog
from cogs.sherlock.screens import SherlockScreens
from rules.sherlock.options import SherlockOptions


class SherlockCog(GameCog, group_name="sherlock", group_description="Sherlock Express: the first reaction accuses"):
    screens = SherlockScreens()

    @app_commands.command(description="Open a table of Sherlock Express")
    @app_commands.describe(
        invite="Ping someone, and keep a seat for them for 10 minutes",
        variant="In accusing-alibis, an alibi that comes twice convicts all who match it",
        pace="Seconds between flips (default: 4)",
        first="Who leads: by the rulebook, whoever last watched a detective film",
        thread="Play in a thread of its own: best in a busy channel, where chat moves the reactions",
    )
    async def start(
        self,
        interaction: discord.Interaction,
        invite: discord.Member | None = None,
        variant: Literal["classic", "accusing-alibis"] = "classic",
        pace: app_commands.Range[int, 1, 20] = 4,
        first: discord.Member | None = None,
        thread: bool = False,
    ) -> None:
        await self.open(interaction, SherlockOptions(variant=variant, pace=pace), first, thread=thread, invite=invite)


async def setup(bot: Parlour) -> None:
    await bot.add_cog(SherlockCog(bot))
