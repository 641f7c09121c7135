"""Work that must end before the connections that it uses are closed."""

import asyncio
from typing import Any


class UnderWay:
    def __init__(self) -> None:
        self.stopping = False
        self._tasks: set[asyncio.Task[Any]] = set()

    def add(self, *tasks: asyncio.Task[Any] | None) -> None:
        for task in filter(None, tasks):
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def stop(self, patience: float) -> None:
        """Let the tasks finish, and cancel those that take longer than this."""
        self.stopping = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=patience)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)
