"""What the table shows. Only the order of the face-down piles and the touches of an open scramble are secret."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.game import Move, Seat
from rules.sherlock.cards import Suspect
from rules.sherlock.options import Variant

Phase = Literal["study", "flipping", "last-call", "over"]
Ending = Literal["caught", "all-out", "unclaimed", "interrupted"]

VOID_REASONS: dict[Ending, str] = {
    "all-out": "everyone accused wrongly",
    "unclaimed": "time ran out",
    "interrupted": "the race was interrupted",
}


class Flip(NamedTuple):
    seat: Seat
    alibi: str


class Accusation(NamedTuple):
    seat: Seat
    target: int
    flaw: str = ""
    """Why it was wrong when it was made, such as "cleared by the tiger alibi". Empty when it was right."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """A finished round. Targets refer to its own `lineup`: see `cards.target_name`."""

    round: int
    ending: Ending
    """Anything but "caught" is a void round: see `VOID_REASONS`."""
    lineup: tuple[Suspect, ...]
    culprits: tuple[int, ...]
    """The right targets, caught or not. Empty when the round ended before it had an answer."""
    proof: tuple[str, ...]
    """The alibis that clear everyone else, or the one that came twice."""
    by_repeat: bool
    """A repeated alibi convicted the culprits."""
    catches: tuple[Accusation, ...]
    """Each won a card."""
    mistakes: tuple[Accusation, ...]
    play_off: bool


@dataclass(frozen=True, slots=True)
class View:
    """It looks the same with or without an answer until the last call, and stands still during a scramble."""

    seat: Seat | None
    moves: tuple[Move, ...]
    touched: tuple[int, ...]
    """This seat's own targets in this round."""
    variant: Variant
    pace: float
    round: int
    """Counted from 1. Once the game is over, the round of the last verdict."""
    phase: Phase
    lineup: tuple[Suspect, ...]
    flips: tuple[Flip, ...]
    leader: Seat
    racers: tuple[Seat, ...]
    """Everyone, or in a play-off the tied players."""
    play_off: bool
    out: tuple[Seat, ...]
    scores: tuple[int, ...]
    pile: int
    """Suspect cards still face down."""
    verdicts: tuple[Verdict, ...]
    """The last few finished rounds, oldest first."""
    winners: tuple[Seat, ...]
    """Empty during play, and when the game was abandoned."""

    @property
    def repeats_convict(self) -> bool:
        return self.variant == "accusing-alibis" and not self.play_off
