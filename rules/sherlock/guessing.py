"""A whole state from a view."""

from collections import Counter
from random import Random

from rules.chance import Chance
from rules.sherlock.cards import ALIBIS, SUSPECTS, TARGETS
from rules.sherlock.deduction import Case
from rules.sherlock.state import Accusation, Flaw, State
from rules.sherlock.view import View


def guess_state(view: View, rng: Random) -> State:
    players = len(view.scores)
    suspects = [suspect for suspect in SUSPECTS if suspect not in view.lineup]
    unseen = list((Counter(ALIBIS) - Counter(flip.alibi for flip in view.flips)).elements())
    rng.shuffle(suspects)
    rng.shuffle(unseen)
    flipped = Counter(flip.seat for flip in view.flips)
    piles = [[unseen.pop() for _ in range(len(ALIBIS) // players - flipped[seat])] for seat in range(players)]
    return State(
        chance=Chance(rng.getrandbits(64)),
        first=view.leader,
        leader=view.leader,
        scores=list(view.scores),
        racers=list(view.racers),
        lineup=list(view.lineup),
        pile=suspects[: view.pile],
        won=suspects[view.pile :],
        alibis=piles,
        spare=unseen,
        round=view.round,
        phase=view.phase,
        ready=list(view.ready),
        flips=list(view.flips),
        accusations=_accusations(view, rng),
        verdicts=list(view.verdicts),
        play_off=view.play_off,
        abandoned=view.phase == "over" and not view.winners,
    )


def _accusations(view: View, rng: Random) -> list[Accusation]:
    case = Case.of(view.lineup, view.flips, view.repeats_convict)
    made_up = Flaw("too-early", standing=len(view.lineup))
    accusations = [
        Accusation(seat, view.touched[0] if seat == view.seat else rng.choice(TARGETS), made_up) for seat in view.out
    ]
    if view.seat is None or view.seat in view.out or not view.touched:
        return accusations
    own = [Accusation(view.seat, target, case.flaw(target)) for target in view.touched]
    if own[0].flaw:
        # A mistake that the table does not show was made after someone else made a catch.
        rival = next(seat for seat in view.racers if seat != view.seat and seat not in view.out)
        accusations.append(Accusation(rival, rng.choice(case.culprits())))
    return accusations + own
