"""Runs what is due at each table: time-outs, computers' turns, a race's clock, and syncing that was cut short."""

import logging
from contextlib import suppress
from enum import Enum, auto
from functools import partial
from typing import Protocol

from discord.ext import tasks

from bot import clock
from bot.runtime.ordering import KeyedWorkers
from bot.runtime.outages import Outages
from bot.runtime.process_pool import ProcessPool
from bot.runtime.shards import Shards
from bot.store.deadlines import DueKey
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import SyncPass
from bot.store.records import TableId
from bot.store.store import Store
from bot.tables import schedule
from bot.tables.computers import choose_move
from bot.tables.schedule import Duty
from bot.tables.service import NoTable, Tables
from bot.tables.table import Table
from rules.game import Refusal
from rules.text import Text

TICK = 0.25
POLL = 1.0
ALARM_HORIZON = 20
"""Deadlines this near are also kept in memory, to be met to the tick rather than to the poll."""
TAKEOVER = 5
"""How overdue a table on another process's shard must be before this one serves it."""
UNNOTICED_OUTAGE = clock.MINUTE
"""How long discord.py can take to notice that its connection is dead."""
UNREADABLE_RETRY = 10 * clock.MINUTE

log = logging.getLogger(__name__)


class Reason(Enum):
    """Why a table is being looked at."""

    COMMIT = auto()
    ALARM = auto()
    POLL = auto()


class Display(Protocol):
    """Whatever shows tables to their players. It ends each pass with `Timers.shown`."""

    def sync(self, table_id: TableId) -> None: ...

    async def synced(self, table_id: TableId, patience: float) -> None: ...

    async def reachable(self) -> bool: ...


class Timers:
    def __init__(self, tables: Tables, store: Store, shards: Shards, outages: Outages, pool: ProcessPool) -> None:
        self._tables = tables
        self._store = store
        self._shards = shards
        self._outages = outages
        self._pool = pool
        self._alarms: dict[DueKey, float] = {}
        self._reasons: dict[DueKey, set[Reason]] = {}
        self._workers = KeyedWorkers(self._serve)
        self._poller: KeyedWorkers[str] = KeyedWorkers(lambda _: self.poll())
        self._polled_at = 0.0
        self._store_down = False
        tables.subscribe(self._changed)

    def start(self, display: Display) -> None:
        self._display = display
        self._tick.start()

    async def stop(self) -> None:
        self._tick.cancel()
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
        at = min((time for time in (due and due.at, retry_at) if time is not None), default=None)
        if current := await self._store.tables.save_sync(stored, done, at, now):
            self._set_alarm(stored.due_key, at)
        return current

    def _set_alarm(self, due_key: DueKey, at: float | None) -> None:
        if at is not None and at < clock.now() + ALARM_HORIZON:
            self._alarms[due_key] = at
        else:
            self._alarms.pop(due_key, None)

    async def poll(self) -> None:
        """Start on everything that Redis says is due now."""
        now = clock.now()
        try:
            await self._outages.heartbeat(now)
            due = await self._store.deadlines.due(now)
        except StoreDown as error:
            if not self._store_down:
                log.warning("Redis does not answer (%s). Tables wait until it does.", error)
            self._store_down = True
            return
        if self._store_down:
            log.info("Redis answers again.")
        self._store_down = False
        for due_key, at in due:
            if self._may_serve(due_key) and (self._shards.owns(due_key.table.guild) or now - at > TAKEOVER):
                self._wake(due_key, Reason.POLL)

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        now = clock.now()
        self._outages.tick(now)
        for due_key in [due_key for due_key, at in self._alarms.items() if at <= now]:
            del self._alarms[due_key]
            self._wake(due_key, Reason.ALARM)
        if abs(now - self._polled_at) >= POLL:
            self._polled_at = now
            self._poller.wake("poll")

    def _changed(self, table: Table) -> None:
        due = schedule.next_due(table)
        if due is not None and due.at <= table.now:
            self._wake(table.stored.due_key, Reason.COMMIT)
        else:
            self._set_alarm(table.stored.due_key, due and due.at)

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
        # When Redis fails, the deadline is still stored, and comes round again.
        with suppress(StoreDown):
            try:
                if not self._may_serve(due_key):
                    return
                # This process's own follow-up needs no lease, but an alarm takes one, so that no poll repeats it.
                leased = reasons != {Reason.COMMIT} and await deadlines.lease(due_key, clock.now())
                if leased or reasons != {Reason.POLL}:
                    await self._do_duty(await self._tables.load(due_key.table))
            except NoTable:
                await deadlines.drop(due_key)
            except Unreadable:
                await deadlines.lease(due_key, clock.now() + UNREADABLE_RETRY, 0)
            except Refusal:
                self._display.sync(due_key.table)

    async def _do_duty(self, table: Table) -> None:
        stored, due = table.stored, schedule.next_due(table)
        if due is None or due.at > table.now:
            self._display.sync(stored.id)
        elif due.duty is Duty.THINK:
            await self._think(table)
        elif not await self._tables.remove_gone(stored.id, schedule.doubtful_members(table, due.duty)):
            outage = await self._outage(table) if due.duty in schedule.DEADLINES else 0
            request = (stored.id, stored.version, "due")
            await self._tables.change(stored.id, request, partial(_perform, due=due, outage=outage))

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
