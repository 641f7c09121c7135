"""What one player is shown: a turn, a folded DM, and a mention when DMs are closed."""

from dataclasses import replace
from typing import Any

from bot.tables.table import Table
from cogs.common.screens.context import Context
from cogs.common.screens.controls import address, control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Button, Screen
from cogs.common.screens.shared import absences, back_button, how_to_play, result, status_lines
from rules.game import Seat


def hand_screen(screens: AnyScreens, table: Table, seat: Seat, page: str = "") -> Screen:
    """Enough to take a turn, in a DM or privately in the channel."""
    if table.record.phase == "closed":
        return folded_screen(screens, table, seat)
    table_id, player, called = table.stored.id, table.players[seat], table.is_called(seat)
    context: Context[Any] = Context(table, seat, page)
    screen = screens.hand(context)
    buttons = [] if called else [Button("Refresh", control("refresh", table_id, seat))]
    if player.away:
        buttons.insert(0, back_button(table))
    buttons += [how_to_play(screens), Button("Table", address(table_id), "link")]
    return replace(
        screen,
        content=_heading(screens, table, _call(table) if called else "Your hand"),
        body="\n".join(filter(None, [status_lines(table, context.names, seat), screen.body])),
        rows=(*(screen.rows if player.in_control else ()), tuple(buttons)),
    )


def dealt_screen(screens: AnyScreens, table: Table, seat: Seat) -> Screen:
    """The first DM of a player who must wait. It is not edited, so it names no turn or deadline."""
    screen = hand_screen(screens, table, seat)
    body = screens.hand(Context(table, seat)).body
    return replace(screen, body=f"The cards are dealt. I will DM you when it is your turn.\n{body}".strip())


def folded_screen(screens: AnyScreens, table: Table, seat: Seat) -> Screen:
    """A DM whose turn is over. It says nothing that would need an edit as the game goes on."""
    table_id = table.stored.id
    context: Context[Any] = Context(table, seat)
    link = Button("Table", address(table_id), "link")
    if context.over:
        return Screen(content=_heading(screens, table, "Game over"), body=result(table, context.names), rows=((link,),))
    buttons = [Button("My hand", control("refresh", table_id, seat)), link]
    if table.players[seat].away:
        buttons.insert(0, back_button(table))
    body = "\n".join([*absences(table, context.names, [seat]), screens.folded(context)])
    return Screen(content=f"-# {screens.title} in <#{table_id.channel}>", body=body, rows=(tuple(buttons),))


def mention_screen(table: Table, seat: Seat) -> Screen:
    """Calls a player in the channel, when a DM cannot."""
    user = table.players[seat].user
    assert user is not None
    call = f"{_call(table).lower()}." if table.is_called(seat) else "your cards are dealt."
    return Screen(
        content=f"<@{user}>, {call} I cannot DM you, so press **My hand**.",
        rows=((Button("My hand", control("hand", table.stored.id), "primary"),),),
        pings=(user,),
    )


def _call(table: Table) -> str:
    countdown = table.record.countdown
    return "Reminder: it is your turn" if countdown and countdown.reminded else "Your turn"


def _heading(screens: AnyScreens, table: Table, what: str) -> str:
    return f"**{what}** · {screens.title} in <#{table.stored.id.channel}>"
