"""A look at a host's own Redis, which changes nothing in it."""

from typing import NamedTuple

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import ResponseError

from bot.store.connection import connect, reporting_unusable
from bot.store.database import is_from_replica
from bot.store.durability import Shortfall, shortfalls

_WRITE_NOTHING = "return redis.call('SET', KEYS[1], '', 'XX')"  # A write to a key that does not exist.


class Inspection(NamedTuple):
    cluster_nodes: int
    """0 for a single server."""
    write_refusal: str
    """Redis's own words, or empty if it takes writes."""
    replica: bool
    shortfalls: list[Shortfall]


async def inspect(url: str) -> Inspection:
    """Raises `Unusable`."""
    with reporting_unusable():
        async with await connect(url) as connection:
            refusal, replica = "", False
            try:
                await connection.execute_command("EVAL", _WRITE_NOTHING, 1, "parlour:doctor")
            except ResponseError as error:
                refusal, replica = str(error), is_from_replica(error)
            nodes = len(connection.get_nodes()) if isinstance(connection, RedisCluster) else 0
            return Inspection(nodes, refusal, replica, await shortfalls(connection))
