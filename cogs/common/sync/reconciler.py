"""Keeps each table's messages true to what is stored. A failure here never undoes or blocks a move."""

from collections import Counter
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

from bot import clock
from bot.client import Parlour
from bot.runtime.ordering import KeyedWorkers
from bot.store.database import StoreDown
from bot.store.records import TableId, Unreadable
from bot.store.tables import Edited, Stored
from bot.tables.table import Table
from cogs.common.screens.game import AnyScreens
from cogs.common.sync import failures, retry
from cogs.common.sync.calls import UNKNOWN, DiscordCalls, Overdue
from cogs.common.sync.executor import TABLE_SLOT, Canvas
from rules.game import Refusal

FINISH_SECONDS = 5
FRESH_SECONDS = 1
"""For how long a table that was just committed is painted without being read again."""


@dataclass(slots=True)
class Sighting:
    """What a message is known to show, other than by the reconciler's own hand. None leaves a part as it was."""

    digest: str | None = UNKNOWN
    picture: str | None = UNKNOWN
    live: Edited | None = None
    """Set if an answer or a late edit may have reopened it, so that it is folded even if another has replaced it."""


@dataclass(slots=True)
class _Work:
    sightings: dict[int, Sighting] = field(default_factory=dict)
    answering: Counter[int] = field(default_factory=Counter)
    """Messages that the answer to a click is about to change."""
    committed: Table | None = None
    writing: int | None = None
    painting: bool = False
    wanted: bool = False


class Reconciler:
    """One task per table: paint, check that the table has not moved, and otherwise paint again."""

    def __init__(self, bot: Parlour, games: Mapping[str, AnyScreens]) -> None:
        self._bot = bot
        self._games = games
        self._calls = DiscordCalls(bot)
        self._workers = KeyedWorkers(self._paint)
        self._work: dict[TableId, _Work] = {}
        bot.tables.listeners.append(self._changed)
        bot.timers.repaint = self.repaint
        bot.timers.reaches_discord = self._calls.reaches_discord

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
        # Two edits or answers in flight may land in either order.
        overlapped = work.writing == message or message in work.answering
        work.answering[message] += 1
        sighting = Sighting(None, None)
        try:
            yield sighting
        finally:
            work.answering -= Counter([message])
            if sighting != Sighting(None, None):
                earlier = work.sightings.get(message, sighting)
                unsure = Sighting(live=sighting.live or earlier.live)
                work.sightings[message] = unsure if overlapped or work.answering[message] else sighting
            if work.wanted or work.sightings:
                self.repaint(table_id)
            self._forget_if_idle(table_id, work)

    def _changed(self, table: Table) -> None:
        think_at = table.record.think_at
        # The steps of a computer's turn are shown together, when it is over.
        if think_at is None or think_at > table.now:
            self.repaint(table.stored.id)
        if (work := self._work.get(table.stored.id)) is not None:
            # A pass that is under way will note messages that this table does not know of.
            work.committed = table if table.operation and not work.painting else None

    def _forget_if_idle(self, table_id: TableId, work: _Work) -> None:
        if not (work.answering or work.painting or work.wanted):
            self._work.pop(table_id, None)

    async def _paint(self, table_id: TableId) -> None:
        work = self._work.setdefault(table_id, _Work())
        work.painting = True
        again = True
        try:
            # Whatever stops this, the table is still due in Redis, and comes round again.
            with suppress(StoreDown, Unreadable, Refusal):
                while again and not work.answering:
                    work.wanted = False
                    again = await self._pass(await self._latest(table_id, work), work)
        finally:
            work.painting = False
            work.wanted |= again and bool(work.answering)
            self._forget_if_idle(table_id, work)

    async def _latest(self, table_id: TableId, work: _Work) -> Table:
        table, work.committed = work.committed, None
        if table is not None and clock.now() - table.now < FRESH_SECONDS:
            return table
        return await self._bot.tables.load(table_id)

    async def _pass(self, table: Table, work: _Work) -> bool:
        """True if another pass is needed at once."""
        stored = table.stored
        before = {slot: vars(posted).copy() for slot, posted in stored.posted.items()}
        _take_in(stored, work.sightings)
        work.sightings = {}
        canvas = Canvas(self._calls, self._games[table.record.setup.game], table)
        steps: list[tuple[str, Callable[[], Awaitable[None]]]] = [("", canvas.settle_doubts)]
        steps.append((TABLE_SLOT, canvas.paint_table))
        steps += [(str(seat), partial(canvas.paint_seat, seat)) for seat in canvas.seats()]
        held_back = stored.painting.failures > 0 and self._bot.rate_limit.refused_too_often
        errors: dict[str, BaseException] = {}
        skipped = False
        for slot, step in [] if held_back else steps:
            shown = stored.posted.get(slot)
            work.writing = message = shown.message if shown else None
            if message in work.answering or message in work.sightings:
                skipped = True
                continue
            try:
                await step()
            except failures.DISCORD_FAILED as error:
                errors[slot] = error
                # A mention stands in the channel, and must never be taken for a DM to fold.
                if isinstance(error, Overdue) and shown is not None and not shown.fallback:
                    error.call.add_done_callback(partial(self._landed_late, stored.id, Edited.of(slot, shown)))
            finally:
                work.writing = None
        work.writing = None
        if errors or canvas.race_disturbed:
            self._bot.uptime.lose_races(stored.id.channel)
        was_refused = bool(stored.painting.refusals)
        due = retry.note(table, errors, held_back)
        if why := retry.reason_to_close(table, errors):
            await close_table(self._bot, stored.id, why)
        written = {slot: posted for slot, posted in stored.posted.items() if vars(posted) != before.get(slot)}
        if skipped:
            # No version matches this, so the table stays due until a whole pass is made.
            stored.version = -1
        store = self._bot.tables.store
        if not await store.note_painting(stored, written, due, clock.now(), canvas.edits, canvas.settled):
            return not errors
        self._bot.timers.set_alarm(stored.due_key, due)
        # Screens warn of a missing permission, so they change with it.
        return was_refused != bool(stored.painting.refusals)

    def _landed_late(self, table_id: TableId, edit: Edited, call: object) -> None:
        self._work.setdefault(table_id, _Work()).sightings[edit.message] = Sighting(live=edit)
        self.repaint(table_id)


async def close_table(bot: Parlour, table_id: TableId, why: str) -> None:
    """Close a table for a reason of the host's own, unless it has closed already."""

    def close(table: Table) -> None:
        table.require_open()
        table.close(why)

    with suppress(Refusal, Unreadable):
        await bot.tables.change(table_id, (table_id, "close"), close)


def _take_in(stored: Stored, sightings: Mapping[int, Sighting]) -> None:
    for slot, posted in stored.posted.items():
        for message, sighting in sightings.items():
            if (
                sighting.live is not None
                and sighting.live.slot == slot
                and (message < posted.message or posted.fallback)
            ):
                stored.doubts.append(sighting.live)
            elif message == posted.message:
                posted.digest = posted.digest if sighting.digest is None else sighting.digest
                posted.picture = posted.picture if sighting.picture is None else sighting.picture
