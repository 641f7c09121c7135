"""The id of each player's DM channel with the bot."""

from bot.clock import DAY
from bot.store import keys
from bot.store.database import Database

DM_CHANNEL_DAYS = 30


class DmChannelStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def get(self, user: int) -> int | None:
        found: bytes | None = await self._database.call("GET", _key(user))
        return int(found) if found and found.isdigit() else None

    async def put(self, user: int, channel: int) -> None:
        await self._database.call("SET", _key(user), channel, "EX", DM_CHANNEL_DAYS * DAY)

    async def erase(self, user: int) -> None:
        await self._database.call("DEL", _key(user))


def _key(user: int) -> str:
    return keys.whole_bot("dm-channel", user)
