"""The rules of Sherlock Express, behind the game protocol."""

from itertools import takewhile
from random import Random

from rules.chance import Chance
from rules.game import TABLE, Event, Game, Move, Outcome, Refusal, Seat, Summary, TimedMove
from rules.sherlock import turns
from rules.sherlock.cards import ALIBIS, TARGETS
from rules.sherlock.deduction import Case
from rules.sherlock.guessing import guess_state
from rules.sherlock.options import LAST_CALL_SECONDS, SCRAMBLE_SECONDS, STUDY_PAUSES, SherlockOptions
from rules.sherlock.state import TOUCHES, State
from rules.sherlock.text import events
from rules.sherlock.view import Accusation, Ending, Flip, View


class SherlockExpress(Game[State, View]):
    """Players have one move, `("accuse", round, target)`. The table makes all the others."""

    name = "sherlock"
    state_type = State
    options_type = SherlockOptions
    real_time = True

    options: SherlockOptions

    @property
    def seats(self) -> range:
        return range(2, 7)

    def setup(self, players: int, seed: int, first: Seat | None = None) -> tuple[State, list[Event]]:
        if players not in self.seats:
            raise Refusal("player-count", f"Sherlock Express takes {self.seats[0]} to {self.seats[-1]} players.")
        chance = Chance(seed)
        leader = chance.below(players) if first is None else first
        deck, share = list(ALIBIS), len(ALIBIS) // players
        chance.shuffle(deck)
        state = State(
            chance=chance,
            first=leader,
            leader=leader,
            scores=[0] * players,
            racers=list(range(players)),
            lineup=[],
            pile=[],
            alibis=[deck[seat * share : (seat + 1) * share] for seat in range(players)],
            spare=deck[players * share :],
        )
        turns.deal_suspects(state)
        return state, [events.round_begins(state)]

    def actors(self, state: State) -> list[Seat]:
        return [seat for seat in state.racers if state.may_accuse(seat)]

    def legal_moves(self, state: State, seat: Seat) -> tuple[Move, ...]:
        if not state.may_accuse(seat):
            return ()
        touched = state.touched(seat)
        return tuple(("accuse", state.round, target) for target in TARGETS if target not in touched)

    def timed_move(self, state: State) -> TimedMove | None:
        if state.phase == "over":
            return None
        if state.catches():
            return TimedMove(("end-scramble", state.round), SCRAMBLE_SECONDS)
        if state.phase == "last-call":
            return TimedMove(("end-last-call", state.round), LAST_CALL_SECONDS, after_shown=True)
        # The same move leads to the next flip or to the last call, so that even the clock keeps the secret.
        pauses = STUDY_PAUSES if state.phase == "study" else 1
        return TimedMove(("end-pause", state.round, len(state.flips)), pauses * self.options.pace, after_shown=True)

    def interruption(self, state: State) -> Move | None:
        return ("interrupt", state.round) if state.flips else None

    def apply(self, state: State, seat: Seat, move: Move) -> list[Event]:
        if state.phase == "over":
            raise Refusal("game-over", "This game is over.")
        if seat == TABLE:
            return self._table_moves(state, move)
        if move not in self.legal_moves(state, seat):
            raise _refusal(state, seat, move)
        return self._accuse(state, seat, int(move[2]))

    def view(self, state: State, seat: Seat | None) -> View:
        before_scramble = takewhile(lambda accusation: accusation.flaw, state.accusations)
        outcome = self.outcome(state)
        return View(
            seat=seat,
            moves=() if seat is None else self.legal_moves(state, seat),
            touched=state.touched(seat),
            variant=self.options.variant,
            pace=self.options.pace,
            round=state.round,
            phase=state.phase,
            lineup=tuple(state.lineup),
            flips=tuple(state.flips),
            leader=state.leader,
            racers=tuple(state.racers),
            play_off=state.play_off,
            out=tuple(accusation.seat for accusation in before_scramble),
            scores=tuple(state.scores),
            pile=len(state.pile),
            verdicts=tuple(state.verdicts),
            winners=outcome.winners if outcome else (),
        )

    def guess(self, view: View, rng: Random) -> State:
        return guess_state(view, rng)

    def turn(self, state: State) -> int:
        return state.round

    def outcome(self, state: State) -> Outcome | None:
        if state.phase != "over":
            return None
        if state.abandoned:
            return Outcome(())
        return Outcome(tuple(1 + sum(other > score for other in state.scores) for score in state.scores))

    def summary(self, state: State) -> Summary:
        notes = {"play-off": state.play_off, "suspect pile ran out": state.reshuffled, "abandoned": state.abandoned}
        return Summary(state.round, state.first, notes=tuple(note for note, seen in notes.items() if seen))

    def _case(self, state: State) -> Case:
        repeats_convict = self.options.variant == "accusing-alibis" and not state.play_off
        return Case.of(state.lineup, state.flips, repeats_convict)

    def _table_moves(self, state: State, move: Move) -> list[Event]:
        if move == self.interruption(state):
            return self._close(state, "interrupted")
        due = self.timed_move(state)
        if due is None or move != due.move:
            raise Refusal("not-due", "That moment has passed.")
        if move[0] != "end-pause":
            return self._close(state, "caught" if state.catches() else "unclaimed")
        if self._case(state).culprits():
            state.phase = "last-call"
            return [events.last_call()]
        seat = _next_to_flip(state)
        state.flips.append(Flip(seat, state.alibis[seat].pop()))
        state.phase = "flipping"
        return [events.flipped(state.flips[-1])]

    def _accuse(self, state: State, seat: Seat, target: int) -> list[Event]:
        case = self._case(state)
        state.accusations.append(Accusation(seat, target, case.flaw(target)))
        if catches := state.catches():
            settled = len(catches) == len(case.culprits()) or not self.actors(state)
            return self._close(state, "caught") if settled else []
        return [events.locked_out(seat), *([] if self.actors(state) else self._close(state, "all-out"))]

    def _close(self, state: State, ending: Ending) -> list[Event]:
        return turns.close(state, self._case(state), ending, self.options.variant)


def _next_to_flip(state: State) -> Seat:
    """Seats that are out flip only when the others have no cards left, so that every round reaches an answer."""
    start = state.flips[-1].seat + 1 if state.flips else state.leader
    holders = [seat for seat in state.clockwise(start) if state.alibis[seat]]
    return next((seat for seat in holders if seat in state.racers and not state.is_out(seat)), holders[0])


def _refusal(state: State, seat: Seat, move: Move) -> Refusal:
    if len(move) != 3 or move[0] != "accuse" or move[2] not in TARGETS:
        return Refusal("unknown-move", "That is not a move in Sherlock Express.")
    if move[1] != state.round:
        return Refusal("other-round", "That round is over.")
    if seat not in state.racers:
        return Refusal("not-racing", "You are not in this round.")
    if state.phase == "study":
        return Refusal("before-first-flip", "Wait for the first alibi.")
    if state.is_out(seat):
        return Refusal("out", "You are out until the next round.")
    if move[2] in state.touched(seat):
        return Refusal("same-target", "You have already accused that suspect.")
    return Refusal("no-touches", f"You may touch only {TOUCHES} cards in a round.")
