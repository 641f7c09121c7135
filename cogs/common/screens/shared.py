"""What surrounds a game's own screens: whose turn it is, the deadline, the result and the common buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.tables import play
from bot.tables.table import Table
from cogs.common.screens import safe_text
from cogs.common.screens.context import Context, Names
from cogs.common.screens.controls import address, control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.lobby import lobby_screen
from cogs.common.screens.screen import Button, Screen
from rules.game import Seat
from rules.prose import listing


def public_screen(screens: AnyScreens, table: Table) -> tuple[str, Screen]:
    """The table's sheet and screen."""
    record, table_id = table.record, table.stored.id
    if record.phase == "lobby":
        return "", lobby_screen(screens, table)
    if record.state is None:
        again = Button("Open a new table", control("rematch", table_id))
        return "", Screen(title=screens.title, body=record.closing, rows=((again,),))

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
        status = _status(table, context.names, None)
        buttons = [Button("My hand", control("hand", table_id), "primary"), _how_to_play(screens)]
        if screens.earlier_games(context):
            buttons.append(Button("Replay", control("replay", table_id)))
        if any(player.away for player in record.players):
            buttons.append(back_button(table))
    body = "\n".join(filter(None, [status, screen.body]))
    framed = replace(screen, title=screen.title or screens.title, body=body, rows=(*screen.rows, tuple(buttons)))
    return screens.sheet(context), framed


def is_called(table: Table, seat: Seat) -> bool:
    return table.players[seat].in_control and seat in table.actors


def hand_screen(screens: AnyScreens, table: Table, seat: Seat, page: str = "") -> Screen:
    """Enough to take a turn, in a DM or privately in the channel."""
    if table.record.phase == "closed":
        return folded_screen(screens, table, seat)
    table_id, player, called = table.stored.id, table.players[seat], is_called(table, seat)
    context: Context[Any] = Context(table, seat, page)
    screen = screens.hand(context)
    buttons = [] if called else [Button("Refresh", control("refresh", table_id, seat))]
    if player.away:
        buttons.insert(0, back_button(table))
    buttons += [_how_to_play(screens), Button("Table", address(table_id), "link")]
    return replace(
        screen,
        content=_heading(screens, table, _call(table) if called else "Your hand"),
        body="\n".join(filter(None, [_status(table, context.names, seat), screen.body])),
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
    body = "\n".join([*_absences(table, context.names, [seat]), screens.folded(context)])
    return Screen(content=f"-# {screens.title} in <#{table_id.channel}>", body=body, rows=(tuple(buttons),))


def mention_screen(table: Table, seat: Seat) -> Screen:
    """Calls a player in the channel, when a DM cannot."""
    user = table.players[seat].user
    assert user is not None
    call = f"{_call(table).lower()}." if is_called(table, seat) else "your cards are dealt."
    return Screen(
        content=f"<@{user}>, {call} I cannot DM you, so press **My hand**.",
        rows=((Button("My hand", control("hand", table.stored.id), "primary"),),),
        pings=(user,),
    )


def rules_screen(screens: AnyScreens, number: int) -> Screen:
    page = screens.rules[number] if number < len(screens.rules) else screens.rules[0]
    buttons = tuple(
        Button(other.name, control("rules-page", argument=f"{screens.game.name}.{position}"))
        for position, other in enumerate(screens.rules)
        if other is not page
    )
    return Screen(title=f"{screens.title}: {page.name}", body=page.text, rows=(buttons,) if buttons else ())


def result(table: Table, names: Names) -> str:
    record = table.record
    winners = [names.bold[seat] for seat, place in enumerate(record.places) if place == 1]
    if len(winners) == 1:
        verdict = f"🏆 {winners[0]} wins!"
    elif len(winners) == len(record.players):
        verdict = "It is a draw."
    elif winners:
        verdict = f"🏆 {listing(winners)} share the win."
    else:
        verdict = "There is no winner."
    absent = [names.bold[seat] for seat, place in enumerate(record.places) if place == 1 and record.players[seat].away]
    proviso = f"The computer held the seat of {listing(absent)}, so the statistics count a loss." if absent else ""
    return " ".join(filter(None, [names.say(record.closing), verdict, proviso]))


def _status(table: Table, names: Names, reader: Seat | None) -> str:
    actors, countdown = table.actors, table.record.countdown
    if reader is not None and is_called(table, reader):
        line = "▶️ **Your turn.**"
    else:
        line = f"▶️ {listing([names.bold[seat] for seat in actors])} to play."
    if countdown is not None and any(table.players[seat].in_control for seat in actors):
        line += f" Time runs out {safe_text.countdown(countdown.started + countdown.seconds + countdown.excused)}."
    lines = [line, *_absences(table, names, range(len(table.players)))]
    if voters := [names.bold[seat] for seat, player in enumerate(table.players) if player.wants_end]:
        more = safe_text.count(play.votes_missing(table), "more vote")
        lines.append(f"🏳️ {listing(voters)} voted to stop with `/{table.game.name} end`. It takes {more}.")
    if reader is not None and table.stored.painting.refusals:
        lines.append(f"⚠️ I may not update the table. Use `/{table.game.name} table` there to see what I lack.")
    return "\n".join(lines)


def _race_notice(table: Table) -> str:
    """Takes the place of a race's footer, in plain text."""
    if table.stored.painting.refusals:
        return "⚠️ I need Add Reactions and Read Message History."
    if any(player.wants_end for player in table.players):
        return f"/{table.game.name} end: {safe_text.count(play.votes_missing(table), 'more vote')} to stop."
    return ""


def _absences(table: Table, names: Names, seats: Sequence[Seat]) -> list[str]:
    players = table.players
    away = [names.bold[seat] for seat in seats if players[seat].away]
    late = [names.bold[seat] for seat in seats if players[seat].missed and not players[seat].away]
    lines = [f"⏰ {listing(late)} ran out of time, so the computer took a turn."] if late else []
    return lines + ([f"The computer plays for {listing(away)}."] if away else [])


def _call(table: Table) -> str:
    countdown = table.record.countdown
    return "Reminder: it is your turn" if countdown and countdown.reminded else "Your turn"


def _heading(screens: AnyScreens, table: Table, what: str) -> str:
    return f"**{what}** · {screens.title} in <#{table.stored.id.channel}>"


def back_button(table: Table) -> Button:
    return Button("I'm back", control("back", table.stored.id), "success")


def _how_to_play(screens: AnyScreens) -> Button:
    return Button("How to play", control("rules", argument=f"{screens.game.name}.0"))
