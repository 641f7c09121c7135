"""The table's own message: a game's screen with whose turn it is, the result and the common buttons."""

from dataclasses import replace
from typing import Any

from bot.tables.table import Table
from cogs.common.screens import buttons, paging, status, words
from cogs.common.screens.context import Context
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.lobby import lobby_screen
from cogs.common.screens.screen import Button, Screen
from rules.text import WHO, Listing, Text

TABLE_PAGE = "@table"
RESULT_KEY = "end"


def table_screen(screens: AnyScreens, table: Table, page: str = TABLE_PAGE) -> tuple[str, Screen]:
    """The key of the table's message, and what it shows."""
    record, table_id = table.record, table.stored.id
    if record.phase == "lobby":
        return "", lobby_screen(screens, table)
    if record.state is None:
        again = Button(words.label(Text("Open a new table")), control("rematch", table_id))
        return "", Screen((f"**{screens.title}**", words.say(record.closing or "")), rows=((again,),))
    context: Context[Any] = Context(table)
    frame = _result if context.over else _race if table.game.real_time else _turn
    screen = paging.fit(frame(screens, table, context), page, context.open)
    # A new key brings the result to the foot of the channel. A table that format 1 closed stays where it is.
    moves_down = context.over and (record.finished or table.game.real_time)
    return RESULT_KEY if moves_down else screens.message_key(context), screen


def _result(screens: AnyScreens, table: Table, context: Context[Any]) -> Screen:
    screen, table_id = screens.table(context), table.stored.id
    heading = f"{context.say(status.winner(table))} · {screens.title}"
    return replace(
        screen,
        lines=(heading, *map(context.say, status.why_it_ended(table)), *screen.lines),
        rows=(*screen.rows, (buttons.after_game(table), buttons.replay(table_id), buttons.details(table_id))),
    )


def _turn(screens: AnyScreens, table: Table, context: Context[Any]) -> Screen:
    screen, table_id, record = screens.table(context), table.stored.id, table.record
    heading = Text("▶️ {who} to play", who=Listing(WHO[seat] for seat in table.actors))
    standing_still = record.paused or (record.absence and not any(map(table.is_called, table.actors)))
    notes = [None if standing_still else screens.title, status.deadline(table), *status.absences(table)]
    row = [buttons.my_hand(table_id), buttons.details(table_id)]
    row += [buttons.resume(table_id)] if record.paused else [buttons.how_to_play(screens)]
    row += [buttons.replay(table_id)] if screens.earlier_games(context) else []
    return replace(
        screen,
        lines=(
            f"**{screens.title}**" if standing_still else context.say(heading),
            *map(context.say, status.interruptions(table)),
            *(words.small(context.say(note)) for note in notes if note),
            *screen.lines,
        ),
        rows=(*screen.rows, tuple(row)),
    )


def _race(screens: AnyScreens, table: Table, context: Context[Any]) -> Screen:
    """An open round must keep its height, so it gets no buttons, and no line that comes and goes."""
    screen, table_id = screens.table(context), table.stored.id
    if table.stored.sync.refusals:
        warning = Text("⚠️ I need the Add Reactions and Read Message History permissions.")
        screen = replace(screen, foot=(*screen.foot, context.say(warning)))
    if not table.game.between_rounds(table.state):
        return screen
    notes = [
        *map(context.say, status.interruptions(table)),
        *(words.small(context.say(n)) for n in status.absences(table)),
    ]
    row = (buttons.details(table_id), buttons.resume(table_id) if context.paused else buttons.how_to_play(screens))
    return replace(screen, foot=(*screen.foot, *notes), rows=(*screen.rows, row))
