"""The rules of Sherlock Express, behind the game protocol."""

from random import Random

from rules.game import TABLE, Event, Game, Move, Outcome, Seat, Summary, TimedMove
from rules.sherlock import turns
from rules.sherlock.guessing import guess_state
from rules.sherlock.migrations import MIGRATIONS
from rules.sherlock.options import SherlockOptions
from rules.sherlock.state import State
from rules.sherlock.text import events
from rules.sherlock.text.refusals import refusal, wrong_player_count
from rules.sherlock.view import View
from rules.sherlock.viewing import view_of


class SherlockExpress(Game[State, View]):
    """Players have two moves, `("ready",)` and `("accuse", round, target)`. The table makes all the others."""

    name = "sherlock"
    state_type = State
    migrations = MIGRATIONS
    options_type = SherlockOptions
    real_time = True

    options: SherlockOptions

    @property
    def seats(self) -> range:
        return range(2, 7)

    def setup(self, players: int, seed: int, first: Seat | None = None) -> tuple[State, list[Event]]:
        if players not in self.seats:
            raise wrong_player_count(self.seats)
        state = turns.deal(players, seed, first)
        return state, [events.dealt(state)]

    def actors(self, state: State) -> list[Seat]:
        return turns.actors(state, self.options)

    def legal_moves(self, state: State, seat: Seat) -> tuple[Move, ...]:
        return turns.legal_moves(state, self.options, seat)

    def timed_move(self, state: State) -> TimedMove | None:
        return turns.timed_move(state, self.options)

    def between_rounds(self, state: State) -> bool:
        return state.phase in ("ready", "verdict")

    def interruption(self, state: State) -> Move | None:
        return turns.interruption(state)

    def apply(self, state: State, seat: Seat, move: Move) -> list[Event]:
        if state.phase == "over":
            raise refusal("game-over")
        if seat == TABLE:
            return turns.table_move(state, self.options, move)
        return turns.player_move(state, self.options, seat, move)

    def view(self, state: State, seat: Seat | None) -> View:
        return view_of(state, self.options, seat)

    def guess(self, view: View, rng: Random) -> State:
        return guess_state(view, rng)

    def turn(self, state: State) -> int:
        return state.round + (state.phase in ("verdict", "over"))

    def own_turn(self, state: State, seat: Seat) -> int | None:
        return None if state.phase == "ready" else state.round

    def scores(self, state: State) -> tuple[int, ...]:
        return tuple(state.scores)

    def outcome(self, state: State) -> Outcome | None:
        if state.phase != "over":
            return None
        if state.abandoned:
            return Outcome(())
        return Outcome(tuple(1 + sum(other > score for other in state.scores) for score in state.scores))

    def summary(self, state: State) -> Summary:
        notes = {"play-off": state.play_off, "suspect pile ran out": state.reshuffled}
        return Summary(state.round, state.first, notes=tuple(note for note, seen in notes.items() if seen))
