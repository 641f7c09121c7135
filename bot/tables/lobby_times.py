"""How long a lobby waits: for anything to happen, for an invited player, and for its host."""

from bot.clock import DAY, MINUTE
from bot.tables.table import Table

SHORTEST_WAIT = 15 * MINUTE
SEAT_SHARE, HOST_SHARE = 2 / 3, 1 / 3


def closes_at(table: Table) -> float:
    return table.record.changed_at + _patience(table)


def seat_seconds(table: Table) -> float:
    return _patience(table) * SEAT_SHARE


def host_seconds(table: Table) -> float:
    return _patience(table) * HOST_SHARE


def start_again(table: Table) -> None:
    """After an outage. The lobby's own wait starts again with any change."""
    record = table.record
    for invitation in record.invitations:
        invitation.until = table.now + seat_seconds(table)
    if record.host_due is not None:
        record.host_due = table.now + host_seconds(table)


def _patience(table: Table) -> float:
    # Friends who choose slow turns also gather slowly.
    turn = 0 if table.game.real_time else table.record.setup.timer or DAY
    return min(max(SHORTEST_WAIT, turn), DAY)
