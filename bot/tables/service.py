"""The one path by which a table changes: queue, load, apply, commit."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from zlib import crc32

from bot import clock, monitoring
from bot.store.database import Database, StoreDown, Transaction
from bot.store.records import Player, Setup, Table, TableId, Unreadable, digest
from bot.store.tables import Stored, TableStore
from bot.tables import lobby, schedule
from bot.tables.games import Games, frozen
from bot.tables.sitting import Sitting
from bot.uptime import Uptime
from bot.workers import Lanes
from rules.game import AnyGame, Refusal
from rules.packs import Pack

OPERATIONS_KEPT = 32

Edit = Callable[[Sitting], None]

log = logging.getLogger(__name__)


class NoTable(Refusal):
    def __init__(self) -> None:
        super().__init__("no-table", "That table is gone.")


class ChannelTaken(Exception):
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting


class Tables:
    def __init__(self, database: Database, uptime: Uptime, computer_pause: float) -> None:
        self.store = TableStore(database)
        self.games = Games(self.store)
        self.listeners: list[Callable[[Sitting], None]] = []
        """Called after each commit."""
        self.on_closing: list[Callable[[Sitting, Transaction], Awaitable[None]]] = []
        """May add to the very transaction that closes a table, and so happen exactly once."""
        self._database = database
        self._uptime = uptime
        self._computer_pause = computer_pause
        self._lanes = Lanes()

    async def load(self, table_id: TableId) -> Sitting:
        with _reporting(table_id):
            stored = await self.store.load(table_id)
            if stored is None:
                raise NoTable
            sitting = Sitting(stored, await self.games.of(table_id.guild, stored.table), clock.now())
            if stored.table.state is not None:
                _ = sitting.state
            return sitting

    async def open(
        self, guild: int, channel: int, request: int, host: Player, setup: Setup, pack: Pack | None, pictures: bool
    ) -> Sitting:
        """Open a lobby. A repeated `request` finds the same table."""
        table_id = TableId(guild, channel, crc32(b"%d" % request))
        game_type = self.games.types[setup.game]
        # Every set is kept, since the host may yet change the deck.
        packs = {name: game_type.house_pack(name) for name in game_type.house_sets}
        packs |= {pack.replaces: pack} if pack else {}
        game = game_type(game_type.options_type.model_validate(setup.options), packs)
        players = [host]
        for _ in range(min(setup.computers, game.seats[-1] - 1)):
            players.append(lobby.new_computer(players))
        kept = {name: frozen(cards) for name, cards in packs.items()}
        hashes = {name: content_hash for name, (content_hash, _) in kept.items()}
        now = clock.now()
        table = Table(setup=setup, packs=hashes, pictures=pictures, host=host.user, players=players, changed_at=now)
        sitting = Sitting(Stored(table_id, table), game, now)
        contents, replaces = dict(kept.values()), None
        while not await self._database.commit(self.store.opening(sitting.stored, contents, replaces, now)):
            if await self.store.load(table_id) is not None:
                return self._announce(await self.load(table_id))
            replaces = await self.store.in_channel(guild, channel)
            if replaces is not None:
                try:
                    raise ChannelTaken(await self.load(replaces))
                except (NoTable, Unreadable):
                    # A record that is lost or cannot be read stays as it is, but must not block its channel.
                    continue
        sitting.stored.version = 1
        monitoring.TABLES_OPENED.labels(setup.game).inc()
        return self._announce(sitting)

    async def change(self, table_id: TableId, request: object, edit: Edit) -> Sitting:
        """Apply an edit once, however often `request` is repeated. A `Refusal` changes nothing."""
        async with self._lanes.enter(table_id.channel):
            return await self._change(table_id, request, edit)

    async def race(self, guild: int, channel: int, request: object, edit: Edit) -> None:
        """Like `change`, for the race in a channel. Call it before any other await: calls are judged in order."""
        async with self._lanes.enter(channel):
            try:
                if (table_id := await self.store.in_channel(guild, channel)) is not None:
                    await self._change(table_id, request, edit)
            except StoreDown:
                # This click may have been the first, so no later one may take the round.
                self._uptime.lose_races(channel)
                raise

    async def _change(self, table_id: TableId, request: object, edit: Edit) -> Sitting:
        operation = digest(request)
        while True:
            sitting = await self.load(table_id)
            if operation in sitting.table.operations:
                return self._announce(sitting)
            if self._missed_part_of_race(sitting):
                if await self._commit(sitting, digest(table_id, sitting.stored.version), schedule.interrupt):
                    self._uptime.follow_race(table_id)
            elif await self._commit(sitting, operation, edit):
                return sitting

    def _missed_part_of_race(self, sitting: Sitting) -> bool:
        table_id = sitting.stored.id
        racing = sitting.game.real_time and sitting.table.phase == "playing"
        return racing and self._uptime.owns(table_id.guild) and not self._uptime.follows_race(table_id)

    async def _commit(self, sitting: Sitting, operation: str, edit: Edit) -> bool:
        stored, table = sitting.stored, sitting.table
        phase, users = table.phase, table.users()
        sitting.operation, sitting.computer_pause = operation, self._computer_pause
        options = table.setup.options
        edit(sitting)
        if table.setup.options != options:
            # Also refuses options that these cards cannot be played with, before they are stored.
            sitting.game = await self._game_or_refusal(stored)
        table.operations = [*table.operations[1 - OPERATIONS_KEPT :], operation]
        if phase != "closed":
            table.changed_at = sitting.now
        transaction = self.store.saving(stored, sitting.entries, users, sitting.now)
        await self.store.add_bundling(transaction, stored, sitting.entries)
        closing = table.phase == "closed" and phase != "closed"
        if closing:
            self.store.add_closing(transaction, stored, sitting.now)
            for add_writes in self.on_closing:
                await add_writes(sitting, transaction)
        if sitting.game.real_time and phase == "lobby" and table.phase == "playing":
            self._uptime.follow_race(stored.id)
        if not await self._database.commit(transaction):
            return False
        stored.version += 1
        if any(entry.move for entry in sitting.entries):
            monitoring.MOVES.labels(table.setup.game).inc()
        if closing:
            monitoring.TABLES_CLOSED.labels(table.setup.game).inc()
            self._uptime.lose_races(stored.id.channel)
            log.info("A table of %s closed", table.setup.game, extra={"table": str(stored.id)})
        self._announce(sitting)
        return True

    async def _game_or_refusal(self, stored: Stored) -> AnyGame:
        try:
            return await self.games.of(stored.id.guild, stored.table)
        except Unreadable:
            raise Refusal("options", "This table's cards cannot be played that way.") from None

    def _announce(self, sitting: Sitting) -> Sitting:
        for listener in self.listeners:
            listener(sitting)
        return sitting


@contextmanager
def _reporting(table_id: TableId) -> Iterator[None]:
    try:
        yield
    except Unreadable as error:
        monitoring.UNREADABLE_RECORDS.inc()
        log.error("Left untouched: %s", error, extra={"table": str(table_id)})
        raise
