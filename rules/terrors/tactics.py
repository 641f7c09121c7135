"""What computer players know about Terrors of London."""

from random import Random

from rules.game import Game, Move, Seat
from rules.tactics import Tactics
from rules.terrors.box import Box
from rules.terrors.policy import Policy
from rules.terrors.state import State
from rules.terrors.values import Weights
from rules.terrors.view import View


class TerrorsTactics(Tactics[State, View]):
    iterations = 100
    horizon = 4

    def __init__(self, game: Game[State, View], box: Box) -> None:
        super().__init__(game)
        self.policy = Policy(box, Weights())

    def advise(self, view: View, rng: Random) -> Move:
        assert view.seat is not None
        return self.policy.move(self.game.guess(view, rng), view.seat, rng)

    def playout_move(self, state: State, seat: Seat, rng: Random) -> Move:
        return self.policy.move(state, seat, rng)
