"""The course of a game: the deal, getting ready, the table's flips and the players' accusations."""

from rules.chance import Chance
from rules.game import Event, Move, Refusal, Seat, TimedMove
from rules.sherlock.cards import ALIBIS, TARGETS
from rules.sherlock.deduction import Case
from rules.sherlock.options import (
    CLOSING_SECONDS,
    LAST_CALL_SECONDS,
    LONGEST_VERDICT,
    READY_SECONDS,
    SCRAMBLE_SECONDS,
    SECONDS_PER_MISTAKE,
    SHORTEST_VERDICT,
    STUDY_PAUSES,
    SherlockOptions,
)
from rules.sherlock.scoring import deal_suspects, end_round
from rules.sherlock.state import TOUCHES, Accusation, Ending, Flaw, Flip, State
from rules.sherlock.text import events
from rules.sherlock.text.refusals import refusal

READY: Move = ("ready",)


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
        phase="ready",
    )
    deal_suspects(state)
    return state


def actors(state: State, options: SherlockOptions) -> list[Seat]:
    if state.phase == "ready":
        return [seat for seat in state.racers if seat not in state.ready]
    if state.phase not in ("flipping", "last-call"):
        return []
    touches = TOUCHES if _case(state, options).repeat else 1
    return [seat for seat in state.racers if not state.is_out(seat) and len(state.touched(seat)) < touches]


def legal_moves(state: State, options: SherlockOptions, seat: Seat) -> tuple[Move, ...]:
    if seat not in actors(state, options):
        return ()
    if state.phase == "ready":
        return (READY,)
    touched = state.touched(seat)
    return tuple(("accuse", state.round, target) for target in TARGETS if target not in touched)


def timed_move(state: State, options: SherlockOptions) -> TimedMove | None:
    if state.phase == "over":
        return None
    if state.phase == "ready":
        return TimedMove(("begin",), READY_SECONDS, after_shown=True)
    if state.phase == "verdict":
        seconds = min(max(STUDY_PAUSES * options.pace, SHORTEST_VERDICT), LONGEST_VERDICT)
        seconds += SECONDS_PER_MISTAKE * len(state.verdicts[-1].mistakes)
        return TimedMove(("next-round", state.round), seconds, after_shown=True)
    if state.closing:
        return TimedMove(("close", state.round), CLOSING_SECONDS)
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
        # Cards that were won before anything was missed stay won.
        return _end_round(state, options, "caught" if state.closing else "interrupted")
    due = timed_move(state, options)
    if due is None or move != due.move:
        raise refusal("not-due")
    match move[0]:
        case "begin" | "next-round":
            return _begin_round(state)
        case "end-scramble":
            state.closing = True
            return []
        case "close":
            return _end_round(state, options, "caught")
        case "end-last-call":
            return _end_round(state, options, "unclaimed")
    return _end_pause(state, options)


def player_move(state: State, options: SherlockOptions, seat: Seat, move: Move) -> list[Event]:
    if move not in legal_moves(state, options, seat):
        raise _why_not(state, seat, move)
    if move != READY:
        return _accuse(state, options, seat, int(move[2]))
    state.ready.append(seat)
    return [] if actors(state, options) else _begin_round(state)


def _begin_round(state: State) -> list[Event]:
    state.round += state.phase == "verdict"
    state.phase, state.ready = "study", []
    return [events.round_begins(state)]


def _end_pause(state: State, options: SherlockOptions) -> list[Event]:
    if _case(state, options).culprits():
        state.phase = "last-call"
        return [events.last_call()]
    seat = _next_to_flip(state)
    state.flips.append(Flip(seat, state.alibis[seat].pop()))
    state.phase = "flipping"
    return [events.flipped(state.flips[-1])]


def _accuse(state: State, options: SherlockOptions, seat: Seat, target: int) -> list[Event]:
    case = _case(state, options)
    too_late = state.closing and all(catch.target != target for catch in state.catches())
    state.accusations.append(Accusation(seat, target, case.flaw(target) or (Flaw("too-late") if too_late else None)))
    anyone_left = bool(actors(state, options))
    if catches := state.catches():
        state.closing |= len(catches) == len(case.culprits())
        return [] if anyone_left else _end_round(state, options, "caught")
    return [events.locked_out(seat), *([] if anyone_left else _end_round(state, options, "all-out"))]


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
    if move == READY:
        return refusal("ready-already" if state.phase == "ready" else "begun")
    if len(move) != 3 or move[0] != "accuse" or move[2] not in TARGETS:
        return refusal("unknown-move")
    if move[1] != state.round or state.phase == "verdict":
        return refusal("other-round")
    if seat not in state.racers:
        return refusal("not-racing")
    if state.phase in ("ready", "study"):
        return refusal("before-first-flip")
    if state.is_out(seat):
        return refusal("out")
    return refusal("same-target" if move[2] in state.touched(seat) else "no-touches")
