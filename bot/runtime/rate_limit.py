"""Keeps this process within its share of Discord's limits, and shares its calls fairly between servers."""

import asyncio
import time
from collections import Counter, deque
from typing import NamedTuple

from bot import clock
from bot.runtime import metrics

WINDOW = 1.1
"""A little over Discord's second, since calls do not all take equally long to get there."""
BUSY_SHARE = 0.8
BUSY_WINDOW = 10
REFUSALS_ALLOWED = 2000
"""In ten minutes, for the whole bot. Discord bans an address at 10,000."""
REFUSAL_WINDOW = 10 * clock.MINUTE


class _Call(NamedTuple):
    at: float
    guild: int


class _Queue(NamedTuple):
    urgent: deque[asyncio.Future[None]]
    other: deque[asyncio.Future[None]]


class RateLimit:
    def __init__(self, limit: int, share: float) -> None:
        """`limit` is the whole bot's calls a second, or 0 for none; `share` is this process's part of the shards."""
        self._allowed = max(1, int(limit * share)) if limit else None
        self._refusals_allowed = max(1, int(REFUSALS_ALLOWED * share))
        self._calls: deque[_Call] = deque(maxlen=(self._allowed or 0) * BUSY_WINDOW)
        self._refusals: deque[float] = deque(maxlen=self._refusals_allowed)
        self._waiting: dict[int, _Queue] = {}
        """By server, in the order of their next turns."""
        self._admitting: asyncio.Task[None] | None = None

    async def wait(self, guild: int = 0, urgent: bool = True) -> None:
        """Wait until one more rate-limited call may be made. Servers take turns, each with its urgent calls first."""
        metrics.DISCORD_CALLS.inc()
        if self._allowed is None:
            return
        if not self._waiting and self._delay() <= 0:
            self._calls.append(_Call(time.perf_counter(), guild))
            return
        admitted = asyncio.get_running_loop().create_future()
        queue = self._waiting.setdefault(guild, _Queue(deque(), deque()))
        (queue.urgent if urgent else queue.other).append(admitted)
        if self._admitting is None or self._admitting.done():
            self._admitting = asyncio.create_task(self._admit())
        await admitted

    def is_backed_up(self, guild: int) -> bool:
        """A call for this server would have to wait behind others of its own."""
        return guild in self._waiting

    def is_busy_for(self, guild: int) -> bool:
        """So near the limit that one more table would slow the running ones, and this server has had its share."""
        if self._allowed is None:
            return False
        since = time.perf_counter() - BUSY_WINDOW
        used = Counter(call.guild for call in self._calls if call.at > since)
        return used.total() >= self._allowed * BUSY_WINDOW * BUSY_SHARE and used[guild] >= used.total() / len(used)

    def _delay(self) -> float:
        assert self._allowed is not None
        return self._calls[-self._allowed].at + WINDOW - time.perf_counter() if len(self._calls) >= self._allowed else 0

    async def _admit(self) -> None:
        while self._waiting:
            if (delay := self._delay()) > 0:
                await asyncio.sleep(delay)
            guild = next(iter(self._waiting))
            queue = self._waiting.pop(guild)
            admitted = (queue.urgent or queue.other).popleft()
            if queue.urgent or queue.other:
                self._waiting[guild] = queue
            if not admitted.cancelled():
                self._calls.append(_Call(time.perf_counter(), guild))
                admitted.set_result(None)

    def note_refusal(self) -> None:
        """Count an answer that Discord holds against us: 401, 403 or 429."""
        self._refusals.append(clock.now())

    @property
    def refused_too_often(self) -> bool:
        return len(self._refusals) == self._refusals_allowed and 0 <= clock.now() - self._refusals[0] < REFUSAL_WINDOW
