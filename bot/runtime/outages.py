"""When players could be heard, so that nobody pays for an outage."""

from collections.abc import Iterable

from bot.clock import DAY
from bot.store import keys
from bot.store.database import Database
from bot.store.records import TableId

SILENCE = 4.0
"""Seconds without a heartbeat that count as an outage."""
OUTAGES_KEPT = 3 * DAY
DM_SHARD = 0

# ARGV: now, the longest normal gap, the oldest time worth keeping, then each shard and whether it has just come back.
_HEARTBEAT = """
for at = 4, #ARGV, 2 do
  local last = redis.call('HGET', KEYS[1], ARGV[at])
  if last and (ARGV[at + 1] == '1' or ARGV[1] - last > tonumber(ARGV[2])) then
    redis.call('ZADD', KEYS[2], ARGV[1], ARGV[at] .. ' ' .. last .. ' ' .. ARGV[1])
    redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', ARGV[3])
  end
  redis.call('HSET', KEYS[1], ARGV[at], ARGV[1])
end
"""
_HEARTBEATS, _OUTAGES = keys.whole_bot("heartbeats"), keys.whole_bot("outages")


class Uptime:
    """Each process sends a heartbeat for the shards that it hears. A gap in a shard's heartbeats is an outage."""

    def __init__(self, database: Database, shard_count: int, shard_ids: Iterable[int]) -> None:
        self._database = database
        self._shard_count = shard_count
        self._shards = frozenset(shard_ids)
        self._connected: set[int] = set()
        self._returning: set[int] = set(self._shards)
        self._races: dict[int, TableId] = {}
        self._last_tick: float | None = None
        self.last_heartbeat: float | None = None

    def shard_of(self, guild: int) -> int:
        return (guild >> 22) % self._shard_count

    def owns(self, guild: int) -> bool:
        return self.shard_of(guild) in self._shards

    def hears(self, guild: int) -> bool:
        return self.shard_of(guild) in self._connected

    @property
    def connected(self) -> bool:
        return self._connected == self._shards

    def connect(self, shard: int) -> None:
        self._lose(shard)
        self._connected.add(shard)

    def disconnect(self, shard: int) -> None:
        self._lose(shard)
        self._connected.discard(shard)

    def tick(self, now: float) -> None:
        """Notice when the whole process stood still, as on a laptop that slept."""
        if self._last_tick is not None and now - self._last_tick > SILENCE:
            self._races.clear()
        self._last_tick = now

    def follow_race(self, table_id: TableId) -> None:
        """From now on, this process has heard every reaction at the table."""
        self._races[table_id.channel] = table_id

    def follows_race(self, table_id: TableId) -> bool:
        return self._races.get(table_id.channel) == table_id

    def lose_races(self, channel: int) -> None:
        self._races.pop(channel, None)

    async def heartbeat(self, now: float) -> None:
        shards = set(self._connected)
        flags = [value for shard in shards for value in (shard, int(shard in self._returning))]
        await self._database.run(_HEARTBEAT, [_HEARTBEATS, _OUTAGES], [now, SILENCE, now - OUTAGES_KEPT, *flags])
        self._returning -= shards
        self.last_heartbeat = now

    async def outage(self, guild: int, since: float, now: float) -> float:
        """Seconds since then in which clicks in the server, or in DMs, could not have been served."""
        shards = sorted({self.shard_of(guild), DM_SHARD})
        # Heartbeats first: an outage that ends between the two reads is then counted, not missed.
        heartbeats = await self._database.call("HMGET", _HEARTBEATS, *shards)
        gaps = [(float(last), now) for last in heartbeats if last and now - float(last) > SILENCE]
        for outage in await self._database.call("ZRANGEBYSCORE", _OUTAGES, since, "+inf"):
            shard, start, end = outage.split()
            if int(shard) in shards:
                gaps.append((float(start), float(end)))
        lost, counted_to = 0.0, since
        for start, end in sorted(gaps):
            lost += max(0, end - max(start, counted_to))
            counted_to = max(counted_to, end)
        return lost

    def _lose(self, shard: int) -> None:
        self._returning.add(shard)
        self._races = {channel: race for channel, race in self._races.items() if self.shard_of(race.guild) != shard}
