"""A game in progress."""

from dataclasses import dataclass, field

from rules.chance import Chance
from rules.game import Seat
from rules.sherlock.cards import Suspect
from rules.sherlock.view import Accusation, Flip, Phase, Verdict

TOUCHES = 2


@dataclass(slots=True)
class State:
    """The top of a pile is the end of its list."""

    chance: Chance
    first: Seat
    leader: Seat
    scores: list[int]
    racers: list[Seat]
    lineup: list[Suspect]
    pile: list[Suspect]
    alibis: list[list[str]]
    """Each seat's face-down pile."""
    spare: list[str]
    """What an equal deal leaves over."""
    won: list[Suspect] = field(default_factory=list)
    round: int = 1
    phase: Phase = "study"
    flips: list[Flip] = field(default_factory=list)
    accusations: list[Accusation] = field(default_factory=list)
    """This round's, in the order of arrival."""
    verdicts: list[Verdict] = field(default_factory=list)
    silent_rounds: int = 0
    play_off: bool = False
    play_off_voids: int = 0
    reshuffled: bool = False
    abandoned: bool = False

    def touched(self, seat: Seat | None) -> tuple[int, ...]:
        return tuple(accusation.target for accusation in self.accusations if accusation.seat == seat)

    def is_out(self, seat: Seat) -> bool:
        return any(accusation.flaw and accusation.seat == seat for accusation in self.accusations)

    def may_accuse(self, seat: Seat) -> bool:
        return (
            self.phase in ("flipping", "last-call")
            and seat in self.racers
            and not self.is_out(seat)
            and len(self.touched(seat)) < TOUCHES
        )

    def catches(self) -> tuple[Accusation, ...]:
        """The first right accusation of each culprit. While there is one and the round is open, it is a scramble."""
        earliest: dict[int, Accusation] = {}
        for accusation in self.accusations:
            if not accusation.flaw:
                earliest.setdefault(accusation.target, accusation)
        return tuple(earliest.values())

    def clockwise(self, start: Seat) -> list[Seat]:
        players = len(self.scores)
        return [(start + step) % players for step in range(players)]

    def front_runners(self) -> list[Seat]:
        return [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]
