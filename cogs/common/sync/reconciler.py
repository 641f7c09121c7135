"""Keeps each table's messages true to what is stored. A failure here never undoes or blocks a move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

from bot import clock
from bot.client import Parlour
from bot.runtime.ordering import KeyedWorkers
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import TABLE_SLOT, UNKNOWN, Content, Edited, Showing, SyncPass, turn_slot
from bot.store.records import TableId
from bot.tables import quick_steps, rollbacks
from bot.tables.table import Table
from cogs.common.screens.game import AnyScreens
from cogs.common.sync import failures, retry
from cogs.common.sync.audit import audit, delete_strays, sweep
from cogs.common.sync.calls import DiscordCalls, Overdue, Overtaken, PassCalls
from cogs.common.sync.plan import after_overlap
from cogs.common.sync.table_executor import TableExecutor
from cogs.common.sync.wanted import slots
from rules.game import Refusal

FINISH_SECONDS = 5
MOST_PUT_OFF, PUT_OFF_SECONDS = 4, 5
FRESH_SECONDS = 1
"""For how long a table that was just committed is synced without being read again."""
SWEEP_AFTER = failures.CALL_SECONDS
"""From a table's close, so that calls which were under way have landed."""


@dataclass(frozen=True, slots=True)
class Observation:
    """What a message shows after something other than a pass changed it: a click's answer, a late edit, a deletion."""

    shows: Content | None = UNKNOWN
    """None if it is as it was."""
    picture: str | None = None
    """As in `Posted`."""
    reopened: Edited | None = None
    """Set if it may now offer moves, so that it is folded even if another message has replaced it."""
    lost_reactions: bool = False
    """Some of ours were taken off it."""


LOST_REACTIONS = Observation(shows=None, lost_reactions=True)
"""And nothing else about the message changed."""


@dataclass(slots=True)
class Answering:
    """Whoever answers a click fills in what the clicked message then shows."""

    observation: Observation | None = None


@dataclass(slots=True)
class _Work:
    observations: dict[int, Observation] = field(default_factory=dict)
    answering: Counter[int] = field(default_factory=Counter)
    """Messages that the answer to a click is about to change."""
    committed: Table | None = None
    writing: int | None = None
    running: bool = False
    wanted: bool = False
    checked: bool = False
    """It was checked after a start or a change of Redis."""


class Reconciler:
    """One task per table: make a pass, check that the table has not moved, and otherwise make another."""

    def __init__(self, bot: Parlour, games: Mapping[str, AnyScreens]) -> None:
        self._bot = bot
        self._games = games
        self._workers = KeyedWorkers(self._run)
        self._work: dict[TableId, _Work] = {}
        bot.tables.subscribe(self._changed)

    async def stop(self) -> None:
        await self._workers.stop(FINISH_SECONDS)

    async def synced(self, table_id: TableId, patience: float) -> None:
        await self._workers.idle(table_id, patience)

    async def reachable(self) -> bool:
        return await DiscordCalls(self._bot).reaches_discord()

    def sync(self, table_id: TableId) -> None:
        work = self._work_on(table_id)
        work.wanted = True
        if not work.answering:
            self._workers.wake(table_id)

    def observe(self, table_id: TableId, messages: Iterable[int], observation: Observation) -> None:
        known = self._work_on(table_id).observations
        for message in messages:
            # Lost reactions and other news of the same message must not hide each other.
            earlier = known.get(message, observation)
            news = earlier if observation == LOST_REACTIONS else observation
            known[message] = replace(news, lost_reactions=earlier.lost_reactions or observation.lost_reactions)
        self.sync(table_id)

    @contextmanager
    def answering(self, table_id: TableId, message: int) -> Iterator[Answering]:
        """Keep off a message while a click's answer, which is free, changes it."""
        work, answer = self._work_on(table_id), Answering()
        # Two edits or answers in flight may land in either order.
        overlapped = work.writing == message or message in work.answering
        work.answering[message] += 1
        try:
            yield answer
        finally:
            work.answering -= Counter([message])
            if (seen := answer.observation) is not None:
                unsure = Observation(reopened=seen.reopened or work.observations.get(message, seen).reopened)
                work.observations[message] = unsure if overlapped or work.answering[message] else seen
            if work.wanted or work.observations:
                self.sync(table_id)
            self._forget_if_idle(table_id, work)

    def _work_on(self, table_id: TableId) -> _Work:
        return self._work.setdefault(table_id, _Work())

    def _changed(self, table: Table) -> None:
        think_at = table.record.think_at
        # The steps of a computer's turn are shown together, when it is over.
        if think_at is None or think_at > table.now:
            self.sync(table.stored.id)
        if (work := self._work.get(table.stored.id)) is not None:
            # A pass that is under way will save messages that this copy of the table does not know of.
            work.committed = table if table.operation and not work.running else None

    def _forget_if_idle(self, table_id: TableId, work: _Work) -> None:
        if not (work.answering or work.running or work.wanted):
            self._work.pop(table_id, None)

    async def _run(self, table_id: TableId) -> None:
        work = self._work_on(table_id)
        work.running = again = True
        try:
            # Whatever stops this, the table is still due in Redis, and comes round again.
            with suppress(StoreDown, Unreadable, Refusal):
                while again and not work.answering:
                    work.wanted = False
                    table = await self._latest(table_id, work)
                    if await self._bot.timers.needs_check(table_id):
                        work.checked = True
                        await self._try_to_check(table_id, work)
                        table = await self._latest(table_id, work)
                    if not work.answering:
                        again = await self._pass(table, work)
        finally:
            work.running = False
            work.wanted |= again and bool(work.answering)
            self._forget_if_idle(table_id, work)

    async def _try_to_check(self, table_id: TableId, work: _Work) -> None:
        """If this fails, the table stays unchecked, and nobody is timed out at it."""
        unchecked = self._bot.timers.unchecked
        while table_id in unchecked and not work.answering:
            with suppress(*failures.DISCORD_FAILED):
                await self._check(table_id, work)
            if not unchecked.may_check_again(table_id):
                break

    async def _check(self, table_id: TableId, work: _Work) -> None:
        """Compare the table with what Discord really shows, and start afresh from it if they differ."""
        bot, count = self._bot, self._bot.timers.unchecked.count
        work.committed, table = None, await bot.tables.load(table_id)
        stored, calls = table.stored, DiscordCalls(bot, table_id.guild)
        if stored.record.phase != "closed":
            if stored.sync.failures and bot.rate_limit.refused_too_often:
                return
            _take_in(table, work.observations)
            found = await audit(calls, self._games[stored.record.setup.game], table)
            if found.rolled_back or found.unread or rollbacks.is_ahead_of_clock(table):
                latest = (await bot.tables.load(table_id)).stored
                if work.answering or (latest.version, latest.passes) != (stored.version, stored.passes):
                    return  # It was play that changed the messages, perhaps.
                await delete_strays(calls, found)
                edit = rollbacks.go_back if found.rolled_back else rollbacks.restart_clocks
                await bot.tables.change(table_id, (table_id, stored.version, "checked"), edit)
                for slot in {TABLE_SLOT, *map(turn_slot, stored.record.people)}.intersection(stored.posted):
                    work.observations.setdefault(stored.posted[slot].message, Observation())
            else:
                # A page that a player brought up cannot be compared with anything, so it is drawn again.
                browsed = (one for one in stored.posted.values() if one.shows.kind == Showing.BROWSING)
                work.observations = {one.message: Observation() for one in browsed} | work.observations
        bot.timers.unchecked.settle(table_id, count)

    async def _latest(self, table_id: TableId, work: _Work) -> Table:
        table, work.committed = work.committed, None
        if table is not None and clock.now() - table.now < FRESH_SECONDS:
            return table
        return await self._bot.tables.load(table_id)

    async def _pass(self, table: Table, work: _Work) -> bool:
        """True if another pass is needed at once."""
        bot, stored = self._bot, table.stored
        before = {slot: vars(posted).copy() for slot, posted in stored.posted.items()}
        _take_in(table, work.observations)
        work.observations = {}
        executor = TableExecutor(PassCalls(bot, stored, table.now), self._games[table.record.setup.game], table)
        stored.sync.disturbed |= work.checked
        sweep_at, unswept = await self._sweep_if_due(table, work)
        held_back = stored.sync.failures > 0 and bot.rate_limit.refused_too_often
        later = self._put_off_table(table)
        wanted = slots(table)
        due_now = [slot for slot in wanted if not held_back and (slot != TABLE_SLOT or later is None)]
        errors, skipped = await self._sync_slots(table, due_now, executor, work)
        errors = {**unswept, **errors}
        stored.sync.disturbed |= bool(errors) and table.record.phase != "closed"
        if errors or executor.race_disturbed:
            bot.shard_state.lose_race(stored.id.channel)
        was_refused = bool(stored.sync.refusals)
        retry.count_failures(stored, errors, held_back)
        if why := retry.reason_to_close(table, errors):
            await bot.tables.close(stored.id, why)
        await bot.tables.remove_gone(stored.id, executor.refused_by if table.record.phase != "closed" else ())
        unfinished = {*errors, *skipped, *(slot for slot in wanted if slot not in due_now)} if stored.overlaps else ()
        done = SyncPass(
            # A table's first message is followed by those that waited for it.
            complete=not skipped and (TABLE_SLOT in before or set(slots(table)) <= set(wanted)),
            posted={slot: posted for slot, posted in stored.posted.items() if vars(posted) != before.get(slot)},
            edits=tuple(executor.edits),
            settled=tuple(edit for edit in stored.overlaps if edit.slot not in unfinished),
        )
        seen = not held_back and errors.keys().isdisjoint(
            [TABLE_SLOT, *(turn_slot(seat) for seat in table.actors if table.is_called(seat))]
        )
        retry_at = retry.retry_at(stored, errors, closed=table.record.phase == "closed")
        if not await bot.timers.shown(table, done, seen, retry_at or later or sweep_at):
            return not errors
        # Screens warn of a missing permission, so they change with it.
        return was_refused != bool(stored.sync.refusals)

    async def _sweep_if_due(self, table: Table, work: _Work) -> tuple[float | None, retry.Errors]:
        """When it will be due, and what failed. It costs a call for each person, so a calm table is spared it."""
        stored, due = table.stored, table.record.changed_at + SWEEP_AFTER
        if stored.record.phase != "closed" or not stored.sync.disturbed:
            return None, {}
        if table.now < due:
            return due, {}
        try:
            await sweep(DiscordCalls(self._bot, stored.id.guild), self._games[stored.record.setup.game], table)
        except failures.DISCORD_FAILED as error:
            return None, {"sweep": error}
        stored.sync.disturbed = work.checked = False
        return None, {}

    def _put_off_table(self, table: Table) -> float | None:
        """Until when an edit of the table's own message can wait, if it can: turns matter more."""
        record, sync, posted = table.record, table.stored.sync, table.stored.posted.get(TABLE_SLOT)
        put_off, sync.put_off = sync.put_off, 0
        if (
            not table.actors
            or table.game.real_time
            or posted is None
            or posted.shows.kind != Showing.SCREEN
            or sync.failures
        ):
            return None
        if table.now < (shown_at := quick_steps.shown_at(record)):
            return shown_at
        if put_off < MOST_PUT_OFF and self._bot.rate_limit.is_backed_up(table.stored.id.guild):
            sync.put_off = put_off + 1
            return table.now + PUT_OFF_SECONDS
        return None

    async def _sync_slots(
        self, table: Table, due_now: list[str], executor: TableExecutor, work: _Work
    ) -> tuple[retry.Errors, set[str]]:
        """What failed, and the slots that were left alone because something else was changing their message."""
        errors: dict[str, BaseException] = {}
        skipped: set[str] = set()
        for slot in due_now:
            posted = table.stored.posted.get(slot)
            message = posted.message if posted else None
            if message in work.answering or message in work.observations:
                skipped.add(slot)
                continue
            work.writing = message
            try:
                await executor.sync(slot)
            except Overtaken:
                skipped.update(due_now[due_now.index(slot) :])
                break
            except failures.DISCORD_FAILED as error:
                errors[slot] = error
                if isinstance(error, Overdue) and posted is not None:
                    error.call.add_done_callback(partial(self._landed_late, table.stored.id, Edited.of(slot, posted)))
            finally:
                work.writing = None
        return errors, skipped

    def _landed_late(self, table_id: TableId, edit: Edited, call: object) -> None:
        self.observe(table_id, [edit.message], Observation(reopened=edit))


def _take_in(table: Table, observations: Mapping[int, Observation]) -> None:
    """Bring what is known of the messages up to date with all that happened between passes."""
    posted, overlaps = table.stored.posted, list(table.stored.overlaps)
    for message, seen in observations.items():
        current = next((one for one in posted.values() if one.message == message), None)
        if current is not None:
            current.has_reactions &= not seen.lost_reactions
            if seen != LOST_REACTIONS:
                current.shows, current.picture = seen.shows or current.shows, seen.picture
        elif seen.reopened is not None:
            overlaps.append(seen.reopened)
    for edit in overlaps:
        if edit.slot in posted:
            # One process syncs a race, in order, and its picture must not be sent twice.
            posted[edit.slot] = after_overlap(posted[edit.slot], edit, picture_is_safe=table.game.real_time)
