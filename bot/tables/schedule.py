"""What a table does by itself, and when."""

from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.clock import MINUTE
from bot.tables import play
from bot.tables.table import Table
from rules.game import TABLE, Refusal
from rules.text import WHO, Text

LOBBY_SECONDS = 15 * MINUTE
REMINDED_TURNS = 10 * MINUTE
"""Turns at least this long get one reminder."""
REMINDER_SHARE = 0.75
MISSES_ALLOWED = 2
AFTER_OUTAGE = 15
"""The least time, in seconds, that a turn has left once an outage is over."""


class Duty(Enum):
    EXPIRE_LOBBY = auto()
    THINK = auto()
    REACT = auto()
    TIMED_MOVE = auto()
    REMIND = auto()
    TIME_OUT = auto()


class Due(NamedTuple):
    at: float
    duty: Duty


def lobby_deadline(table: Table) -> float:
    # Friends who choose slow turns also gather slowly.
    return table.record.changed_at + max(LOBBY_SECONDS, table.record.setup.timer)


def next_due(table: Table) -> Due | None:
    record, countdown = table.record, table.record.countdown
    if record.phase == "lobby":
        return Due(lobby_deadline(table), Duty.EXPIRE_LOBBY)
    if record.think_at is not None:
        return Due(record.think_at, Duty.THINK)
    if countdown is None or (start := table.countdown_start) is None:
        return None
    end = start + countdown.seconds + countdown.excused
    if countdown.move is not None:
        reaction = min((start + plan.after for plan in countdown.plans), default=end)
        return Due(reaction, Duty.REACT) if reaction < end else Due(end, Duty.TIMED_MOVE)
    if countdown.seconds >= REMINDED_TURNS and not countdown.reminded:
        return Due(start + countdown.seconds * REMINDER_SHARE, Duty.REMIND)
    return Due(end, Duty.TIME_OUT)


def perform(table: Table, duty: Duty, outage: float) -> None:
    """Do a duty that needs no thought. `outage` is how much of the countdown the players could not use."""
    countdown = table.record.countdown
    if countdown is None:
        # After an outage nothing need be done: any change gives a lobby its whole time again.
        if not outage:
            table.close(Text("The lobby closed, since nobody began the game."))
    elif duty is Duty.REACT:
        plan = min(countdown.plans, key=lambda plan: plan.after)
        countdown.plans.remove(plan)
        # Someone may have been quicker.
        with suppress(Refusal):
            table.move(plan.seat, plan.move)
    elif countdown.move is not None:
        table.move(TABLE, countdown.move)
    elif duty is Duty.REMIND:
        countdown.reminded = True
        for seat in table.actors:
            table.players[seat].notices += 1
            table.players[seat].in_dm = True
    elif outage > countdown.excused:
        overdue = table.now - (table.countdown_start or table.now) - countdown.seconds
        countdown.excused = max(outage, overdue + AFTER_OUTAGE)
    else:
        _time_out(table)


def interrupt(table: Table) -> None:
    """Make a race fair again after its players could not see it or be heard."""
    table.require_playing()
    if (move := table.game.interruption(table.state)) is not None:
        table.move(TABLE, move)
    else:
        table.restart_countdown()


def _time_out(table: Table) -> None:
    for seat in table.actors:
        player = table.players[seat]
        if not player.in_control or table.record.phase == "closed":
            continue
        player.missed += 1
        player.covered = True
        if player.missed < MISSES_ALLOWED:
            table.note(Text("{who} ran out of time. The computer took the turn.", who=WHO[seat]))
        else:
            table.note(Text("{who} ran out of time again. The computer has the seat.", who=WHO[seat]))
            play.hand_to_computer(table, seat)
    table.schedule_computer()
