"""Matchsticks: take one, two or three. Whoever takes the last one wins."""

from dataclasses import dataclass

from rules.chance import Chance
from rules.computer.tactics import Tactics, plays
from rules.game import GAME_OVER, Event, Game, Outcome, Refusal, Summary
from rules.text import WHO, Text


@dataclass(slots=True)
class State:
    sticks: int
    first: int
    turn: int = 0


@dataclass(frozen=True, slots=True)
class View:
    seat: int | None
    moves: tuple
    sticks: int
    first: int
    turn: int


class Matchsticks(Game):
    name = "matchsticks"
    state_type = State
    seats = range(2, 3)

    def setup(self, players, seed, first=None):
        return State(10, Chance(seed).below(2) if first is None else first), []

    def actors(self, state):
        return [(state.first + state.turn) % 2] if state.sticks else []

    def legal_moves(self, state, seat):
        return [("take", count) for count in (1, 2, 3) if count <= state.sticks and seat in self.actors(state)]

    def apply(self, state, seat, move):
        if move not in self.legal_moves(state, seat):
            raise Refusal("illegal", Text("You cannot take that now."))
        state.sticks -= move[1]
        state.turn += 1
        return [Event("take" if state.sticks else GAME_OVER, Text("{who} took {count}.", who=WHO[seat], count=move[1]))]

    def view(self, state, seat):
        return View(seat, tuple(self.legal_moves(state, seat)), state.sticks, state.first, state.turn)

    def guess(self, view, rng):
        return State(view.sticks, view.first, view.turn)

    def turn(self, state):
        return state.turn

    def outcome(self, state):
        return None if state.sticks else Outcome((1, 2) if (state.first + state.turn) % 2 else (2, 1))

    def summary(self, state):
        return Summary(turns=state.turn / 2, first=state.first)


@plays(Matchsticks)
class LeaveFours(Tactics):
    def advise(self, view, rng):
        return ("take", view.sticks % 4 or 1)
