"""The course of a game: the deal, the table's flips and the players' accusations."""

from rules.chance import Chance
from rules.game import Event, Move, Refusal, Seat, TimedMove
from rules.sherlock.cards import ALIBIS, TARGETS
from rules.sherlock.deduction import Case
from rules.sherlock.options import LAST_CALL_SECONDS, SCRAMBLE_SECONDS, STUDY_PAUSES, SherlockOptions
from rules.sherlock.scoring import deal_suspects, end_round
from rules.sherlock.state import Accusation, Ending, Flip, State
from rules.sherlock.text import events
from rules.sherlock.text.refusals import refusal


def deal(players: int, seed: int, first: Seat | None) -> State:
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
    deal_suspects(state)
    return state


def legal_moves(state: State, seat: Seat) -> tuple[Move, ...]:
    if not state.may_accuse(seat):
        return ()
    touched = state.touched(seat)
    return tuple(("accuse", state.round, target) for target in TARGETS if target not in touched)


def timed_move(state: State, options: SherlockOptions) -> TimedMove | None:
    if state.phase == "over":
        return None
    if state.catches():
        return TimedMove(("end-scramble", state.round), SCRAMBLE_SECONDS)
    if state.phase == "last-call":
        return TimedMove(("end-last-call", state.round), LAST_CALL_SECONDS, after_shown=True)
    # The same move leads to the next flip or to the last call, so that even the clock keeps the secret.
    pauses = STUDY_PAUSES if state.phase == "study" else 1
    return TimedMove(("end-pause", state.round, len(state.flips)), pauses * options.pace, after_shown=True)


def interruption(state: State) -> Move | None:
    return ("interrupt", state.round) if state.flips else None


def table_move(state: State, options: SherlockOptions, move: Move) -> list[Event]:
    if move == interruption(state):
        return _end_round(state, options, "interrupted")
    due = timed_move(state, options)
    if due is None or move != due.move:
        raise refusal("not-due")
    if move[0] != "end-pause":
        return _end_round(state, options, "caught" if state.catches() else "unclaimed")
    if _case(state, options).culprits():
        state.phase = "last-call"
        return [events.last_call()]
    seat = _next_to_flip(state)
    state.flips.append(Flip(seat, state.alibis[seat].pop()))
    state.phase = "flipping"
    return [events.flipped(state.flips[-1])]


def accuse(state: State, options: SherlockOptions, seat: Seat, move: Move) -> list[Event]:
    if move not in legal_moves(state, seat):
        raise _why_not(state, seat, move)
    case, target = _case(state, options), int(move[2])
    state.accusations.append(Accusation(seat, target, case.flaw(target)))
    if catches := state.catches():
        settled = len(catches) == len(case.culprits()) or not state.actors()
        return _end_round(state, options, "caught") if settled else []
    return [events.locked_out(seat), *([] if state.actors() else _end_round(state, options, "all-out"))]


def _case(state: State, options: SherlockOptions) -> Case:
    repeats_convict = options.variant == "accusing-alibis" and not state.play_off
    return Case.of(state.lineup, state.flips, repeats_convict)


def _end_round(state: State, options: SherlockOptions, ending: Ending) -> list[Event]:
    return end_round(state, _case(state, options), ending, options.variant)


def _next_to_flip(state: State) -> Seat:
    """Seats that are out flip only when the others have no cards left, so that every round reaches an answer."""
    start = state.flips[-1].seat + 1 if state.flips else state.leader
    holders = [seat for seat in state.clockwise(start) if state.alibis[seat]]
    return next((seat for seat in holders if seat in state.racers and not state.is_out(seat)), holders[0])


def _why_not(state: State, seat: Seat, move: Move) -> Refusal:
    if len(move) != 3 or move[0] != "accuse" or move[2] not in TARGETS:
        return refusal("unknown-move")
    if move[1] != state.round:
        return refusal("other-round")
    if seat not in state.racers:
        return refusal("not-racing")
    if state.phase == "study":
        return refusal("before-first-flip")
    if state.is_out(seat):
        return refusal("out")
    return refusal("same-target" if move[2] in state.touched(seat) else "no-touches")
