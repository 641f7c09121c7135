"""The table's own message: a game's screen with whose turn it is, the result and the common buttons."""

from dataclasses import replace
from typing import Any

from bot.tables import play
from bot.tables.table import Table
from cogs.common.screens import safe_text
from cogs.common.screens.context import Context
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.lobby import lobby_screen
from cogs.common.screens.screen import Button, Screen
from cogs.common.screens.shared import back_button, how_to_play, result, status_lines


def table_screen(screens: AnyScreens, table: Table) -> tuple[str, Screen]:
    """The table's key and screen."""
    record, table_id = table.record, table.stored.id
    if record.phase == "lobby":
        return "", lobby_screen(screens, table)
    if record.state is None:
        again = Button("Open a new table", control("rematch", table_id))
        return "", Screen(
            title=screens.title, body=safe_text.markdown(record.closing) if record.closing else "", rows=((again,),)
        )

    context: Context[Any] = Context(table)
    screen = screens.table(context)
    if context.over:
        status = result(table, context.names)
        buttons = [
            Button("Rematch", control("rematch", table_id), "primary"),
            Button("Replay", control("replay", table_id)),
        ]
    elif table.game.real_time:
        # A race must fit a phone's screen and keep its height, so it gets no buttons and no lines that come and go.
        status, buttons = "", []
        screen = replace(screen, footer=_race_notice(table) or screen.footer)
    else:
        status = status_lines(table, context.names, None)
        buttons = [Button("My hand", control("hand", table_id), "primary"), how_to_play(screens)]
        if screens.earlier_games(context):
            buttons.append(Button("Replay", control("replay", table_id)))
        if any(player.away for player in record.players):
            buttons.append(back_button(table))
    body = "\n".join(filter(None, [status, screen.body]))
    framed = replace(screen, title=screen.title or screens.title, body=body, rows=(*screen.rows, tuple(buttons)))
    return screens.message_key(context), framed


def _race_notice(table: Table) -> str:
    """Takes the place of a race's footer, in plain text."""
    if table.stored.sync.refusals:
        return "⚠️ I need Add Reactions and Read Message History."
    if any(player.wants_end for player in table.players):
        return f"/{table.game.name} end: {safe_text.count(play.votes_missing(table), 'more vote')} to stop."
    return ""
