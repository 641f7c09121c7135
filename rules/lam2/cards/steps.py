"""A skill as the engine resolves it."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.lam2.cards.vocabulary import Effect
from rules.lam2.state import Pending

FIRST_REACTION_PLACE = 100
"""A reaction's effects are numbered from here, and a skill's from 0. Saves hold these numbers."""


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
    """Where the effect stands in the card's `skill` or its reaction's. A state knows a step by this alone."""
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
    all_but: int
    counted: frozenset[int]
    """The cards that count towards `all_but`, whether or not they can be moved."""
    guards: Mapping[int, frozenset[int]]
    """By card: those that it keeps this step from moving out of its neighborhood."""
    together: bool
    names: str
    """One of `Effect.players_named`, if a later effect speaks of that same player."""
    sequel: tuple[int, ...]
    """The places of those later effects."""

    def awaits_offer(self, pending: Pending) -> bool:
        """It is a swap, and the card to give has yet to be chosen."""
        return self.verb == "swap" and pending.offered is None and self.effect.offer != "this"


@dataclass(frozen=True, slots=True)
class Skill:
    """All that a card does when it is played, or when it reacts."""

    steps: Mapping[int, Step]
    """By `Step.place`."""
    written: tuple[Step, ...]
    """The steps of the pack's effects, in the pack's order."""
    optional: bool
    choose_one: bool


@dataclass(frozen=True, slots=True)
class Watch:
    """What a card reacts to, and how."""

    cue: str
    """`Reaction.on`, or "own-discard"."""
    whose: str
    matches: frozenset[int]
    skill: Skill
    refers_back: bool
    """Its "that same player" is the one who set it off."""
