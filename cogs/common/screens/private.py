"""What one person is shown when they may play or look: a turn, its pages, and the questions before they stop.

The last row starts with Details, or with Back in its place. So a second tap on either spot only turns the page again.
"""

from dataclasses import replace
from random import Random
from typing import Any

from bot.tables import places, presence, votes
from bot.tables.table import Table
from cogs.common.screens import buttons, notices, paging, status, words
from cogs.common.screens.context import Context
from cogs.common.screens.controls import control
from cogs.common.screens.game import DETAILS, AnyScreens, Lesson
from cogs.common.screens.public import TABLE_PAGE, table_screen
from cogs.common.screens.screen import Button, Menu, Row, Screen
from rules.computer.tactics import tactics_for
from rules.game import Seat
from rules.text import Command, Text

HINT_PAGE, AGAIN_PAGE = "@hint", "@again"


def private_screen(
    screens: AnyScreens, table: Table, seat: Seat | None, page: str = "", kept_true: bool = False
) -> Screen:
    """Only a screen that is `kept_true` by later edits may name a turn or a clock. An onlooker has no seat."""
    name = paging.page_name(page)
    if name == TABLE_PAGE:
        return table_screen(screens, table, page)[1]
    context: Context[Any] = Context(table, seat, "" if name.startswith("@") else page)
    if seat is None or name.startswith(DETAILS) or (table.game.real_time and not name):
        screen = _details(screens, table, Context(table, seat, page if name.startswith(DETAILS) else DETAILS))
    elif context.over:
        screen = notices.result_screen(screens, table, seat)
    elif name in (buttons.LEAVE_PAGE, buttons.END_PAGE) and table.players[seat].present:
        screen = _question(table, seat, name)
    elif name == AGAIN_PAGE and context.called:
        screen = _again(screens, table, context)
    else:
        screen = _turn(screens, table, context, kept_true and context.called, hinting=name == HINT_PAGE)
    return paging.fit(screen, page, context.open)


def dealt_screen(screens: AnyScreens, table: Table, seat: Seat) -> Screen:
    """The first DM of a player who must wait."""
    screen = private_screen(screens, table, seat)
    heading = Text(
        "**The game has begun** in {channel}. I will tell you when it is your turn.",
        channel=words.channel(table.stored.id.channel),
    )
    return replace(screen, lines=(words.say(heading), *screen.lines[1:]))


def lesson(screens: AnyScreens, table: Table, context: Context[Any]) -> Lesson | None:
    if context.seat is None or not (context.novice and context.called):
        return None
    taught = table.players[context.seat].taught
    return next((lesson for lesson in screens.lessons(context) if lesson.name not in taught), None)


def _turn(screens: AnyScreens, table: Table, context: Context[Any], live: bool, hinting: bool) -> Screen:
    assert context.seat is not None
    screen, say, seat = screens.hand(context), context.say, context.seat
    rows = screen.rows if context.called else _without_moves(screen.rows)
    if context.page:
        # The game's own page, such as a question before a move.
        return replace(screen, rows=(*rows, (Button(words.label(Text("Back")), context.open()),)))
    channel, notice = words.channel(table.stored.id.channel), table.players[seat].notice
    if live:
        heading = say(Text("**Your turn** in {channel}", channel=channel))
        # A request has a line of its own below.
        notice = None if votes.is_request(table, notice) else notice
        head = [f"{say(notice)} {heading}" if notice else heading, words.small(say(status.deadline(table) or ""))]
    else:
        head = [
            say(
                Text(
                    "**Your hand** in {channel}, as it was at {time}", channel=channel, time=words.moment(table.now, 0)
                )
            )
        ]
    head += map(say, status.interruptions(table))
    if table.stored.sync.refusals:
        command = Command(f"{table.game.name} table")
        head.append(say(Text("⚠️ I may not update the table. Use {command} there to see what I lack.", command=command)))
    hint = _hint(screens, table, context) if hinting else None
    taught = None if hint else lesson(screens, table, context)
    advice = f"💡 {hint}" if hint else words.small(f"💡 {say(taught.text)}") if taught else ""
    # Above all else, so that a row that comes and goes moves nothing under the thumb.
    pressing = buttons.pressing(table, seat)
    return replace(
        screen,
        lines=(*head, *screens.since_last_turn(context), *screen.lines),
        foot=(*screen.foot, advice),
        rows=(*([pressing] if pressing and len(rows) < 4 else []), *rows, _last_row(screens, table, context)),
    )


def _last_row(screens: AnyScreens, table: Table, context: Context[Any]) -> tuple[Button, ...]:
    assert context.seat is not None
    table_id, label = table.stored.id, words.label
    if not context.called:
        refresh = Button(label(Text("Refresh")), control("refresh", table_id, context.seat))
        return buttons.details(table_id), refresh, buttons.table_link(table_id)
    undo = Button(label(Text("Undo")), context.undo(), disabled=not table.can_undo(context.seat))
    hints = [buttons.page(table_id, Text("Hint"), HINT_PAGE)] if _may_hint(screens, table, context.seat) else []
    return buttons.details(table_id), undo, *hints


def _may_hint(screens: AnyScreens, table: Table, seat: Seat) -> bool:
    """Against people, a hint would be the computer playing for you."""
    return screens.has_hints and table.record.people == [seat] and table.players[seat].hints


def _hint(screens: AnyScreens, table: Table, context: Context[Any]) -> str | None:
    if context.seat is None or not context.called or not _may_hint(screens, table, context.seat):
        return None
    return screens.hint(context, tactics_for(table.game).advise(context.view, Random(0)))


def _again(screens: AnyScreens, table: Table, context: Context[Any]) -> Screen:
    """Stands between two turns of one player, so that a second tap cannot spend the new one."""
    carry_on = Button(words.label(Text("Continue")), context.open(), "primary")
    return Screen((screens.folded(context), context.say(Text("**It is your move again.**"))), rows=((carry_on,),))


def _details(screens: AnyScreens, table: Table, context: Context[Any]) -> Screen:
    screen, seat, table_id = screens.details(context), context.seat, table.stored.id
    main = context.page == DETAILS
    has_hand = seat is not None and not table.game.real_time and not context.over
    back = [Button(words.label(Text("Back")), context.open("" if main else DETAILS))] if has_hand or not main else []
    stops = buttons.ways_to_stop(table, seat) if seat is not None and main else ()
    heading = Text("**{game}**, as it was at {time}", game=screens.title, time=words.moment(table.now, 0))
    notes = [] if context.over or not main else [*status.interruptions(table), *status.absences(table)]
    return replace(
        screen,
        lines=(context.say(heading), *map(context.say, notes), *screen.lines),
        rows=(
            *screen.rows,
            *([stops] if stops else []),
            (buttons.how_to_play(screens), buttons.table_link(table_id)),
            # Alone in its row, which therefore cannot wrap and put it where a move will be.
            *([tuple(back)] if back else []),
        ),
    )


def _question(table: Table, seat: Seat, page: str) -> Screen:
    record, table_id = table.record, table.stored.id
    forfeit = record.last_to_stay == seat or (page == buttons.LEAVE_PAGE and presence.leaving_concedes(table, seat))
    if record.last_to_stay == seat:
        action, answer = "claim", Text("Claim the win")
        question = Text("**Claim the win?** Nobody else has stayed, so the game ends here.")
    elif page == buttons.END_PAGE:
        action, answer = "end", Text("Vote to end")
        question = Text("**Vote to end the game?** If more than half of the players do, it ends with no winner.")
    elif forfeit:
        action, answer = "leave", Text("Concede")
        question = Text("**Concede?** The game ends here, and you lose it.")
    elif record.tournament is not None:
        action, answer = "leave", Text("Leave")
        question = Text("**Leave?** Unless you are back by the end, you forfeit and are out of the tournament.")
    elif len(record.people) == 1:
        action, answer = "leave", Text("Leave")
        question = Text("**Leave?** The table closes, with no winner. You need not: it waits a week for you.")
    else:
        action, answer = "leave", Text("Leave")
        question = Text("**Leave?** The computer plays for you, and you come last unless you are back by the end.")
    early = Text("It is too early for that to count: the game would have no winner.")
    row = (
        buttons.page(table_id, Text("Back"), DETAILS),
        Button(words.label(answer), control(action, table_id), "danger"),
    )
    counts = places.forfeit_counts(record) or record.tournament is not None
    return Screen((words.say(question), words.say(early) if forfeit and not counts else ""), rows=(row,))


def _without_moves(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """What is left are the controls that only turn pages."""
    kept: list[Row] = []
    for row in rows:
        if isinstance(row, Menu):
            choices = tuple(choice for choice in row.choices if choice.value.startswith(paging.PAGE_PREFIX))
            kept += [replace(row, choices=choices)] if choices else []
        elif isinstance(row, tuple) and (pages := tuple(one for one in row if not one.control.startswith("move:"))):
            kept.append(pages)
    return tuple(kept)
