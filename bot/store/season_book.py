"""Which season a server is in, when the earlier ones ended, and who is struck from each.

It is one hash. A server that has none is in its first season.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.store import keys
from bot.store.database import Database, Transaction

FIRST = 1
_CURRENT, _REVISION, _GAME = "current", "revision", "game:"


class Season(NamedTuple):
    number: int
    began: int | None
    """None for the first."""
    ended: int | None


class Reading(NamedTuple):
    """Taken before the standings that a change depends on."""

    guild: int
    current: int
    revision: bytes | None

    def transaction(self) -> Transaction:
        """One that applies only if no season or standing of the server has changed since."""
        transaction = Transaction()
        transaction.expect(_book(self.guild), _REVISION, self.revision)
        note_change(transaction, self.guild)
        return transaction


class SeasonBook:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, guild: int) -> Reading:
        current, revision = await self._database.call("HMGET", _book(guild), _CURRENT, _REVISION)
        return Reading(guild, int(current or FIRST), revision)

    async def season(self, guild: int, number: int) -> Season:
        times = await self._database.call("HMGET", _book(guild), _ended(number - 1), _ended(number))
        return Season(number, *(time and int(time) for time in times))

    async def struck(self, guild: int, season: int, users: Sequence[int]) -> frozenset[int]:
        fields = [_struck(season, user) for user in users]
        marks = await self._database.call("HMGET", _book(guild), *fields) if fields else []
        return frozenset(user for user, mark in zip(users, marks, strict=True) if mark)

    async def games_with_gaps(self, guild: int) -> set[str]:
        fields = map(bytes.decode, await self._database.call("HKEYS", _book(guild)))
        return {field.removeprefix(_GAME) for field in fields if field.startswith(_GAME)}


def note_change(transaction: Transaction, guild: int) -> None:
    transaction.write("HINCRBY", _book(guild), _REVISION, 1)


def expect_season(transaction: Transaction, guild: int, season: int) -> None:
    transaction.expect(_book(guild), _CURRENT, None if season == FIRST else season)


def expect_struck(transaction: Transaction, guild: int, season: int, user: int, struck: bool) -> None:
    transaction.expect(_book(guild), _struck(season, user), 1 if struck else None)


def mark_struck(transaction: Transaction, guild: int, season: int, user: int, struck: bool) -> None:
    if struck:
        transaction.write("HSET", _book(guild), _struck(season, user), 1)
    else:
        transaction.write("HDEL", _book(guild), _struck(season, user))


def mark_ended(transaction: Transaction, guild: int, season: int, now: int) -> None:
    transaction.write("HSET", _book(guild), _CURRENT, season + 1, _ended(season), now)


def note_gap(transaction: Transaction, guild: int, game: str) -> None:
    """So that a ranking is found for erasing even when all of its players have been forgotten."""
    transaction.write("HSET", _book(guild), _GAME + game, 1)


def erase(transaction: Transaction, guild: int) -> None:
    transaction.write("DEL", _book(guild))


def _book(guild: int) -> str:
    return keys.beside(guild, "seasons", guild)


def _ended(season: int) -> str:
    return f"ended:{season}"


def _struck(season: int, user: int) -> str:
    return f"struck:{season}:{user}"
