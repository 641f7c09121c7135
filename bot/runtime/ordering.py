"""Two ways to keep work on one key in order. Neither holds anything for a key that is idle."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Generic, TypeVar
from weakref import WeakValueDictionary

K = TypeVar("K", bound=Hashable)

log = logging.getLogger(__name__)


class KeyedLocks:
    """Callers hold a key one at a time, in the order in which they reached it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, key: Hashable) -> AsyncIterator[None]:
        # asyncio's lock is first come, first served, and the place is taken before anything can suspend.
        async with self._locks.setdefault(key, asyncio.Lock()):
            yield


class KeyedWorkers(Generic[K]):
    """At most one task per key. Waking a busy key runs the job once more, however often it is woken."""

    def __init__(self, job: Callable[[K], Awaitable[None]]) -> None:
        self._job = job
        self._tasks: dict[K, asyncio.Task[None]] = {}
        self._wanted: set[K] = set()
        self._stopped = False

    def __len__(self) -> int:
        return len(self._tasks)

    def wake(self, key: K) -> None:
        if self._stopped:
            return
        self._wanted.add(key)
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(self._work(key))

    async def idle(self, key: K, patience: float) -> None:
        """Wait for the work on a key to end, but no longer than this."""
        if key in self._tasks:
            await asyncio.wait([self._tasks[key]], timeout=patience)

    async def stop(self, patience: float = 0) -> None:
        if self._tasks and patience:
            await asyncio.wait(self._tasks.values(), timeout=patience)
        self._stopped = True
        tasks = list(self._tasks.values())
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, key: K) -> None:
        try:
            while key in self._wanted:
                self._wanted.discard(key)
                try:
                    await self._job(key)
                except Exception:
                    log.exception("Background work failed", extra={"table": str(key)})
        finally:
            del self._tasks[key]
