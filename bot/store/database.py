"""Redis as the stores use it: reads, and transactions that apply whole or not at all."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from redis.exceptions import RedisClusterException, RedisError

from bot.runtime import metrics
from bot.store.connection import Connection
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

    async def call(self, *command: Value) -> Any:
        with _reaching_redis():
            return await self.redis.execute_command(*command)

    async def call_each(self, commands: Sequence[Sequence[Value]]) -> list[Any]:
        """One round trip, with no atomicity, for keys of any partition. A command that fails gives its error."""
        with _reaching_redis():
            pipeline = self.redis.pipeline(transaction=False)
            for command in commands:
                pipeline.execute_command(*command)
            return list(await pipeline.execute(raise_on_error=False))

    async def run(self, source: str, keys: Sequence[str], arguments: Sequence[Value]) -> Any:
        if source not in self._scripts:
            self._scripts[source] = self.redis.register_script(source)
        with _reaching_redis():
            return await self._scripts[source](keys=keys, args=arguments)

    async def commit(self, transaction: Transaction) -> bool:
        return bool(await self.run(_TRANSACTION, list(transaction.keys), transaction.arguments))


@contextmanager
def _reaching_redis() -> Iterator[None]:
    try:
        yield
    except (RedisError, RedisClusterException, OSError) as error:
        metrics.REDIS_FAILURES.inc()
        raise StoreDown(type(error).__name__) from None
