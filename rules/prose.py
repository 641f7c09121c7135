"""Small pieces of English that every game needs."""

from collections.abc import Iterable


def listing(items: Iterable[str], joint: str = "and", empty: str = "nothing") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *others, last = list(items) or [empty]
    return f"{', '.join(others)} {joint} {last}" if others else last
