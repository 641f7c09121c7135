"""How a tournament's table differs: other tables are waiting for it, so it never waits long."""

from collections.abc import Iterable

from bot.clock import MINUTE
from bot.store.records import TableRecord
from rules.game import Seat

PAUSES = 2
SHORTEST_PAUSE = 5 * MINUTE
GATHERING = 90
"""Seconds that are added to a race's wait for its players, who did not begin it themselves."""


def may_pause(record: TableRecord) -> bool:
    return record.tournament is None or record.tournament.pauses < PAUSES


def pause_seconds(timer: int) -> int:
    return max(SHORTEST_PAUSE, timer)


def note_move(record: TableRecord, seat: Seat) -> None:
    if record.tournament is not None:
        record.players[seat].attendance = "here"


def note_missed_call(record: TableRecord, seats: Iterable[Seat]) -> None:
    for seat in seats if record.tournament is not None else ():
        record.players[seat].attendance = record.players[seat].attendance or "late"


def forfeit_no_shows(record: TableRecord) -> None:
    for player in record.players:
        player.away |= player.attendance == "late"
