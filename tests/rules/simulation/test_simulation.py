import pytest
from pytest import approx

from rules.catalog import NAMES, game_type
from rules.game import Summary
from rules.simulation.playing import Record, play
from rules.simulation.report import Report
from rules.simulation.tally import Results, Tally


@pytest.mark.parametrize("name", NAMES)
def test_a_seed_and_a_number_reproduce_a_game(name):
    def series(seed):
        return [play(game_type(name)(), ("easy", "random"), seed, number) for number in range(3)]

    assert series(1) == series(1) != series(2)


def test_seats_rotate():
    seatings = [play(game_type("lam2")(), ["random"] * 3, 1, number).players for number in range(4)]
    assert seatings == [(0, 1, 2), (2, 0, 1), (1, 2, 0), (0, 1, 2)]


@pytest.mark.parametrize(
    ("wins", "games", "interval"), [(50, 100, (0.4038, 0.5962)), (0, 10, (0, 0.2775)), (10, 10, (0.7225, 1))]
)
def test_intervals_are_wilsons(wins, games, interval):
    assert Results(games, wins, credit=wins).interval == approx(interval, abs=1e-4)


def test_a_report_counts_by_player_turn_order_side_and_card():
    tally = Tally()
    tally.add(Record((0, 1), (0,), 10, Summary(4, 0, ("A", "B"), (("x", "x"), ("y",)))))
    tally.add(Record((1, 0), (1,), 20, Summary(5, 1, ("A", "B"), (("y",), ("x",)))))
    tally.add(Record((0, 1), (0, 1), 30, Summary(9, 0, ("A", "A"), ((), ("y",)), ("stalemate",))))
    tally.add(Record((1, 0), (), 40, Summary(10, 0, ("B", "A"), ((), ()))))
    report = Report.of(tally, ("normal", "random"), 1)

    def rows(found):
        return [(row.name, row.games, row.wins, row.shared, row.rate) for row in found]

    assert (report.games, report.moves, report.wins, report.notes) == (4, 100, [2, 0], {"stalemate": 1})
    assert rows(report.players) == [("normal", 4, 2, 1, 0.625), ("random", 4, 0, 1, 0.125)]
    assert rows(report.seats) == [("1", 4, 2, 1, 0.625), ("2", 4, 0, 1, 0.125)]
    assert rows(report.sides) == [("A", 5, 1, 2, 0.4), ("B", 3, 1, 0, 0.3333)]
    assert rows(report.pairings) == [("A v B", 3, 1, 0, 0.3333)]
    assert rows(report.cards) == [("x", 2, 2, 0, 1), ("y", 3, 0, 1, 0.1667)]
    assert report.length.model_dump() == {"shortest": 4, "median": 7, "mean": 7, "longest": 10}
