"""The one limit on invitations, role pings and rematch notices. No key names both a sender and a target."""

from typing import Literal, NamedTuple

from bot import clock
from bot.store import keys
from bot.store.database import Database
from bot.store.records import digest

WINDOW = clock.HOUR
FROM_ONE_PERSON = 30
TO_ONE_TARGET = 3
"""From everyone in a server together. Those to a person are forgiven once the person takes a seat there."""

# KEYS is a sorted set of pings by time. ARGV: a ping, how those that count with it start, the limit, now, the window.
_SPEND = """
local ping, prefix, limit, now, window = unpack(ARGV)
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now - window)
local count = 0
for _, other in ipairs(redis.call('ZRANGE', KEYS[1], 0, -1)) do
  if other ~= ping and string.sub(other, 1, #prefix) == prefix then count = count + 1 end
end
if count >= tonumber(limit) then return 0 end
redis.call('ZADD', KEYS[1], now, ping)
redis.call('EXPIRE', KEYS[1], window)
return 1
"""


class Ping(NamedTuple):
    guild: int
    sender: int
    target: int
    """A user or a role."""
    request: int
    """A repeat of the same request counts once."""


class PingStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def spend(self, ping: Ping) -> Literal["sender", "target"] | None:
        """Count a ping, or else say whose limit forbids it."""
        if not await self._add(_sent(ping.sender), digest(ping), "", FROM_ONE_PERSON):
            return "sender"
        if not await self._add(_received(ping.target), _entry(ping), f"{ping.guild}:", TO_ONE_TARGET):
            await self.refund(ping)
            return "target"
        return None

    async def refund(self, ping: Ping) -> None:
        """It was not sent after all."""
        await self._database.call("ZREM", _sent(ping.sender), digest(ping))
        await self._database.call("ZREM", _received(ping.target), _entry(ping))

    async def forgive(self, guild: int, user: int) -> None:
        entries = await self._database.call("ZRANGE", _received(user), 0, -1)
        if here := [entry for entry in entries if entry.startswith(b"%d:" % guild)]:
            await self._database.call("ZREM", _received(user), *here)

    async def erase_user(self, user: int) -> None:
        await self._database.call("DEL", _sent(user), _received(user))

    async def _add(self, key: str, entry: str, prefix: str, limit: int) -> bool:
        return bool(await self._database.run(_SPEND, [key], [entry, prefix, limit, clock.now(), WINDOW]))


def _entry(ping: Ping) -> str:
    return f"{ping.guild}:{digest(ping, 'to')}"


def _sent(user: int) -> str:
    return keys.beside(user, "pings-from", user)


def _received(target: int) -> str:
    return keys.beside(target, "pings-to", target)
