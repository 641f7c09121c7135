"""The parts that public and private screens have in common."""

from collections.abc import Sequence

from bot.tables import play
from bot.tables.table import Table
from cogs.common.screens import safe_text
from cogs.common.screens.context import Names
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.safe_text import listing
from cogs.common.screens.screen import Button, Screen
from rules.game import Seat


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
    return " ".join(filter(None, [names.say(record.closing or ""), verdict, proviso]))


def status_lines(table: Table, names: Names, reader: Seat | None) -> str:
    actors, countdown = table.actors, table.record.countdown
    if reader is not None and table.is_called(reader):
        line = "▶️ **Your turn.**"
    else:
        line = f"▶️ {listing([names.bold[seat] for seat in actors])} to play."
    if countdown is not None and any(table.players[seat].in_control for seat in actors):
        line += f" Time runs out {safe_text.countdown(countdown.started + countdown.seconds + countdown.excused)}."
    lines = [line, *absences(table, names, range(len(table.players)))]
    if voters := [names.bold[seat] for seat, player in enumerate(table.players) if player.wants_end]:
        more = safe_text.count(play.votes_missing(table), "more vote")
        lines.append(f"🏳️ {listing(voters)} voted to stop with `/{table.game.name} end`. It takes {more}.")
    if reader is not None and table.stored.sync.refusals:
        lines.append(f"⚠️ I may not update the table. Use `/{table.game.name} table` there to see what I lack.")
    return "\n".join(lines)


def absences(table: Table, names: Names, seats: Sequence[Seat]) -> list[str]:
    players = table.players
    away = [names.bold[seat] for seat in seats if players[seat].away]
    late = [names.bold[seat] for seat in seats if players[seat].missed and not players[seat].away]
    lines = [f"⏰ {listing(late)} ran out of time, so the computer took a turn."] if late else []
    return lines + ([f"The computer plays for {listing(away)}."] if away else [])


def back_button(table: Table) -> Button:
    return Button("I'm back", control("back", table.stored.id), "success")


def how_to_play(screens: AnyScreens) -> Button:
    return Button("How to play", control("rules", argument=f"{screens.game.name}.0"))
