"""What is printed on a card."""

from dataclasses import dataclass
from typing import Literal

from rules.text import Text

Side = Literal["hero", "monster", "neutral"]


@dataclass(frozen=True, slots=True)
class CardFace:
    """A character card. Copies of one card have equal faces."""

    kind: int
    """Its place among the different cards of this game."""
    name: str
    side: Side
    icons: int
    """White for a hero and black for a monster. A neutral card has none, and scores 1 for either side."""
    emblem: str
    skill: Text | None
    """Generated from its effects. None when there is nothing to say."""
    wording: str
    """The printed text, if the pack gives it."""
    tags: tuple[str, ...]
    spent: bool
    """Its skill has had its one chance: laid again, it only scores."""
    ongoing: Text | None = None
    """The part of `skill` that is never spent: its reaction and what lasts."""
    scores_for: frozenset[int] = frozenset()
    """The kinds in its neighborhood that each give it a point."""


@dataclass(frozen=True, slots=True)
class Faction:
    index: int
    side: Literal["hero", "monster"]
    bonus: tuple[str, ...]
    """Having any of these characters in your neighborhood is worth one point in all."""
    title: Text
