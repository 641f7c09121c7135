"""What computer players know about this game."""

from collections.abc import Sequence
from math import exp
from random import Random

from rules.computer.tactics import Tactics, plays
from rules.game import Move, Seat
from rules.lam2.computer.policy import Policy, promise_of
from rules.lam2.game import Lam2
from rules.lam2.scoring import points
from rules.lam2.state import State
from rules.lam2.view import View

MOST_CANDIDATES = 4


@plays(Lam2)
class Lam2Tactics(Tactics[State, View]):
    iterations = 100
    horizon = 4

    def __init__(self, game: Lam2) -> None:
        super().__init__(game)
        self.cards = cards = game.cards
        self.games = game.options.games
        self._promises = tuple(promise_of(cards.skills[kind]) for kind in cards.kinds)

    def advise(self, view: View, rng: Random) -> Move:
        assert view.seat is not None
        return self.playout_move(self.game.guess(view, rng), view.seat, rng)

    def candidates(self, view: View) -> Sequence[Move]:
        assert view.seat is not None
        policy = Policy(self.cards, self._promises, self.game.guess(view, Random(0)), view.seat)
        return sorted(view.moves, key=policy.rate, reverse=True)[:MOST_CANDIDATES]

    def playout_move(self, state: State, seat: Seat, rng: Random) -> Move:
        if len(state.moves) == 1:
            return state.moves[0]
        return Policy(self.cards, self._promises, state, seat).best_move()

    def estimate(self, state: State, seat: Seat) -> float:
        """The chance of winning the match, from points and hands. A lead counts for more as the deck runs out."""
        if state.actor is None:
            return super().estimate(state, seat)
        prospects = [self._prospects(state, each) for each in range(len(state.hands))]
        to_come = len(state.deck) + len(self.cards.kinds) * (self.games - len(state.finished) - 1)
        spread = 0.5 + 0.8 * to_come / len(state.hands)
        best = max(prospects)
        chances = [exp((prospect - best) / spread) for prospect in prospects]
        return chances[seat] / sum(chances)

    def _prospects(self, state: State, seat: Seat) -> float:
        """Points now and to come. The weights are a logistic fit to the results of games between normal players."""
        cards, worths = self.cards, self.cards.worths[state.factions[seat]]
        earlier = sum(
            points(cards, game.factions[seat], [cards.first_copies[kind] for kind in game.neighborhoods[seat]])
            for game in state.finished
        )
        to_come = 0.4 * (seat == state.current) + 0.5 / len(state.hands) * sum([worths[card] for card in state.deck])
        for card in state.hands[seat]:
            to_come += worths[card] if worths[card] > 0 else 0.15 * worths[card] - 0.5
            to_come += 0 if state.spent[card] else 0.2 * self._promises[card]
        time_left = min(1.0, len(state.deck) / len(state.hands))
        return earlier + points(cards, state.factions[seat], state.neighborhoods[seat]) + time_left * to_come
