"""Runs what is due at each table: time-outs, computers' turns, a race's clock, and painting that was cut short."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from enum import Enum, auto
from functools import partial

from discord.ext import tasks

from bot import clock
from bot.store.database import StoreDown
from bot.store.records import TableId, Unreadable
from bot.store.tables import Ticket
from bot.tables import schedule
from bot.tables.schedule import Duty
from bot.tables.service import NoTable, Tables
from bot.tables.sitting import Sitting
from bot.thinking import Thinkers
from bot.uptime import Uptime
from bot.workers import Workers
from rules.game import Refusal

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


class Timers:
    def __init__(self, tables: Tables, uptime: Uptime, thinkers: Thinkers) -> None:
        self.repaint: Callable[[TableId], None] = lambda table_id: None
        """Set by the painter, whose last step stores the table's next deadline."""
        self.reaches_discord: Callable[[], Awaitable[bool]] = lambda: asyncio.sleep(0, True)
        self._tables = tables
        self._uptime = uptime
        self._thinkers = thinkers
        self._alarms: dict[Ticket, float] = {}
        self._reasons: dict[Ticket, set[Reason]] = {}
        self._tenders = Workers(self._tend)
        self._poller: Workers[str] = Workers(lambda _: self.poll())
        self._polled_at = 0.0
        self._store_down = False
        tables.listeners.append(self._changed)

    def start(self) -> None:
        self._tick.start()

    async def stop(self) -> None:
        self._tick.cancel()
        await self._poller.stop()
        await self._tenders.stop()

    def set_alarm(self, ticket: Ticket, at: float | None) -> None:
        if at is not None and at < clock.now() + ALARM_HORIZON:
            self._alarms[ticket] = at
        else:
            self._alarms.pop(ticket, None)

    async def poll(self) -> None:
        """Start on everything that Redis says is due now."""
        now = clock.now()
        try:
            await self._uptime.heartbeat(now)
            due = await self._tables.store.due(now)
        except StoreDown as error:
            if not self._store_down:
                log.warning("Redis does not answer (%s). Tables wait until it does.", error)
            self._store_down = True
            return
        if self._store_down:
            log.info("Redis answers again.")
        self._store_down = False
        for ticket, at in due:
            if self._may_serve(ticket) and (self._uptime.owns(ticket.table.guild) or now - at > TAKEOVER):
                self._wake(ticket, Reason.POLL)

    @tasks.loop(seconds=TICK)
    async def _tick(self) -> None:
        now = clock.now()
        self._uptime.tick(now)
        for ticket in [ticket for ticket, at in self._alarms.items() if at <= now]:
            del self._alarms[ticket]
            self._wake(ticket, Reason.ALARM)
        if abs(now - self._polled_at) >= POLL:
            self._polled_at = now
            self._poller.wake("poll")

    def _changed(self, sitting: Sitting) -> None:
        due = schedule.next_due(sitting)
        if due is not None and due.at <= sitting.now:
            self._wake(sitting.stored.ticket, Reason.COMMIT)
        else:
            self.set_alarm(sitting.stored.ticket, due and due.at)

    def _wake(self, ticket: Ticket, reason: Reason) -> None:
        self._reasons.setdefault(ticket, set()).add(reason)
        self._tenders.wake(ticket)

    def _may_serve(self, ticket: Ticket) -> bool:
        """Only the process that hears a race's reactions may run its clock."""
        game_type = self._tables.games.types.get(ticket.game)
        return not (game_type and game_type.real_time) or self._uptime.hears(ticket.table.guild)

    async def _tend(self, ticket: Ticket) -> None:
        store = self._tables.store
        reasons = self._reasons.pop(ticket)
        # When Redis fails, the deadline is still stored, and comes round again.
        with suppress(StoreDown):
            try:
                if not self._may_serve(ticket):
                    return
                # This process's own follow-up needs no lease, but an alarm takes one, so that no poll repeats it.
                leased = reasons != {Reason.COMMIT} and await store.lease(ticket, clock.now())
                if leased or reasons != {Reason.POLL}:
                    await self._do_duty(await self._tables.load(ticket.table))
            except NoTable:
                await store.drop(ticket)
            except Unreadable:
                await store.lease(ticket, clock.now() + UNREADABLE_RETRY, 0)
            except Refusal:
                self.repaint(ticket.table)

    async def _do_duty(self, sitting: Sitting) -> None:
        stored, due = sitting.stored, schedule.next_due(sitting)
        if due is None or due.at > sitting.now:
            self.repaint(stored.id)
        elif due.duty is Duty.THINK:
            await self._think(sitting)
        else:
            outage = await self._outage(sitting) if due.duty in (Duty.TIME_OUT, Duty.EXPIRE_LOBBY) else 0
            request = (stored.id, stored.version, "due")
            await self._tables.change(stored.id, request, partial(_perform, due=due, outage=outage))

    async def _outage(self, sitting: Sitting) -> float:
        """For how much of their time the players could not have played."""
        start = sitting.countdown_start or sitting.table.changed_at
        outage = await self._uptime.outage(sitting.stored.id.guild, start, sitting.now)
        excused = sitting.table.countdown.excused if sitting.table.countdown else 0
        if outage <= excused and not await self.reaches_discord():
            return excused + UNNOTICED_OUTAGE
        return outage

    async def _think(self, sitting: Sitting) -> None:
        seat, game = sitting.computer_to_move, sitting.game
        assert seat is not None
        player = sitting.players[seat]
        move = await self._thinkers.choose(game, game.view(sitting.state, seat), sitting.level_of(seat))

        def play(latest: Sitting) -> None:
            if latest.computer_to_move != seat or latest.players[seat].moves != player.moves:
                raise Refusal("outdated", "The table moved on while the computer thought.")
            latest.move(seat, move)

        await self._tables.change(sitting.stored.id, (sitting.stored.id, seat, player.moves), play)


def _perform(sitting: Sitting, due: schedule.Due, outage: float) -> None:
    if schedule.next_due(sitting) != due:
        raise Refusal("outdated", "The table moved on.")
    schedule.perform(sitting, due.duty, outage)
