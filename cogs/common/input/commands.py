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
from bot.tables import presence, votes
from bot.tables.table import Table
from cogs.common.input.answers import Answer, reply, respond, suggest
from cogs.common.input.opening import open_table, parse_timer, require_permissions
from cogs.common.input.people import made_by
from cogs.common.input.play_actions import page_answer
from cogs.common.input.router import Router
from cogs.common.screens import buttons, legacy, safe_text, status, words
from cogs.common.screens.controls import address
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.rules import rules_screen
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Screen
from cogs.common.sync.reconciler import Observation
from rules.game import Options, Refusal
from rules.text import Command, Listing, Text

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

    @app_commands.command(description="Bring the table, or the last result, down to the bottom of the channel")
    async def table(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            require_permissions(interaction, self.screens)
            posted = table.stored.posted.get(TABLE_SLOT)
            link = Markdown(address(table.stored.id, posted.message if posted else None))
            if table.game.real_time and table.record.phase == "playing" and not table.game.between_rounds(table.state):
                text = Text("An open round is never moved. [Here it is]({link}); the next one comes below.", link=link)
                return Answer(Screen((words.say(text),), rows=((buttons.details(table.stored.id),),)))
            if posted is not None and not await self.bot.store.tables.may_move_message(table.stored.id):
                return reply(Text("[The table]({link}) was brought down a moment ago.", link=link))
            self.router.reconciler.observe(table.stored.id, [posted.message] if posted else [], Observation(MISPLACED))
            return reply(Text("Here is the result.") if table.record.phase == "closed" else Text("Here is the table."))

        await self.at_table(interaction, work, or_last=True)

    @app_commands.command(description="How to play")
    async def rules(self, interaction: discord.Interaction) -> None:
        async def work() -> Answer:
            return Answer(rules_screen(self.screens, 0))

        await respond(interaction, work)

    @app_commands.command(description="Ask for a break: the clock stops once more than half of the players ask")
    async def pause(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            if not table.record.pause:
                table = await self._change(interaction, table, votes.ask_to_pause)
            return _status(table, interaction.user.id)

        await self.at_table(interaction, work)

    @app_commands.command(description="Concede a game for two, or else give your seat to the computer and come last")
    async def leave(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            table = await self._change(interaction, table, presence.leave)
            if table.record.phase == "playing":
                return _status(table, interaction.user.id)
            if table.record.state is None:
                return reply(Text("You left the table."))
            return page_answer(self.screens, table, table.require_seat(interaction.user.id))

        await self.at_table(interaction, work)

    @app_commands.command(
        description="Vote to end the game with no winner: it takes most of the players, or a moderator"
    )
    async def end(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            rights = interaction.permissions
            moderator = rights.manage_messages or rights.manage_channels or rights.manage_guild
            table = await self._change(interaction, table, partial(votes.ask_to_end, moderator=moderator))
            if table.record.phase == "closed":
                return reply(Text("The table is closed."))
            return _status(table, interaction.user.id)

        await self.at_table(interaction, work)

    async def _change(
        self, interaction: discord.Interaction, table: Table, edit: Callable[[Table, int], None]
    ) -> Table:
        return await self.bot.tables.change(
            table.stored.id, interaction.id, made_by(interaction.user, lambda latest: edit(latest, interaction.user.id))
        )

    async def at_table(
        self, interaction: discord.Interaction, work: Callable[[Table], Awaitable[Answer]], or_last: bool = False
    ) -> None:
        async def here() -> Answer:
            name, table = self.screens.game.name, await self.table_here(interaction, or_last)
            if table is None:
                raise Refusal(
                    "no-table", Text("There is no table here. Open one with {start}.", start=Command(f"{name} start"))
                )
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

    async def table_here(self, interaction: discord.Interaction, or_last: bool = False) -> Table | None:
        store, place = self.bot.store.tables, (interaction.guild_id or 0, interaction.channel_id or 0)
        table_id = await store.in_channel(*place) or (await store.last_in_channel(*place) if or_last else None)
        return table_id and await self.bot.tables.load(table_id)


class HandCog(GameCog):
    """For a game with private hands."""

    @app_commands.command(description="Show your hand, privately")
    async def hand(self, interaction: discord.Interaction) -> None:
        async def work(table: Table) -> Answer:
            table.require_playing()
            return page_answer(self.screens, table, table.require_seat(interaction.user.id))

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
                return Answer(legacy.Screen(title=f"{self.screens.title}: the cards", body=f"{tip}\n\n{names}"))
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


def _status(table: Table, user: int) -> Answer:
    """What a request to stop has led to."""
    seat, say = table.require_seat(user), Names(table.players, table.stored.sync.nameless).say
    player = table.players[seat]
    lines = (
        [Text("The computer has your seat. You come last unless you press **I'm back** before the end.")]
        if player.away
        else status.interruptions(table)
    )
    if lapse := max(player.vote_until or 0, player.pause_until or 0):
        lines.append(Text("Your request lapses at {time}.", time=words.moment(lapse, lapse - table.now)))
    pressing = buttons.pressing(table, seat)
    return Answer(Screen(tuple(map(say, lines)), rows=(pressing,) if pressing else ()))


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
