"""A tally as the report that `parlour simulate` prints. Its field names are the JSON's."""

from collections.abc import Iterable, Sequence
from statistics import fmean, median

from pydantic import BaseModel

from rules.computer.tactics import Level
from rules.simulation.tally import Results, Tally


class Row(BaseModel):
    name: str
    games: int
    wins: int
    shared: int
    rate: float
    interval: tuple[float, float]


class Length(BaseModel):
    """In turns for each player, or in rounds."""

    shortest: float
    median: float
    mean: float
    longest: float


class Report(BaseModel):
    games: int
    moves: int
    seconds: float
    wins: list[int]
    players: list[Row]
    seats: list[Row]
    sides: list[Row]
    pairings: list[Row]
    cards: list[Row]
    """Strongest first."""
    length: Length
    notes: dict[str, int]

    @classmethod
    def of(cls, tally: Tally, levels: Sequence[Level], seconds: float) -> "Report":
        lengths = sorted(tally.lengths.elements())
        players = _rows((level, tally.players[player]) for player, level in enumerate(levels))
        return cls(
            games=tally.games,
            moves=tally.moves,
            seconds=round(seconds, 6),
            wins=[row.wins for row in players],
            players=players,
            seats=_rows((str(seat + 1), tally.seats[seat]) for seat in range(len(levels))),
            sides=_rows(sorted(tally.sides.items())),
            pairings=_rows((" v ".join(pair), results) for pair, results in sorted(tally.pairings.items())),
            cards=sorted(_rows(tally.cards.items()), key=lambda row: (-row.rate, row.name)),
            length=Length(
                shortest=round(lengths[0], 2),
                median=round(median(lengths), 2),
                mean=round(fmean(lengths), 2),
                longest=round(lengths[-1], 2),
            ),
            notes=dict(sorted(tally.notes.items())),
        )


def _rows(named: Iterable[tuple[str, Results]]) -> list[Row]:
    return [
        Row(
            name=name,
            games=results.games,
            wins=results.wins,
            shared=results.shared,
            rate=round(results.rate, 4),
            interval=(round(results.interval[0], 4), round(results.interval[1], 4)),
        )
        for name, results in named
    ]
