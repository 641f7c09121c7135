"""Which moves may be taken back."""

from rules.game import Event, Move, Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.effects import Resolver
from rules.lam2.state import Pending, State
from rules.lam2.targets import card_at, spots
from rules.lam2.turns import DRAW, Turns


def teaches_nothing(turns: Turns, before: State, seat: Seat, move: Move) -> bool:
    """The move uses no chance, and shows the seat nothing hidden. It is made again, on a copy, to see each step."""
    watcher, state = _Watcher(turns.cards, turns.resolver.rift, seat), before.copy()
    Turns(watcher, turns.games).make(state, seat, move)
    return move != DRAW and not watcher.learned and state.chance == before.chance


class _Watcher(Resolver):
    """Looks after every step, since a later one may hide again what an earlier one showed."""

    def __init__(self, cards: Cards, rift: bool, seat: Seat) -> None:
        super().__init__(cards, rift)
        self.bit = 1 << seat
        self.learned = False

    def answer(self, state: State, move: Move, events: list[Event]) -> None:
        known = [*state.seen, *state.unmasked]
        self.learned |= move[0] == "use" and self._sifts_hidden_cards(state, state.pending[-1])
        super().answer(state, move, events)
        now = (*state.seen, *state.unmasked)
        self.learned |= any(after & ~before & self.bit for before, after in zip(known, now, strict=True))

    def _sifts_hidden_cards(self, state: State, pending: Pending) -> bool:
        """Even when "discard every hero from your hand" finds none, that says something of the hand."""
        step = self.cards.step(pending)
        if pending.together and step.source.endswith("hand"):
            # Which cards were claimed is hidden, even from someone who knows the hands.
            return True
        if not (pending.assigned and step.automatic and step.effect.selective):
            return False
        among = spots(state, step, pending, pending.other, face_down=True)
        return any(not state.seen[card_at(state, spot)] & self.bit for spot in among)
