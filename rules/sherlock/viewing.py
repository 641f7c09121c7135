"""A view from a state."""

from itertools import takewhile

from rules.game import Seat
from rules.sherlock.options import SherlockOptions
from rules.sherlock.state import State
from rules.sherlock.turns import legal_moves
from rules.sherlock.view import View


def view_of(state: State, options: SherlockOptions, seat: Seat | None) -> View:
    before_a_catch = takewhile(lambda accusation: accusation.flaw, state.accusations)
    return View(
        seat=seat,
        moves=() if seat is None else legal_moves(state, options, seat),
        touched=state.touched(seat),
        variant=options.variant,
        pace=options.pace,
        round=state.round,
        phase=state.phase,
        ready=tuple(state.ready),
        lineup=tuple(state.lineup),
        flips=tuple(state.flips),
        leader=state.leader,
        racers=tuple(state.racers),
        play_off=state.play_off,
        out=tuple(accusation.seat for accusation in before_a_catch),
        scores=tuple(state.scores),
        pile=len(state.pile),
        verdicts=tuple(state.verdicts),
        winners=state.winners(),
    )
