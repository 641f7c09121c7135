"""Redis as the stores use it: reads, and transactions that apply whole or not at all."""

import math
from collections.abc import Awaitable, Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Protocol

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import (
    MasterDownError,
    OutOfMemoryError,
    ReadOnlyError,
    RedisClusterException,
    RedisError,
    ResponseError,
)
from redis.exceptions import TimeoutError as RedisTimeoutError

from bot.runtime import metrics
from bot.store.connection import Connection, Pool
from bot.store.errors import StoreDown

Value = str | bytes | int | float

# ARGV is a list of steps: a name, a key's position, a count and that many arguments. Checks come before writes.
_TRANSACTION = """
local at = 1
while at <= #ARGV do
  local step, key, count = ARGV[at], KEYS[tonumber(ARGV[at + 1])], tonumber(ARGV[at + 2])
  local first = at + 3
  if step == 'expect' then
    if (redis.call('HGET', key, ARGV[first]) or '') ~= ARGV[first + 1] then return 0 end
  elseif step == 'index' then
    local now, kept = ARGV[first + 2], KEYS[tonumber(ARGV[first + 3])]
    redis.call('ZADD', key, ARGV[first + 1], ARGV[first])
    redis.call('ZREMRANGEBYSCORE', key, '-inf', now)
    local last = redis.call('ZRANGE', key, -1, -1, 'WITHSCORES')[2] or now
    for _, name in ipairs({key, kept}) do
      if last == 'inf' then redis.call('PERSIST', name)
      else redis.call('EXPIRE', name, string.format('%d', math.ceil(last - now))) end
    end
  else
    redis.call(step, key, unpack(ARGV, first, first + count - 1))
  end
  at = first + count
end
return 1
"""


class Transaction:
    """Writes to the keys of one partition, made only if every expectation holds."""

    def __init__(self) -> None:
        self.keys: dict[str, int] = {}
        self._checks: list[Value] = []
        self._writes: list[Value] = []

    @property
    def arguments(self) -> list[Value]:
        return self._checks + self._writes

    def expect(self, key: str, field: str, value: Value | None) -> None:
        """Require a hash field to hold this value, or with None to be missing."""
        self._checks += ["expect", self._position(key), 2, field, "" if value is None else value]

    def write(self, command: str, key: str, *arguments: Value) -> None:
        self._writes += [command, self._position(key), len(arguments), *arguments]

    def index(self, key: str, member: str, until: float, now: float, keeps: str | None = None) -> None:
        """List a member until a time. The index, and the key that it `keeps`, last as long as its last member."""
        self.write("index", key, member, "+inf" if until == math.inf else until, now, self._position(keeps or key))

    def _position(self, key: str) -> int:
        return self.keys.setdefault(key, len(self.keys) + 1)


class Writes(Protocol):
    """Something to be stored in the same transaction as a table, so that both happen or neither does."""

    def add_to(self, transaction: Transaction) -> None: ...


class Database:
    """Every failure to reach Redis leaves here as `StoreDown`."""

    def __init__(self, redis: Connection) -> None:
        self.redis = redis
        self._scripts: dict[str, Any] = {}
        self._failures = 0

    async def call(self, *command: Value) -> Any:
        return await self._send(partial(self.redis.execute_command, *command))

    async def call_each(self, commands: Sequence[Sequence[Value]]) -> list[Any]:
        """One round trip, with no atomicity, for keys of any partition. A command that fails gives its error."""

        async def execute() -> list[Any]:
            pipeline = self.redis.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return list(await pipeline.execute(raise_on_error=False))

        return list(await self._send(execute))

    async def run(self, source: str, keys: Sequence[str], arguments: Sequence[Value]) -> Any:
        if source not in self._scripts:
            self._scripts[source] = self.redis.register_script(source)
        return await self._send(partial(self._scripts[source], keys=keys, args=arguments))

    async def commit(self, transaction: Transaction) -> bool:
        return bool(await self.run(_TRANSACTION, list(transaction.keys), transaction.arguments))

    async def identity(self) -> Hashable:
        """It changes whenever Redis restarts or fails over, which is when accepted writes can be lost."""
        found: Hashable = await self._send(self._identity)
        return found

    async def _identity(self) -> Hashable:
        redis, runs = self.redis, set[str]()
        nodes = redis.get_primaries() if isinstance(redis, RedisCluster) else []
        try:
            for route in [dict[str, Any](target_nodes=node) for node in nodes] or [{}]:
                # A node that is down must not stop the tables on the others.
                with suppress(*((RedisConnectionError, RedisTimeoutError) if nodes else ())):
                    runs.add((await redis.info("server", **route))["run_id"])
        except (ResponseError, KeyError):
            # It will not say, so every new connection may be to another server.
            return self.reconnections
        return frozenset(runs)

    @property
    def reconnections(self) -> Hashable:
        """It changes whenever another server may have begun to answer."""
        return self._failures, self._pool and self._pool.connections_opened

    @property
    def _pool(self) -> Pool | None:
        pool = getattr(self.redis, "connection_pool", None)
        return pool if isinstance(pool, Pool) else None

    async def _send(self, request: Callable[[], Awaitable[Any]]) -> Any:
        try:
            try:
                return await request()
            except ResponseError as error:
                if self._pool is None or not is_from_replica(error):
                    raise
                # A demoted primary keeps its clients. It wrote nothing, so the request can be made again.
                await self._pool.reconnect()
                return await request()
        except (RedisError, RedisClusterException, OSError) as error:
            metrics.REDIS_FAILURES.inc()
            self._failures += 1
            raise StoreDown(_cause(error)) from None


def is_from_replica(error: Exception) -> bool:
    # Before Redis 7, a script's error comes wrapped in another.
    return isinstance(error, ReadOnlyError | MasterDownError) or "-READONLY" in str(error)


def _cause(error: Exception) -> str:
    """For the log. The error's own text may quote a password or a hand."""
    if is_from_replica(error):
        return "it is a replica"
    if isinstance(error, OutOfMemoryError) or "OOM command" in str(error):
        return "its memory is full"
    if "MISCONF" in str(error):
        return "it cannot write to its disk, which may be full"
    if "max number of clients" in str(error):
        return "it allows no more clients"
    return type(error).__name__
