"""Computer players that race as people do: they need time to think, and sometimes slip."""

from dataclasses import dataclass, replace
from random import Random

from rules.computer.tactics import Level, Tactics, plays
from rules.game import Move, TimedMove
from rules.sherlock.cards import MORIARTY
from rules.sherlock.deduction import Case
from rules.sherlock.game import SherlockExpress
from rules.sherlock.options import LAST_CALL_SECONDS
from rules.sherlock.state import State
from rules.sherlock.turns import READY
from rules.sherlock.view import View


@dataclass(frozen=True, slots=True)
class Wits:
    """Times are medians, in seconds."""

    glance: float
    """To read a new alibi and tap."""
    per_alibi: float
    """To check the line-up against one alibi."""
    slips: float
    """The chance of overlooking one card."""


WITS: dict[Level, Wits] = {
    "easy": Wits(glance=3.2, per_alibi=1.2, slips=0.14),
    "normal": Wits(glance=2.2, per_alibi=0.7, slips=0.07),
    "hard": Wits(glance=1.4, per_alibi=0.35, slips=0.025),
}
SPREAD = 0.35
"""Of the logarithm of a time: wide enough that a slower racer takes some rounds."""
SECOND_TOUCH = 0.6
"""The share of a glance that a scramble's second tap takes."""
RANDOM_TAPS = 0.25
"""The chance that the `random` player taps after a flip."""
RANDOM_SECONDS = 4


@plays(SherlockExpress)
class SherlockTactics(Tactics[State, View]):
    def advise(self, view: View, rng: Random) -> Move:
        if view.phase == "ready":
            return READY
        case = _case(view)
        likely = [move for move in view.moves if move[2] in (case.culprits() or case.standing())]
        return rng.choice(likely or view.moves)

    def react(self, view: View, level: Level, rng: Random) -> TimedMove | None:
        if not view.moves:
            return None
        if view.phase == "ready":
            return TimedMove(READY, 0)
        if level == "random":
            taps = view.phase == "last-call" or rng.random() < RANDOM_TAPS
            return (
                TimedMove(rng.choice(view.moves), rng.uniform(0.2, RANDOM_SECONDS), after_shown=True) if taps else None
            )
        wits, case = WITS[level], _case(view)
        believed = _misread(case, rng) if rng.random() < wits.slips else case.culprits()
        if view.phase == "last-call":
            believed = believed or case.culprits()
        choices = [move for move in view.moves if move[2] in believed]
        if not choices:
            return None
        return TimedMove(rng.choice(choices), _seconds(view, case, wits, rng), after_shown=True)


def _case(view: View) -> Case:
    return Case.of(view.lineup, view.flips, view.repeats_convict)


def _misread(case: Case, rng: Random) -> tuple[int, ...]:
    """The culprits as they seem to someone who overlooks a repeat, a suspect or an alibi."""
    if case.repeat:
        return (rng.randrange(len(case.lineup)),)
    standing = case.standing()
    if len(standing) > 1:
        return standing if len(standing) == 2 else ()
    overlooked = rng.choice(case.proof())
    return replace(case, alibis=[alibi for alibi in case.alibis if alibi != overlooked]).standing()


def _seconds(view: View, case: Case, wits: Wits, rng: Random) -> float:
    luck = rng.lognormvariate(0, SPREAD)
    if view.touched:
        return wits.glance * SECOND_TOUCH * luck
    # A repeat leaves one alibi to check, and Moriarty takes a second look to be sure that nobody is left.
    checks = (1 if case.repeat else len(set(case.alibis))) + (MORIARTY in case.culprits())
    seconds = (wits.glance + wits.per_alibi * checks) * luck
    if view.phase != "last-call":
        return seconds
    # The last call drops the earlier plan, but the racer has had a whole pause with these cards already.
    return min(max(seconds - view.pace, rng.uniform(0.2, 1)), LAST_CALL_SECONDS * rng.uniform(0.7, 0.9))
