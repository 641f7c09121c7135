"""Runs what is due: time-outs, computers' turns, a race's clock, tournaments, and syncing that was cut short."""

import logging
import math
from collections.abc import Callable, Hashable
from contextlib import suppress
from datetime import datetime, timedelta
from enum import Enum, auto
from functools import partial
from typing import Any, Protocol

import discord
from discord.ext import tasks

from bot import clock
from bot.runtime.ordering import KeyedWorkers
from bot.runtime.outages import Outages
from bot.runtime.process_pool import ProcessPool
from bot.runtime.shards import Shards
from bot.store.deadlines import LEASE, TOURNAMENT, DueKey
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import SyncPass
from bot.store.records import TableId
from bot.store.store import Store
from bot.store.synced import Synced
from bot.tables import rollbacks, schedule
from bot.tables.computers import choose_move
from bot.tables.schedule import Duty
from bot.tables.service import NoTable, Tables
from bot.tables.table import Table
from rules.game import Refusal
from rules.text import Text

TICK = 0.25
HEARTBEAT = 1.0
POLL = LEASE
"""Each poll looks ahead, so a deadline that another process sets or leases is known before it falls due."""
ALARM_HORIZON = 20
"""Deadlines this near are also kept in memory, to be met to the tick rather than to the poll."""
TAKEOVER = 5
"""How overdue a table on another process's shard must be before this one serves it."""
UNNOTICED_OUTAGE = clock.MINUTE
"""How long discord.py can take to notice that its connection is dead."""
UNREADABLE_RETRY = 10 * clock.MINUTE
NEEDS_TRUE_SCREENS = (Duty.WARN, Duty.TIME_OUT, Duty.EXPIRE_LOBBY)

log = logging.getLogger(__name__)


class Reason(Enum):
    """Why a table is being looked at."""

    COMMIT = auto()
    ALARM = auto()
    SYNC = auto()
    """An alarm for a pass that was put off or has failed, while no duty is due."""
    POLL = auto()
    CHECK = auto()


class Display(Protocol):
    """Whatever shows tables to their players. It ends each pass with `Timers.shown`."""

    def sync(self, table_id: TableId) -> None: ...

    async def synced(self, table_id: TableId, patience: float) -> None: ...

    async def reachable(self) -> bool: ...


class _Ticker(tasks.Loop[Any]):
    """discord.py's loop sleeps until a time of day, so a clock set back an hour would stop it for an hour."""

    def _try_sleep_until(self, dt: datetime) -> Any:
        return super()._try_sleep_until(discord.utils.utcnow() + timedelta(seconds=TICK))


class Timers:
    def __init__(self, tables: Tables, store: Store, shards: Shards, outages: Outages, pool: ProcessPool) -> None:
        self._tables = tables
        self._store = store
        self._shards = shards
        self._outages = outages
        self._pool = pool
        self._alarms: dict[DueKey, tuple[float, schedule.Due | None]] = {}
        """When to look at a table, and its next duty, which may come later."""
        self._expected: dict[DueKey, float] = {}
        """What the last poll found, and when this process may serve it."""
        self._reasons: dict[DueKey, set[Reason]] = {}
        self._workers = KeyedWorkers(self._serve)
        self._poller: KeyedWorkers[str] = KeyedWorkers(lambda _: self._every_second())
        self._ticker = _Ticker(self._tick, TICK, 0, 0, discord.utils.MISSING, None, True, "timers")
        self._beat_at = self._polled_at = 0.0
        self._set_back_from = -math.inf
        self._reconnections: Hashable = None
        self.unchecked = rollbacks.UncheckedTables()
        tables.subscribe(self._changed)

    def start(self, display: Display) -> None:
        self._display = display
        self._ticker.start()

    def serve_tournaments(self, run: Callable[[TableId], None]) -> None:
        """`run` does all that is due at one, and ends with `save_pass`."""
        self._run_tournament = run

    async def stop(self) -> None:
        self._ticker.cancel()
        await self._poller.stop()
        await self._workers.stop()

    async def shown(self, table: Table, done: SyncPass, seen: bool, retry_at: float | None) -> bool:
        """Store a pass over a table's messages, and when the table is next due. False if it needs another pass.

        A turn's clock starts with the first pass after which those who must act have `seen` it.
        """
        stored, now = table.stored, clock.now()
        if seen:
            table.start_clock(now)
        due = schedule.next_due(table)
        if due and due.duty in NEEDS_TRUE_SCREENS and stored.id in self.unchecked:
            due = due._replace(at=max(due.at, now + LEASE))
        at = min((time for time in (due and due.at, retry_at) if time is not None), default=None)
        return await self.save_pass(stored, done, at, due)

    async def save_pass(
        self, stored: Synced, done: SyncPass, at: float | None, due: schedule.Due | None = None
    ) -> bool:
        if current := await self._store.tables.save_sync(stored, done, at, clock.now()):
            self._set_alarm(stored.due_key, at, due)
            if stored.due_key in self._alarms and not self._may_serve(stored.due_key):
                await self._store.processes.alert(self._shards.shard_of(stored.id.guild))
        return current

    def _set_alarm(self, due_key: DueKey, at: float | None, due: schedule.Due | None) -> None:
        if at is not None and at < clock.now() + ALARM_HORIZON:
            self._alarms[due_key] = at, due
        else:
            self._alarms.pop(due_key, None)

    async def _tick(self) -> None:
        now = clock.now()
        self._outages.tick(now)
        for due_key in [due_key for due_key, (at, _) in self._alarms.items() if at <= now]:
            _, due = self._alarms.pop(due_key)
            self._wake(due_key, Reason.ALARM if due and due.at <= now else Reason.SYNC)
        self._wake_expected(now)
        if abs(now - self._beat_at) >= HEARTBEAT:
            self._beat_at = now
            self._poller.wake("poll")

    async def _every_second(self) -> None:
        now, outages = clock.now(), self._outages
        try:
            beat = await outages.heartbeat(now)
            if beat.set_back_from is not None:
                log.warning("The clock was set back by %d seconds.", beat.set_back_from - now)
                self.unchecked.identity, self._set_back_from = None, beat.set_back_from
            if beat.eventful or outages.refusal or abs(now - self._polled_at) >= POLL - HEARTBEAT / 2:
                await self._poll(now)
        except StoreDown as error:
            if not outages.refusal:
                log.warning("Redis does not take writes (%s). Tables wait until it does.", error)
            outages.refusal = str(error)
            return
        if outages.refusal:
            log.info("Redis answers again.")
        outages.refusal = ""
        # One table a second, so that thousands of them leave Discord's calls to those who are playing.
        if self._shards.all_connected and (due_key := self.unchecked.next_to_check(now, self._shards.owns)):
            self._wake(due_key, Reason.CHECK)

    async def _poll(self, now: float) -> None:
        await self._look_for_rollback()
        self._expected, self._polled_at = await self._due_soon(now), now
        self._wake_expected(now)

    def _wake_expected(self, now: float) -> None:
        for due_key in [due_key for due_key, at in self._expected.items() if at <= now]:
            del self._expected[due_key]
            self._wake(due_key, Reason.POLL)

    async def _due_soon(self, now: float) -> dict[DueKey, float]:
        due = await self._store.deadlines.due(now + ALARM_HORIZON)
        return {
            key: at if self._shards.owns(key.table.guild) else at + TAKEOVER for key, at in due if self._may_serve(key)
        }

    async def needs_check(self, table_id: TableId) -> bool:
        """After a new connection this asks Redis at once, since new messages would hide those of lost moves."""
        if self.unchecked.count and (reconnections := self._store.database.reconnections) != self._reconnections:
            await self._look_for_rollback()
            self._reconnections = reconnections
        return table_id in self.unchecked

    async def _look_for_rollback(self) -> None:
        if (identity := await self._store.processes.redis_identity()) == self.unchecked.identity:
            return
        await self._store.processes.drop_torn_write()
        waiting = sorted(await self._store.deadlines.due(math.inf, limit=-1), key=lambda due: due[1])
        if self.unchecked.count:
            self._shards.lose_all_races()
        self.unchecked.begin(identity, (due_key for due_key, _ in waiting))
        # Races and computers that a clock has stranded in the future cannot wait for their place in the queue.
        stranded, self._set_back_from = self._set_back_from, -math.inf
        for due_key, at in waiting:
            if at <= stranded + ALARM_HORIZON and self._shards.owns(due_key.table.guild):
                self._wake(due_key, Reason.CHECK)

    def _changed(self, table: Table) -> None:
        due = schedule.next_due(table)
        if due is not None and due.at <= table.now:
            self._wake(table.stored.due_key, Reason.COMMIT)
        else:
            self._set_alarm(table.stored.due_key, due and due.at, due)

    def _wake(self, due_key: DueKey, reason: Reason) -> None:
        self._reasons.setdefault(due_key, set()).add(reason)
        self._workers.wake(due_key)

    def _may_serve(self, due_key: DueKey) -> bool:
        """Only the process that hears a race's reactions may run its clock."""
        game_type = self._tables.games.types.get(due_key.game)
        return not (game_type and game_type.real_time) or self._shards.hears(due_key.table.guild)

    async def _serve(self, due_key: DueKey) -> None:
        deadlines = self._store.deadlines
        reasons = self._reasons.pop(due_key)
        # When Redis fails, the deadline is still stored, and the next poll finds it.
        with suppress(StoreDown):
            try:
                if not self._may_serve(due_key):
                    return
                # This process's own follow-up needs no lease, but an alarm takes one, so that no poll repeats it.
                timed = reasons & {Reason.ALARM, Reason.SYNC, Reason.POLL}
                leased = bool(timed) and await deadlines.lease(due_key, clock.now())
                if due_key.game == TOURNAMENT:
                    if leased or reasons != {Reason.POLL}:
                        self._run_tournament(due_key.table)
                elif reasons - {Reason.POLL} == {Reason.SYNC}:
                    # The pass loads the table itself, and ends by setting the alarm for its next duty.
                    self._display.sync(due_key.table)
                elif leased or reasons != {Reason.POLL}:
                    await self._do_duty(await self._tables.load(due_key.table))
            except NoTable:
                self.unchecked.settle(due_key.table, self.unchecked.count)
                await deadlines.drop(due_key)
            except Unreadable:
                self.unchecked.settle(due_key.table, self.unchecked.count)
                await deadlines.lease(due_key, clock.now() + UNREADABLE_RETRY, 0)
            except Refusal:
                self._display.sync(due_key.table)

    async def _do_duty(self, table: Table) -> None:
        stored, due = table.stored, schedule.next_due(table)
        if stored.id in self.unchecked and rollbacks.is_ahead_of_clock(table):
            await self._tables.change(stored.id, (stored.id, stored.version, "clock"), rollbacks.restart_clocks)
        elif due is None or due.at > table.now or await self._waits_for_check(stored.id, due.duty):
            self._display.sync(stored.id)
        elif due.duty is Duty.THINK:
            await self._think(table)
        elif not await self._tables.remove_gone(stored.id, schedule.members_to_check(table, due.duty)):
            outage = await self._outage(table) if due.duty in schedule.DEADLINES else 0
            request = (stored.id, stored.version, "due")
            await self._tables.change(stored.id, request, partial(_perform, due=due, outage=outage))

    async def _waits_for_check(self, table_id: TableId, duty: Duty) -> bool:
        """Nobody is hurried or timed out until it is known that they were shown the state that is stored."""
        if duty not in NEEDS_TRUE_SCREENS:
            return False
        await self._look_for_rollback()
        return table_id in self.unchecked

    async def _outage(self, table: Table) -> float:
        """For how much of their time the players could not have played."""
        start = table.countdown_start or table.record.changed_at
        outage = await self._outages.time_lost(table.stored.id.guild, start, table.now)
        excused = table.record.countdown.excused if table.record.countdown else 0
        if outage <= excused and not await self._display.reachable():
            return excused + UNNOTICED_OUTAGE
        return outage

    async def _think(self, table: Table) -> None:
        seat, game = table.computer_to_move, table.game
        assert seat is not None
        player = table.players[seat]
        move = await choose_move(self._pool, game, game.view(table.state, seat), table.level_of(seat))

        def play(latest: Table) -> None:
            if latest.computer_to_move != seat or latest.players[seat].moves != player.moves:
                raise Refusal("outdated", Text("The table moved on while the computer thought."))
            latest.move(seat, move)

        await self._tables.change(table.stored.id, (table.stored.id, seat, player.moves), play)


def _perform(table: Table, due: schedule.Due, outage: float) -> None:
    if schedule.next_due(table) != due:
        raise Refusal("outdated", Text("The table moved on."))
    schedule.perform(table, due.duty, outage)
