"""The seasons and tournaments that each member has won."""

import logging
from typing import Literal

from bot.runtime import metrics
from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.errors import Unreadable
from bot.store.records import Data, Record
from bot.store.servers import add_server

log = logging.getLogger(__name__)


class Title(Data):
    id: str
    """The same id counts once for each person."""
    kind: Literal["season", "tournament"]
    game: str
    name: str = ""
    """As a user typed it."""
    won_at: float
    season: int | None = None
    """The number of the season that was won."""


class StoredTitle(Record):
    kind = "title"

    title: Title


class TitleStore:
    """A hash of titles for each member, and indexes by server and by user for deleting them."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild: int, user: int) -> list[Title]:
        """The latest first. One that cannot be read is left out."""
        titles = []
        for stored in await self._database.call("HVALS", _titles(guild, user)):
            try:
                titles.append(StoredTitle.decode(stored).title)
            except Unreadable as error:
                metrics.UNREADABLE_RECORDS.inc()
                log.error("Left untouched: %s, in the titles of server %d", error, guild)
        return sorted(titles, key=lambda title: (-title.won_at, title.id))

    async def erase_user(self, user: int) -> None:
        for partition in keys.PARTITIONS:
            for guild in await self._database.call("SMEMBERS", _user_index(partition, user)):
                await self._erase(int(guild), user)

    async def erase_server(self, guild: int) -> None:
        for user in await self._database.call("SMEMBERS", _server_index(guild)):
            await self._erase(guild, int(user))

    async def _erase(self, guild: int, user: int) -> None:
        transaction = Transaction()
        transaction.write("DEL", _titles(guild, user))
        transaction.write("SREM", _server_index(guild), user)
        transaction.write("SREM", _user_index(keys.partition_of(guild), user), guild)
        await self._database.commit(transaction)


def add_title(transaction: Transaction, guild: int, user: int, title: Title) -> None:
    transaction.write("HSETNX", _titles(guild, user), title.id, StoredTitle(title=title).encode())
    transaction.write("SADD", _server_index(guild), user)
    transaction.write("SADD", _user_index(keys.partition_of(guild), user), guild)
    add_server(transaction, guild)


def remove_title(transaction: Transaction, guild: int, user: int, title_id: str) -> None:
    transaction.write("HDEL", _titles(guild, user), title_id)


def _titles(guild: int, user: int) -> str:
    return keys.beside(guild, "titles", guild, user)


def _server_index(guild: int) -> str:
    return keys.beside(guild, "guild-titles", guild)


def _user_index(partition: int, user: int) -> str:
    return keys.in_partition(partition, "user-titles", user)
