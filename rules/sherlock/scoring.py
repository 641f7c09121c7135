"""The end of a round: the verdict, the cards won, and what comes next."""

from rules.game import Event
from rules.sherlock.cards import LINEUP, MORIARTY, SUSPECTS, Suspect
from rules.sherlock.deduction import Case
from rules.sherlock.options import Variant
from rules.sherlock.state import Ending, State, Verdict
from rules.sherlock.text import events

CARDS_TO_WIN = 5
PLAY_OFF_VOIDS = 3
VERDICTS_KEPT = 4


def end_round(state: State, case: Case, ending: Ending, variant: Variant) -> list[Event]:
    verdict = Verdict(
        round=state.round,
        ending=ending,
        lineup=tuple(state.lineup),
        culprits=case.culprits(),
        proof=case.proof(),
        by_repeat=case.repeat is not None,
        catches=state.catches() if ending == "caught" else (),
        mistakes=tuple(accusation for accusation in state.accusations if accusation.flaw),
        play_off=state.play_off,
        flips=tuple(state.flips),
        runners_up=state.runners_up() if ending == "caught" else (),
    )
    state.verdicts = [*state.verdicts, verdict][-VERDICTS_KEPT:]
    _pass_lead(state, verdict)
    _gather_alibis(state)
    for catch in verdict.catches:
        state.scores[catch.seat] += 1

    if state.play_off:
        over = _settle_play_off(state, verdict)
    else:
        over = _settle_classic(state, verdict) if variant == "classic" else _settle_variant(state, verdict)
    if over:
        state.phase = "over"
        return [*events.round_ends(verdict), events.game_over(state)]
    state.leader = next(seat for seat in state.clockwise(state.leader) if seat in state.racers)
    state.phase = "verdict"
    return list(events.round_ends(verdict))


def deal_suspects(state: State) -> None:
    suspects = list(SUSPECTS)
    state.chance.shuffle(suspects)
    state.lineup, state.pile, state.won = suspects[:LINEUP], suspects[LINEUP:], []


def _pass_lead(state: State, verdict: Verdict) -> None:
    if verdict.by_repeat:
        state.leader = state.flips[-1].seat
    elif verdict.catches:
        state.leader = verdict.catches[0].seat
    else:
        state.leader = state.clockwise(state.leader)[1]


def _gather_alibis(state: State) -> None:
    for seat, alibi in state.flips:
        state.alibis[seat].append(alibi)
    for pile in state.alibis:
        state.chance.shuffle(pile)
    state.flips, state.accusations, state.closing = [], [], False


def _settle_classic(state: State, verdict: Verdict) -> bool:
    over = max(state.scores) >= CARDS_TO_WIN
    if verdict.catches and not state.pile and not over:
        state.pile, state.won, state.reshuffled = state.won, [], True
        state.chance.shuffle(state.pile)
    _hand_out_cards(state, verdict)
    return over


def _settle_variant(state: State, verdict: Verdict) -> bool:
    _hand_out_cards(state, verdict)
    if state.pile:
        return False
    tied = state.front_runners()
    if len(tied) > 1:
        state.play_off, state.racers = True, tied
        deal_suspects(state)
    return len(tied) == 1


def _settle_play_off(state: State, verdict: Verdict) -> bool:
    _hand_out_cards(state, verdict)
    state.play_off_voids += verdict.ending in ("all-out", "unclaimed")
    return bool(verdict.catches) or state.play_off_voids >= PLAY_OFF_VOIDS


def _hand_out_cards(state: State, verdict: Verdict) -> None:
    """Each catch costs the pile one card: the prize for Moriarty, or a replacement. Only a last round finds none."""
    places: list[Suspect | None] = list(state.lineup)
    for catch in verdict.catches:
        card = state.pile.pop() if state.pile else None
        if catch.target != MORIARTY:
            card, places[catch.target] = places[catch.target], card
        if card:
            state.won.append(card)
    state.lineup = [suspect for suspect in places if suspect]
