"""What surrounds a game's own screens: whose turn it is, the deadline, the result and the common buttons."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.tables import play
from bot.tables.sitting import Sitting
from cogs.common import text
from cogs.common.controls import address, control
from cogs.common.face import AnyFace
from cogs.common.lobby import lobby_screen
from cogs.common.scene import Names, Scene
from cogs.common.screen import Button, Screen
from rules.game import Seat
from rules.prose import listing


def public_screen(face: AnyFace, sitting: Sitting) -> tuple[str, Screen]:
    """The table's sheet and screen."""
    table, table_id = sitting.table, sitting.stored.id
    if table.phase == "lobby":
        return "", lobby_screen(face, sitting)
    if table.state is None:
        again = Button("Open a new table", control("rematch", table_id))
        return "", Screen(title=face.title, body=table.closing, rows=((again,),))

    scene: Scene[Any] = Scene(sitting)
    screen = face.table(scene)
    if scene.over:
        status = result(sitting, scene.names)
        buttons = [
            Button("Rematch", control("rematch", table_id), "primary"),
            Button("Replay", control("replay", table_id)),
        ]
    elif sitting.game.real_time:
        # A race must fit a phone's screen and keep its height, so it gets no buttons and no lines that come and go.
        status, buttons = "", []
        screen = replace(screen, footer=_race_notice(sitting) or screen.footer)
    else:
        status = _status(sitting, scene.names, None)
        buttons = [Button("My hand", control("hand", table_id), "primary"), _how_to_play(face)]
        if face.earlier_games(scene):
            buttons.append(Button("Replay", control("replay", table_id)))
        if any(player.away for player in table.players):
            buttons.append(back_button(sitting))
    body = "\n".join(filter(None, [status, screen.body]))
    framed = replace(screen, title=screen.title or face.title, body=body, rows=(*screen.rows, tuple(buttons)))
    return face.sheet(scene), framed


def is_called(sitting: Sitting, seat: Seat) -> bool:
    return sitting.players[seat].in_control and seat in sitting.actors


def hand_screen(face: AnyFace, sitting: Sitting, seat: Seat, page: str = "") -> Screen:
    """Enough to take a turn, in a DM or privately in the channel."""
    if sitting.table.phase == "closed":
        return folded_screen(face, sitting, seat)
    table_id, player, called = sitting.stored.id, sitting.players[seat], is_called(sitting, seat)
    scene: Scene[Any] = Scene(sitting, seat, page)
    screen = face.hand(scene)
    buttons = [] if called else [Button("Refresh", control("refresh", table_id, seat))]
    if player.away:
        buttons.insert(0, back_button(sitting))
    buttons += [_how_to_play(face), Button("Table", address(table_id), "link")]
    return replace(
        screen,
        content=_heading(face, sitting, _call(sitting) if called else "Your hand"),
        body="\n".join(filter(None, [_status(sitting, scene.names, seat), screen.body])),
        rows=(*(screen.rows if player.in_control else ()), tuple(buttons)),
    )


def dealt_screen(face: AnyFace, sitting: Sitting, seat: Seat) -> Screen:
    """The first DM of a player who must wait. It is not edited, so it names no turn or deadline."""
    screen = hand_screen(face, sitting, seat)
    body = face.hand(Scene(sitting, seat)).body
    return replace(screen, body=f"The cards are dealt. I will DM you when it is your turn.\n{body}".strip())


def folded_screen(face: AnyFace, sitting: Sitting, seat: Seat) -> Screen:
    """A DM whose turn is over. It says nothing that would need an edit as the game goes on."""
    table_id = sitting.stored.id
    scene: Scene[Any] = Scene(sitting, seat)
    link = Button("Table", address(table_id), "link")
    if scene.over:
        return Screen(content=_heading(face, sitting, "Game over"), body=result(sitting, scene.names), rows=((link,),))
    buttons = [Button("My hand", control("refresh", table_id, seat)), link]
    if sitting.players[seat].away:
        buttons.insert(0, back_button(sitting))
    body = "\n".join([*_absences(sitting, scene.names, [seat]), face.folded(scene)])
    return Screen(content=f"-# {face.title} in <#{table_id.channel}>", body=body, rows=(tuple(buttons),))


def mention_screen(sitting: Sitting, seat: Seat) -> Screen:
    """Calls a player in the channel, when a DM cannot."""
    user = sitting.players[seat].user
    assert user is not None
    call = f"{_call(sitting).lower()}." if is_called(sitting, seat) else "your cards are dealt."
    return Screen(
        content=f"<@{user}>, {call} I cannot DM you, so press **My hand**.",
        rows=((Button("My hand", control("hand", sitting.stored.id), "primary"),),),
        pings=(user,),
    )


def rules_screen(face: AnyFace, number: int) -> Screen:
    page = face.rules[number] if number < len(face.rules) else face.rules[0]
    buttons = tuple(
        Button(other.name, control("rules-page", argument=f"{face.game.name}.{position}"))
        for position, other in enumerate(face.rules)
        if other is not page
    )
    return Screen(title=f"{face.title}: {page.name}", body=page.text, rows=(buttons,) if buttons else ())


def result(sitting: Sitting, names: Names) -> str:
    table = sitting.table
    winners = [names.bold[seat] for seat, place in enumerate(table.places) if place == 1]
    if len(winners) == 1:
        verdict = f"🏆 {winners[0]} wins!"
    elif len(winners) == len(table.players):
        verdict = "It is a draw."
    elif winners:
        verdict = f"🏆 {listing(winners)} share the win."
    else:
        verdict = "There is no winner."
    absent = [names.bold[seat] for seat, place in enumerate(table.places) if place == 1 and table.players[seat].away]
    proviso = f"The computer held the seat of {listing(absent)}, so the statistics count a loss." if absent else ""
    return " ".join(filter(None, [names.say(table.closing), verdict, proviso]))


def _status(sitting: Sitting, names: Names, reader: Seat | None) -> str:
    actors, countdown = sitting.actors, sitting.table.countdown
    if reader is not None and is_called(sitting, reader):
        line = "▶️ **Your turn.**"
    else:
        line = f"▶️ {listing([names.bold[seat] for seat in actors])} to play."
    if countdown is not None and any(sitting.players[seat].in_control for seat in actors):
        line += f" Time runs out {text.countdown(countdown.started + countdown.seconds + countdown.excused)}."
    lines = [line, *_absences(sitting, names, range(len(sitting.players)))]
    if voters := [names.bold[seat] for seat, player in enumerate(sitting.players) if player.wants_end]:
        more = text.count(play.votes_missing(sitting), "more vote")
        lines.append(f"🏳️ {listing(voters)} voted to stop with `/{sitting.game.name} end`. It takes {more}.")
    if reader is not None and sitting.stored.painting.refusals:
        lines.append(f"⚠️ I may not update the table. Use `/{sitting.game.name} table` there to see what I lack.")
    return "\n".join(lines)


def _race_notice(sitting: Sitting) -> str:
    """Takes the place of a race's footer, in plain text."""
    if sitting.stored.painting.refusals:
        return "⚠️ I need Add Reactions and Read Message History."
    if any(player.wants_end for player in sitting.players):
        return f"/{sitting.game.name} end: {text.count(play.votes_missing(sitting), 'more vote')} to stop."
    return ""


def _absences(sitting: Sitting, names: Names, seats: Sequence[Seat]) -> list[str]:
    players = sitting.players
    away = [names.bold[seat] for seat in seats if players[seat].away]
    late = [names.bold[seat] for seat in seats if players[seat].missed and not players[seat].away]
    lines = [f"⏰ {listing(late)} ran out of time, so the computer took a turn."] if late else []
    return lines + ([f"The computer plays for {listing(away)}."] if away else [])


def _call(sitting: Sitting) -> str:
    countdown = sitting.table.countdown
    return "Reminder: it is your turn" if countdown and countdown.reminded else "Your turn"


def _heading(face: AnyFace, sitting: Sitting, what: str) -> str:
    return f"**{what}** · {face.title} in <#{sitting.stored.id.channel}>"


def back_button(sitting: Sitting) -> Button:
    return Button("I'm back", control("back", sitting.stored.id), "success")


def _how_to_play(face: AnyFace) -> Button:
    return Button("How to play", control("rules", argument=f"{face.game.name}.0"))
