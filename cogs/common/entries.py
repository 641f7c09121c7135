"""A pack's cards in plain words, for a sheet of them and for a list."""

from typing import NamedTuple

from rules.packs.emblems import Emblem


class Entry(NamedTuple):
    name: str
    emblem: Emblem
    colours: tuple[str, str, str]
    """Its suit."""
    facts: str
    """Its kind, cost and copies."""
    lines: tuple[str, ...]
    """All that it says."""
