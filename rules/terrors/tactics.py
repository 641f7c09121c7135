"""What computer players know about Terrors of London."""

from collections.abc import Sequence
from random import Random

from rules.game import Game, Move, Seat
from rules.tactics import Tactics
from rules.terrors.box import Box
from rules.terrors.estimate import chance_of_winning
from rules.terrors.policy import Policy
from rules.terrors.state import State
from rules.terrors.values import Weights
from rules.terrors.view import View


class TerrorsTactics(Tactics[State, View]):
    iterations = 96
    # A search that stops at the end of its own turn only finds the estimate's errors, and plays no better.
    horizon = 3
    confidence = 1.0

    def __init__(self, game: Game[State, View], box: Box) -> None:
        super().__init__(game)
        self.policy = Policy(box, Weights())

    def advise(self, view: View, rng: Random) -> Move:
        assert view.seat is not None
        return self.policy.move(self.game.guess(view, rng), view.seat, rng)

    def candidates(self, view: View) -> Sequence[Move]:
        """Hands are played out first. Overlords are picked at random, for variety."""
        verbs = {move[0] for move in view.moves}
        if view.phase != "action" or "all" in verbs:
            return ()
        return [move for move in view.moves if move[0] != "attack" and (move[0] != "end" or "horde" not in verbs)]

    def estimate(self, state: State, seat: Seat) -> float:
        if state.phase == "over":
            return super().estimate(state, seat)
        return chance_of_winning(self.policy, state, seat)

    def playout_move(self, state: State, seat: Seat, rng: Random) -> Move:
        return self.policy.move(state, seat, rng)
