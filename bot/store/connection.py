"""One way to reach any Redis: standalone, TLS, a Unix socket, a Cluster, or a throw-away one in memory."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from contextvars import ContextVar
from typing import Any, TypeAlias

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import ClusterPipeline, RedisCluster
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import ConstantBackoff

from bot.store.errors import LoginRefused, StillLoading, Unusable

Connection: TypeAlias = Redis | RedisCluster

CALLS_AT_ONCE = 8
"""Small hosted plans allow 20 clients, and two processes and `parlour doctor` must fit in them."""
REFUSAL_SECONDS = 10
"""For how long a pool that was refused a connection makes do with those that it has."""
TIMEOUT_SECONDS = 1.0
UNLIMITED = 2**31

_has_turn = ContextVar("has_turn", default=False)


async def connect(url: str | None) -> Connection:
    """Connect to `url`, or to a new in-memory server. This and every later call fail with a `RedisError`."""
    if url is None:
        from fakeredis import FakeAsyncRedis, FakeServer

        return FakeAsyncRedis(server=FakeServer(), max_connections=UNLIMITED, protocol=2)

    try:
        async with AsyncExitStack() as unless_kept:
            pool = Pool.from_url(url, max_connections=CALLS_AT_ONCE, timeout=None, **_options())
            connection: Connection = Redis.from_pool(pool)
            unless_kept.push_async_callback(connection.aclose)
            if await _is_cluster(connection):
                await connection.aclose()
                connection = _WaitingCluster.from_url(url, max_connections=UNLIMITED, **_options())
                unless_kept.push_async_callback(connection.aclose)
                await connection.ping()
            unless_kept.pop_all()
            return connection
    except (TypeError, ValueError) as error:  # redis-py passes the URL's query on as keyword arguments.
        raise exceptions.ConnectionError(f"an option after the ? is not valid ({error})") from error


@contextmanager
def reporting_unusable() -> Iterator[None]:
    """Around a first connection, whose failure a host must be told about in full."""
    try:
        yield
    except (exceptions.AuthenticationError, exceptions.NoPermissionError) as error:
        raise LoginRefused(str(error)) from error
    except exceptions.BusyLoadingError as error:
        raise StillLoading(str(error)) from error
    except exceptions.RedisError as error:
        raise Unusable(str(error)) from error


def _options() -> dict[str, Any]:
    # One retry replaces a connection that a restart left dead, and still fails within Discord's three seconds.
    return {
        "retry": Retry(ConstantBackoff(0.05), retries=1),
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": TIMEOUT_SECONDS,
        "protocol": 2,
    }


async def _is_cluster(connection: Connection) -> bool:
    await connection.ping()
    try:
        await connection.execute_command("CLUSTER", "SLOTS")  # Unlike INFO, restricted accounts may run this.
    except exceptions.ResponseError:
        return False
    return True


class Pool(BlockingConnectionPool):
    """When the server allows no more clients, callers queue for the connections that are already open."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.connections_opened = 0
        self._allowed, self._refused_at = self.max_connections, 0.0

    async def get_connection(self, *_: Any, **__: Any) -> AbstractConnection:
        while True:
            if time.monotonic() - self._refused_at > REFUSAL_SECONDS:
                self.max_connections = self._allowed
            try:
                connection: AbstractConnection = await super().get_connection()  # type: ignore[no-untyped-call]
                return connection
            except exceptions.ConnectionError:
                # The pool is last in, first out, so it would offer the refused one again and again.
                self._available_connections[:] = [one for one in self._available_connections if one.is_connected]
                every = (*self._available_connections, *self._in_use_connections)
                if not (still_open := sum(one.is_connected for one in every)):
                    self.max_connections = self._allowed
                    raise
                self.max_connections, self._refused_at = min(still_open, self.max_connections), time.monotonic()

    async def ensure_connection(self, connection: AbstractConnection) -> None:
        connection.register_connect_callback(self._count_opened)  # type: ignore[no-untyped-call]
        await super().ensure_connection(connection)

    async def reconnect(self) -> None:
        """Let go of the server at the other end, so that the address is looked up again."""
        await self.update_active_connections_for_reconnect()  # type: ignore[no-untyped-call]
        await self.disconnect(inuse_connections=False)

    def _count_opened(self, _: AbstractConnection) -> None:
        self.connections_opened += 1


class _WaitingCluster(RedisCluster):
    """Behaves like the standalone client: callers queue when it is busy, and failures are `RedisError`s."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._turns = asyncio.Semaphore(CALLS_AT_ONCE)

    async def execute_command(self, *args: Any, **options: Any) -> Any:
        async with self.turn():
            return await super().execute_command(*args, **options)

    def pipeline(self, transaction: Any = None, shard_hint: Any = None) -> ClusterPipeline:
        return _WaitingPipeline(self, transaction)  # type: ignore[abstract]

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        if _has_turn.get():  # A pipeline retries its commands one by one, and must not wait for itself.
            yield
            return
        async with self._turns:
            token = _has_turn.set(True)
            try:
                yield
            except exceptions.RedisClusterException as error:
                raise exceptions.ConnectionError(str(error)) from error
            finally:
                _has_turn.reset(token)


class _WaitingPipeline(ClusterPipeline):
    def __init__(self, cluster: _WaitingCluster, transaction: bool | None) -> None:
        super().__init__(cluster, transaction)
        self._turn = cluster.turn

    async def execute(self, raise_on_error: bool = True, allow_redirections: bool = True) -> list[Any]:
        async with self._turn():
            return await super().execute(raise_on_error, allow_redirections)
