"""Each player's results, by server and game."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import Field

from bot.runtime import metrics
from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.errors import Unreadable
from bot.store.records import Record
from bot.store.servers import add_server

FIRST_RATING = 1000
POINTS_PER_SKILL = 40
UNRATED = -(10**9)
"""Ranks below every rating. Wins are added to it, to order those who have only played computers."""
ERASED_AT_ONCE = 200

log = logging.getLogger(__name__)


class Standing(Record):
    kind = "standing"

    name: str = ""
    username: str = ""
    """Both as they were at the player's latest game."""
    games: int = 0
    wins: int = 0
    streak: int = 0
    best_streak: int = 0
    rated_games: int = 0
    mu: float = Field(25, gt=-1000, lt=1000)
    sigma: float = Field(25 / 3, gt=0, lt=1000)

    @property
    def rating(self) -> int | None:
        """The skill that the player almost surely has, so that one lucky game does not top the board."""
        return round(FIRST_RATING + POINTS_PER_SKILL * (self.mu - 3 * self.sigma)) if self.rated_games else None

    @property
    def score(self) -> int:
        return UNRATED + self.wins if self.rating is None else self.rating


class Ranked(NamedTuple):
    rank: int
    """Equal scores share a rank."""
    user: int
    standing: Standing


class StandingsUpdate(NamedTuple):
    """It is written only if nobody else has changed these standings since they were read."""

    guild: int
    game: str
    standings: dict[int, Standing]
    read: Mapping[int, bytes | None]

    def add_to(self, transaction: Transaction) -> None:
        guild, game = self.guild, self.game
        for user, standing in self.standings.items():
            transaction.expect(_standings(guild), _field(game, user), self.read[user])
            transaction.write("HSET", _standings(guild), _field(game, user), standing.encode())
            transaction.write("ZADD", _ranking(guild, game), standing.score, user)
            transaction.write("SADD", _user_index(keys.partition_of(guild), user), _field(game, guild))
        add_server(transaction, guild)


class StandingStore:
    """A hash of standings for each server, a ranking for each of its games, and an index for each user."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int, game: str, user: int) -> Ranked | None:
        stored = await self._database.call("HGET", _standings(guild), _field(game, user))
        if stored is None:
            return None
        standing = _decode(stored, guild)
        if standing is None:
            raise Unreadable("a player's statistics are corrupt or from a newer version")
        ahead = await self._database.call("ZCOUNT", _ranking(guild, game), f"({standing.score}", "+inf")
        return Ranked(ahead + 1, user, standing)

    async def best(self, guild: int, game: str, most: int) -> list[Ranked]:
        users = [int(user) for user in await self._database.call("ZREVRANGE", _ranking(guild, game), 0, most - 1)]
        ranked: list[Ranked] = []
        for position, (user, stored) in enumerate((await self._read(guild, game, users)).items(), 1):
            if stored is not None and (standing := _decode(stored, guild)) is not None:
                tied = ranked and ranked[-1].standing.score == standing.score
                ranked.append(Ranked(ranked[-1].rank if tied else position, user, standing))
        return ranked

    async def ratings(self, guild: int, game: str, users: Sequence[int]) -> dict[int, int]:
        """As they stand now. Someone who is unrated is left out."""
        standings = (await self.update(guild, game, users)).standings
        return {user: standing.rating for user, standing in standings.items() if standing.rating is not None}

    async def update(self, guild: int, game: str, users: Sequence[int]) -> StandingsUpdate:
        """These users' standings, to be changed. One that cannot be read is left out."""
        read = await self._read(guild, game, users)
        found = {user: Standing() if stored is None else _decode(stored, guild) for user, stored in read.items()}
        return StandingsUpdate(guild, game, {user: one for user, one in found.items() if one is not None}, read)

    async def erase_user(self, user: int) -> None:
        for partition in keys.PARTITIONS:
            places = map(_game_and_id, await self._database.call("SMEMBERS", _user_index(partition, user)))
            await self._erase([(guild, game, user) for game, guild in places])

    async def erase_server(self, guild: int) -> None:
        players = map(_game_and_id, await self._database.call("HKEYS", _standings(guild)))
        await self._erase([(guild, game, user) for game, user in players])

    async def _erase(self, standings: Sequence[tuple[int, str, int]]) -> None:
        """All are of one partition."""
        for start in range(0, len(standings), ERASED_AT_ONCE):
            transaction = Transaction()
            for guild, game, user in standings[start : start + ERASED_AT_ONCE]:
                transaction.write("HDEL", _standings(guild), _field(game, user))
                transaction.write("ZREM", _ranking(guild, game), user)
                transaction.write("SREM", _user_index(keys.partition_of(guild), user), _field(game, guild))
            await self._database.commit(transaction)

    async def _read(self, guild: int, game: str, users: Sequence[int]) -> dict[int, bytes | None]:
        fields = [_field(game, user) for user in users]
        stored = await self._database.call("HMGET", _standings(guild), *fields) if fields else []
        return dict(zip(users, stored, strict=True))


def _decode(stored: bytes, guild: int) -> Standing | None:
    try:
        return Standing.decode(stored)
    except Unreadable as error:
        metrics.UNREADABLE_RECORDS.inc()
        log.error("Left untouched: %s, in %s", error, _standings(guild))
        return None


def _standings(guild: int) -> str:
    return keys.beside(guild, "standings", guild)


def _ranking(guild: int, game: str) -> str:
    return keys.beside(guild, "ranking", guild, game)


def _user_index(partition: int, user: int) -> str:
    return keys.in_partition(partition, "user-standings", user)


def _field(game: str, snowflake: int) -> str:
    return f"{game}:{snowflake}"


def _game_and_id(field: bytes) -> tuple[str, int]:
    game, _, snowflake = field.decode().partition(":")
    return game, int(snowflake)
