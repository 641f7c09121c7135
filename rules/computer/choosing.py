"""Computer players for games that take turns. They are given a view, never a state."""

from random import Random

from rules.computer.search import search
from rules.computer.tactics import Level, tactics_for
from rules.game import Game, Move, S, V


def choose(game: Game[S, V], view: V, level: Level, seed: int) -> Move:
    """The same view, level and seed always give the same move."""
    rng = Random(seed)
    if len(view.moves) == 1:
        return view.moves[0]
    if level == "random":
        return rng.choice(view.moves)
    if level == "hard":
        return search(game, view, rng)
    tactics = tactics_for(game)
    if level == "easy" and rng.random() < tactics.slip_chance:
        return tactics.slip(view, rng)
    return tactics.advise(view, rng)
