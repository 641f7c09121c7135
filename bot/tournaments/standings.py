"""Points and ranks, worked out from the settled tables. Nothing of this is stored."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.store.tournaments import FORFEIT, Pairing, TournamentRecord

FULL_POINTS = 100


class Row(NamedTuple):
    rank: int
    """Those whom nothing separates share one."""
    entrant: int
    points: int


def points_for(places: Sequence[int], seat: int) -> int:
    """By the share of opponents beaten, a tie being half. So a seat is worth 50 on average, at a table of any size."""
    own, others = places[seat], [place for other, place in enumerate(places) if other != seat]
    if own == FORFEIT or not others:
        return 0 if own == FORFEIT else FULL_POINTS
    halves = sum(2 if place == FORFEIT or place > own else place == own for place in others)
    return round(FULL_POINTS * halves / 2 / len(others))


def points(record: TournamentRecord) -> list[int]:
    """By entrant."""
    totals = [0] * len(record.entrants)
    for pairing, places in _settled(record):
        for seat, entrant in enumerate(pairing.entrants):
            totals[entrant] += points_for(places, seat)
    return totals


def winner(pairing: Pairing) -> int | None:
    """Who goes through in a knockout. A draw goes to the higher seed."""
    placed = zip(pairing.places or (), pairing.entrants, strict=False)
    return min(((place, entrant) for place, entrant in placed if place != FORFEIT), default=(0, None))[1]


def ranking(record: TournamentRecord) -> list[Row]:
    """Those who are still in come first, since nobody gains by walking away."""
    totals = points(record)
    merits = _rounds_reached(record) if record.knockout else _points_and_tie_breaks(record, totals)
    keys = [(entrant.status == "in", *merit) for entrant, merit in zip(record.entrants, merits, strict=True)]
    return sorted(Row(1 + sum(other > key for other in keys), at, totals[at]) for at, key in enumerate(keys))


def _points_and_tie_breaks(record: TournamentRecord, totals: Sequence[int]) -> list[tuple[int | Fraction, ...]]:
    """Then tables won, and then the average points of one's opponents."""
    wins, opponents = [0] * len(totals), [list[int]() for _ in totals]
    for pairing, places in _settled(record):
        for entrant, place in zip(pairing.entrants, places, strict=True):
            wins[entrant] += place == 1 and places.count(1) < len(places)
            opponents[entrant] += [totals[other] for other in pairing.entrants if other != entrant]
    return [
        (own, won, Fraction(sum(met), len(met) or 1)) for own, won, met in zip(totals, wins, opponents, strict=True)
    ]


def _rounds_reached(record: TournamentRecord) -> list[tuple[int | Fraction, ...]]:
    reached = {one: at for at, pairings in enumerate(record.rounds) for each in pairings for one in each.entrants}
    return [(0 if entrant.status == "in" else reached.get(at, 0),) for at, entrant in enumerate(record.entrants)]


def _settled(record: TournamentRecord) -> Iterator[tuple[Pairing, list[int]]]:
    return ((one, one.places) for pairings in record.rounds for one in pairings if one.places is not None)
