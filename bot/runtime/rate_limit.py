"""Keeps this process within its share of Discord's limits."""

import asyncio
import time
from collections import deque

from bot import clock
from bot.runtime import metrics

WINDOW = 1.1
"""A little over Discord's second, since calls do not all take equally long to get there."""
BUSY_SHARE = 0.8
BUSY_WINDOW = 10
REFUSALS_ALLOWED = 2000
"""In ten minutes, for the whole bot. Discord bans an address at 10,000."""
REFUSAL_WINDOW = 10 * clock.MINUTE


class RateLimit:
    def __init__(self, limit: int, share: float) -> None:
        """`limit` is the whole bot's calls a second, or 0 for none; `share` is this process's part of the shards."""
        self._allowed = max(1, int(limit * share)) if limit else None
        self._refusals_allowed = max(1, int(REFUSALS_ALLOWED * share))
        self._calls: deque[float] = deque(maxlen=(self._allowed or 0) * BUSY_WINDOW)
        self._refusals: deque[float] = deque(maxlen=self._refusals_allowed)
        self._queue = asyncio.Lock()

    async def wait(self) -> None:
        """Wait until one more rate-limited call may be made."""
        metrics.DISCORD_CALLS.inc()
        if self._allowed is None:
            return
        async with self._queue:
            if len(self._calls) >= self._allowed:
                delay = self._calls[-self._allowed] + WINDOW - time.perf_counter()
                if delay > 0:
                    await asyncio.sleep(delay)
            self._calls.append(time.perf_counter())

    @property
    def busy(self) -> bool:
        """So near the limit that one more table would slow the running ones."""
        if self._allowed is None:
            return False
        crowd = int(self._allowed * BUSY_WINDOW * BUSY_SHARE)
        return len(self._calls) >= crowd and time.perf_counter() - self._calls[-crowd] < BUSY_WINDOW

    def note_refusal(self) -> None:
        """Count an answer that Discord holds against us: 401, 403 or 429."""
        self._refusals.append(clock.now())

    @property
    def refused_too_often(self) -> bool:
        return len(self._refusals) == self._refusals_allowed and clock.now() - self._refusals[0] < REFUSAL_WINDOW
