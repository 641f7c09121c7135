"""Writes `sherlock-format-1.json`: races as the release be072f3 stored them, and what each move on offer did there.

From the root of a checkout of be072f3: `PYTHONPATH=. python PATH/TO/sherlock_races.py > sherlock-format-1.json`.
The file never changes. The test imports `choices` and `position`, so that both versions are asked in the same way.
"""

import hashlib
import json
import re
from itertools import count
from random import Random

from rules.game import TABLE
from rules.sherlock import GAME

VARIANTS = ("classic", "accusing-alibis")
PHASES = ("study", "flipping", "last-call")
MISTAKES = {
    "cleared": "cleared by",
    "too-early": "too early",
    "one-left": "1 suspect still",
    "several-left": r"\d suspects still",
    "no-match": "did not match",
    "suspect-matched": "a suspect matched",
}
EITHER_VARIANT = (*PHASES, "won", "abandoned", "void all-out", "void unclaimed", "void interrupted")
WANTED = {
    *(f"{variant} {situation}" for variant in VARIANTS for situation in EITHER_VARIANT),
    *(f"{when} mistake {kind}" for when in ("open", "past") for kind in MISTAKES),
    *(f"play-off {phase}" for phase in (*PHASES, "over")),
    *("scramble", "scramble with a runner-up", "scramble with a mistake"),
}
PLAIN_FIELDS = (
    *("first", "leader", "scores", "racers", "lineup", "pile", "alibis", "spare", "won", "round", "phase", "flips"),
    *("silent_rounds", "play_off", "play_off_voids", "reshuffled", "abandoned"),
)
VERDICT_FIELDS = ("round", "ending", "lineup", "culprits", "proof", "by_repeat", "play_off")


def position(state):
    """A digest of all that format 1 held, except its sentences."""

    def taps(accusations):
        return [(seat, target, bool(flaw)) for seat, target, flaw in accusations]

    verdicts = [
        [*(getattr(verdict, name) for name in VERDICT_FIELDS), taps(verdict.catches), taps(verdict.mistakes)]
        for verdict in state.verdicts
    ]
    plain = [getattr(state, name) for name in PLAIN_FIELDS]
    whole = [plain, state.chance.seed, state.chance.uses, taps(state.accusations), verdicts]
    return hashlib.sha256(json.dumps(whole).encode()).hexdigest()[:10]


def offered(game, state):
    moves = [(seat, move) for seat in range(len(state.scores)) for move in game.legal_moves(state, seat)]
    timed = game.timed_move(state)
    return moves + [(TABLE, move) for move in (timed and timed.move, game.interruption(state)) if move]


def choices(game, state):
    timed, outcome = game.timed_move(state), game.outcome(state)
    return {
        "position": position(state),
        "moves": [[seat, *move] for seat, move in offered(game, state)],
        "clock": timed and [timed.seconds, timed.after_shown],
        "places": outcome and list(outcome.places),
    }


def result(game, stored, seat, move):
    """The position after a move, then the kinds of its events."""
    state = game.load(stored)
    events = game.apply(state, seat, move)
    return " ".join([position(state), *(event.kind for event in events)])


def situations(variant, state):
    phase = state.phase if state.phase != "over" else "abandoned" if state.abandoned else "won"
    yield f"play-off {state.phase}" if state.play_off else f"{variant} {phase}"
    yield from (f"{variant} void {verdict.ending}" for verdict in state.verdicts)
    past = [mistake for verdict in state.verdicts for mistake in verdict.mistakes]
    for when, accusations in (("open", state.accusations), ("past", past)):
        for kind, start in MISTAKES.items():
            if any(re.match(start, accusation.flaw) for accusation in accusations):
                yield f"{when} mistake {kind}"
    if catches := state.catches():
        yield "scramble"
        if sum(not accusation.flaw for accusation in state.accusations) > len(catches):
            yield "scramble with a runner-up"
        if state.accusations[-1].flaw:
            yield "scramble with a mistake"


def races():
    """Random play, keeping each state that shows something new."""
    missing = set(WANTED)
    for seed in count():
        variant, rng = VARIANTS[seed % 2], Random(seed)
        game, eagerness = GAME(GAME.options_type(variant=variant)), rng.choice((0, 0.3, 0.6))
        state, _ = game.setup(2 + seed % 3, seed)
        while True:
            moves = offered(game, state)
            shows = WANTED.intersection(situations(variant, state))
            if shows & missing:
                missing -= shows
                stored = game.dump(state)
                yield {
                    "shows": sorted(shows),
                    "variant": variant,
                    "state": json.loads(stored),
                    "choices": choices(game, state),
                    "results": [result(game, stored, seat, move) for seat, move in moves],
                }
            if not moves:
                break
            seat, move = rng.choice(moves) if rng.random() < eagerness else (TABLE, game.timed_move(state).move)
            game.apply(state, seat, move)
        if not missing:
            return


def fewest(found):
    """Without the races that show nothing that the others do not."""
    for race in list(found):
        if {situation for other in found if other is not race for situation in other["shows"]} == WANTED:
            found.remove(race)
    return found


if __name__ == "__main__":
    print("[\n" + ",\n".join(json.dumps(race, separators=(",", ":")) for race in fewest(list(races()))) + "\n]")
