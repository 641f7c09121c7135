"""The engine against the figures of a separate model of the rules, with equally fast, faultless players.

`python -m tests.rules.sherlock.test_model` prints the engine's figures.
"""

from collections import Counter
from random import Random

import pytest
from pytest import approx

from rules.game import TABLE
from rules.sherlock import GAME
from rules.sherlock.cards import MORIARTY
from rules.sherlock.deduction import Case
from tests.rules.sherlock.scenes import VARIANT


def faultless_rounds(game, state, rng):
    """Each round's flips and verdict, up to the end or a play-off."""
    while not game.outcome(state) and not state.play_off:
        convicts = game.options.variant == VARIANT
        while not (culprits := Case.of(state.lineup, state.flips, convicts).culprits()):
            game.apply(state, TABLE, game.timed_move(state).move)
        flips = len(state.flips)
        for target in culprits:
            game.apply(state, rng.choice(game.actors(state)), ("accuse", state.round, target))
        while state.flips:
            game.apply(state, TABLE, game.timed_move(state).move)
        yield flips, state.verdicts[-1]


def figures(variant, players, games):
    game, rng, seen = GAME(GAME.options_type(variant=variant)), Random(1), Counter()
    for seed in range(games):
        state, _ = game.setup(players, seed)
        for flips, verdict in faultless_rounds(game, state, rng):
            seen.update(rounds=1, flips=flips, moriarty=MORIARTY in verdict.culprits, duplicate=verdict.by_repeat)
        seen.update(tie=state.play_off, empty_pile=state.round > 21 and not state.play_off)
    return {
        **{name: seen[name] / seen["rounds"] for name in ("flips", "moriarty", "duplicate")},
        **{name: seen[name] / games for name in ("rounds", "tie", "empty_pile")},
    }


def test_a_classic_round_takes_3_9_flips_and_ends_on_moriarty_in_30_percent():
    found = figures("classic", 4, 250)
    assert found["flips"] == approx(3.94, abs=0.12)
    assert found["moriarty"] == approx(0.301, abs=0.03)
    assert found["rounds"] == approx(11.7, abs=0.5)


def test_a_duplicate_comes_first_in_34_percent_of_variant_rounds():
    found = figures(VARIANT, 4, 200)
    assert found["duplicate"] == approx(0.342, abs=0.03)
    assert found["flips"] == approx(3.1, abs=0.1)
    assert found["moriarty"] == approx(0.24, abs=0.03)
    assert found["rounds"] == approx(16.6, abs=0.5)


@pytest.mark.slow
def test_six_players_empty_the_pile_and_tie_as_often_as_in_the_model():
    assert figures("classic", 6, 1500)["empty_pile"] == approx(0.0349, abs=0.015)
    assert figures(VARIANT, 6, 1000)["tie"] == approx(0.254, abs=0.045)


if __name__ == "__main__":
    for variant in ("classic", VARIANT):
        for players in (2, 4, 6):
            print(variant, players, {name: round(value, 3) for name, value in figures(variant, players, 4000).items()})
