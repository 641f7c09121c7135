"""The organiser's private pages: options, removing a player, settling a table, and cancelling."""

from collections.abc import Callable
from dataclasses import replace

from bot.tournaments import tables
from cogs.common.screens import lobby_pages, paging
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from cogs.common.screens.words import label, say
from cogs.parlour.tournaments.context import TournamentContext
from rules.game import Refusal
from rules.text import Listing, Text

DRAW = "draw"
TIMERS = tuple(filter(None, lobby_pages.TIMERS))


def organiser_screen(context: TournamentContext, page: str) -> Screen:
    context.tournament.require_open()
    name, *arguments = paging.page_name(page).split(".")
    screen = PAGES[name](context, *map(int, arguments))
    return paging.fit(screen, page, lambda address: context.control("page", address))


def _options(context: TournamentContext) -> Screen:
    tournament = context.tournament
    tournament.require_not_begun()
    rows = lobby_pages.option_menus(context.screens, tournament.game, context.record.setup, TIMERS, context.control)
    text = Text("**Options.** They hold for every table.") if rows else Text("This game has no options.")
    return Screen((say(text),), rows=rows)


def _manage(context: TournamentContext) -> Screen:
    record, names = context.record, context.names.plain
    players = [(names[number], record.entrants[number].player.user) for number in record.still_in]
    removable = tuple(Choice(name, f"{paging.PAGE_PREFIX}remove.{user}") for name, user in sorted(players))
    playing = tuple(
        Choice(
            label(Text("Table {number}", number=one.number)),
            f"{paging.PAGE_PREFIX}settle.{len(record.rounds)}.{one.number}",
            label(Listing(names[number] for number in one.entrants)),
        )
        for one in record.pairings
        if one.places is None
    )
    menus = ((Text("Remove a player…"), "remove", removable), (Text("Settle a table…"), "settle", playing))
    rows: tuple[Row, ...] = (
        *(Menu(label(words), context.control("page", name), choices) for words, name, choices in menus if choices),
        (context.page(Text("Cancel the tournament"), "cancel"),),
    )
    return Screen((say(Text("**Manage {name}.** Each of these asks first.", name=context.title)),), rows=rows)


def _remove(context: TournamentContext, user: int) -> Screen:
    if (number := context.record.number_of(user)) is None:
        raise Refusal("not-seated", Text("That player is no longer here to remove."))
    question = Text(
        "**Remove {name}?** They forfeit any game that they are playing, and cannot join again.",
        name=context.name(number),
    )
    return _question(context, question, context.button(Text("Remove"), "remove", user))


def _settle(context: TournamentContext, round_: int, number: int) -> Screen:
    pairing = tables.unsettled(context.tournament, round_, number)
    winners = (Choice(label(Text("{name} wins", name=context.names.plain[one])), str(one)) for one in pairing.entrants)
    choices = (*winners, Choice(label(Text("A draw")), DRAW))
    question = Text(
        "**Settle {table}?** Its game ends as soon as you choose, and is not rated.", table=context.table_name(pairing)
    )
    menu = Menu(label(Text("Choose the result…")), context.control("settle", f"{round_}.{number}"), choices)
    return Screen((say(question),), rows=(menu, (context.page(Text("Back"), "manage"),)))


def _cancel(context: TournamentContext) -> Screen:
    question = Text("**Cancel the tournament?** Its open tables close, and there is no champion.")
    return _question(context, question, context.button(Text("Yes, cancel it"), "cancel"))


def _question(context: TournamentContext, question: Text, answer: Button) -> Screen:
    """The answer stands above Back, so that a second tap lands on Back."""
    return Screen((say(question),), rows=((replace(answer, style="danger"),), (context.page(Text("Back"), "manage"),)))


PAGES: dict[str, Callable[..., Screen]] = {
    "options": _options,
    "manage": _manage,
    "remove": _remove,
    "settle": _settle,
    "cancel": _cancel,
}
