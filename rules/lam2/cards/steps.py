"""A skill as the engine resolves it."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.lam2.cards.vocabulary import Effect
from rules.lam2.state import Pending


@dataclass(frozen=True, slots=True)
class Requirement:
    zone: str
    matches: frozenset[int]
    at_least: int
    wanted: bool


@dataclass(frozen=True, slots=True)
class Step:
    """An effect, with everything that play would otherwise work out again and again."""

    effect: Effect
    place: int
    """Where the effect stands in the card's `skill`. A state knows a step by this alone."""
    verb: str
    source: str
    destination: str
    count: int
    look: int
    matches: frozenset[int]
    offers: frozenset[int]
    requirements: tuple[Requirement, ...]
    needs_other: bool
    automatic: bool
    """Nobody chooses its cards."""
    secret: bool
    """Only the player can tell what there is to choose, so they are always asked."""

    def awaits_offer(self, pending: Pending) -> bool:
        """It is a swap, and the card to give has yet to be chosen."""
        return self.verb == "swap" and pending.offered is None and self.effect.offer != "this"


@dataclass(frozen=True, slots=True)
class Skill:
    """All that a card does when it is played."""

    steps: Mapping[int, Step]
    """By `Step.place`."""
    written: tuple[Step, ...]
    """The steps of the pack's effects, in the pack's order."""
    optional: bool
    choose_one: bool
