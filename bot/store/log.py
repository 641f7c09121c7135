"""A table's log. Older lines are kept in compressed bundles, which take less than half the room."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Any, NamedTuple

from pydantic_core import from_json, to_json

from bot.store import migrations
from bot.store.errors import Unreadable
from rules.game import Event, Move, Seat
from rules.text import from_stored, to_stored

UNDO: Move = ("undo",)
"""The move of an entry that takes back the last one that stands."""
_KIND = "log entry"
_BUNDLE = b"z"
"""Starts a bundle. A plain line is a JSON array, and holds no line break."""


class Entry(NamedTuple):
    """One line of the log. The first is the deal, whose move is its seed and perhaps the first seat."""

    operation: str
    seat: Seat
    move: Move
    """Empty for a note of the host's, such as a time-out."""
    events: list[Event]
    scores: tuple[int, ...] | None = None
    """Set if the move ended a turn or a round."""

    def encode(self) -> bytes:
        return to_json([migrations.current_format(_KIND), *self[:3], self.scores, *map(_event_to_stored, self.events)])

    @classmethod
    def decode(cls, stored: bytes) -> "Entry":
        try:
            fields = from_json(stored)
            migrations.upgrade(_KIND, fields.pop(0) if isinstance(fields[0], int) else 1, fields)
            operation, seat, move, scores, *events = fields
            return cls(
                operation,
                seat,
                tuple(move),
                [_event_from_stored(*event) for event in events],
                None if scores is None else tuple(scores),
            )
        except (ValueError, TypeError, LookupError):
            raise Unreadable("a log entry is corrupt or from a newer version") from None


def without_undone(entries: Iterable[Entry]) -> list[Entry]:
    standing: list[Entry] = []
    for entry in entries:
        if entry.move != UNDO:
            standing.append(entry)
        elif moves := [position for position, earlier in enumerate(standing) if earlier.move]:
            del standing[moves[-1]]
    return standing


def _event_to_stored(event: Event) -> list[object]:
    audience = [event.to, *event.touches] if event.touches or event.to is not None else []
    return [event.kind, to_stored(event.text), *audience]


def _event_from_stored(kind: str, text: Any, to: Seat | None = None, *touches: Seat) -> Event:
    return Event(kind, from_stored(text), to, touches)


def loose(items: list[bytes]) -> list[bytes]:
    """The lines after the last bundle."""
    return list(takewhile(lambda item: not item.startswith(_BUNDLE), reversed(items)))[::-1]


def bundle(lines: Iterable[bytes]) -> bytes:
    return _BUNDLE + b64encode(zlib.compress(b"\n".join(lines)))


def unbundled(items: Iterable[bytes]) -> Iterator[bytes]:
    for item in items:
        try:
            lines = zlib.decompress(b64decode(item[1:])).split(b"\n") if item.startswith(_BUNDLE) else [item]
        except (zlib.error, ValueError):
            raise Unreadable("a bundle of log entries is corrupt") from None
        yield from lines
