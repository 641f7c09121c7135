"""Brings Discord's messages up to the stored state. A failure here never undoes or blocks a move."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from bot import clock
from bot.client import Parlour
from bot.store.database import StoreDown
from bot.store.records import Posted, TableId, Unreadable
from bot.tables import schedule
from bot.tables.sitting import Sitting
from bot.workers import Workers
from cogs.common import failures
from cogs.common.canvas import TABLE_SLOT, Canvas
from cogs.common.courier import UNKNOWN, Courier
from cogs.common.face import AnyFace
from rules.game import Refusal

LONGEST_BACKOFF = 5 * clock.MINUTE
GIVE_UP_OPEN = clock.DAY
GIVE_UP_CLOSED = clock.HOUR
FINISH_SECONDS = 5
FRESH_SECONDS = 1
"""For how long a table that was just committed is painted without being read again."""

log = logging.getLogger(__name__)


@dataclass(slots=True)
class Sighting:
    """What a message is known to show, other than by the painter's own hand. None leaves a part as it was."""

    digest: str | None = UNKNOWN
    picture: str | None = UNKNOWN


@dataclass(slots=True)
class _Work:
    sightings: dict[int, Sighting] = field(default_factory=dict)
    answering: Counter[int] = field(default_factory=Counter)
    """Messages that the answer to a click is about to change."""
    committed: Sitting | None = None
    writing: int | None = None
    painting: bool = False
    wanted: bool = False


class Painter:
    """One task per table: paint, check that the table has not moved, and otherwise paint again."""

    def __init__(self, bot: Parlour, faces: Mapping[str, AnyFace]) -> None:
        self._bot = bot
        self._faces = faces
        self._courier = Courier(bot)
        self._workers = Workers(self._paint)
        self._work: dict[TableId, _Work] = {}
        bot.tables.listeners.append(self._changed)
        bot.timers.repaint = self.repaint

    async def stop(self) -> None:
        await self._workers.stop(FINISH_SECONDS)

    def repaint(self, table_id: TableId) -> None:
        work = self._work.setdefault(table_id, _Work())
        work.wanted = True
        if not work.answering:
            self._workers.wake(table_id)

    def sighted(self, table_id: TableId, messages: Iterable[int], mark: str) -> None:
        self._work.setdefault(table_id, _Work()).sightings |= {message: Sighting(mark, None) for message in messages}
        self.repaint(table_id)

    @contextmanager
    def answering(self, table_id: TableId, message: int) -> Iterator[Sighting]:
        """Keep off a message while a click's answer, which is free, changes it. Fill in what it then shows."""
        work = self._work.setdefault(table_id, _Work())
        # Two edits in flight may land in either order.
        overlapped = work.writing == message
        work.answering[message] += 1
        sighting = Sighting(None, None)
        try:
            yield sighting
        finally:
            work.answering -= Counter([message])
            if sighting != Sighting(None, None):
                work.sightings[message] = Sighting() if overlapped else sighting
            if work.wanted or work.sightings:
                self.repaint(table_id)
            self._forget_if_idle(table_id, work)

    def _changed(self, sitting: Sitting) -> None:
        think_at = sitting.table.think_at
        # The steps of a computer's turn are shown together, when it is over.
        if think_at is None or think_at > sitting.now:
            self.repaint(sitting.stored.id)
        if (work := self._work.get(sitting.stored.id)) is not None:
            # A pass that is under way will note messages that this sitting does not know of.
            work.committed = sitting if sitting.operation and not work.painting else None

    def _forget_if_idle(self, table_id: TableId, work: _Work) -> None:
        if not (work.answering or work.painting or work.wanted):
            self._work.pop(table_id, None)

    async def _paint(self, table_id: TableId) -> None:
        work = self._work.setdefault(table_id, _Work())
        work.painting = True
        written: dict[str, Posted] | None = {}
        try:
            # Whatever stops this, the table is still due in Redis, and comes round again.
            with suppress(StoreDown, Unreadable, Refusal):
                while written is not None and not work.answering:
                    work.wanted = False
                    written = await self._pass(await self._latest(table_id, work), work, written)
        finally:
            work.painting = False
            work.wanted |= written is not None and bool(work.answering)
            self._forget_if_idle(table_id, work)

    async def _latest(self, table_id: TableId, work: _Work) -> Sitting:
        sitting, work.committed = work.committed, None
        if sitting is not None and clock.now() - sitting.now < FRESH_SECONDS:
            return sitting
        return await self._bot.tables.load(table_id)

    async def _pass(self, sitting: Sitting, work: _Work, written: dict[str, Posted]) -> dict[str, Posted] | None:
        """Returns what it wrote if the table has moved meanwhile, and None when all is done."""
        stored = sitting.stored
        before = {slot: vars(posted).copy() for slot, posted in stored.posted.items()}
        _correct(stored.posted, written, work.sightings)
        work.sightings = {}
        canvas = Canvas(self._courier, self._faces[sitting.table.setup.game], sitting)
        steps: list[tuple[str, Callable[[], Awaitable[None]]]] = [(TABLE_SLOT, canvas.paint_table)]
        steps += [(str(seat), partial(canvas.paint_seat, seat)) for seat in canvas.seats()]
        held_back = stored.painting.failures > 0 and self._bot.pace.refused_too_often
        errors: list[BaseException] = []
        skipped = False
        for slot, step in [] if held_back else steps:
            work.writing = stored.posted[slot].message if slot in stored.posted else None
            if work.writing in work.answering or work.writing in work.sightings:
                skipped = True
                continue
            try:
                await step()
            except failures.DISCORD_FAILED as error:
                errors.append(error)
                if slot == TABLE_SLOT and failures.code_of(error) in failures.PLACE_GONE:
                    await self._close(sitting, "The table's channel is gone.")
            finally:
                work.writing = None
        work.writing = None
        if errors or canvas.race_disturbed:
            self._bot.uptime.lose_races(stored.id.channel)
        due = self._next_due(sitting, errors, held_back)
        if stored.painting.failures and sitting.now - stored.painting.failing_since > GIVE_UP_OPEN:
            await self._close(sitting, "I could not show the table for a whole day.")
        written = {slot: posted for slot, posted in stored.posted.items() if vars(posted) != before.get(slot)}
        if skipped:
            # No version matches this, so the table stays due until a whole pass is made.
            stored.version = -1
        if not await self._bot.tables.store.note_painting(stored, written, due, clock.now()):
            return None if errors else written
        self._bot.timers.set_alarm(stored.ticket, due)
        return None

    def _next_due(self, sitting: Sitting, errors: list[BaseException], held_back: bool) -> float | None:
        painting, now = sitting.stored.painting, clock.now()
        times = []
        if errors or held_back:
            painting.failing_since = painting.failing_since if painting.failures else now
            painting.failures += 1
            if errors and painting.failures == 1:
                table = {"table": str(sitting.stored.id)}
                log.warning("Discord refused a message (%s)", failures.describe(errors[0]), extra=table)
            gone = bool(errors) and all(failures.code_of(error) in failures.PLACE_GONE for error in errors)
            hopeless = gone or now - painting.failing_since > GIVE_UP_CLOSED
            if sitting.table.phase != "closed" or not hopeless:
                times.append(now + min(2 ** min(painting.failures - 1, 10), LONGEST_BACKOFF))
        else:
            painting.failures = 0
            if painting.countdown != sitting.countdown_name:
                painting.countdown, painting.shown_at = sitting.countdown_name, now
        if (due := schedule.next_due(sitting)) is not None:
            times.append(due.at)
        return min(times, default=None)

    async def _close(self, sitting: Sitting, why: str) -> None:
        if sitting.table.phase != "closed":
            await close_table(self._bot, sitting.stored.id, why)


async def close_table(bot: Parlour, table_id: TableId, why: str) -> None:
    """Close a table for a reason of the host's own, unless it has closed already."""

    def close(sitting: Sitting) -> None:
        sitting.require_open()
        sitting.close(why)

    with suppress(Refusal, Unreadable):
        await bot.tables.change(table_id, (table_id, "close"), close)


def _correct(posted: dict[str, Posted], written: Mapping[str, Posted], sightings: Mapping[int, Sighting]) -> None:
    for slot, message in posted.items():
        own = written.get(slot)
        if own is not None and own.message == message.message and own.digest != message.digest:
            # Another process wrote to it too, and either edit may have landed last.
            message.digest = message.picture = UNKNOWN
        elif (sighting := sightings.get(message.message)) is not None:
            message.digest = message.digest if sighting.digest is None else sighting.digest
            message.picture = message.picture if sighting.picture is None else sighting.picture
