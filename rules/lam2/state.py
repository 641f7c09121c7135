"""A match in progress, secrets included.

Every number in it that stands for a card, a kind, a faction or an effect follows from the table's frozen packs alone.
A field at its default is not stored, so a default never changes.
"""

from dataclasses import dataclass, field, replace
from typing import Annotated, NamedTuple

from pydantic import Field, PlainSerializer

from rules.chance import Chance
from rules.game import Move, Seat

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


class Pending(NamedTuple):
    """An effect of a skill that is under way or still to come."""

    kind: int
    seat: Seat
    effect: int | None = None
    """Its place in the card's `skill`, as the pack writes it, or 100 more than that in its reaction's.

    None until a choose-one skill's is chosen.
    """
    assigned: bool = False
    """`seat` is who carries it out, rather than who hands it to others."""
    other: Seat | None = None
    looked: bool = False
    offered: int | None = None
    """In a swap: where the card to give is, in the seat's neighborhood."""
    done: int = 0
    kept: tuple[tuple[Seat, int], ...] = ()
    """For "all but": the owner and position of each card chosen to stay."""
    together: bool = False
    """Its cards are only claimed for now. If it is not `assigned`, it is the moment when they all move."""


class Claim(NamedTuple):
    """A card that will move once everyone has chosen. Until then no card moves, so its position holds."""

    seat: Seat
    receiver: Seat
    zone: str
    position: int

    @property
    def spot(self) -> tuple[str, Seat, int]:
        return self.zone, self.seat, self.position


class Waiting(NamedTuple):
    """A reaction that has been set off. Its card is face up: one that moves loses its place."""

    card: int
    seat: Seat
    same: Seat | None = None


def _by_name(record: NamedTuple) -> dict[str, object]:
    """Stored as a list, a named tuple would tie saves to the order of its fields, and write those that are not set."""
    defaults = record._field_defaults
    return {name: value for name, value in record._asdict().items() if name not in defaults or value != defaults[name]}


@dataclass(slots=True)
class State:
    chance: Chance
    first: Seat
    """Who started the match."""
    played: list[list[int]]
    """By seat: the kinds that it has played in the match."""
    finished: list[Annotated[Finished, PlainSerializer(_by_name)]] = field(default_factory=list)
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

    pending: list[Annotated[Pending, PlainSerializer(_by_name)]] = field(default_factory=list)
    """What is left of the skill in play. The next effect is the last."""
    active: int | None = None
    """The card being played or reacting, while it stays face up."""
    may_decline: bool = False
    """The skill is optional, and nothing of it has happened yet."""
    same: Seat | None = None
    """Who "that same player" is in the skill in play."""
    claims: list[Annotated[Claim, PlainSerializer(_by_name)]] = field(default_factory=list)

    waiting: list[Annotated[Waiting, PlainSerializer(_by_name)]] = field(default_factory=list)
    """The next to react is the first."""
    reactor: Seat | None = None
    """Whose card is reacting, if the skill in play is a reaction."""
    reactions: int = 0
    """How many this turn has set off."""
    starting: bool = False
    """Cards are reacting to the start of the turn, so its draw or play is still to come."""

    actor: Seat | None = None
    moves: Annotated[tuple[Move, ...], Field(exclude=True)] = ()
    """The actor's legal moves. They are not stored, but worked out again on loading."""

    def copy(self) -> "State":
        """Many times quicker than `deepcopy`."""
        return replace(
            self,
            chance=Chance(self.chance.seed, self.chance.uses),
            played=[kinds[:] for kinds in self.played],
            finished=self.finished[:],
            deck=self.deck[:],
            discards=self.discards[:],
            hands=[hand[:] for hand in self.hands],
            neighborhoods=[held[:] for held in self.neighborhoods],
            spent=self.spent[:],
            seen=self.seen[:],
            unmasked=self.unmasked[:],
            leanings=self.leanings[:],
            turns_taken=self.turns_taken[:],
            recency=self.recency[:],
            skips=self.skips[:],
            pending=self.pending[:],
            claims=self.claims[:],
            waiting=self.waiting[:],
        )
