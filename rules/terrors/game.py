"""Terrors of London: The Reptile Tomb, behind the common protocol."""

from collections.abc import Mapping, Sequence
from random import Random

from pydantic import Field

from rules.chance import Chance
from rules.game import WHO, Event, Game, Move, Options, Outcome, Refusal, Seat, Summary
from rules.packs import Pack
from rules.terrors import actions, decisions, turns, viewing
from rules.terrors.cards.compiled import open_box
from rules.terrors.cards.pack import TerrorsPack
from rules.terrors.effects import resolve
from rules.terrors.guessing import guess
from rules.terrors.position import Turn
from rules.terrors.state import EMPTY, FIRST_TURN, STALEMATE_ROUND, STREET, Side, State
from rules.terrors.view import View


class TerrorsOptions(Options):
    havens: bool = Field(False, description="Play the Haven variant, with Westminster Abbey.")


class Terrors(Game[State, View]):
    name = "terrors"
    state_type = State
    options_type = TerrorsOptions
    pack_type = TerrorsPack
    house_sets = ("base", "reptile-tomb")
    turn_seconds = 180
    clock_restarts_each_move = True

    options: TerrorsOptions

    def __init__(self, options: Options | None = None, packs: Mapping[str, Pack] | None = None) -> None:
        super().__init__(options, packs)
        base, tomb = (self.packs[name] for name in self.house_sets)
        assert isinstance(base, TerrorsPack) and isinstance(tomb, TerrorsPack)
        self.box = open_box(base, tomb)

    @classmethod
    def options_with(cls, set_name: str) -> Options:
        return TerrorsOptions(havens=set_name == "reptile-tomb")

    @property
    def seats(self) -> range:
        return range(2, 3)

    def setup(self, players: int, seed: int, first: Seat | None = None) -> tuple[State, list[Event]]:
        if players not in self.seats or first not in (None, 0, 1):
            raise Refusal("players", "Terrors of London is for exactly two players.")
        chance, box = Chance(seed), self.box
        first = chance.below(players) if first is None else first
        market, acolytes = list(box.market), list(box.acolytes)
        havens = list(range(len(box.havens))) if self.options.havens else []
        for pile in (market, acolytes, havens):
            chance.shuffle(pile)
        street = [market.pop() if market else EMPTY for _ in range(STREET)]
        state = State(chance, first, first, [Side(), Side()], market, street, acolytes, havens)
        return state, [Event("setup", f"{WHO[first]} was chosen to go first.")]

    def actors(self, state: State) -> Sequence[Seat]:
        if state.phase == "influence":
            return [seat for seat, side in enumerate(state.sides) if not side.influence]
        return () if state.phase == "over" else (state.active,)

    def legal_moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.phase != "action":
            return turns.opening_moves(self.box, state, seat) if seat in self.actors(state) else []
        if seat != state.active:
            return []
        turn = Turn(self.box, state)
        return decisions.choices(turn) if state.pending else actions.legal(turn)

    def apply(self, state: State, seat: Seat, move: Move) -> list[Event]:
        turn = Turn(self.box, state)
        if state.phase == "action" and seat == state.active and not state.pending:
            action = actions.ACTIONS.get(str(move[0])) if move else None
            if action is None or move not in action.moves(turn):
                raise self._refusal(state, seat)
            action.perform(turn, *move[1:])
        elif move not in self.legal_moves(state, seat):
            raise self._refusal(state, seat)
        elif state.pending:
            decisions.answer(turn, move)
        elif state.phase == "overlords":
            turns.pick_overlord(turn, int(move[1]))
        else:
            turns.choose_influence(turn, seat, [int(index) for index in move[1:]])
        resolve(turn)
        turn.tell_plays()
        return turn.events

    def _refusal(self, state: State, seat: Seat) -> Refusal:
        if state.phase == "over":
            return Refusal("game-over", "The game is over.")
        if seat not in self.actors(state):
            waiting = state.phase == "influence"
            return Refusal("not-your-turn", "You have already chosen." if waiting else "It is not your turn.")
        if state.pending:
            return Refusal("decision-pending", "Settle the open decision first.")
        return Refusal("illegal-move", "You cannot do that now.")

    def view(self, state: State, seat: Seat | None) -> View:
        moves = () if seat is None else tuple(self.legal_moves(state, seat))
        return viewing.view(self.box, state, seat, moves, self.outcome(state))

    def guess(self, view: View, rng: Random) -> State:
        return guess(view, rng)

    def turn(self, state: State) -> int:
        return state.turn

    def outcome(self, state: State) -> Outcome | None:
        if state.phase != "over":
            return None
        best = max(side.health for side in state.sides)
        return Outcome(tuple(1 if side.health == best else 2 for side in state.sides))

    def summary(self, state: State) -> Summary:
        box = self.box
        return Summary(
            turns=(state.turn - FIRST_TURN + 1) / 2,
            first=state.first,
            sides=tuple(box.overlord_faces[side.overlord].name for side in state.sides),
            cards=tuple(tuple(box.names[card] for card in side.influence + side.bought) for side in state.sides),
            notes=("stalemate",) if state.round >= STALEMATE_ROUND else (),
        )
