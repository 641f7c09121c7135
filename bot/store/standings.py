"""Each player's results, by server, game and season."""

import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pydantic import Field

from bot.runtime import metrics
from bot.store import keys, season_book, standing_keys
from bot.store.database import Database, Transaction
from bot.store.errors import Unreadable
from bot.store.records import Record
from bot.store.season_book import FIRST, SeasonBook
from bot.store.servers import add_server

FIRST_RATING = 1000
POINTS_PER_SKILL = 40
UNRATED = -(10**9)
"""Ranks below every rating. Wins are added to it, to order those who have only played computers."""
LOWEST_RATING = UNRATED // 2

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
    rank: int | None
    """Equal scores share a rank. None for someone who is struck from the season."""
    user: int
    """Negative in the place that a forgotten player has left in a past season."""
    standing: Standing

    @property
    def forgotten(self) -> bool:
        return self.user < 0


class StandingsUpdate(NamedTuple):
    """It is written only if the season goes on, and nobody has changed these standings since they were read."""

    guild: int
    game: str
    standings: dict[int, Standing]
    read: Mapping[int, bytes | None]
    season: int = FIRST
    struck: frozenset[int] = frozenset()
    lifetimes: Mapping[int, Standing] = {}

    def add_to(self, transaction: Transaction) -> None:
        guild, game, season = self.guild, self.game, self.season
        season_book.expect_season(transaction, guild, season)
        for user, standing in self.standings.items():
            field = standing_keys.field(game, user)
            transaction.expect(standing_keys.standings(guild, season), field, self.read[user])
            season_book.expect_struck(transaction, guild, season, user, user in self.struck)
            transaction.write("HSET", standing_keys.standings(guild, season), field, standing.encode())
            if user in self.lifetimes:
                transaction.write("HSET", standing_keys.lifetimes(guild), field, self.lifetimes[user].encode())
            if user not in self.struck:
                transaction.write("ZADD", standing_keys.ranking(guild, game, season), standing.score, user)
            index = standing_keys.user_index(keys.partition_of(guild), user)
            transaction.write("SADD", index, standing_keys.field(game, guild))
        season_book.note_change(transaction, guild)
        add_server(transaction, guild)


class StandingStore:
    """For each season, a hash of standings and a ranking of each game. With no `season`, it is the present one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._book = SeasonBook(database)

    async def of(self, guild: int, game: str, user: int, season: int | None = None) -> Ranked | None:
        season = season or (await self._book.read(guild)).current
        stored = (await self._read(standing_keys.standings(guild, season), game, [user]))[user]
        if stored is None:
            return None
        standing = _decode_or_refuse(stored, guild)
        if await self._book.struck(guild, season, [user]):
            return Ranked(None, user, standing)
        return Ranked(await self._rank(standing_keys.ranking(guild, game, season), standing.score), user, standing)

    async def lifetime(self, guild: int, game: str, user: int) -> Standing | None:
        """Games, wins and streaks over all seasons. Its rating means nothing."""
        stored = (await self._read_lifetimes(guild, game, [user]))[user]
        return None if stored is None else _decode_or_refuse(stored, guild)

    async def best(self, guild: int, game: str, most: int, season: int | None = None, skip: int = 0) -> list[Ranked]:
        season = season or (await self._book.read(guild)).current
        ranking = standing_keys.ranking(guild, game, season)
        scores = scores_by_user(await self._database.call("ZREVRANGE", ranking, skip, skip + most - 1, "WITHSCORES"))
        read = await self._read(standing_keys.standings(guild, season), game, list(scores))
        ranks: dict[int, int] = {}
        ranked = []
        for position, (user, score) in enumerate(scores.items(), skip + 1):
            # A tie may have begun on an earlier page.
            rank = ranks.setdefault(score, await self._rank(ranking, score) if skip and not ranks else position)
            if user < 0:
                ranked.append(Ranked(rank, user, Standing()))
            elif (stored := read[user]) is not None and (standing := _decode(stored, guild)) is not None:
                ranked.append(Ranked(rank, user, standing))
        return ranked

    async def count(self, guild: int, game: str, season: int) -> int:
        return int(await self._database.call("ZCARD", standing_keys.ranking(guild, game, season)))

    async def ratings(self, guild: int, game: str, users: Sequence[int]) -> dict[int, int]:
        """In the present season. Someone who is unrated is left out."""
        standings = (await self.update(guild, game, users)).standings
        return {user: standing.rating for user, standing in standings.items() if standing.rating is not None}

    async def update(self, guild: int, game: str, users: Sequence[int]) -> StandingsUpdate:
        """These users' standings, to be changed. One that cannot be read is left out."""
        season = (await self._book.read(guild)).current
        read = await self._read(standing_keys.standings(guild, season), game, users)
        struck = await self._book.struck(guild, season, users)
        lifetimes = {} if season == FIRST else await self._read_lifetimes(guild, game, users)
        return StandingsUpdate(guild, game, _readable(read, guild), read, season, struck, _readable(lifetimes, guild))

    async def _rank(self, ranking: str, score: int) -> int:
        return int(await self._database.call("ZCOUNT", ranking, f"({score}", "+inf")) + 1

    async def _read_lifetimes(self, guild: int, game: str, users: Sequence[int]) -> dict[int, bytes | None]:
        read = await self._read(standing_keys.lifetimes(guild), game, users)
        missing = [user for user in users if read[user] is None]
        return read | await self._read(standing_keys.standings(guild, FIRST), game, missing)

    async def _read(self, key: str, game: str, users: Sequence[int]) -> dict[int, bytes | None]:
        fields = [standing_keys.field(game, user) for user in users]
        stored = await self._database.call("HMGET", key, *fields) if fields else []
        return dict(zip(users, stored, strict=True))


def scores_by_user(reply: Sequence[bytes]) -> dict[int, int]:
    return {int(user): int(float(score)) for user, score in zip(reply[::2], reply[1::2], strict=True)}


def _decode(stored: bytes, guild: int) -> Standing | None:
    try:
        return Standing.decode(stored)
    except Unreadable as error:
        metrics.UNREADABLE_RECORDS.inc()
        log.error("Left untouched: %s, in the statistics of server %d", error, guild)
        return None


def _decode_or_refuse(stored: bytes, guild: int) -> Standing:
    if (standing := _decode(stored, guild)) is None:
        raise Unreadable("a player's statistics are corrupt or from a newer version")
    return standing


def _readable(read: Mapping[int, bytes | None], guild: int) -> dict[int, Standing]:
    found = {user: Standing() if stored is None else _decode(stored, guild) for user, stored in read.items()}
    return {user: standing for user, standing in found.items() if standing is not None}
