"""The `normal` player: one quick look at each kind of move, in the order of a well-played turn."""

from collections.abc import Sequence
from random import Random

from rules.game import Move, Seat
from rules.terrors import actions, decisions, hordes, turns
from rules.terrors.cards.compiled import Box
from rules.terrors.computer.valuation import Judge
from rules.terrors.computer.values import INFLUENCE_WEIGHTS, LONGEST, Values, Weights
from rules.terrors.position import Turn
from rules.terrors.state import MOST_TERROR, State

END: Move = ("end",)
LOOKAHEAD = 2
"""Further Horde links that are foreseen."""
MOST_FORESEEN = 30
"""With more ways to link than this, looking ahead would be slow and matter little."""


class Policy:
    def __init__(self, box: Box, weights: Weights) -> None:
        self.box, self.weights = box, weights
        self._values: dict[int, Values] = {}
        self._opening_values = Values(box, INFLUENCE_WEIGHTS, LONGEST)
        monsters = [face for face in box.faces if face.kind == "monster"]
        self.partners = [
            frozenset(
                other.id
                for other in monsters
                if hordes.meet(face.right, other.left) or hordes.meet(other.right, face.left)
            )
            for face in box.faces
        ]

    def values(self, turns_left: int) -> Values:
        if turns_left not in self._values:
            self._values[turns_left] = Values(self.box, self.weights, turns_left)
        return self._values[turns_left]

    def judge(self, turn: Turn) -> Judge:
        health = min(turn.me.health, turn.foe.health - max(0, turn.me.power - turn.foe.armor))
        turns_left = round(health / (self.weights.pace + 0.35 * turn.state.round))
        return Judge(turn, self.values(max(1, min(LONGEST, turns_left))), self.partners)

    def move(self, state: State, seat: Seat, rng: Random) -> Move:
        if state.phase != "action":
            return self._opening(state, seat, rng)
        turn = Turn(self.box, state)
        me = turn.me
        if state.pending:
            return self._answer(turn)
        if me.power >= turn.foe.health + turn.foe.armor:
            return END
        if actions.ACTIONS["all"].moves(turn):
            return (me.hand and self._activation(turn, from_hand=True)) or ("all",)
        if links := hordes.moves(turn):
            return self._link(turn, links)
        judge = self.judge(turn)
        return self._activation(turn, judge) or self._purchase(judge) or self._last_moves(judge) or END

    def _opening(self, state: State, seat: Seat, rng: Random) -> Move:
        moves = turns.opening_moves(self.box, state, seat)
        if state.phase == "overlords":
            return rng.choice(moves)
        # The noise keeps the foe guessing between close choices.
        values = self._opening_values
        offered = self.box.overlord_faces[state.sides[seat].overlord].influence
        worths = [values.play[face.id] + 2 * rng.random() for face in offered]
        return max(moves, key=lambda move: worths[int(move[1])] + worths[int(move[2])])

    def _answer(self, turn: Turn) -> Move:
        number, _, source = turn.state.pending[-1]
        step, judge = self.box.steps[number], self.judge(turn)

        def worth(move: Move) -> float:
            if move == decisions.SKIP:
                return 0
            return judge.pick(step.verb, move) if move[0] == "pick" else judge.option(step, int(move[1]), source)

        return max(decisions.choices(turn), key=worth)

    def _link(self, turn: Turn, links: Sequence[Move]) -> Move:
        """Make as many links as possible, and fire the best abilities with them."""
        if len(links) == 1:
            return links[0]
        judge, play = self.judge(turn), turn.me.play
        joints = {move[1:3]: (int(move[1]), int(move[2])) for move in links}
        follow = {}
        if 1 < len(joints) <= MOST_FORESEEN:
            follow = {key: _links_after(turn, turn.me.hordes, joint, LOOKAHEAD) for key, joint in joints.items()}
        fired = {int(move[3]) for move in links if len(move) > 3}
        worths = {member: judge.program(self.box.cards[play[member].card].horde, member) for member in fired}
        return max(links, key=lambda move: 2.5 * follow.get(move[1:3], 0) + (worths[int(move[3])] if move[3:] else 0))

    def _activation(self, turn: Turn, judge: Judge | None = None, from_hand: bool = False) -> Move | None:
        best, most = None, 0.01
        for move in actions.ACTIONS["ability"].moves(turn) + actions.ACTIONS["relic"].moves(turn):
            _, use, source = actions.activation(turn, move)
            if from_hand and not use.needs_hand:
                continue
            judge = judge or self.judge(turn)
            if (worth := judge.program(use.program, source) - judge.price(use.price)) > most:
                best, most = move, worth
        return best

    def _purchase(self, judge: Judge) -> Move | None:
        return judge.plan(judge.me.coin)[1] if judge.me.coin or judge.turn.state.discount else None

    def _last_moves(self, judge: Judge) -> Move | None:
        turn, me, foe = judge.turn, judge.me, judge.foe
        best, most = None, 0.0
        for move in actions.ACTIONS["break"].moves(turn):
            relic = foe.relics[int(move[1])]
            damage_lost = min(self.box.faces[relic].defence or 0, max(0, me.power - foe.armor))
            if (worth := judge.threat(relic) - damage_lost) > most:
                best, most = move, worth
        if best is None and me.terror == MOST_TERROR and actions.ACTIONS["abbey"].moves(turn):
            return ("abbey",)
        return best


def _links_after(turn: Turn, chains: list[list[int]], joint: tuple[int, int], depth: int) -> int:
    """How many more links, up to `depth`, could follow this one."""
    chains, most = hordes.joined(chains, *joint), 0
    for before, after in hordes.joints(turn, chains):
        most = max(most, 1 + (_links_after(turn, chains, (before[-1], after[0]), depth - 1) if depth > 1 else 0))
        if most == depth:
            break
    return most
