"""Terrors of London: The Reptile Tomb, behind the common protocol."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, cast

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from rules.chance import Chance
from rules.game import Event, Game, Move, Options, Outcome, Refusal, Seat, Summary
from rules.packs import Pack, PackError
from rules.terrors import actions, decisions, turns, viewing
from rules.terrors.cards.compiled import NO_SET, compiled
from rules.terrors.cards.pack import TerrorsPack
from rules.terrors.effects import resolve
from rules.terrors.guessing import guess
from rules.terrors.migrations import MIGRATIONS
from rules.terrors.position import Position
from rules.terrors.state import EMPTY, FIRST_TURN, STALEMATE_ROUND, STREET, Side, State
from rules.terrors.text import events, refusals
from rules.terrors.view import View


class TerrorsOptions(Options):
    havens: bool = Field(False, description="Play the Haven variant, with Westminster Abbey.")
    expansion: SkipJsonSchema[bool] = Field(True, description="Mix in The Reptile Tomb.", exclude_if=bool)
    """Stored only when it is off. People choose it by naming an expansion, so it has no flag of its own."""


class Terrors(Game[State, View]):
    name = "terrors"
    state_type = State
    migrations = MIGRATIONS
    options_type = TerrorsOptions
    pack_type = TerrorsPack
    house_sets = ("base", "reptile-tomb")
    turn_seconds = 180
    clock_restarts_each_move = True

    options: TerrorsOptions

    def __init__(self, options: Options | None = None, packs: Mapping[str, Pack] | None = None) -> None:
        super().__init__(options, packs)
        if self.options.havens and not self.options.expansion:
            raise refusals.havens_need_expansion()
        self.cards = compiled(*(cast(TerrorsPack, self.packs.get(name, NO_SET)) for name in self.house_sets))
        if len(self.cards.overlords) < self.seats[0]:
            raise PackError(["overlords: a base set that is played alone needs two, one for each player."])

    @classmethod
    def sets_for(cls, options: Options) -> tuple[str, ...]:
        return cls.house_sets if cast(TerrorsOptions, options).expansion else cls.house_sets[:1]

    @classmethod
    def choosing(cls, sets: Sequence[str]) -> dict[str, Any] | None:
        return {"expansion": len(sets) > 1} if "base" in sets else None

    @classmethod
    def options_with(cls, set_name: str) -> Options:
        return TerrorsOptions(havens=set_name == "reptile-tomb")

    @property
    def seats(self) -> range:
        return range(2, 3)

    def setup(self, players: int, seed: int, first: Seat | None = None) -> tuple[State, list[Event]]:
        if players not in self.seats or first not in (None, 0, 1):
            raise refusals.not_two_players()
        chance, cards = Chance(seed), self.cards
        first = chance.below(players) if first is None else first
        market, acolytes = list(cards.market), list(cards.acolytes)
        havens = list(range(len(cards.havens))) if self.options.havens else []
        for pile in (market, acolytes, havens):
            chance.shuffle(pile)
        street = [market.pop() if market else EMPTY for _ in range(STREET)]
        state = State(chance, first, first, [Side(), Side()], market, street, acolytes, havens)
        return state, [events.first_chosen(first)]

    def actors(self, state: State) -> Sequence[Seat]:
        if state.phase == "influence":
            return [seat for seat, side in enumerate(state.sides) if not side.influence]
        return () if state.phase == "over" else (state.active,)

    def legal_moves(self, state: State, seat: Seat) -> Sequence[Move]:
        if state.phase != "action":
            return turns.opening_moves(self.cards, state, seat) if seat in self.actors(state) else []
        if seat != state.active:
            return []
        position = Position(self.cards, state)
        return decisions.choices(position) if state.pending else actions.legal(position)

    def apply(self, state: State, seat: Seat, move: Move) -> list[Event]:
        position = Position(self.cards, state)
        if state.phase == "action" and seat == state.active and not state.pending:
            action = actions.ACTIONS.get(str(move[0])) if move else None
            if action is None or move not in action.moves(position):
                raise refusals.no_effect() if move in actions.idle(position) else self._refusal(state, seat)
            action.perform(position, *move[1:])
        elif move not in self.legal_moves(state, seat):
            raise self._refusal(state, seat)
        elif state.pending:
            decisions.answer(position, move)
        elif state.phase == "overlords":
            turns.pick_overlord(position, int(move[1]))
        else:
            turns.choose_influence(position, seat, [int(index) for index in move[1:]])
        resolve(position)
        position.tell_plays()
        return position.events

    def _refusal(self, state: State, seat: Seat) -> Refusal:
        if state.phase == "over":
            return refusals.game_over()
        if seat not in self.actors(state):
            return refusals.already_chosen() if state.phase == "influence" else refusals.not_your_turn()
        if state.pending:
            return refusals.decision_pending()
        return refusals.illegal_move()

    def view(self, state: State, seat: Seat | None) -> View:
        moves = () if seat is None else tuple(self.legal_moves(state, seat))
        return viewing.view(self.cards, state, seat, moves, self.outcome(state))

    def guess(self, view: View, rng: Random) -> State:
        return guess(view, rng)

    def turn(self, state: State) -> int:
        return state.turn

    def own_turn(self, state: State, seat: Seat) -> int | None:
        return state.turn if state.round else None

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(max(0, side.health) for side in state.sides) if state.round else ()

    def can_undo(self, before: State, after: State, seat: Seat, move: Move) -> bool:
        return before.phase == after.phase == "action" and _unknown(before, seat) == _unknown(after, seat)

    def outcome(self, state: State) -> Outcome | None:
        if state.phase != "over":
            return None
        best = max(side.health for side in state.sides)
        return Outcome(tuple(1 if side.health == best else 2 for side in state.sides))

    def summary(self, state: State) -> Summary:
        cards = self.cards
        return Summary(
            turns=(state.turn - FIRST_TURN + 1) / 2,
            first=state.first,
            sides=tuple(cards.overlord_faces[side.overlord].name for side in state.sides),
            cards=tuple(tuple(cards.names[card] for card in side.influence + side.bought) for side in state.sides),
            notes=("stalemate",) if state.round >= STALEMATE_ROUND else (),
        )

    def load(self, stored: str) -> State:
        state = super().load(stored)
        for path, _, _ in state.pending:
            if path not in self.cards.steps:
                raise ValueError(f"unknown step {path}")
        return state


def _unknown(state: State, seat: Seat) -> tuple[int, ...]:
    """Changes with every shuffle, and with every face-down card that is turned up."""
    side = state.sides[seat]
    return state.chance.uses, len(state.market), len(state.acolytes), len(side.deck) - side.known
