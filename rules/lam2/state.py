"""A match in progress, secrets included."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rules.chance import Chance
from rules.game import Move, Seat
from rules.lam2.view import Task

HAND_LIMIT = 3
EVERYONE = -1
"""The set of all seats and the public, as bits."""
PUBLIC_BIT = 1 << 15


class Finished(NamedTuple):
    """What is kept of a game that has ended."""

    factions: tuple[int, ...]
    neighborhoods: tuple[tuple[int, ...], ...]
    """Kinds, not cards."""
    recency: tuple[int, ...]


@dataclass(slots=True)
class State:
    chance: Chance
    first: Seat
    """Who started the match."""
    played: list[list[int]]
    """By seat: the kinds that it has played in the match."""
    finished: list[Finished] = field(default_factory=list)
    earlier_turns: int = 0
    """Turns taken in the games before this one."""
    turn: int = 0
    """Grows with each turn, and whenever a skill passes the decision to another player."""

    factions: list[int] = field(default_factory=list)
    deck: list[int] = field(default_factory=list)
    """The top card is the last."""
    discards: list[int] = field(default_factory=list)
    hands: list[list[int]] = field(default_factory=list)
    neighborhoods: list[list[int]] = field(default_factory=list)
    spent: list[bool] = field(default_factory=list)
    seen: list[int] = field(default_factory=list)
    """By card: the seats that know where it is, as bits."""
    unmasked: list[int] = field(default_factory=list)
    """By seat: the seats that know its faction, as bits."""
    leanings: list[int] = field(default_factory=list)
    """By seat: white icons less black ones that its own moves brought to its neighborhood. A public clue."""

    current: Seat = 0
    turns_taken: list[int] = field(default_factory=list)
    """By seat, counting the present turn."""
    recency: list[int] = field(default_factory=list)
    """By seat: the higher, the later its last turn began."""
    skips: list[int] = field(default_factory=list)
    extra_turns: int = 0

    tasks: list[Task] = field(default_factory=list)
    """What is left of the skill in play. The next step is the last."""
    active: int | None = None
    """The card being played, while it stays face up."""
    may_decline: bool = False
    """The skill is optional, and nothing of it has happened yet."""

    actor: Seat | None = None
    moves: tuple[Move, ...] = ()
    """The actor's legal moves, worked out once."""
