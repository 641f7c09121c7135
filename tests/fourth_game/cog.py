import discord
from discord import app_commands

from cogs.common.face import Face, RulesPage
from cogs.common.game_cog import HandCog
from cogs.common.screen import Button, Screen
from rules.game import Options
from tests.fourth_game.rules import Matchsticks


class MatchsticksFace(Face):
    game = Matchsticks
    title = "Matchsticks"
    blurb = "Take the last one."
    rules = (RulesPage("In a minute", "Take one, two or three. Whoever takes the last one wins."),)

    def table(self, scene):
        return Screen(body=f"{scene.view.sticks} left.", sections=(("Last moves", "\n".join(scene.news(3))),))

    def hand(self, scene):
        buttons = tuple(Button(f"Take {move[1]}", scene.move(move)) for move in scene.view.moves)
        return Screen(body=f"{scene.view.sticks} left.", rows=(buttons,) if buttons else ())


class MatchsticksCog(HandCog, group_name="matchsticks", group_description="Matchsticks: take the last one"):
    face = MatchsticksFace()

    @app_commands.command(description="Open a table")
    async def start(self, interaction: discord.Interaction, first: discord.Member | None = None):
        await self.open(interaction, Options(), first)


async def setup(bot):
    await bot.add_cog(MatchsticksCog(bot))
