"""What computer players know about Terrors of London."""

from collections.abc import Sequence
from random import Random

from rules.computer.tactics import Tactics, plays
from rules.game import Move, Seat
from rules.terrors.computer.estimate import chance_of_winning
from rules.terrors.computer.policy import Policy
from rules.terrors.computer.values import Weights
from rules.terrors.game import Terrors
from rules.terrors.state import State
from rules.terrors.view import View

PURCHASES = ("buy", "acolyte")
INSTEAD: dict[str, tuple[tuple[str, ...], ...]] = {
    "influence": (("influence",),),
    "option": (("option",),),
    "pick": (("skip",),),
    "horde": (("horde",),),
    **dict.fromkeys(PURCHASES, (PURCHASES,)),
    **dict.fromkeys(("ability", "relic", "break", "abbey"), (("all",), ("horde",), PURCHASES, ("end",))),
}
"""By the verb of the advice: the kinds of move that a slip makes instead. It takes the first kind on offer."""


@plays(Terrors)
class TerrorsTactics(Tactics[State, View]):
    iterations = 96
    # A search that stops at the end of its own turn only finds the estimate's errors, and plays no better.
    horizon = 3
    confidence = 1.0
    slip_chance = 0.35

    def __init__(self, game: Terrors) -> None:
        super().__init__(game)
        self.policy = Policy(game.cards, Weights())

    def advise(self, view: View, rng: Random) -> Move:
        assert view.seat is not None
        return self.policy.move(self.game.guess(view, rng), view.seat, rng)

    def slip(self, view: View, rng: Random) -> Move:
        """A beginner plays every card and attacks, but buys, links and chooses by whim, and overlooks the extras."""
        advice = self.advise(view, rng)
        for verbs in INSTEAD.get(str(advice[0]), ()):
            if moves := [move for move in view.moves if move[0] in verbs]:
                return rng.choice(moves)
        return advice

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
