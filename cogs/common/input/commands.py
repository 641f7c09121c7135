"""The slash commands that games share. A game's cog adds `start`, with its own options."""

import difflib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Parlour
from bot.store.messages import MISPLACED, TABLE_SLOT
from bot.store.records import Setup
from bot.tables import play
from bot.tables.table import Table
from cogs.common.input.answers import Answer, respond, say, suggest
from cogs.common.input.opening import open_table, parse_timer, require_permissions
from cogs.common.input.router import Router
from cogs.common.screens import private, safe_text, shared
from cogs.common.screens.controls import address
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.common.sync.reconciler import Observation
from rules.game import Options, Refusal
from rules.text import Listing, Text

OPTION_HELP = {
    "thread": "Open the table in a thread of its own",
    "timer": "Time for a turn: 90, 90s, 10m, up to 1d",
    "pack": "One of this server's card packs, in place of the house cards",
}


@app_commands.guild_only()
class GameCog(commands.GroupCog):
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
    ) -> None:
        async def work() -> Answer:
            setup = Setup(
                game=self.screens.game.name,
                options=options.model_dump(mode="json"),
                pack=pack,
                timer=self.screens.game.turn_seconds if timer is None else parse_timer(timer),
                first=first.id if first else None,
            )
            return await open_table(self.bot, interaction, self.screens, setup, thread)

        await respond(interaction, work, slow=thread)

    @app_commands.command(description="Bring the table down to the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            require_permissions(interaction, self.screens)
            posted = table.stored.posted.get(TABLE_SLOT)
            if posted is not None and table.game.real_time and table.record.phase == "playing":
                if any(player.away and player.user == interaction.user.id for player in table.players):
                    return _away(table)
                link = address(table.stored.id, posted.message)
                return say(f"A race is never moved. [Here is the open round]({link}); the next one comes below.")
            if posted is not None and not await self.bot.store.tables.may_move_message(table.stored.id):
                return say(f"[The table]({address(table.stored.id, posted.message)}) was brought down a moment ago.")
            self.router.reconciler.observe(table.stored.id, [posted.message] if posted else [], Observation(MISPLACED))
            return say("Here is the table.")

        await self.at_table(interaction, work)

    @app_commands.command(description="How to play")
    async def rules(self, interaction: discord.Interaction) -> None:
        async def work() -> Answer:
            return Answer(shared.rules_screen(self.screens, 0))

        await respond(interaction, work)

    @app_commands.command(description="Give your seat to the computer, or concede a game of two people")
    async def leave(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            edit = partial(play.leave, user=interaction.user.id)
            table = await self.bot.tables.change(table.stored.id, interaction.id, edit)
            if table.record.phase == "playing":
                return _away(table)
            return say("You conceded the game." if table.record.places else "You left the table.")

        await self.at_table(interaction, work)

    @app_commands.command(description="Vote to end the game; a moderator ends it at once")
    async def end(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            rights = interaction.permissions
            moderator = rights.manage_messages or rights.manage_channels or rights.manage_guild
            edit = partial(play.end, user=interaction.user.id, moderator=moderator)
            table = await self.bot.tables.change(table.stored.id, interaction.id, edit)
            if table.record.phase == "closed":
                return say("The table is closed.")
            more = safe_text.count(play.votes_missing(table), "more player")
            lapse = safe_text.countdown(table.players[table.require_seat(interaction.user.id)].vote_until or 0)
            command = f"`/{self.screens.game.name} end`"
            return say(f"The game ends once {command} is used by {more}, or by a moderator. Your vote lapses {lapse}.")

        await self.at_table(interaction, work)

    async def at_table(self, interaction: discord.Interaction, work: Callable[[Table], Awaitable[Answer]]) -> None:
        async def here() -> Answer:
            name, table = self.screens.game.name, await self.table_here(interaction)
            if table is None:
                raise Refusal("no-table", Text("There is no table here. Open one with /{game} start.", game=name))
            if (other := table.record.setup.game) != name:
                raise Refusal(
                    "other-game",
                    Text(
                        "The table here is playing {title}: use /{game}.",
                        title=self.router.games[other].title,
                        game=other,
                    ),
                )
            return await work(table)

        await respond(interaction, here)

    async def table_here(self, interaction: discord.Interaction) -> Table | None:
        table_id = await self.bot.store.tables.in_channel(interaction.guild_id or 0, interaction.channel_id or 0)
        return table_id and await self.bot.tables.load(table_id)


class HandCog(GameCog):
    """For a game with private hands."""

    @app_commands.command(description="Show your hand, privately")
    async def hand(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            table.require_playing()
            return Answer(private.hand_screen(self.screens, table, table.require_seat(interaction.user.id)))

        await self.at_table(interaction, work)


class CardsCog(HandCog):
    """For a game whose cards come in packs."""

    @app_commands.command(description="Look up a card")
    @app_commands.describe(card="The card's name; leave it out to list them all")
    async def cards(self, interaction: discord.Interaction, card: str | None = None) -> None:
        async def work() -> Answer:
            screens = await self._cards_here(interaction)
            if card is None:
                tip = f"Give a name to `/{self.screens.game.name} cards` to see that card."
                names = " · ".join(map(safe_text.escape, sorted(screens)))
                return Answer(Screen(title=f"{self.screens.title}: the cards", body=f"{tip}\n\n{names}"))
            screen = screens[_closest(card, list(screens))]
            pictures = self.bot.settings.pictures and interaction.app_permissions.attach_files
            return Answer(screen if pictures else replace(screen, picture=None))

        await respond(interaction, work)

    @cards.autocomplete("card")
    async def _suggest_card(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        async def names() -> list[str]:
            return list(await self._cards_here(interaction))

        return await suggest(names, typed)

    async def suggest_pack(self, interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        async def names() -> list[str]:
            packs = await self.bot.store.packs.names(interaction.guild_id or 0)
            return [name for game, name in packs if game == self.screens.game.name]

        return await suggest(names, typed)

    async def _cards_here(self, interaction: discord.Interaction) -> dict[str, Screen]:
        """The cards of this channel's table, or else every house card."""
        game_type, table = self.screens.game, await self.table_here(interaction)
        if table is not None and isinstance(table.game, game_type):
            return dict(self.screens.cards(table.game))
        if not self._house_cards:
            for options in dict.fromkeys(map(game_type.options_with, game_type.house_sets)):
                self._house_cards.update(self.screens.cards(game_type(options)))
        return self._house_cards

    async def cog_load(self) -> None:
        self._house_cards: dict[str, Screen] = {}


def _away(table: Table) -> Answer:
    again = f" `/{table.game.name} table` offers this again." if table.game.real_time else ""
    content = f"The computer has your seat until you press **I'm back**.{again}"
    return Answer(Screen(content=content, rows=((shared.back_button(table),),)))


def _closest(typed: str, names: list[str]) -> str:
    by_key = {name.casefold(): name for name in names}
    wanted = " ".join(typed.casefold().split())
    containing = [key for key in by_key if wanted in key]
    if wanted in by_key or len(containing) == 1:
        return by_key.get(wanted) or by_key[containing[0]]
    similar = [by_key[key] for key in containing[:3] or difflib.get_close_matches(wanted, by_key)]
    if similar:
        raise Refusal(
            "no-card", Text("There is no card of that name. Did you mean {names}?", names=Listing(similar, "or"))
        )
    raise Refusal("no-card", Text("There is no card of that name."))
