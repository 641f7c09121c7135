"""The servers that have lasting data, and since when the bot has been gone from each."""

from contextlib import suppress

from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.errors import StoreDown

REMOVED_DAYS = 30
"""How long a server's data waits for the bot to be invited back."""
_PRESENT = "present"


def add_server(transaction: Transaction, guild: int) -> None:
    """Goes with every write that never expires, so that a removal is noticed even if the bot was off."""
    transaction.write("HSETNX", _servers(keys.partition_of(guild)), guild, _PRESENT)


class ServerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def all(self) -> dict[int, int | None]:
        """When the bot was removed from each server, or None while it is there. Skips a partition that is down."""
        servers: dict[int, int | None] = {}
        for partition in keys.PARTITIONS:
            with suppress(StoreDown):
                found: dict[bytes, bytes] = await self._database.call("HGETALL", _servers(partition))
                servers |= {int(guild): int(since) if since.isdigit() else None for guild, since in found.items()}
        return servers

    async def note_removal(self, guild: int, now: float) -> None:
        await self._database.call("HSET", _servers(keys.partition_of(guild)), guild, int(now))

    async def note_presence(self, guild: int) -> None:
        await self._database.call("HSET", _servers(keys.partition_of(guild)), guild, _PRESENT)

    async def drop(self, guild: int) -> None:
        await self._database.call("HDEL", _servers(keys.partition_of(guild)), guild)


def _servers(partition: int) -> str:
    return keys.in_partition(partition, "servers")
