"""A game between two moves. Cards, overlords and Havens are numbers, which `Cards` derives from the packs alone."""

from dataclasses import dataclass, field, fields
from functools import cache
from operator import attrgetter
from typing import Any, Literal, TypeVar

from rules.chance import Chance
from rules.game import Seat

T = TypeVar("T")
Phase = Literal["overlords", "influence", "action", "over"]
Pending = tuple[str, int, int]
"""A step's path, how much of it is left, and its source."""

STREET = 5
HAND = 5
FIRST_HAND = 4
MOST_TERROR = 6
MOST_RELICS = 3
MOST_PLAYS = 50
"""Cards played in one turn: far above any real deck, so that no pack can make a turn too big to handle."""
MOST_TRIGGERS = 50
"""Triggers set off in one turn, which ends any chain of them."""
STALEMATE_ROUND = 26
EMPTY = -1
"""An empty slot of the Street, or an overlord yet to be picked."""
FIRST_TURN = 3
"""Two overlord picks and the choice of Influence come before it."""


@dataclass(slots=True)
class Played:
    """The flags are those of `PlayedView`."""

    card: int
    haunting: bool = False
    returned: bool = False
    waiting: bool = False
    fired: bool = False
    doomed: bool = False


@dataclass(slots=True)
class Side:
    overlord: int = EMPTY
    influence: list[int] = field(default_factory=list)
    secret: list[int] = field(default_factory=list)
    """Influence cards that the foe has never seen."""
    health: int = 0
    armor: int = 0
    terror: int = 0
    power: int = 0
    coin: int = 0
    must_discard: int = 0
    deck: list[int] = field(default_factory=list)
    """The top card is last, as in every pile."""
    known: int = 0
    """How many of the deck's top cards everyone has seen."""
    hand: list[int] = field(default_factory=list)
    discard: list[int] = field(default_factory=list)
    relics: list[int] = field(default_factory=list)
    play: list[Played] = field(default_factory=list)
    hordes: list[list[int]] = field(default_factory=list)
    bought: list[int] = field(default_factory=list)


@dataclass(slots=True)
class Tally:
    """What one turn has done. The fields are those of `TurnReport`."""

    played: list[int] = field(default_factory=list)
    gained: list[int] = field(default_factory=list)
    destroyed: list[int] = field(default_factory=list)
    broken: list[int] = field(default_factory=list)
    links: int = 0
    damage: int = 0
    blocked: int = 0
    restored: int = 0
    blows: dict[str, int] = field(default_factory=dict)
    healers: tuple[str, ...] = ()


@dataclass(slots=True)
class State:
    chance: Chance
    first: Seat
    active: Seat
    sides: list[Side]
    market: list[int]
    street: list[int]
    acolytes: list[int]
    havens: list[int]
    """Under the first four slots; empty without the variant."""
    phase: Phase = "overlords"
    turn: int = 0
    destroyed: list[int] = field(default_factory=list)
    pending: list[Pending] = field(default_factory=list)
    """The next step is last. Between moves it is always a decision."""
    uses: list[int] = field(default_factory=list)
    used_relics: list[int] = field(default_factory=list)
    discount: int = 0
    delivery: Literal["discard", "deck", "hand"] = "discard"
    this_turn: Tally = field(default_factory=Tally)
    last_turn: Tally | None = None
    triggers: int = 0
    """How many have been set off this turn."""

    @property
    def round(self) -> int:
        return max(0, (self.turn - FIRST_TURN) // 2 + 1)


def copied(part: T) -> T:
    """A shallow copy of any of these, ten times as quick as `copy` or `replace`."""
    return type(part)(*_values_of(type(part))(part))  # type: ignore[arg-type]


@cache
def _values_of(part_type: type) -> "attrgetter[Any]":
    return attrgetter(*(each.name for each in fields(part_type)))
