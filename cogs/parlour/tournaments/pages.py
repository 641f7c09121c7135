"""What a player reads in private: where they stand, the standings, every table, and the rules."""

from collections.abc import Container, Sequence
from dataclasses import replace
from itertools import islice

from bot.tables import in_tournament
from bot.tournaments import entries, standings
from cogs.common.screens import buttons, long_lists, words
from cogs.common.screens.controls import address
from cogs.common.screens.screen import Button, Row, Screen
from cogs.common.screens.words import say, small
from cogs.parlour.tournaments import lists, screens
from cogs.parlour.tournaments.context import TournamentContext
from cogs.parlour.tournaments.pictures import pictures
from rules.text import Duration, Text

LIST_HEIGHT, LIST_CHARACTERS = 310, 1400


def page_screen(context: TournamentContext, user: int, page: str) -> Screen:
    """It cannot be edited later, so it says when it held."""
    name, _, number = page.partition(".")
    record, picture = context.record, None
    if name == "rules":
        row = (context.page(Text("Back"), ""), buttons.how_to_play(context.screens))
        return Screen(tuple(map(say, _rules(context))), rows=(row,))
    if name == "tables":
        pages = lists.split(_all_tables(context), LIST_HEIGHT, LIST_CHARACTERS)
        at = long_lists.page_number(number, pages)
    elif context.pictures and context.knockout and record.rounds:
        drawn = pictures(context)
        at = _page_number(number, [one.entrants for one in drawn], record.number_of(user))
        pages, picture = [[] for _ in drawn], drawn[at].picture
    else:
        pages = lists.split(lists.standing_lines(context), LIST_HEIGHT, LIST_CHARACTERS)
        order = iter([row.entrant for row in standings.ranking(record)] if record.rounds else ())
        at = _page_number(number, [list(islice(order, len(one))) for one in pages], record.number_of(user))
    held = Text("As it was at {time}", time=words.moment(context.tournament.now, 0))
    other = context.page(Text("Standings"), "") if name == "tables" else context.page(Text("Tables"), "tables")
    rows: tuple[Row, ...] = (
        *long_lists.page_buttons(at, pages, lambda to: context.control("page", f"{name}.{to}")),
        (*([other] if record.rounds else []), context.page(Text("Rules"), "rules"), _link(context, user)),
        *([own] if (own := _own_buttons(context, user)) else []),
    )
    lines = (screens.heading(context)[0], small(say(held)), say(_own_line(context, user)), *pages[at])
    return Screen(lines, rows=rows, picture=picture)


def leave_question(context: TournamentContext) -> Screen:
    record = context.record
    rejoin = entries.takes_late_entries(context.tournament)
    lines = (
        Text("**Leave the tournament?**"),
        *([Text("You forfeit any game of it that you are playing now.")] if record.phase == "playing" else []),
        Text("You can join a later round, and keep your points.") if rejoin else Text("You cannot come back."),
    )
    leave = replace(context.button(Text("Leave"), "leave", "sure"), style="danger")
    return Screen(tuple(map(say, lines)), rows=((context.page(Text("Back"), ""), leave),))


def _page_number(wanted: str, entrants: Sequence[Container[int]], own: int | None) -> int:
    """Unless another is asked for, the page that the reader is on."""
    if wanted or own is None:
        return long_lists.page_number(wanted, entrants)
    return next((at for at, page in enumerate(entrants) if own in page), 0)


def _own_line(context: TournamentContext, user: int) -> Text | str:
    record, number = context.record, context.record.number_of(user)
    if number is None or record.phase == "over":
        return ""
    if (status := record.entrants[number].status) != "in":
        return Text("You were away, so you are out.") if status == "dropped" else Text("You are out.")
    pairing = next((one for one in record.pairings if number in one.entrants), None)
    if pairing is not None and pairing.places is None:
        return Text("**You are at {table}.**", table=context.table_name(pairing))
    if pairing is not None and not pairing.number and len(record.rounds) < context.tournament.total_rounds:
        return Text("**You have a bye in this round.** I will call you for the next.")
    if record.rounds and len(record.rounds) >= context.tournament.total_rounds:
        return Text("You have played your last round. It ends when the other tables do.")
    if record.rounds:
        return Text("**You are in.** I will call you for the next round.")
    return Text("**You are in.** I will call you when it starts.")


def _link(context: TournamentContext, user: int) -> Button:
    number = context.record.number_of(user)
    for pairing in context.record.pairings:
        if pairing.is_open and pairing.table is not None and number in pairing.entrants:
            return Button(words.label(Text("My table")), address(pairing.table), "link")
    return context.link()


def _own_buttons(context: TournamentContext, user: int) -> tuple[Button, ...]:
    record = context.record
    if record.number_of(user) in record.still_in:
        return () if record.phase == "over" else (context.page(Text("Leave"), "leave"),)
    may_join = entries.takes_late_entries(context.tournament) and user not in record.banned
    return (screens.join_button(context),) if may_join else ()


def _all_tables(context: TournamentContext) -> list[str]:
    """The latest round first."""
    blocks: list[str] = []
    for number, pairings in reversed(list(enumerate(context.record.rounds, 1))):
        first, *rest = lists.table_lines(context, pairings) or [""]
        blocks += [f"**{say(context.round_name(number))}**\n{first}", *rest]
    return blocks


def _rules(context: TournamentContext) -> list[Text]:
    setup, full = context.record.setup, standings.FULL_POINTS
    scoring = (
        Text("Players are seeded by rating, and byes go to the top. In a draw, the higher seed goes through.")
        if context.knockout
        else Text(
            "First place at a table gives {full} points and last gives 0, with even steps between. "
            "A bye gives {full}. You can join late.",
            full=full,
        )
    )
    return [
        Text("**How this tournament works**"),
        screens.format_words(context),
        scoring,
        *([] if context.knockout else [screens.TIE_BREAKS]),
        Text("**If you never come, or are away when your table ends, you forfeit and are out.**"),
        Text(
            "A table can pause twice, for {time} each. It has no vote to end.",
            time=Duration(in_tournament.pause_seconds(setup.timer)),
        ),
        Text(
            "If everyone deserts a table, they all forfeit. One that is deleted, or that a moderator ends, is a draw."
        ),
    ]
