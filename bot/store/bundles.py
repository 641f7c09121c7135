"""A log's older lines are kept in compressed bundles, which take less than half the room."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from itertools import takewhile

from bot.store.records import Unreadable

_MARK = b"z"
"""Starts a bundle. A plain line is a JSON array, and holds no line break."""


def loose(items: list[bytes]) -> list[bytes]:
    """The lines after the last bundle."""
    return list(takewhile(lambda item: not item.startswith(_MARK), reversed(items)))[::-1]


def bundle(lines: Iterable[bytes]) -> bytes:
    return _MARK + b64encode(zlib.compress(b"\n".join(lines)))


def unbundled(items: Iterable[bytes]) -> Iterator[bytes]:
    for item in items:
        try:
            lines = zlib.decompress(b64decode(item[1:])).split(b"\n") if item.startswith(_MARK) else [item]
        except (zlib.error, ValueError):
            raise Unreadable("a bundle of log entries is corrupt") from None
        yield from lines
