"""A game in progress."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rules.chance import Chance
from rules.game import Seat
from rules.sherlock.cards import Suspect

TOUCHES = 2
"""For each player, once a repeated alibi convicts. Any other round allows one."""

Phase = Literal["ready", "study", "flipping", "last-call", "verdict", "over"]
Ending = Literal["caught", "all-out", "unclaimed", "interrupted"]


class Flip(NamedTuple):
    seat: Seat
    alibi: str


@dataclass(frozen=True, slots=True)
class Flaw:
    """Why an accusation was wrong when it was made.

    A suspect was `cleared` by `alibi`, accused `too-early` among `standing` suspects, or `no-match` for a repeated
    `alibi`. Moriarty was accused with `suspects-left` (`standing` of them), or though a `suspect-matched` that repeat.
    A culprit whom nobody had caught was touched `too-late`, once the scramble's time was up.
    """

    kind: Literal["cleared", "too-early", "no-match", "suspects-left", "suspect-matched", "too-late"]
    alibi: str = ""
    standing: int = 0


class Accusation(NamedTuple):
    seat: Seat
    target: int
    flaw: Flaw | None = None
    """None when it was right."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """A finished round. Targets refer to its own `lineup`."""

    round: int
    ending: Ending
    """Anything but "caught" is a void round."""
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
    flips: tuple[Flip, ...] = ()
    """All of the round's, in order. Empty only in a verdict from format 1, which did not keep them."""
    runners_up: tuple[Accusation, ...] = ()
    """Right, but after someone else had caught that culprit. In the order of arrival."""

    @property
    def escaped(self) -> tuple[int, ...]:
        caught = {catch.target for catch in self.catches}
        return tuple(target for target in self.culprits if target not in caught)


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
    """While a verdict is up, this is still its round, though the cards are laid for the next."""
    phase: Phase = "study"
    flips: list[Flip] = field(default_factory=list)
    accusations: list[Accusation] = field(default_factory=list)
    """This round's, in the order of arrival."""
    verdicts: list[Verdict] = field(default_factory=list)
    ready: list[Seat] = field(default_factory=list)
    closing: bool = False
    """No more cards can be won in this round, but taps are still heard."""
    play_off: bool = False
    play_off_voids: int = 0
    reshuffled: bool = False
    abandoned: bool = False
    """Only in a finished game of format 1, which three rounds without a tap could end."""

    def touched(self, seat: Seat | None) -> tuple[int, ...]:
        return tuple(accusation.target for accusation in self.accusations if accusation.seat == seat)

    def is_out(self, seat: Seat) -> bool:
        flaws = (accusation.flaw for accusation in self.accusations if accusation.seat == seat)
        return any(flaw and flaw.kind != "too-late" for flaw in flaws)

    def catches(self) -> tuple[Accusation, ...]:
        """The first right accusation of each culprit."""
        earliest: dict[int, Accusation] = {}
        for accusation in self.accusations:
            if not accusation.flaw:
                earliest.setdefault(accusation.target, accusation)
        return tuple(earliest.values())

    def runners_up(self) -> tuple[Accusation, ...]:
        catches = self.catches()
        return tuple(accusation for accusation in self.accusations if not accusation.flaw and accusation not in catches)

    def clockwise(self, start: Seat) -> list[Seat]:
        players = len(self.scores)
        return [(start + step) % players for step in range(players)]

    def front_runners(self) -> list[Seat]:
        return [seat for seat, score in enumerate(self.scores) if score == max(self.scores)]

    def winners(self) -> tuple[Seat, ...]:
        return tuple(self.front_runners()) if self.phase == "over" and not self.abandoned else ()
