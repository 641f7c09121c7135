"""The `normal` player: one quick look at each kind of move, in the order of a well-played turn."""

from collections.abc import Sequence
from random import Random

from rules.game import Move, Seat
from rules.terrors import actions, decisions, hordes, turns
from rules.terrors.cards.compiled import Cards
from rules.terrors.computer.valuation import Valuation
from rules.terrors.computer.values import INFLUENCE_WEIGHTS, LONGEST, Values, Weights
from rules.terrors.position import Position
from rules.terrors.state import MOST_TERROR, State

END: Move = ("end",)
LOOKAHEAD = 2
"""Further Horde links that are foreseen."""
MOST_FORESEEN = 30
"""With more ways to link than this, looking ahead would be slow and matter little."""


class Policy:
    def __init__(self, cards: Cards, weights: Weights) -> None:
        self.cards, self.weights = cards, weights
        self._values: dict[int, Values] = {}
        self._opening_values = Values(cards, INFLUENCE_WEIGHTS, LONGEST)
        monsters = [face for face in cards.faces if face.kind == "monster"]
        self.partners = [
            frozenset(
                other.id
                for other in monsters
                if hordes.meet(face.right, other.left) or hordes.meet(other.right, face.left)
            )
            for face in cards.faces
        ]

    def values(self, turns_left: int) -> Values:
        if turns_left not in self._values:
            self._values[turns_left] = Values(self.cards, self.weights, turns_left)
        return self._values[turns_left]

    def valuation(self, position: Position) -> Valuation:
        health = min(position.me.health, position.foe.health - max(0, position.me.power - position.foe.armor))
        turns_left = round(health / (self.weights.pace + 0.35 * position.state.round))
        return Valuation(position, self.values(max(1, min(LONGEST, turns_left))), self.partners)

    def move(self, state: State, seat: Seat, rng: Random) -> Move:
        if state.phase != "action":
            return self._opening(state, seat, rng)
        position = Position(self.cards, state)
        me = position.me
        if state.pending:
            return self._answer(position)
        if me.power >= position.foe.health + position.foe.armor:
            return END
        if actions.ACTIONS["all"].moves(position):
            return (me.hand and self._activation(position, from_hand=True)) or ("all",)
        if links := hordes.moves(position):
            return self._link(position, links)
        valuation = self.valuation(position)
        return self._activation(position, valuation) or self._purchase(valuation) or self._last_moves(valuation) or END

    def _opening(self, state: State, seat: Seat, rng: Random) -> Move:
        moves = turns.opening_moves(self.cards, state, seat)
        if state.phase == "overlords":
            return rng.choice(moves)
        # The noise keeps the foe guessing between close choices.
        values = self._opening_values
        offered = self.cards.overlord_faces[state.sides[seat].overlord].influence
        worths = [values.play[face.id] + 2 * rng.random() for face in offered]
        return max(moves, key=lambda move: worths[int(move[1])] + worths[int(move[2])])

    def _answer(self, position: Position) -> Move:
        path, _, source = position.state.pending[-1]
        step, valuation = self.cards.steps[path], self.valuation(position)

        def worth(move: Move) -> float:
            if move == decisions.SKIP:
                return 0
            return valuation.pick(step, move) if move[0] == "pick" else valuation.option(step, int(move[1]), source)

        return max(decisions.choices(position), key=worth)

    def _link(self, position: Position, links: Sequence[Move]) -> Move:
        """Make as many links as possible, and fire the best abilities with them."""
        if len(links) == 1:
            return links[0]
        valuation, play = self.valuation(position), position.me.play
        joints = {move[1:3]: (int(move[1]), int(move[2])) for move in links}
        follow = {}
        if 1 < len(joints) <= MOST_FORESEEN:
            follow = {
                key: _links_after(position, position.me.hordes, joint, LOOKAHEAD) for key, joint in joints.items()
            }
        fired = {int(move[3]) for move in links if len(move) > 3}
        worths = {member: valuation.program(self.cards.by_id[play[member].card].horde, member) for member in fired}
        return max(links, key=lambda move: 2.5 * follow.get(move[1:3], 0) + (worths[int(move[3])] if move[3:] else 0))

    def _activation(
        self, position: Position, valuation: Valuation | None = None, from_hand: bool = False
    ) -> Move | None:
        best, most = None, 0.01
        for move in actions.ACTIONS["ability"].moves(position) + actions.ACTIONS["relic"].moves(position):
            _, use, source = actions.activation(position, move)
            if from_hand and not use.needs_hand:
                continue
            valuation = valuation or self.valuation(position)
            if (worth := valuation.program(use.program, source) - valuation.price(use.price)) > most:
                best, most = move, worth
        return best

    def _purchase(self, valuation: Valuation) -> Move | None:
        position, coin = valuation.position, valuation.me.coin
        return valuation.plan(coin)[1] if coin or actions.ACTIONS["buy"].moves(position) else None

    def _last_moves(self, valuation: Valuation) -> Move | None:
        position, me, foe = valuation.position, valuation.me, valuation.foe
        best, most = None, 0.0
        for move in actions.ACTIONS["break"].moves(position):
            relic = foe.relics[int(move[1])]
            damage_lost = min(self.cards.faces[relic].defence or 0, max(0, me.power - foe.armor))
            if (worth := valuation.threat(relic) + valuation.triggers("on_destroy", relic) - damage_lost) > most:
                best, most = move, worth
        if best is None and me.terror == MOST_TERROR and actions.ACTIONS["abbey"].moves(position):
            return ("abbey",)
        return best


def _links_after(position: Position, chains: list[list[int]], joint: tuple[int, int], depth: int) -> int:
    """How many more links, up to `depth`, could follow this one."""
    chains, most = hordes.joined(chains, *joint), 0
    for before, after in hordes.joints(position, chains):
        most = max(most, 1 + (_links_after(position, chains, (before[-1], after[0]), depth - 1) if depth > 1 else 0))
        if most == depth:
            break
    return most
