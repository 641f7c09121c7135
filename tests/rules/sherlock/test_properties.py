from collections import Counter
from random import Random

import pytest

from rules.computer.tactics import tactics_for
from rules.game import TABLE
from rules.sherlock import GAME
from tests.rules.properties import check_game, random_step
from tests.rules.sherlock.scenes import VARIANT, Scene


def census(state):
    alibis = [*(alibi for pile in state.alibis for alibi in pile), *state.spare, *(flip.alibi for flip in state.flips)]
    return Counter([*alibis, *state.lineup, *state.pile, *state.won])


def mostly_attentive(game, state, rng):
    """Random clicks seldom score, so they would reach no scramble, play-off or win."""
    if (interruption := game.interruption(state)) and rng.random() < 0.02:
        return TABLE, interruption
    if (actors := game.actors(state)) and rng.random() < 0.8:
        seat = rng.choice(actors)
        plan = tactics_for(game).react(game.view(state, seat), "easy", rng)
        return (seat, plan.move) if plan else (TABLE, game.timed_move(state).move)
    return random_step(game, state, rng)


@pytest.mark.parametrize("step", [random_step, mostly_attentive])
@pytest.mark.parametrize("variant", ["classic", VARIANT])
@pytest.mark.parametrize("players", range(2, 7))
def test_the_shared_properties_hold(players, variant, step):
    check_game(GAME(GAME.options_type(variant=variant)), players, players, census, step)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["classic", VARIANT])
def test_the_shared_properties_hold_at_every_step(variant):
    for seed in range(10):
        check_game(GAME(GAME.options_type(variant=variant)), 2 + seed % 5, seed, census, mostly_attentive, 1)


def test_the_order_of_the_piles_shows_in_no_view():
    scene = Scene().flip("tiger")
    before = [scene.game.view(scene.state, seat) for seat in (None, 0, 1, 2)]
    for pile in (scene.state.pile, *scene.state.alibis):
        Random(1).shuffle(pile)
    scene.state.chance.seed += 1
    assert [scene.game.view(scene.state, seat) for seat in (None, 0, 1, 2)] == before
