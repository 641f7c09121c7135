from random import Random
from statistics import median

import pytest

from rules.computer.tactics import tactics_for
from rules.sherlock import GAME
from rules.sherlock.options import LAST_CALL_SECONDS
from rules.simulation.playing import play
from tests.rules.sherlock.scenes import ONLY_THE_OWL, OWL, THREE_TIGERS, VARIANT, Scene

LEVELS = ("easy", "normal", "hard")
LONG_CASE = ("moustache", "drawing room", "library", "monocle", "elephant")


def plans(scene, level):
    view, rng = scene.game.view(scene.state, 0), Random(1)
    return [tactics_for(scene.game).react(view, level, rng) for _ in range(500)]


def usual_seconds(scene, level):
    return median(plan.seconds for plan in plans(scene, level))


def test_higher_levels_are_quicker_but_none_is_instant():
    easy, normal, hard = (usual_seconds(Scene().flip(*ONLY_THE_OWL), level) for level in LEVELS)
    assert easy > normal > hard > 1.5


@pytest.mark.parametrize("level", LEVELS)
def test_time_grows_with_the_puzzle(level):
    assert usual_seconds(Scene().flip(*LONG_CASE), level) > 1.3 * usual_seconds(Scene().flip(*ONLY_THE_OWL), level)


def test_every_level_slips_and_higher_ones_less():
    scene = Scene().flip(*ONLY_THE_OWL)
    easy, normal, hard = (sum(plan.move[2] != OWL for plan in plans(scene, level)) for level in LEVELS)
    assert 100 > easy > normal > hard > 0


@pytest.mark.parametrize("level", [*LEVELS, "random"])
def test_nobody_plans_before_the_first_flip_or_when_out(level):
    scene = Scene()
    assert not any(plans(scene, level))
    scene.flip(*ONLY_THE_OWL).accuse(0, 0)
    assert not any(plans(scene, level))


@pytest.mark.parametrize("level", LEVELS)
def test_racers_keep_watching_a_case_that_is_wide_open(level):
    assert not any(plans(Scene().flip("owl"), level))


@pytest.mark.parametrize("pace", [1, 4, 20])
@pytest.mark.parametrize("level", [*LEVELS, "random"])
def test_even_a_slow_racer_answers_within_the_last_call(level, pace):
    scene = Scene(pace=pace).flip(*LONG_CASE)
    scene.wait()
    assert all(0 < plan.seconds < LAST_CALL_SECONDS for plan in plans(scene, level))


def test_a_racer_goes_for_a_second_card_in_a_scramble():
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    scene.accuse(0, 0)
    assert sum(plan is not None and plan.move[2] in (1, 2) for plan in plans(scene, "hard")) > 450


@pytest.mark.parametrize("levels", [("easy", "random"), ("normal", "easy"), ("hard", "normal")])
def test_each_level_beats_the_one_below(levels):
    records = [play(GAME(), levels, 1, number) for number in range(20)]
    assert sum(record.players[seat] == 0 for record in records for seat in record.winners) >= 15
