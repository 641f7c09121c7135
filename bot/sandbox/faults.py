"""Switches that make Discord's REST side slow, strict or broken."""

import asyncio
import random
import time
from dataclasses import dataclass
from fnmatch import fnmatchcase


@dataclass(eq=False, slots=True)
class Fault:
    route: str = "*"
    """A pattern for the method and path, such as `PATCH /channels/*` or `* /interactions/*`."""
    status: int | None = None
    """The error to answer with; 429 is a rate limit, and 0 cuts the connection with no answer."""
    code: int = 0
    delay: float = 0
    after: bool = False
    """Let the call take effect first, so that only its answer is late or lost."""
    retry_after: float = 0.2
    times: int | None = 1
    """How many calls it strikes; None for all, until it is removed."""
    chance: float = 1


@dataclass(slots=True)
class Window:
    """A count of calls that starts again when its time is up, as Discord's limits do."""

    ends: float = 0
    used: int = 0

    def take(self, limit: int, seconds: float) -> tuple[int, float]:
        """Count one call. Gives the calls left (negative if this one is refused) and the seconds until it resets."""
        now = time.monotonic()
        if now >= self.ends:
            self.ends, self.used = now + seconds, 0
        self.used += 1
        return limit - self.used, self.ends - now


class Faults:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.active: list[Fault] = []
        self.global_limit: int | None = None
        """Calls a second for the whole bot. Discord's is 50."""
        self.channel_limit: tuple[int, float] | None = None
        """Calls of one method to one channel, and in how many seconds. Discord's is about (5, 5.0)."""
        self.reaction_limit: tuple[int, float] | None = None
        """The same for reactions, which are counted apart. Discord's is about (1, 0.25)."""
        self.latency = (0.0, 0.0)
        """The least and the most seconds that a call spends on its way there and back."""
        self.double_events = 0.0
        """The chance that a gateway event is delivered twice."""

    def imitate_discord(self) -> None:
        self.global_limit, self.channel_limit, self.reaction_limit = 50, (5, 5.0), (1, 0.25)
        self.latency = (0.1, 0.2)

    def add(self, fault: Fault) -> Fault:
        self.active.append(fault)
        return fault

    def remove(self, fault: Fault) -> None:
        if fault in self.active:
            self.active.remove(fault)

    def clear(self) -> None:
        """End every fault. The rate limits and the latency stay as they are set."""
        self.active.clear()
        self.double_events = 0

    def strike(self, method: str, path: str) -> Fault | None:
        for fault in self.active:
            if fnmatchcase(f"{method} {path}", fault.route) and self.random.random() < fault.chance:
                if fault.times is not None:
                    fault.times -= 1
                    if fault.times <= 0:
                        self.active.remove(fault)
                return fault
        return None

    async def travel(self) -> None:
        """One way."""
        if any(self.latency):
            await asyncio.sleep(self.random.uniform(*self.latency) / 2)

    def doubles_event(self) -> bool:
        return self.double_events > 0 and self.random.random() < self.double_events
