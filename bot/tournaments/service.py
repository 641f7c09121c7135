"""The one path by which a tournament changes: queue, load, apply, commit."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import SystemRandom

from bot import clock
from bot.runtime.ordering import KeyedLocks
from bot.store.records import digest
from bot.store.store import Store
from bot.store.tournaments import StoredTournament, TournamentId, TournamentRecord, TournamentWrite
from bot.tables.games import all_sets, frozen_sets
from bot.tables.service import OPERATIONS_KEPT, Tables
from bot.tables.table import Table
from bot.tournaments import rounds
from bot.tournaments.tournament import Tournament
from rules.game import Refusal
from rules.packs import Pack
from rules.text import Text

TOURNAMENTS_FOR_A_SERVER = 3

Edit = Callable[[Tournament], None]


class NoTournament(Refusal):
    def __init__(self) -> None:
        super().__init__("no-tournament", Text("That tournament is gone."))


class Tournaments:
    def __init__(self, store: Store, tables: Tables) -> None:
        self.store = store
        self.tables = tables
        self._listeners: list[Callable[[TournamentId], None]] = []
        self._queues = KeyedLocks()
        tables.subscribe(self._table_changed)

    def subscribe(self, listener: Callable[[TournamentId], None]) -> None:
        """It is called after each commit."""
        self._listeners.append(listener)

    async def load(self, tournament_id: TournamentId) -> Tournament:
        if (stored := await self.store.tournaments.load(tournament_id)) is None:
            raise NoTournament
        return Tournament(stored, await self.tables.games.of(tournament_id.guild, stored.record), clock.now())

    async def open(
        self, tournament_id: TournamentId, record: TournamentRecord, own_packs: Sequence[Pack]
    ) -> Tournament:
        """If it exists already, that one is returned."""
        running = await self.store.tournaments.in_guild(tournament_id.guild, only_open=True)
        if len(running) >= TOURNAMENTS_FOR_A_SERVER and tournament_id not in running:
            text = Text("This server has {count} tournaments open. Finish or cancel one first.", count=len(running))
            raise Refusal("server-full", text)
        record.packs, cards = frozen_sets(all_sets(self.tables.games.types[record.setup.game], own_packs))
        stored = StoredTournament(tournament_id, record)
        await self.store.tournaments.save(TournamentWrite(stored, None, clock.now(), cards))
        self._announce(tournament_id)
        return await self.load(tournament_id)

    async def change(self, tournament_id: TournamentId, request: object, edit: Edit) -> Tournament:
        """Apply an edit once, however often `request` is repeated. A `Refusal` changes nothing."""
        operation = digest(request)
        async with self._queues.hold(tournament_id):
            while operation not in (tournament := await self.load(tournament_id)).record.operations:
                record, before = tournament.record, tournament.record.model_copy(deep=True)
                edit(tournament)
                if record.setup.options != before.setup.options:
                    tournament.game = await self.tables.games.playable(tournament_id.guild, record)
                record.operations = [*record.operations[1 - OPERATIONS_KEPT :], operation]
                record.changed_at = before.changed_at if before.phase == "over" else tournament.now
                if await self.store.tournaments.save(TournamentWrite(tournament.stored, before, tournament.now)):
                    tournament.stored.version += 1
                    break
        self._announce(tournament_id)
        return tournament

    async def advanced(self, tournament_id: TournamentId) -> Tournament:
        """The tournament, once all that is due has been done."""
        while True:
            tournament = await self.load(tournament_id)
            if (due := rounds.next_due(tournament)) is None or due > tournament.now:
                return tournament
            edit = partial(rounds.advance, ratings=await self._ratings(tournament), rng=SystemRandom())
            # Refused if another process was quicker.
            with suppress(Refusal):
                await self.change(tournament_id, (tournament.stored.version, "due"), edit)

    async def _ratings(self, tournament: Tournament) -> dict[int, int]:
        record, guild = tournament.record, tournament.stored.id.guild
        if not record.knockout or record.rounds:
            return {}
        return await self.store.standings.ratings(guild, record.setup.game, list(record.users()))

    def _table_changed(self, table: Table) -> None:
        if table.record.tournament is not None and table.record.phase == "closed":
            self._announce(table.record.tournament.id)

    def _announce(self, tournament_id: TournamentId) -> None:
        for listener in self._listeners:
            listener(tournament_id)
