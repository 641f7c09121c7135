"""Set-ups that are too long for a control's id, kept for a little while."""

from bot import clock
from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.records import Setup

DRAFT_SECONDS = 15 * clock.MINUTE


class DraftStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def save(self, guild: int, name: str, setup: Setup) -> None:
        key, now, transaction = keys.draft(guild, name), clock.now(), Transaction()
        transaction.write("SET", key, setup.encode(), "EX", DRAFT_SECONDS)
        if setup.first is not None:
            transaction.index(keys.user_drafts(keys.partition_of(guild), setup.first), key, now + DRAFT_SECONDS, now)
        await self._database.commit(transaction)

    async def take(self, guild: int, name: str) -> Setup | None:
        """Only the first taker gets it."""
        stored = await self._database.call("GET", keys.draft(guild, name))
        return Setup.decode(stored) if stored and await self._database.call("DEL", keys.draft(guild, name)) else None

    async def erase_user(self, user: int) -> None:
        for partition in keys.PARTITIONS:
            index = keys.user_drafts(partition, user)
            if drafts := await self._database.call("ZRANGE", index, 0, -1):
                await self._database.call("DEL", index, *drafts)
