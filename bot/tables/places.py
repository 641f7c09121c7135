"""Who won, once absences are taken into account. The table and the statistics both go by this."""

from collections.abc import Collection, Sequence

from bot.store.records import TableRecord
from rules.game import Seat

TURNS_TO_COUNT = 2


def with_absentees_last(record: TableRecord, places: Sequence[int]) -> tuple[int, ...]:
    return _ranked([(player.away, place) for player, place in zip(record.players, places, strict=bool(places))])


def by_forfeit(record: TableRecord, losers: Collection[Seat]) -> tuple[int, ...]:
    """Those who stayed, then the computers, then the losers, and last whoever was away before them."""
    players = enumerate(record.players)
    return _ranked([(player.away, seat in losers, player.user is None) for seat, player in players])


def forfeit_counts(record: TableRecord) -> bool:
    """Otherwise two friends could make a rating out of instant concessions."""
    return sum(record.players[seat].turns >= TURNS_TO_COUNT for seat in record.people) > 1


def _ranked(keys: Sequence[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(1 + sum(other < key for other in keys) for key in keys)
