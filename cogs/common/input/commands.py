"""The slash commands that games share. A game's cog adds `start`, with its own options."""

from functools import partial
from typing import ClassVar

import discord
from discord import app_commands

from bot.client import Parlour
from bot.store.messages import MISPLACED, TABLE_SLOT
from bot.tables.shelf import Shelf
from cogs.common.input import card_commands, finding, table_commands
from cogs.common.input.answers import Answer, reply, respond, suggest
from cogs.common.input.command_group import IN_DMS, CommandGroup
from cogs.common.input.durations import parse_timer
from cogs.common.input.opening import open_table
from cogs.common.input.places import Place
from cogs.common.input.router import Router
from cogs.common.screens import buttons, words
from cogs.common.screens.controls import address
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.rules import rules_screen
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Screen
from cogs.common.sync.reconciler import Observation
from rules.game import Options, Refusal
from rules.text import Listing, Plural, Text

OPTION_HELP = {
    "thread": "Open the table in a thread of its own",
    "invite": "Ping someone, and keep a seat for them for 10 minutes, or longer in a slow game",
    "timer": "Time for a turn: 90s, 10m, 1h30m, up to 7d, or off. Alone with computers you have no clock",
    "pack": "One of this server's card packs; house plays the house cards, whatever its default is",
}


class GameCog(CommandGroup):
    screens: ClassVar[AnyScreens]

    def __init__(self, bot: Parlour) -> None:
        self.bot = bot
        self.router = Router.of(bot)
        self.router.host(self.screens)

    async def open(
        self,
        interaction: discord.Interaction,
        options: Options,
        first: discord.Member | None = None,
        timer: str | None = None,
        thread: bool = False,
        pack: str | None = None,
        invite: discord.Member | None = None,
        expansion: str | None = None,
    ) -> None:
        async def work() -> Answer:
            setup = await self.shelf(interaction).setup(options, pack, expansion)
            setup.first = first.id if first else None
            if timer is not None:
                setup.timer = parse_timer(timer)
            if first is not None and first.bot:
                raise Refusal(
                    "first", Text("A bot cannot play, so it cannot go first. Name a person, or leave it out.")
                )
            return await open_table(self.bot, interaction, self.screens, setup, thread, invite=invite)

        await respond(interaction, work, slow=thread)

    def shelf(self, interaction: discord.Interaction) -> Shelf:
        return Shelf(self.bot.store, interaction.guild_id or 0, self.screens.game)

    @app_commands.command(description="Bring the table, or the last result, down to the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        await respond(interaction, partial(self._bring_down, interaction))

    @app_commands.command(description="How to play", extras=IN_DMS)
    async def rules(self, interaction: discord.Interaction) -> None:
        async def work() -> Answer:
            return Answer(rules_screen(self.screens, 0))

        await respond(interaction, work)

    @app_commands.command(
        description="Ask for a break: the game stops once more than half of the people playing ask", extras=IN_DMS
    )
    async def pause(self, interaction: discord.Interaction) -> None:
        await self.at_table(interaction, "pause")

    @app_commands.command(
        description="Leave at once: concede to your one opponent, or else let the computer play on, and come last",
        extras=IN_DMS,
    )
    async def leave(self, interaction: discord.Interaction) -> None:
        await self.at_table(interaction, "leave")

    @app_commands.command(
        description="End the game with no winner: it takes most of those playing, or a moderator in its channel",
        extras=IN_DMS,
    )
    async def end(self, interaction: discord.Interaction) -> None:
        await self.at_table(interaction, "end")

    async def at_table(self, interaction: discord.Interaction, command: str) -> None:
        game = self.screens.game.name
        await respond(interaction, partial(table_commands.run, self.bot, self.router.games, interaction, game, command))

    async def _bring_down(self, interaction: discord.Interaction) -> Answer:
        game, table = self.screens.game.name, await finding.table_here(self.bot, interaction, or_last=True)
        if table is None or table.record.setup.game != game:
            if own := await finding.tables_meant(self.bot, interaction, game):
                places = Listing(words.channel(one.stored.id.channel) for one in own)
                return reply(
                    Plural("Your table is in {places}.", "Your tables are in {places}.", len(own), places=places)
                )
            raise await table_commands.no_table(self.bot, self.router.games, interaction, game)
        Place.of(interaction).require_permissions(self.screens)
        posted = table.stored.posted.get(TABLE_SLOT)
        link = Markdown(address(table.stored.id, posted.message if posted else None))
        if table.game.real_time and table.record.phase == "playing" and not table.game.between_rounds(table.state):
            text = Text("An open round is never moved. [Here it is]({link}); the next one comes below.", link=link)
            return Answer(Screen((words.say(text),), rows=((buttons.details(table.stored.id),),)))
        if posted is not None and not await self.bot.store.tables.may_move_message(table.stored.id):
            return reply(Text("[The table]({link}) was brought down a moment ago.", link=link))
        self.router.reconciler.observe(table.stored.id, [posted.message] if posted else [], Observation(MISPLACED))
        return reply(Text("Here is the result.") if table.record.phase == "closed" else Text("Here is the table."))


class HandCog(GameCog):
    """For a game with private hands."""

    @app_commands.command(description="Show your hand privately, and play from it on your turn", extras=IN_DMS)
    async def hand(self, interaction: discord.Interaction) -> None:
        await self.at_table(interaction, "hand")


class CardsCog(HandCog):
    """For a game whose cards come in packs."""

    @app_commands.command(
        description="Look up a card of your table or of a pack, or else any house card", extras=IN_DMS
    )
    @app_commands.describe(
        card="The card's name; leave it out to list them all", pack="One of this server's packs, or a house set"
    )
    async def cards(self, interaction: discord.Interaction, card: str | None = None, pack: str | None = None) -> None:
        games, game = self.router.games, self.screens.game.name
        await respond(interaction, partial(card_commands.look_up, self.bot, games, interaction, game, card, pack))

    @cards.autocomplete("card")
    async def _suggest_card(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        pack = interaction.namespace.pack
        return await suggest(partial(card_commands.names, self.bot, interaction, self.screens, pack), typed)

    @cards.autocomplete("pack")
    async def _suggest_set(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        async def labels() -> list[str]:
            return list(await self.shelf(interaction).as_cards())

        return await suggest(labels, typed)

    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self.shelf(interaction).suggested_packs, typed)

    async def suggest_expansion(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return await suggest(self.shelf(interaction).suggested_expansions, typed)
