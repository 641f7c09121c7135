"""What the table shows. Only the order of the face-down piles and the touches of an open scramble are secret."""

from dataclasses import dataclass

from rules.game import Move, Seat
from rules.sherlock.cards import Suspect
from rules.sherlock.options import Variant
from rules.sherlock.state import Flip, Phase, Verdict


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
