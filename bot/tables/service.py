"""The one path by which a table changes: queue, load, apply, commit."""

import logging
import secrets
from collections.abc import Awaitable, Callable, Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from zlib import crc32

from bot import clock
from bot.runtime import metrics
from bot.runtime.members import Members
from bot.runtime.ordering import KeyedLocks
from bot.runtime.shards import Shards
from bot.store.errors import StoreDown, Unreadable
from bot.store.records import Player, Setup, TableId, TableRecord, digest
from bot.store.sequels import Origin, Sequel
from bot.store.store import Store, Writes
from bot.store.tables import Stored
from bot.tables import limits, lobby, places, presence, quick_steps, schedule
from bot.tables.games import Games, all_sets, frozen_sets
from bot.tables.table import Table
from rules.game import Event, Refusal
from rules.packs import Pack
from rules.text import Text

OPERATIONS_KEPT = 32

Edit = Callable[[Table], None]
Result = Callable[[Table], Awaitable[Writes | None]]
"""What a closing table changes elsewhere. It is stored with the table, and so happens exactly once."""

log = logging.getLogger(__name__)


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__("no-table", Text("That table is gone."))


class ChannelTaken(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__(
            "taken", Text("That channel already has a table, and I cannot open a thread there. Try another channel.")
        )
        self.table = table


class Tables:
    def __init__(
        self,
        store: Store,
        shards: Shards,
        computer_pause: float,
        results: Sequence[Result] = (),
        members: Members | None = None,
    ) -> None:
        self.games = Games(store.tables)
        self._store = store.tables
        self._shards = shards
        self._computer_pause = computer_pause
        self._results = results
        self._members = members
        self._listeners: list[Callable[[Table], None]] = []
        self._queues = KeyedLocks()

    def subscribe(self, listener: Callable[[Table], None]) -> None:
        """It is called after each commit."""
        self._listeners.append(listener)

    async def load(self, table_id: TableId) -> Table:
        with _reporting(table_id):
            stored = await self._store.load(table_id)
            if stored is None:
                raise NoTable
            table = Table(stored, await self.games.of(table_id.guild, stored.record), clock.now())
            if stored.record.state is not None:
                _ = table.state
            return table

    @staticmethod
    def serial(request: int) -> int:
        """Of the table that a request opens."""
        return crc32(b"%d" % request)

    async def open(
        self,
        guild: int,
        channel: int,
        request: int,
        host: Player,
        setup: Setup,
        own_packs: Sequence[Pack],
        pictures: bool,
        prepare: Edit | None = None,
        origin: Origin | None = None,
    ) -> Table:
        """Open a lobby, with any first edit that would `prepare` it. A repeated `request` finds the same table."""
        table_id = TableId(guild, channel, self.serial(request))
        game_type = self.games.types[setup.game]
        packs = all_sets(game_type, own_packs)
        game = game_type(game_type.options_type.model_validate(setup.options), packs)
        players = [host]
        for _ in range(min(setup.computers, game.seats[-1] - 1)):
            players.append(lobby.new_computer(players))
        hashes, contents = frozen_sets(packs)
        now = clock.now()
        record = TableRecord(
            setup=setup, packs=hashes, pictures=pictures, host=host.user, players=players, changed_at=now
        )
        table = Table(Stored(table_id, record), game, now, self._computer_pause, digest(request))
        if prepare is not None:
            prepare(table)
        if game.real_time and limits.is_running(record):
            await limits.require_room_for_race(self._store, table_id, record)
        replaces, sequel = None, Sequel(origin, table_id) if origin else None
        while not await self._store.open(table.stored, table.entries, contents, replaces, now, sequel):
            if await self._store.load(table_id) is not None:
                return self._announce(await self.load(table_id))
            replaces = await self._store.in_channel(guild, channel)
            if replaces is not None:
                try:
                    raise ChannelTaken(await self.load(replaces))
                except (NoTable, Unreadable):
                    # A record that is lost or cannot be read stays as it is, but must not block its channel.
                    continue
        return self._opened(table)

    async def open_dealt(self, table_id: TableId, record: TableRecord, along: Writes) -> bool:
        """Its packs are stored already, and its first seat leads. False if another write came first."""
        game = await self.games.of(table_id.guild, record)
        table = Table(Stored(table_id, record), game, clock.now(), self._computer_pause, digest(table_id))
        table.deal(secrets.randbits(63), 0)
        if opened := await self._store.open(table.stored, table.entries, {}, None, table.now, along):
            self._opened(table)
        return opened

    def _opened(self, table: Table) -> Table:
        table.stored.version = 1
        if table.game.real_time and table.record.phase == "playing":
            self._shards.follow_race(*table.stored.id)
        metrics.TABLES_OPENED.labels(table.record.setup.game).inc()
        return self._announce(table)

    async def change(self, table_id: TableId, request: object, edit: Edit) -> Table:
        """Apply an edit once, however often `request` is repeated. A `Refusal` changes nothing."""
        async with self._queues.hold(table_id.channel):
            return await self._change(table_id, request, edit)

    async def race(self, guild: int, channel: int, request: object, edit: Edit) -> None:
        """Like `change`, for the race in a channel. Call it before any other await: calls are judged in order."""
        async with self._queues.hold(channel):
            try:
                if (table_id := await self._store.in_channel(guild, channel)) is not None:
                    await self._change(table_id, request, edit)
            except StoreDown:
                # This click may have been the first, so no later one may take the round.
                self._shards.lose_race(channel)
                raise

    async def close(self, table_id: TableId, why: Event) -> None:
        """Close a table for a reason of the host's own, unless it has closed already."""

        def close(table: Table) -> None:
            table.require_open()
            table.close(why)

        with suppress(Refusal, Unreadable):
            await self.change(table_id, (table_id, "close"), close)

    async def remove_gone(self, table_id: TableId, users: Collection[int]) -> bool:
        """Look for these people in the server, and unseat any who have left it. True if there were some."""
        if gone := await self._gone(table_id.guild, users):
            with suppress(Refusal):
                await self.change(
                    table_id, (table_id, "gone", *sorted(gone)), partial(presence.remove_gone, users=gone)
                )
                return True
        return False

    async def _gone(self, guild: int, users: Collection[int]) -> set[int]:
        return await self._members.gone(guild, users) if self._members else set()

    async def _rank_gone_last(self, table: Table) -> None:
        """Someone who was banned can play on through an old DM, but gains nothing by it."""
        record = table.record
        users = {user: player for player in record.players if player.present and (user := player.user) is not None}
        for user in await self._gone(table.stored.id.guild, users) if len(record.people) > 1 else ():
            users[user].away = users[user].gone = True
        record.places = places.with_absentees_last(record, record.places)

    async def _change(self, table_id: TableId, request: object, edit: Edit) -> Table:
        operation = digest(request)
        while True:
            table = await self.load(table_id)
            if operation in table.record.operations:
                return self._announce(table)
            if self._missed_part_of_race(table):
                if await self._commit(table, digest(table_id, table.stored.version), schedule.interrupt):
                    self._shards.follow_race(*table_id)
            elif await self._commit(table, operation, edit):
                return table

    def _missed_part_of_race(self, table: Table) -> bool:
        table_id = table.stored.id
        racing = table.game.real_time and table.record.phase == "playing"
        return racing and self._shards.owns(table_id.guild) and not self._shards.follows_race(*table_id)

    async def _commit(self, table: Table, operation: str, edit: Edit) -> bool:
        stored, record = table.stored, table.record
        phase, users = record.phase, record.users()
        table.operation, table.computer_pause = operation, self._computer_pause
        options, was_running = record.setup.options, limits.is_running(record)
        edit(table)
        if table.game.real_time and limits.is_running(record) and not (was_running or record.tournament):
            await limits.require_room_for_race(self._store, stored.id, record)
        if record.setup.options != options:
            # Also refuses options that these cards cannot be played with, before they are stored.
            table.game = await self.games.playable(stored.id.guild, record)
        record.operations = [*record.operations[1 - OPERATIONS_KEPT :], operation]
        if phase != "closed":
            quick_steps.note_change(record, table.is_step, table.now)
        closing = record.phase == "closed" and phase != "closed"
        if closing and record.places:
            await self._rank_gone_last(table)
        results = [writes for result in self._results if closing and (writes := await result(table)) is not None]
        if table.game.real_time and phase == "lobby" and record.phase == "playing":
            self._shards.follow_race(*stored.id)
        if not await self._store.save(stored, table.entries, users, table.now, closing, results):
            return False
        stored.version += 1
        if any(entry.move for entry in table.entries):
            metrics.MOVES.labels(record.setup.game).inc()
        if closing:
            metrics.TABLES_CLOSED.labels(record.setup.game).inc()
            self._shards.lose_race(stored.id.channel)
            log.info("A table of %s closed", record.setup.game, extra={"table": str(stored.id)})
        self._announce(table)
        return True

    def _announce(self, table: Table) -> Table:
        for listener in self._listeners:
            listener(table)
        return table


@contextmanager
def _reporting(table_id: TableId) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        metrics.UNREADABLE_RECORDS.inc()
        log.error("Left untouched: %s", error, extra={"table": str(table_id)})
        raise
