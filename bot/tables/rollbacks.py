"""Which tables may have gone back to an earlier state, behind screens that still show a later one."""

from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from random import randrange

from bot.store.deadlines import DueKey
from bot.store.records import TableId
from bot.tables import schedule
from bot.tables.table import Table
from rules.game import Event
from rules.text import Text

CHECK_AGAIN = 60
QUICK_CHECKS = 4
"""How often a table's check may fail before its messages are brought up to date without it."""
CLOCK_SLACK = 2.0
"""Seconds by which a stored time may lie ahead before the clock counts as set back."""


class UncheckedTables:
    """A start, or another Redis at the same address, can hide a rollback. So every open table is then checked."""

    def __init__(self) -> None:
        self.identity: Hashable = None
        """Of the Redis whose tables were last listed for a check."""
        self.count = 0
        self._tables: set[TableId] = set()
        self._attempts: Counter[TableId] = Counter()
        self._queue: deque[tuple[DueKey, float]] = deque()

    def __contains__(self, table_id: TableId) -> bool:
        return table_id in self._tables

    def begin(self, identity: Hashable, soonest_first: Iterable[DueKey]) -> None:
        listed = list(soonest_first)
        self.identity, self.count = identity, self.count + 1
        self._tables = {due_key.table for due_key in listed}
        self._attempts.clear()
        self._queue = deque((due_key, 0) for due_key in listed)

    def settle(self, table_id: TableId, count: int) -> None:
        """`count` is as it was when the check began, since a check says nothing of a later rollback."""
        if count == self.count:
            self._tables.discard(table_id)

    def may_check_again(self, table_id: TableId) -> bool:
        self._attempts[table_id] += 1
        return self._attempts[table_id] < QUICK_CHECKS

    def next_to_check(self, now: float, is_ours: Callable[[int], bool]) -> DueKey | None:
        """It goes to the back of the queue, in case its check fails."""
        while self._queue and abs(now - self._queue[0][1]) >= CHECK_AGAIN:
            due_key, _ = self._queue.popleft()
            if due_key.table in self._tables and is_ours(due_key.table.guild):
                self._queue.append((due_key, now))
                return due_key
        return None


def is_ahead_of_clock(table: Table) -> bool:
    record = table.record
    times = [record.changed_at, record.countdown.started if record.countdown else 0, table.countdown_start or 0]
    return record.phase != "closed" and max(times) > table.now + CLOCK_SLACK


def restart_clocks(table: Table) -> None:
    """Every wait begins again, from when it is next shown. For a lobby, any change does that."""
    table.require_open()
    if table.record.phase == "playing":
        if table.game.real_time:
            schedule.interrupt(table)
        if table.record.phase == "playing":
            table.restart_countdown()


def go_back(table: Table) -> None:
    """Players were shown more than was kept. Tell them, and call again whoever must act."""
    restart_clocks(table)
    table.record.lost_deal |= table.record.state is None
    for player in table.players:
        # Controls carry this count, and those made for the lost moves must never become valid again.
        player.moves += randrange(1000, 2000)
    text = Text("After an interruption, the game goes on from my last record of it. Later moves may have been lost.")
    table.note(Event("restored", text))
    for seat in table.actors:
        if table.is_called(seat):
            table.call(seat, text)
