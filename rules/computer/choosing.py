"""Computer players for games that take turns. They are given a view, never a state."""

from random import Random

from rules.computer.search import search
from rules.computer.tactics import Level, tactics_for
from rules.game import Game, Move, S, V

EASY_SLIPS = 0.3


def choose(game: Game[S, V], view: V, level: Level, seed: int) -> Move:
    """The same view, level and seed always give the same move."""
    rng = Random(seed)
    if len(view.moves) == 1:
        return view.moves[0]
    if level == "random" or (level == "easy" and rng.random() < EASY_SLIPS):
        return rng.choice(view.moves)
    if level == "hard":
        return search(game, view, rng)
    return tactics_for(game).advise(view, rng)
