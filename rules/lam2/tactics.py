"""How computer players judge a move."""

from random import Random

from rules.game import Game, Move
from rules.lam2.cards import Cards
from rules.lam2.state import State
from rules.lam2.view import View
from rules.tactics import Tactics


class Lam2Tactics(Tactics[State, View]):
    def __init__(self, game: Game[State, View], cards: Cards) -> None:
        super().__init__(game)
        self.cards = cards

    def advise(self, view: View, rng: Random) -> Move:
        seed = rng.getrandbits(32)
        return max(view.moves, key=lambda move: self._lead_after(view, move, Random(seed)))

    def _lead_after(self, view: View, move: Move, rng: Random) -> float:
        from rules.lam2.scoring import points

        assert view.seat is not None
        state = self.game.guess(view, rng)
        self.game.apply(state, view.seat, move)
        scores = [points(self.cards, *pair) for pair in zip(state.factions, state.neighborhoods, strict=True)]
        return scores.pop(view.seat) - max(scores)
