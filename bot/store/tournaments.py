"""The stored form of a tournament, and reading and writing it. Its messages are stored as a table's are."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from bot.clock import DAY
from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.deadlines import LEASE, TOURNAMENT, DueKey
from bot.store.records import Data, Player, Record, Setup, TableId
from bot.store.synced import Synced, listed_in, listed_in_any, read_synced
from bot.store.tables import KEEP_DAYS
from bot.store.titles import Title, add_title

TournamentId = TableId
Status = Literal["in", "beaten", "withdrawn", "dropped", "removed"]
Ending = Literal["finished", "cancelled", "never-begun", "channel-gone", "not-allowed"]
FORFEIT = 0
"""The place of someone who was away when their table ended."""


class Entrant(Data):
    player: Player
    status: Status = "in"
    played: bool = False
    """They have made a move at one of its tables."""


class Pairing(Data):
    """A table of a round. With too few entrants for a game it is a bye, and has no number."""

    entrants: list[int]
    """By seat. The first has the first turn."""
    number: int = 0
    table: TableId | None = None
    is_open: bool = False
    """Its table has yet to close."""
    places: list[int] | None = None
    """By seat, once it is settled."""
    unseat: list[int] = []  # noqa: RUF012 (pydantic copies it)
    """Seats whose entrants have left the tournament, which the table has yet to hear."""


class TournamentRecord(Record):
    kind = "tournament"

    name: str = ""
    knockout: bool = False
    setup: Setup
    packs: dict[str, str] = {}  # noqa: RUF012
    """The content hash of each card set. Every table uses these."""
    pictures: bool = True
    language: str = "en"
    """That of its messages, and of its tables'."""
    organiser: int | None
    chosen_rounds: int | None = None
    total_rounds: int | None = None
    """Fixed when it begins: as the organiser chose, or by the number of players."""
    phase: Literal["signup", "notice", "playing", "over"] = "signup"
    starts_at: float | None = None
    """When the next round starts."""
    entrants: list[Entrant] = []  # noqa: RUF012
    """Once it has begun, their order is fixed, and is the seeding."""
    banned: list[int] = []  # noqa: RUF012
    """Users whom the organiser removed."""
    rounds: list[list[Pairing]] = []  # noqa: RUF012
    ending: Ending | None = None
    champions: list[int] = []  # noqa: RUF012
    changed_at: float
    operations: list[str] = []  # noqa: RUF012

    @property
    def pairings(self) -> list[Pairing]:
        """Those of the latest round."""
        return self.rounds[-1] if self.rounds else []

    @property
    def still_in(self) -> list[int]:
        return [number for number, entrant in enumerate(self.entrants) if entrant.status == "in"]

    def number_of(self, user: int) -> int | None:
        return next((number for number, entrant in enumerate(self.entrants) if entrant.player.user == user), None)

    def users(self) -> set[int]:
        ids = [self.organiser, *self.banned, *(entrant.player.user for entrant in self.entrants)]
        return {user for user in ids if user is not None}


@dataclass(slots=True)
class StoredTournament(Synced):
    record: TournamentRecord

    @property
    def key(self) -> str:
        return _tournament(self.id)

    @property
    def due_key(self) -> DueKey:
        return DueKey(self.id, TOURNAMENT)


class TournamentWrite(NamedTuple):
    """The next version of a tournament. It is written only if no other came first."""

    stored: StoredTournament
    before: TournamentRecord | None
    now: float
    cards: Mapping[str, str] = {}
    """The contents of a new tournament's packs, by hash."""

    def add_to(self, transaction: Transaction) -> None:
        stored, record, before, now = self.stored, self.stored.record, self.before, self.now
        guild, name, partition = stored.id.guild, str(stored.id), keys.partition_of(stored.id.guild)
        transaction.expect(stored.key, "version", stored.version or None)
        transaction.write("HSET", stored.key, "version", stored.version + 1, "tournament", record.encode())
        transaction.write("ZADD", keys.deadlines(partition), now + LEASE, str(stored.due_key))
        for content_hash, content in self.cards.items():
            transaction.write("SET", keys.pack(guild, content_hash), content, "NX")
        over = record.phase == "over"
        until = record.changed_at + KEEP_DAYS * DAY if over else math.inf
        users, users_before = record.users(), before.users() if before else set()
        for user in users | users_before if over else users ^ users_before:
            transaction.index(_user_tournaments(partition, user), name, until if user in users else 0, now)
        if over or before is None:
            transaction.index(_guild_tournaments(guild), name, until, now)
            for content_hash in record.packs.values():
                transaction.index(
                    keys.pack_tables(guild, content_hash), name, until, now, keys.pack(guild, content_hash)
                )
        if over:
            transaction.write("EXPIRE", stored.key, max(1, math.ceil(until - now)))
        for champion in record.champions if before and not before.champions else ():
            title = Title(id=name, kind="tournament", game=record.setup.game, name=record.name, won_at=now)
            if (winner := record.entrants[champion].player.user) is not None:
                add_title(transaction, guild, winner, title)


class TournamentStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, tournament_id: TournamentId) -> StoredTournament | None:
        fields: dict[bytes, bytes] = await self._database.call("HGETALL", _tournament(tournament_id))
        if not fields:
            return None
        record = TournamentRecord.decode(fields.get(b"tournament", b""))
        return StoredTournament(tournament_id, **read_synced(fields), record=record)

    async def save(self, write: TournamentWrite) -> bool:
        write.add_to(transaction := Transaction())
        return await self._database.commit(transaction)

    async def in_guild(self, guild: int, only_open: bool = False) -> list[TournamentId]:
        return await listed_in(self._database, _guild_tournaments(guild), only_open)

    async def of_user(self, user: int) -> list[TournamentId]:
        """Every tournament that holds this user's id, in any server."""
        return await listed_in_any(self._database, (_user_tournaments(one, user) for one in keys.PARTITIONS))

    async def erase(self, stored: StoredTournament, now: float) -> None:
        guild, name, partition = stored.id.guild, str(stored.id), keys.partition_of(stored.id.guild)
        transaction = Transaction()
        transaction.write("DEL", stored.key)
        transaction.write("ZREM", keys.deadlines(partition), str(stored.due_key))
        for index in (
            _guild_tournaments(guild),
            *(_user_tournaments(partition, user) for user in stored.record.users()),
        ):
            transaction.index(index, name, 0, now)
        for content_hash in stored.record.packs.values():
            transaction.index(keys.pack_tables(guild, content_hash), name, 0, now, keys.pack(guild, content_hash))
        await self._database.commit(transaction)


def _tournament(tournament_id: TournamentId) -> str:
    return keys.beside(tournament_id.guild, "tournament", tournament_id)


def _guild_tournaments(guild: int) -> str:
    return keys.beside(guild, "guild-tournaments", guild)


def _user_tournaments(partition: int, user: int) -> str:
    return keys.in_partition(partition, "user-tournaments", user)
