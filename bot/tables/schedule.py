"""What a table does by itself, and when."""

from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.clock import DAY, HOUR, MINUTE
from bot.store.records import Countdown
from bot.tables import invitations, lobby, lobby_times, places, presence, votes
from bot.tables.table import Table
from rules.game import TABLE, Refusal
from rules.text import Text

WARNING_SHARE = 0.25
"""The share of a turn's time that is left when it gets its warning."""
SHORTEST_WARNING = 10
AFTER_OUTAGE = 15
"""The least time, in seconds, that a turn has left once an outage is over."""
FIRST_CHECK, LATER_CHECKS = 10 * MINUTE, 12 * HOUR
"""When a long wait gives cause to ask whether the player is still in the server."""


class Duty(Enum):
    EXPIRE_LOBBY = auto()
    FREE_SEATS = auto()
    PASS_OVER_HOST = auto()
    THINK = auto()
    REACT = auto()
    TIMED_MOVE = auto()
    LAPSE = auto()
    CHECK_MEMBERS = auto()
    WARN = auto()
    TIME_OUT = auto()


DEADLINES = (Duty.TIME_OUT, Duty.EXPIRE_LOBBY, Duty.FREE_SEATS, Duty.PASS_OVER_HOST)
"""Those that someone had to beat, and that an outage therefore puts off."""


class Due(NamedTuple):
    at: float
    duty: Duty


def next_due(table: Table) -> Due | None:
    return min(_duties(table), key=lambda due: due.at, default=None)


def members_to_check(table: Table, duty: Duty) -> list[int]:
    """The people whom this duty gives cause to look for in the server."""
    if duty is Duty.PASS_OVER_HOST and table.record.host is not None:
        return [table.record.host]
    silent = table.actors if duty in (Duty.CHECK_MEMBERS, Duty.TIME_OUT) else ()
    return [user for seat in silent if table.is_called(seat) and (user := table.players[seat].user) is not None]


def perform(table: Table, duty: Duty, outage: float) -> None:
    """Do a duty that needs no thought. `outage` is how much of the countdown the players could not use."""
    countdown = table.record.countdown
    if duty is Duty.LAPSE:
        votes.drop_lapsed(table)
    elif countdown is None:
        _perform_in_lobby(table, duty, outage)
    elif duty is Duty.REACT:
        plan = min(countdown.plans, key=lambda plan: plan.after)
        countdown.plans.remove(plan)
        # Someone may have been quicker.
        with suppress(Refusal):
            table.move(plan.seat, plan.move)
    elif countdown.move is not None:
        table.move(TABLE, countdown.move)
    elif not countdown.idle and not table.record.has_clock:
        # Format 1 timed people who kept nobody waiting.
        table.reschedule()
    elif duty is Duty.CHECK_MEMBERS:
        countdown.checks = int(table.now - (table.countdown_start or table.now) - FIRST_CHECK) // LATER_CHECKS + 1
    elif duty is Duty.TIME_OUT and (outage > countdown.excused or _may_not_know(table, countdown)):
        overdue = table.now - (table.countdown_start or table.now) - countdown.seconds
        countdown.excused = max(outage, overdue + AFTER_OUTAGE)
        if _may_not_know(table, countdown):
            _warn(table, countdown)
    elif duty is Duty.WARN:
        _warn(table, countdown)
    elif countdown.idle and table.record.tournament is not None:
        votes.end_pause(table)
    elif countdown.idle:
        presence.close_idle(table)
    else:
        presence.time_out(table)


def interrupt(table: Table) -> None:
    """Make a race fair again after its players could not see it or be heard."""
    table.require_playing()
    if table.record.paused:
        return
    if (move := table.game.interruption(table.state)) is not None:
        # Nobody could tap, so the round says nothing of who is there.
        table.record.silent_rounds -= 1
        table.move(TABLE, move)
    else:
        table.restart_countdown()


def _perform_in_lobby(table: Table, duty: Duty, outage: float) -> None:
    if outage:
        lobby_times.start_again(table)
    elif duty is Duty.FREE_SEATS:
        invitations.drop_lapsed(table)
    elif duty is Duty.PASS_OVER_HOST:
        lobby.let_anyone_begin(table)
    else:
        lobby.expire(table)


def _duties(table: Table) -> Iterator[Due]:
    record, countdown = table.record, table.record.countdown
    if record.phase == "lobby":
        yield Due(lobby_times.closes_at(table), Duty.EXPIRE_LOBBY)
        yield from (Due(invitation.until, Duty.FREE_SEATS) for invitation in record.invitations)
        if record.host_due is not None:
            yield Due(record.host_due, Duty.PASS_OVER_HOST)
    if record.phase != "playing":
        return
    if (lapse := votes.next_lapse(record)) is not None:
        yield Due(lapse, Duty.LAPSE)
    if record.think_at is not None:
        yield Due(record.think_at, Duty.THINK)
    elif countdown is not None and (start := table.countdown_start) is not None:
        end = start + countdown.seconds + countdown.excused
        yield Due(end, Duty.TIME_OUT if countdown.move is None else Duty.TIMED_MOVE)
        yield from (Due(start + plan.after, Duty.REACT) for plan in countdown.plans)
        if countdown.move is None and not countdown.reminded and table.now < end:
            yield Due(end - _warning_seconds(countdown), Duty.WARN)
        if countdown.move is None and len(record.present) > 1 and not record.paused and table.now < end:
            yield Due(start + FIRST_CHECK + countdown.checks * LATER_CHECKS, Duty.CHECK_MEMBERS)


def _warning_seconds(countdown: Countdown) -> float:
    if countdown.idle:
        return DAY
    return max(countdown.seconds * WARNING_SHARE, min(SHORTEST_WARNING, countdown.seconds / 2))


def _may_not_know(table: Table, countdown: Countdown) -> bool:
    """The warning fell due unserved, and the turn was last shown in the answer to a click, which can be lost."""
    elsewhere = any(table.is_called(seat) and not table.players[seat].in_dm for seat in table.actors)
    return elsewhere and not countdown.reminded and not countdown.idle


def _warn(table: Table, countdown: Countdown) -> None:
    countdown.reminded = True
    record = table.record
    absent = [seat for seat in record.people if record.absence and record.players[seat].away]
    losing = (absent or presence.keeping_others_waiting(table)) if places.forfeit_counts(record) else []
    for seat in [*record.present, *absent]:
        if countdown.idle and seat in losing:
            table.call(seat, Text("⏰ This table has waited six days for you. After one more, you lose."))
        elif countdown.idle:
            table.call(seat, Text("This table has stood still for six days. After one more, it closes."))
        elif table.is_called(seat):
            table.call(seat, Text("⏰ Your time is nearly up."))
