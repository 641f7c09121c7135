"""What a table in play is waiting for, and for how long."""

from typing import Any

from bot.clock import DAY
from bot.store.records import Countdown, TableRecord, digest
from bot.tables import in_tournament
from rules.game import AnyGame

IDLE_DAYS = 7


def wanted_countdown(record: TableRecord, game: AnyGame, state: Any, now: float) -> Countdown:
    if not record.paused and (timed := game.timed_move(state)) is not None:
        gathering = record.tournament is not None and game.between_rounds(state) and game.actors(state)
        key, seconds = digest(timed.move), timed.seconds + (in_tournament.GATHERING if gathering else 0)
        return Countdown(key=key, started=now, seconds=seconds, after_shown=timed.after_shown, move=timed.move)
    turn, actors = game.turn(state), tuple(game.actors(state))
    if record.tournament is not None and record.paused:
        key, seconds = digest("pause", record.tournament.pauses), in_tournament.pause_seconds(record.setup.timer)
        return Countdown(key=key, started=now, seconds=seconds, idle=True, reminded=True)
    if not record.has_clock:
        key = digest("idle", turn, actors, record.furthest, record.pause, record.absence)
        return Countdown(key=key, started=now, seconds=IDLE_DAYS * DAY, idle=True)
    # Only new ground restarts the clock, so taking moves back and making them again wins no time.
    key = digest(turn, actors, record.furthest if game.clock_restarts_each_move else 0)
    return Countdown(key=key, started=now, seconds=record.setup.timer * game.time_factor(state))
