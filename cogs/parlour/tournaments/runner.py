"""Does what is due at a tournament, opens its tables, and brings its messages up to date."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial

import discord

from bot import clock
from bot.client import Parlour
from bot.runtime import metrics
from bot.runtime.ordering import KeyedWorkers
from bot.store.deadlines import TOURNAMENT, DueKey
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import DELETED, FOLDED, MISPLACED, TABLE_SLOT, UNKNOWN, Posted, SyncPass
from bot.store.tournaments import Ending, Pairing, TournamentId
from bot.tables.timers import UNREADABLE_RETRY
from bot.tournaments import rounds, tables
from bot.tournaments.service import NoTournament
from bot.tournaments.tournament import Tournament
from cogs.common.input import places
from cogs.common.screens import reader, words
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.common.sync import audit, failures, retry
from cogs.common.sync.calls import DiscordCalls
from cogs.common.sync.executor import Executor
from cogs.common.sync.plan import Draft, Wanted, after_overlap
from cogs.common.sync.reconciler import FINISH_SECONDS
from cogs.common.sync.wanted import exactly
from cogs.parlour.tournaments import screens
from cogs.parlour.tournaments.context import TournamentContext
from rules.game import Refusal

NOTICE_SLOT = "notice"
WAVE = 4
"""Tables that one pass opens."""
WAIT_FOR_ROOM, WAIT_FOR_CALLS = 15, 2
LOOK_AGAIN = clock.DAY
"""A tournament always has a deadline, since those are what is checked after a rollback."""

log = logging.getLogger(__name__)


class Runner:
    """One task per tournament. As with a table, any process may take over, and any step may be made again."""

    def __init__(self, bot: Parlour, games: Mapping[str, AnyScreens]) -> None:
        self._bot = bot
        self._games = games
        self._workers = KeyedWorkers(self._run)
        self._deleted: dict[TournamentId, set[int]] = defaultdict(set)
        bot.tournaments.subscribe(self._workers.wake)
        bot.timers.serve_tournaments(self._workers.wake)

    async def stop(self) -> None:
        await self._workers.stop(FINISH_SECONDS)

    async def synced(self, tournament_id: TournamentId, patience: float) -> None:
        await self._workers.idle(tournament_id, patience)

    def note_deleted(self, tournament_id: TournamentId, messages: Iterable[int]) -> None:
        self._deleted[tournament_id].update(messages)
        self._workers.wake(tournament_id)

    async def _run(self, tournament_id: TournamentId) -> None:
        due_key, deadlines = DueKey(tournament_id, TOURNAMENT), self._bot.store.deadlines
        # Whatever stops this, the tournament is still due in Redis, and comes round again.
        with suppress(StoreDown):
            try:
                while await self._pass(await self._bot.tournaments.advanced(tournament_id)):
                    pass
            except NoTournament:
                await deadlines.drop(due_key)
            except Unreadable as error:
                metrics.UNREADABLE_RECORDS.inc()
                log.error("Left untouched: %s", error, extra={"table": str(tournament_id)})
                await deadlines.lease(due_key, clock.now() + UNREADABLE_RETRY, 0)

    async def _pass(self, tournament: Tournament) -> bool:
        """True if another pass is needed at once."""
        with reader.reading(tournament.record.language):
            return await self._bring_up_to_date(tournament)

    async def _bring_up_to_date(self, tournament: Tournament) -> bool:
        bot, stored = self._bot, tournament.stored
        before = {slot: posted.model_copy() for slot, posted in stored.posted.items()}
        calls, errors, wait = DiscordCalls(bot, stored.id.guild), dict[str, BaseException](), None
        executor = _TournamentExecutor(calls, self._games[tournament.record.setup.game], tournament)
        await tables.tell_tables(bot.tournaments, tournament)
        try:
            await self._take_in(tournament, calls)
            wait = await self._open_tables(tournament, executor)
        except failures.DISCORD_FAILED as error:
            errors["threads"] = error
        refused = any(failures.status_of(error) == failures.FORBIDDEN_STATUS for error in errors.values())
        stored.sync.refusals = refusals = stored.sync.refusals + 1 if refused else 0
        # Once tables have opened, this copy is out of date, and the next pass shows them.
        for slot in executor.slots() if wait != 0 else ():
            try:
                await executor.sync(slot)
            except failures.DISCORD_FAILED as error:
                errors[slot] = error
        retry.count_failures(stored, errors, held_back=False)
        stored.sync.refusals = refusals
        if tournament.record.phase != "over" and (ending := _reason_to_end(tournament, errors)):
            with suppress(Refusal):
                await bot.tournaments.change(stored.id, "unable", partial(rounds.end, ending=ending))
        done = SyncPass(
            posted={slot: posted for slot, posted in stored.posted.items() if posted != before.get(slot)},
            edits=tuple(executor.edits),
            settled=() if errors or wait == 0 else tuple(stored.overlaps),
        )
        current = await bot.timers.save_pass(stored, done, _next_pass(tournament, errors, wait))
        return (wait == 0 or not current) and not errors

    async def _take_in(self, tournament: Tournament, calls: DiscordCalls) -> None:
        """All that may have happened to its messages since the last pass."""
        stored, timers, deleted = tournament.stored, self._bot.timers, self._deleted.pop(tournament.stored.id, set())
        for edit in (edit for edit in stored.overlaps if edit.slot in stored.posted):
            stored.posted[edit.slot] = after_overlap(stored.posted[edit.slot], edit, picture_is_safe=False)
        for posted in (one for one in stored.posted.values() if one.message in deleted):
            posted.shows = DELETED
        if await timers.needs_check(stored.id):
            count, live = timers.unchecked.count, stored.posted.get(TABLE_SLOT)
            if live is not None and live.shows != DELETED:
                live.shows, live.picture = UNKNOWN, None
                threads = {one.table.channel for each in tournament.record.rounds for one in each if one.table}
                await audit.delete_newer_messages(calls, stored, keep=threads)
            timers.unchecked.settle(stored.id, count)

    async def _open_tables(self, tournament: Tournament, executor: "_TournamentExecutor") -> float | None:
        """Seconds until more can open: 0 if some are opening, and None if there are no more."""
        bot, stored, opened = self._bot, tournament.stored, False
        for pairing in tournament.unopened[:WAVE]:
            if bot.rate_limit.is_backed_up(stored.id.guild):
                return 0 if opened else WAIT_FOR_CALLS
            if not await tables.has_room(bot.tournaments, tournament):
                return 0 if opened else WAIT_FOR_ROOM
            earlier = stored.posted.get(slot := _thread_slot(pairing))
            await executor.sync(slot)
            head, opened = stored.posted[slot], True
            # A new message gets its thread in the next pass, once it is on record, or a crash would orphan the thread.
            if head is earlier and not await self._open_table(tournament, executor.context, pairing, head):
                head.shows = MISPLACED
        return 0 if opened else None

    async def _open_table(
        self, tournament: Tournament, context: TournamentContext, pairing: Pairing, head: Posted
    ) -> bool:
        """False if it needs another thread."""
        bot, record = self._bot, tournament.record
        name = words.label(screens.thread_name(context, pairing))
        try:
            await places.thread_under(bot, tournament.stored.id.guild, head, name, record.setup.timer)
        except discord.HTTPException as error:
            if error.code != failures.MESSAGE_GONE:
                raise
            return False
        return await tables.open_table(bot.tournaments, context.id, len(record.rounds), pairing.number, head.message)


class _TournamentExecutor(Executor):
    def __init__(self, calls: DiscordCalls, game: AnyScreens, tournament: Tournament) -> None:
        super().__init__(calls, tournament.stored, tournament.now, tournament.record.pictures)
        self._game = game
        self._tournament = tournament

    @property
    def context(self) -> TournamentContext:
        return TournamentContext(self._game, self._tournament)

    def slots(self) -> list[str]:
        notice = self._tournament.record.phase == "notice" or NOTICE_SLOT in self._posted
        return [TABLE_SLOT, NOTICE_SLOT] if notice else [TABLE_SLOT]

    def _wanted(self, slot: str) -> Wanted:
        context, record = self.context, self._tournament.record
        if slot == TABLE_SLOT:
            screen, news = screens.live_screen(context), bool(record.champions) or slot not in self._posted
            return Wanted(screens.live_key(context), exactly(screen), notifies=news, renewed=True)
        if slot == NOTICE_SLOT and record.phase == "notice":
            key = f"{len(record.rounds)}.{int(record.starts_at or 0)}"
            return Wanted(key, exactly(screens.notice_screen(context)), notifies=True, needed=False)
        if slot == NOTICE_SLOT:
            return Wanted(self._posted[slot].key, Draft(UNKNOWN, Screen), needed=False, withdrawn=True)
        pairing = next(one for one in record.pairings if _thread_slot(one) == slot)
        return Wanted(str(len(record.rounds)), Draft(FOLDED, partial(screens.thread_head, context, pairing)))


def _thread_slot(pairing: Pairing) -> str:
    return f"t{pairing.number}"


def _reason_to_end(tournament: Tournament, errors: retry.Errors) -> Ending | None:
    if any(failures.code_of(error) in failures.PLACE_GONE for error in errors.values()):
        return "channel-gone"
    return "not-allowed" if tournament.stored.sync.refusals > retry.REFUSALS_OF_A_DAY else None


def _next_pass(tournament: Tournament, errors: retry.Errors, wait: float | None) -> float | None:
    now, over = clock.now(), tournament.record.phase == "over"
    times = (
        rounds.next_due(tournament),
        retry.retry_at(tournament.stored, errors, closed=over),
        None if wait is None else now + wait,
        None if over else now + LOOK_AGAIN,
    )
    return min((time for time in times if time is not None), default=None)
