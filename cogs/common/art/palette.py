"""The colours of the parlour."""

from typing import NamedTuple

GOLD = "#e6c470"
BRASS = "#a67f35"
CREAM = "#f6ecd4"
INK = "#21160f"
CLARET = "#a3212e"
SAGE = "#a9c4ad"
"""Quiet lettering on the baize."""
SHADE = "#0b231d"
"""Plates that lie on the baize."""


class Suit(NamedTuple):
    """A card's sky runs from `glow` behind the emblem to `dusk` at the edge."""

    glow: str
    dusk: str
    ink: str = GOLD


DAYLIGHT = Suit("#fffaf0", "#a5c3dc", "#182c52")
BLOOD = Suit("#9a1c28", "#1c060b")
AMBER = Suit("#b2621a", "#3a1a06", "#ffe9b0")
MOSS = Suit("#55792f", "#101f0c", "#edf0c2")
MIDNIGHT = Suit("#2f62a8", "#0a1530", "#dff0ff")
VIOLET = Suit("#70489a", "#1a0d2b", "#efe2ff")
FOG = Suit("#7b7f86", "#23252b", CREAM)
ASH = Suit("#e4e2e6", "#7d7a86", "#0f0d12")
SEPIA = Suit("#f3dfa8", "#a67f45", "#3a230d")
