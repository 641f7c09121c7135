"""What `hand`, `pause`, `leave` and `end` do, whether their table was found or picked from a menu."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

import discord

from bot.client import Parlour
from bot.store.records import TableId
from bot.tables import presence, votes
from bot.tables.table import Table
from cogs.common.input import card_commands, finding
from cogs.common.input.answers import Answer, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.input.people import made_by
from cogs.common.input.play_actions import page_answer
from cogs.common.screens import buttons, reader, status, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Screen
from rules.game import Refusal
from rules.text import Command, Text


@dataclass(frozen=True, slots=True)
class Request:
    bot: Parlour
    interaction: discord.Interaction
    screens: AnyScreens
    table: Table

    @property
    def user(self) -> int:
        return self.interaction.user.id

    async def change(self, edit: Callable[[Table, int], None]) -> Table:
        return await self.bot.tables.change(
            self.table.stored.id,
            self.interaction.id,
            made_by(self.interaction.user, lambda latest: edit(latest, self.user), reader.code()),
        )


async def run(
    bot: Parlour,
    games: Mapping[str, AnyScreens],
    interaction: discord.Interaction,
    game: str,
    name: str,
    page: str = "",
) -> Answer:
    tables = await finding.tables_meant(bot, interaction, game, ending=name == "end")
    if not tables:
        raise await no_table(bot, games, interaction, game)
    if len(tables) > 1 or page:
        screen = finding.which_screen(games, tables, interaction.user.id, f"{game}.{name}", page)
        return Answer(screen, in_place=bool(page))
    return await _COMMANDS[name](Request(bot, interaction, games[game], tables[0]))


async def no_table(
    bot: Parlour, games: Mapping[str, AnyScreens], interaction: discord.Interaction, game: str
) -> Refusal:
    if (here := await finding.table_here(bot, interaction)) is not None:
        other = here.record.setup.game
        return Refusal(
            "other-game",
            Text(
                "The table here is playing {title}: use its commands, such as {table}.",
                title=games[other].title,
                table=Command(f"{other} table"),
            ),
        )
    title, start, listed = games[game].title, Command(f"{game} start"), Command("parlour games")
    return Refusal(
        "no-table",
        Text("You are at no table of {game}. Open one with {start}, in a server.", game=title, start=start)
        if interaction.guild_id is None
        else Text(
            "There is no table here. Open one with {start}, or find yours with {games}.", start=start, games=listed
        ),
    )


async def _hand(request: Request) -> Answer:
    table = request.table
    table.require_playing()
    return page_answer(request.screens, table, table.require_seat(request.user))


async def _pause(request: Request) -> Answer:
    table = request.table if request.table.record.pause else await request.change(votes.ask_to_pause)
    return _status(request, table)


async def _leave(request: Request) -> Answer:
    table = await request.change(presence.leave)
    if table.record.phase == "playing":
        return _status(request, table)
    if table.record.state is None:
        return reply(Text("You left the table in {channel}.", channel=words.channel(table.stored.id.channel)))
    return page_answer(request.screens, table, table.require_seat(request.user))


async def _end(request: Request) -> Answer:
    moderator = finding.moderates(request.interaction, request.table)
    table = await request.change(partial(votes.ask_to_end, moderator=moderator))
    if table.record.phase == "closed":
        return reply(Text("The table in {channel} is closed.", channel=words.channel(table.stored.id.channel)))
    return _status(request, table)


_COMMANDS: dict[str, Callable[[Request], Awaitable[Answer]]] = {
    "hand": _hand,
    "pause": _pause,
    "leave": _leave,
    "end": _end,
}


def _status(request: Request, table: Table) -> Answer:
    """What a request to stop has led to."""
    seat, say = table.require_seat(request.user), Names(table.players, table.stored.sync.nameless).say
    player = table.players[seat]
    heading = Text(
        "**{game}** in {channel}, as it was at {time}",
        game=request.screens.title,
        channel=words.channel(table.stored.id.channel),
        time=words.moment(table.now, 0),
    )
    lines = (
        [Text("The computer has your seat. You come last unless you press **I'm back** before the end.")]
        if player.away
        else status.interruptions(table)
    )
    if lapse := max(player.vote_until or 0, player.pause_until or 0):
        lines.append(Text("Your request lapses at {time}.", time=words.moment(lapse, lapse - table.now)))
    pressing = buttons.pressing(table, seat)
    return Answer(Screen(tuple(map(say, [heading, *lines])), rows=(pressing,) if pressing else ()))


def _question(request: Request, name: str) -> Answer:
    table, table_id = request.table, request.table.stored.id
    seat, channel = table.record.seat_of(request.user), words.channel(table_id.channel)
    moderating = name == "end" and finding.moderates(request.interaction, table)
    if table.record.phase == "playing" and seat is not None and table.players[seat].present and not moderating:
        return page_answer(request.screens, table, seat, buttons.LEAVE_PAGE if name == "leave" else buttons.END_PAGE)
    question, answer = (
        (Text("**Leave the table** in {channel}?", channel=channel), Text("Leave"))
        if name == "leave"
        else (Text("**Close the table** in {channel}, for everyone?", channel=channel), Text("Close it"))
    )
    # The phase goes with it: leaving a lobby costs nothing, but by the time of the tap it might concede a game.
    sure = Button(words.label(answer), control("sure", table_id, f"{name}.{table.record.phase}"), "danger")
    return Answer(Screen((words.say(question),), rows=((buttons.table_link(table_id), sure),)))


async def _picked(click: Click) -> Answer:
    table, name = await click.bot.tables.load(TableId.parse(click.value)), click.control.argument.partition(".")[2]
    if name.startswith(card_commands.NAME):
        return await card_commands.picked(click, table, name.partition(".")[2])
    table.require_open()
    request = Request(click.bot, click.interaction, click.screens(table), table)
    return _question(request, name) if name in ("leave", "end") else await _COMMANDS[name](request)


async def _sure(click: Click) -> Answer:
    table, (name, _, phase) = await click.load(), click.control.argument.partition(".")
    table.require_open()
    request = Request(click.bot, click.interaction, click.screens(table), table)
    return await _COMMANDS[name](request) if table.record.phase == phase else _question(request, name)


async def _turn_page(click: Click) -> Answer:
    command, _, page = click.control.argument.rpartition(":")
    game, _, name = command.partition(".")
    return await run(click.bot, click.games, click.interaction, game, name, page)


ACTIONS: dict[str, Action] = {"at-table": _picked, "sure": _sure, "which-table": _turn_page}
