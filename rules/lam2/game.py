"""London After Midnight 2 behind the common protocol."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Literal, cast

from pydantic import Field

from rules.chance import Chance
from rules.game import Event, Game, Move, Options, Outcome, Refusal, Seat, Summary
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.pack import Lam2Pack
from rules.lam2.effects import Resolver
from rules.lam2.forecast import Forecast, forecasts
from rules.lam2.guessing import guess_state
from rules.lam2.migrations import MIGRATIONS
from rules.lam2.scoring import match_places, points, result, standing
from rules.lam2.state import State
from rules.lam2.text import refusals
from rules.lam2.turns import DRAW, Turns, moves_of_actor
from rules.lam2.undo import teaches_nothing
from rules.lam2.view import View
from rules.lam2.viewing import view_of
from rules.packs import Pack


class Lam2Options(Options):
    deck: Literal["sherlock-in-hell", "original", "combined"] = Field(
        "sherlock-in-hell", description="The cards to play with. One deck seats 2-6, and both combined up to 10."
    )
    games: int = Field(1, ge=1, le=4, description="How many games to play, adding up the points.")
    rift: bool = Field(
        True, description="Dr. Jekyll and Mr. Hyde both stay if they meet other than by one being played."
    )


class Lam2(Game[State, View]):
    name = "lam2"
    state_type = State
    migrations = MIGRATIONS
    options_type = Lam2Options
    pack_type = Lam2Pack
    house_sets = ("sherlock-in-hell", "original")
    options: Lam2Options

    def __init__(self, options: Options | None = None, packs: Mapping[str, Pack] | None = None) -> None:
        super().__init__(options, packs)
        self.cards = Cards(cast(Lam2Pack, pack) for pack in self.packs.values())
        self._turns = Turns(Resolver(self.cards, self.options.rift), self.options.games)

    @classmethod
    def sets_for(cls, options: Options) -> tuple[str, ...]:
        deck = cast(Lam2Options, options).deck
        return cls.house_sets if deck == "combined" else (deck,)

    @classmethod
    def choosing(cls, sets: Sequence[str]) -> dict[str, Any]:
        return {"deck": "combined" if len(sets) > 1 else sets[0]}

    @classmethod
    def options_with(cls, set_name: str) -> Options:
        return Lam2Options.model_validate({"deck": set_name})

    @property
    def seats(self) -> range:
        return range(2, 11 if self.options.deck == "combined" else 7)

    def setup(self, players: int, seed: int, first: Seat | None = None) -> tuple[State, list[Event]]:
        if players not in self.seats:
            raise refusals.wrong_player_count(self.seats)
        if first is not None and first not in range(players):
            raise refusals.first_not_seated()
        chance = Chance(seed)
        state = State(chance, chance.below(players) if first is None else first, [[] for _ in range(players)])
        events: list[Event] = []
        self._turns.deal(state, events)
        return state, events

    def actors(self, state: State) -> Sequence[Seat]:
        return () if state.actor is None else (state.actor,)

    def legal_moves(self, state: State, seat: Seat) -> Sequence[Move]:
        return state.moves if seat == state.actor else ()

    def apply(self, state: State, seat: Seat, move: Move) -> list[Event]:
        if seat != state.actor or move not in state.moves:
            raise _refusal(state, seat, move)
        return self._turns.make(state, seat, move)

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(self.cards, self.options.games, state, seat)

    def guess(self, view: View, rng: Random) -> State:
        return guess_state(self._turns.resolver, view, rng)

    def turn(self, state: State) -> int:
        return state.turn

    def forecasts(self, view: View) -> dict[Move, Forecast]:
        """For each of the view's moves."""
        return forecasts(self._turns, view)

    def scores(self, state: State) -> tuple[int, ...]:
        """In a match, with the points of the finished games."""
        results = [result(self.cards, game) for game in state.finished]
        return tuple(
            standing(results, seat)[0] + (0 if state.actor is None else points(self.cards, state.factions[seat], held))
            for seat, held in enumerate(state.neighborhoods)
        )

    def own_turn(self, state: State, seat: Seat) -> int | None:
        return state.recency[seat] if seat == state.current else None

    def can_undo(self, before: State, after: State, seat: Seat, move: Move) -> bool:
        return teaches_nothing(self._turns, before, seat, move)

    def time_factor(self, state: State) -> int:
        if state.actor is None:
            return 1
        turns_finished = state.turns_taken[state.actor] - (state.actor == state.current)
        return 1 if turns_finished else 2

    def outcome(self, state: State) -> Outcome | None:
        if state.actor is not None:
            return None
        return Outcome(match_places([result(self.cards, game) for game in state.finished])[0])

    def summary(self, state: State) -> Summary:
        """In a match, the sides are those of the last game."""
        cards = self.cards
        return Summary(
            turns=(state.earlier_turns + sum(state.turns_taken)) / len(state.hands),
            first=state.first,
            sides=tuple(str(cards.factions[faction].title) for faction in state.factions),
            cards=tuple(tuple(cards.faces[kind].name for kind in kinds) for kinds in state.played),
            notes=("tie-break",) if any(result(cards, game).tie_break for game in state.finished) else (),
        )

    def load(self, stored: str) -> State:
        state = super().load(stored)
        try:
            state.moves = moves_of_actor(self._turns.resolver, state)
        except LookupError as error:
            raise ValueError("not a state of these cards") from error
        return state


def _refusal(state: State, seat: Seat, move: Move) -> Refusal:
    if state.actor is None:
        return refusals.game_over()
    if seat != state.actor:
        return refusals.not_your_turn()
    if state.pending:
        return refusals.not_an_option()
    return refusals.hand_full() if move == DRAW else refusals.not_a_turn()
