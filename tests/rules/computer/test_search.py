"""The general search, on a toy game whose best moves are known."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

import pytest

from rules.computer.choosing import choose
from rules.computer.search import search
from rules.computer.tactics import Tactics, plays
from rules.game import Outcome


@dataclass
class Doors:
    luck: float
    opened: int | None = None
    turn: int = 0


class DoorsView(NamedTuple):
    seat: int
    moves: tuple


class FirstDoor(Tactics):
    def advise(self, view, rng):
        return view.moves[0]

    def playout_move(self, state, seat, rng):
        return ("wait",)

    def estimate(self, state, seat):
        self.game.ends.append(state.turn)
        return super().estimate(state, seat)


class DoorsGame:
    """Open one door, which wins with its own chance, and wait until turn 5 to find out."""

    def __init__(self, *chances):
        self.chances, self.ends = chances, []
        self.start = DoorsView(0, tuple(("open", door) for door in range(len(chances))))

    def guess(self, view, rng):
        return Doors(rng.random())

    def actors(self, state):
        return [0] * (state.turn < 5)

    def apply(self, state, seat, move):
        state.turn += 1
        if move[0] == "open":
            state.opened = move[1]

    def turn(self, state):
        return state.turn

    def outcome(self, state):
        if state.turn < 5:
            return None
        return Outcome((1, 2) if state.luck < self.chances[state.opened] else (2, 1))


plays(DoorsGame)(FirstDoor)


@pytest.mark.parametrize("seed", range(5))
def test_hard_finds_a_better_move_than_the_advice(seed):
    game = DoorsGame(0.4, 0.1, 0.5, 0.8, 0.3)
    assert choose(game, game.start, "normal", seed) == ("open", 0)
    assert choose(game, game.start, "hard", seed) == ("open", 3)


def test_shared_luck_never_makes_an_equal_or_slightly_worse_move_look_better():
    game = DoorsGame(0.5, 0.49, 0.5)
    assert {search(game, game.start, Random(seed), 24) for seed in range(30)} == {("open", 0)}


@pytest.mark.parametrize("doors", [1, 2, 3, 9, 60])
@pytest.mark.parametrize("iterations", [0, 7, 8, 50, 200])
def test_the_search_keeps_to_its_budget(doors, iterations):
    game = DoorsGame(*[0.5] * doors)
    assert search(game, game.start, Random(1), iterations) in game.start.moves
    assert len(game.ends) <= iterations
    assert bool(game.ends) == (doors > 1 and iterations >= 8)


@pytest.mark.parametrize(("horizon", "last_turn"), [(None, 5), (2, 2)])
def test_playouts_stop_at_the_horizon(horizon, last_turn, monkeypatch):
    monkeypatch.setattr(FirstDoor, "horizon", horizon)
    game = DoorsGame(0.5, 0.6)
    search(game, game.start, Random(1))
    assert set(game.ends) == {last_turn}


def test_a_seed_reproduces_the_move():
    game = DoorsGame(0.5, 0.55, 0.56, 0.57)

    def moves():
        return [search(game, game.start, Random(seed), 16) for seed in range(20)]

    assert moves() == moves() and len(set(moves())) > 1


def test_easy_slips_now_and_then():
    game = DoorsGame(0.5, 0.5, 0.5)
    advised = [choose(game, game.start, "easy", seed) for seed in range(200)].count(("open", 0))
    assert 140 < advised < 180
