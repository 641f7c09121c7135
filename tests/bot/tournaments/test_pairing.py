from collections import Counter
from itertools import combinations

import pytest

from bot.tournaments import pairing
from bot.tournaments.standings import points_for

DUEL, PARTY = range(2, 3), range(2, 7)


@pytest.mark.parametrize(
    ("players", "seats", "sizes"),
    [
        (14, PARTY, [5, 5, 4]),
        (7, PARTY, [4, 3]),
        (6, PARTY, [6]),
        (64, PARTY, [6] * 9 + [5] * 2),
        (7, DUEL, [2, 2, 2]),
        (14, range(2, 11), [7, 7]),
        (5, range(3, 5), [4]),
    ],
)
def test_tables_are_as_few_and_as_even_as_can_be(players, seats, sizes):
    assert pairing.table_sizes(players, seats) == sizes


def draw(scores, seats, met=(), byes=()):
    meetings = Counter(frozenset(pair) for table in met for pair in combinations(table, 2))
    return pairing.by_score(range(len(scores)), dict(enumerate(scores)), meetings, Counter(byes), seats)


def test_like_scores_sit_together():
    assert draw([200, 200, 100, 100, 0, 0], DUEL).tables == [[0, 1], [2, 3], [4, 5]]
    assert draw([90, 80, 70, 60, 30, 20, 10, 0], PARTY).tables == [[0, 1, 2, 3], [4, 5, 6, 7]]


def test_a_repeat_is_avoided_even_where_pairing_from_the_top_would_force_one():
    assert draw([200, 200, 100, 100], DUEL, met=[(2, 3)]).tables in ([[0, 2], [1, 3]], [[0, 3], [1, 2]])


def test_larger_tables_are_mixed_as_far_as_they_can_be():
    before = [range(start, start + 6) for start in range(0, 36, 6)]
    for table in draw([0] * 36, PARTY, met=before).tables:
        assert len({player // 6 for player in table}) == 6


def test_the_bye_goes_to_the_lowest_who_has_had_none():
    assert draw([200, 100, 100, 0, 0], DUEL).byes == [4]
    assert draw([200, 100, 100, 0, 0], DUEL, byes=[4, 3]).byes == [2]


def test_a_bracket_gives_byes_to_the_top_and_keeps_the_best_two_apart_until_the_final():
    assert pairing.bracket(6, DUEL) == [[[0], [1], [2, 5], [3, 4]], [[0, 3], [1, 2]], [[0, 1]]]
    assert pairing.bracket(14, PARTY) == [[[0, 5, 6, 11, 12], [1, 4, 7, 10, 13], [2, 3, 8, 9]], [[0, 1, 2]]]


@pytest.mark.parametrize("size", range(2, 11))
def test_a_seat_is_worth_the_same_at_a_table_of_any_size(size):
    for places in (range(1, size + 1), [1] * size, [1] + [2] * (size - 1)):
        assert sum(points_for(places, seat) for seat in range(size)) == pytest.approx(50 * size, abs=size / 2)
    assert [points_for(range(1, size + 1), seat) for seat in (0, size - 1)] == [100, 0]
