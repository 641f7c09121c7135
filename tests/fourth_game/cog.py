import discord
from discord import app_commands

from cogs.common.input.commands import HandCog
from cogs.common.screens.game import GameScreens, RulesPage
from cogs.common.screens.screen import Button, Screen
from rules.game import Options
from tests.fourth_game.rules import Matchsticks


class MatchsticksScreens(GameScreens):
    game = Matchsticks
    title = "Matchsticks"
    blurb = "Take the last one."
    rules = (RulesPage("In a minute", "Take one, two or three. Whoever takes the last one wins."),)

    def table(self, context):
        return Screen(body=f"{context.view.sticks} left.", sections=(("Last moves", "\n".join(context.news(3))),))

    def hand(self, context):
        buttons = tuple(Button(f"Take {move[1]}", context.move(move)) for move in context.view.moves)
        return Screen(body=f"{context.view.sticks} left.", rows=(buttons,) if buttons else ())


class MatchsticksCog(HandCog, group_name="matchsticks", group_description="Matchsticks: take the last one"):
    screens = MatchsticksScreens()

    @app_commands.command(description="Open a table")
    async def start(self, interaction: discord.Interaction, first: discord.Member | None = None):
        await self.open(interaction, Options(), first)


async def setup(bot):
    await bot.add_cog(MatchsticksCog(bot))
