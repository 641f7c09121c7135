"""What the table shows. Only the order of the face-down piles and the taps from a round's first catch on are secret."""

from dataclasses import dataclass

from rules.game import Move, Seat
from rules.sherlock.cards import Suspect
from rules.sherlock.options import Variant
from rules.sherlock.state import Flip, Phase, Verdict


@dataclass(frozen=True, slots=True)
class View:
    """It looks the same with or without an answer until the last call, and stands still after a catch."""

    seat: Seat | None
    moves: tuple[Move, ...]
    touched: tuple[int, ...]
    """This seat's own targets in this round."""
    variant: Variant
    pace: float
    round: int
    """Counted from 1. While a verdict is up, and once the game is over, the round of that verdict."""
    phase: Phase
    ready: tuple[Seat, ...]
    """Before the first round: who has said so."""
    lineup: tuple[Suspect, ...]
    """While a verdict is up, the next round's."""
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
    """Empty during play, and when a game of format 1 was abandoned."""

    @property
    def repeats_convict(self) -> bool:
        return self.variant == "accusing-alibis" and not self.play_off
