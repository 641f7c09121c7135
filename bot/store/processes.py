"""What the bot's processes share apart from tables: heartbeats, the turn to log in, and the commands' ids."""

from collections.abc import Collection, Hashable, Mapping, Sequence

from bot.clock import DAY
from bot.store import durability, keys
from bot.store.database import Database, Transaction, Value

OUTAGES_KEPT = 15 * DAY
"""Longer than any turn."""

# ARGV: now, the longest normal gap, the oldest time worth keeping, then each shard and whether it has just come back.
_HEARTBEAT = """
local latest = ARGV[1]
for at = 4, #ARGV, 2 do
  local last = redis.call('HGET', KEYS[1], ARGV[at])
  if last and last - ARGV[1] > tonumber(ARGV[2]) then
    -- The clock was set back, and outages that now lie ahead would excuse turns that they never touched.
    redis.call('ZREMRANGEBYSCORE', KEYS[2], ARGV[1], '+inf')
    latest = last
  elseif last and (ARGV[at + 1] == '1' or ARGV[1] - last > tonumber(ARGV[2])) then
    redis.call('ZADD', KEYS[2], ARGV[1], ARGV[at] .. ' ' .. last .. ' ' .. ARGV[1])
    redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', ARGV[3])
  end
  redis.call('HSET', KEYS[1], ARGV[at], ARGV[1])
end
return latest
"""
_HEARTBEATS, _OUTAGES = keys.whole_bot("heartbeats"), keys.whole_bot("outages")


def _quiet(shard: int) -> str:
    return f"quiet:{shard}"


class ProcessStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def heartbeat_after_gap(self, now: float, silence: float, returned: Mapping[int, bool]) -> float:
        """A gap is kept as an outage if it is longer than `silence`, or if its shard has just `returned`.

        Gives `now`, or if the clock was set back, the later time at which it stood.
        """
        flags = [value for shard, back in returned.items() for value in (shard, int(back))]
        arguments = [now, silence, now - OUTAGES_KEPT, *flags]
        return float(await self._database.run(_HEARTBEAT, [_HEARTBEATS, _OUTAGES], arguments))

    async def heartbeat(self, now: float, shards: Collection[int]) -> bool:
        """True if any of these shards was alerted. It is a single command, since some hosted plans count them."""
        fields: list[Value] = [value for shard in shards for value in (shard, now, _quiet(shard), 1)]
        # HSET counts the fields that it had to add.
        return bool(fields and await self._database.call("HSET", _HEARTBEATS, *fields))

    async def alert(self, shard: int) -> None:
        """Have the process that hears this shard look at the deadlines within a second."""
        await self._database.call("HDEL", _HEARTBEATS, _quiet(shard))

    async def gaps(self, shards: Sequence[int], since: float, now: float, silence: float) -> list[tuple[float, float]]:
        """The start and end of each of these shards' outages, counting any that goes on."""
        # Heartbeats first: an outage that ends between the two reads is then counted, not missed.
        heartbeats = await self._database.call("HMGET", _HEARTBEATS, *shards)
        gaps = [(float(last), now) for last in heartbeats if last and now - float(last) > silence]
        for outage in await self._database.call("ZRANGEBYSCORE", _OUTAGES, since, "+inf"):
            shard, start, end = outage.split()
            if int(shard) in shards:
                gaps.append((float(start), float(end)))
        return gaps

    async def redis_identity(self) -> Hashable:
        return await self._database.identity()

    async def drop_torn_write(self) -> None:
        await durability.rewrite_loaded_files(self._database.redis)

    async def claim_login(self, seconds: float) -> bool:
        """True for one caller in each stretch of this length."""
        return bool(await self._database.call("SET", keys.whole_bot("identify"), 1, "NX", "PX", int(seconds * 1000)))

    async def command_ids(self, application: int) -> dict[str, int]:
        """Discord's id for each top-level slash command."""
        found: dict[bytes, bytes] = await self._database.call("HGETALL", keys.whole_bot("command-ids", application))
        return {name.decode(): int(command) for name, command in found.items()}

    async def save_command_ids(self, application: int, ids: Mapping[str, int]) -> None:
        key, transaction = keys.whole_bot("command-ids", application), Transaction()
        transaction.write("DEL", key)
        # Version 1.0 trusts its note of what it sent, so after a downgrade it would keep our commands.
        transaction.write("DEL", keys.whole_bot("commands", application))
        for name, command in ids.items():
            transaction.write("HSET", key, name, command)
        await self._database.commit(transaction)
