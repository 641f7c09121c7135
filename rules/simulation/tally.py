"""What a series of games adds up to."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist

from rules.simulation.playing import Record

CONFIDENCE = 0.95
_Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass(slots=True)
class Results:
    """How one player, seat, side or card has fared."""

    games: int = 0
    wins: int = 0
    shared: int = 0
    credit: float = 0
    """Wins, with each shared one split equally."""

    def add(self, won: bool, winners: int) -> None:
        self.games += 1
        if won:
            self.wins += winners == 1
            self.shared += winners > 1
            self.credit += 1 / winners

    @property
    def rate(self) -> float:
        return self.credit / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's score interval, which stays sound near 0% and 100%."""
        pull = _Z**2 / self.games
        centre = self.rate + pull / 2
        reach = sqrt(pull * max(0, self.rate * (1 - self.rate)) + pull**2 / 4)
        return max(0, (centre - reach) / (1 + pull)), min(1, (centre + reach) / (1 + pull))


@dataclass(slots=True)
class Tally:
    games: int = 0
    moves: int = 0
    players: defaultdict[int, Results] = field(default_factory=lambda: defaultdict(Results))
    seats: defaultdict[int, Results] = field(default_factory=lambda: defaultdict(Results))
    """In turn order: 0 moved first."""
    sides: defaultdict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    pairings: defaultdict[tuple[str, str], Results] = field(default_factory=lambda: defaultdict(Results))
    """In games of two: how the first side fared against the second."""
    cards: defaultdict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    """Counted once for each seat that chose the card."""
    lengths: Counter[float] = field(default_factory=Counter)
    notes: Counter[str] = field(default_factory=Counter)

    def add(self, record: Record) -> None:
        summary, seats = record.summary, len(record.players)
        self.games += 1
        self.moves += record.moves
        self.lengths[summary.turns] += 1
        self.notes.update(set(summary.notes))
        for seat, player in enumerate(record.players):
            concerned = [self.players[player], self.seats[(seat - summary.first) % seats]]
            if summary.sides:
                concerned.append(self.sides[summary.sides[seat]])
                if seats == 2 and summary.sides[seat] < summary.sides[1 - seat]:
                    concerned.append(self.pairings[summary.sides[seat], summary.sides[1 - seat]])
            if summary.cards:
                concerned += [self.cards[card] for card in set(summary.cards[seat])]
            for results in concerned:
                results.add(seat in record.winners, len(record.winners))
