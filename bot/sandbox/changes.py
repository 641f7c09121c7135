"""Waiting for something to happen, without polling."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Changes:
    """Wakes only those who wait on the thing that changed, so thousands can wait at once."""

    def __init__(self) -> None:
        self._waiting: dict[int | None, set[asyncio.Event]] = {}

    def announce(self, subject: int | None = None) -> None:
        for key in (subject, None):
            for event in self._waiting.get(key, ()):
                event.set()

    async def until(self, check: Callable[[], T | None], timeout: float | None, *subjects: int) -> T:
        """The first true result of `check`, which is tried after each change to `subjects` (or to anything)."""
        if result := check():
            return result
        event = asyncio.Event()
        keys: set[int | None] = {*subjects} if subjects else {None}
        for key in keys:
            self._waiting.setdefault(key, set()).add(event)
        try:
            async with asyncio.timeout(timeout):
                while not result:
                    await event.wait()
                    event.clear()
                    result = check()
                return result
        finally:
            for key in keys:
                self._waiting[key].discard(event)
                if not self._waiting[key]:
                    del self._waiting[key]
