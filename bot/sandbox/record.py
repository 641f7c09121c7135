"""What the bot asked of Discord. Totals are exact; the lists keep only their latest entries."""

from collections import Counter, deque
from dataclasses import dataclass

KEPT = 10_000


@dataclass(frozen=True, slots=True)
class Call:
    at: float
    """By `time.monotonic`."""
    method: str
    path: str
    status: int
    error: str
    """Discord's code and message, if it refused."""


@dataclass(frozen=True, slots=True)
class Identify:
    at: float
    shard: int


def is_answer(path: str) -> bool:
    """Whether a call goes through an interaction's token, and so is free of the global rate limit."""
    return path.startswith(("/interactions/", "/webhooks/"))


class Record:
    def __init__(self) -> None:
        self.reset()

    def reset(self) -> None:
        self.limited = 0
        """Calls that count towards Discord's 50 a second."""
        self.answers = 0
        """Responses, edits and follow-ups through an interaction's token."""
        self.statuses: Counter[int] = Counter()
        self.interactions = 0
        self.answered = 0
        """Interactions that got their first response within the deadline."""
        self.calls: deque[Call] = deque(maxlen=KEPT)
        self.response_times: deque[float] = deque(maxlen=KEPT)
        self.identifies: deque[Identify] = deque(maxlen=KEPT)
        self.resumes = 0

    @property
    def invalid(self) -> int:
        """Calls that count towards Discord's ban on invalid requests."""
        return sum(self.statuses[status] for status in (401, 403, 429))

    @property
    def failures(self) -> list[Call]:
        return [call for call in self.calls if call.status >= 400]

    def add(self, call: Call) -> None:
        self.calls.append(call)
        self.statuses[call.status] += 1
        if is_answer(call.path):
            self.answers += 1
        else:
            self.limited += 1
