"""When each table is next due: a sorted set for each partition, leased rather than popped."""

from typing import NamedTuple

from bot.store import keys
from bot.store.database import Database
from bot.store.records import TableId

LEASE = 10
"""Seconds after which unfinished work on a table falls due again, for any process."""
DUE_AT_ONCE = 500
TOURNAMENT = "@tournament"
"""Stands for the game in the deadline of a tournament."""

_LEASE = """
local due = redis.call('ZSCORE', KEYS[1], ARGV[1])
if not due or tonumber(due) > tonumber(ARGV[2]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
return 1
"""


class DueKey(NamedTuple):
    """A table's place among the deadlines. It names the game, so a process can tell whether it may serve it."""

    table: TableId
    game: str

    def __str__(self) -> str:
        return f"{self.table}:{self.game}"


class DeadlineStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def due(self, now: float, limit: int = DUE_AT_ONCE) -> list[tuple[DueKey, float]]:
        """`limit` is for each partition, and -1 lifts it."""
        replies = await self._database.call_each(
            [
                ("ZRANGEBYSCORE", keys.deadlines(partition), "-inf", now, "WITHSCORES", "LIMIT", 0, limit)
                for partition in keys.PARTITIONS
            ]
        )
        found = []
        # One Cluster node that is down must not stop the tables on the others.
        for reply in (reply for reply in replies if not isinstance(reply, Exception)):
            pairs = zip(reply[::2], reply[1::2], strict=True) if reply and isinstance(reply[0], bytes) else reply
            for member, score in pairs:
                table_id, game = member.decode().split(":")
                found.append((DueKey(TableId.parse(table_id), game), float(score)))
        return found

    async def lease(self, due_key: DueKey, now: float, seconds: float = LEASE) -> bool:
        """Put off a deadline that is due. Only one of several processes that try succeeds."""
        deadlines = keys.deadlines(keys.partition_of(due_key.table.guild))
        return bool(await self._database.run(_LEASE, [deadlines], [str(due_key), now, now + seconds]))

    async def drop(self, due_key: DueKey) -> None:
        await self._database.call("ZREM", keys.deadlines(keys.partition_of(due_key.table.guild)), str(due_key))
