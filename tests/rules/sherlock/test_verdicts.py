"""What players are told about a round."""

import pytest
from pydantic import ValidationError

from rules.sherlock import GAME
from rules.sherlock.state import Accusation
from tests.rules.sherlock.scenes import NO_MATCH, ONLY_THE_OWL, OWL, THREE_TIGERS, VARIANT, Scene


def kinds(events):
    return [event.kind for event in events]


def test_a_mistake_is_explained_only_once_the_round_is_over():
    scene = Scene().flip(*ONLY_THE_OWL)
    assert kinds(scene.accuse(0, 1)) == ["out"]
    assert kinds(scene.accuse(1, OWL)) == ["mistake", "catch", "proof", "round"]


def test_a_void_round_says_why_and_gives_the_answer():
    scene = Scene(variant=VARIANT).flip(*NO_MATCH)
    assert kinds(scene.wait()) == ["last-call"]
    assert kinds(scene.time_out()) == ["void", "escape", "proof", "round"]


def test_a_verdict_keeps_every_flip_and_its_proof_only_those_that_matter():
    scene = Scene().flip("moustache", "tiger", "tiger", "elephant")
    scene.accuse(1, OWL)
    assert scene.verdict.flips == ((0, "moustache"), (1, "tiger"), (2, "tiger"), (0, "elephant"))
    assert scene.verdict.proof == ("tiger", "elephant")


def scramble():
    scene = Scene(players=4, variant=VARIANT).flip(*THREE_TIGERS)
    for seat, target in [(0, 0), (2, 0), (3, OWL), (2, 1), (1, 0)]:
        scene.accuse(seat, target)
    return scene


def test_a_verdict_keeps_who_was_right_but_second_in_a_scramble():
    scene = scramble()
    scene.time_out()
    assert scene.verdict.catches == (Accusation(0, 0), Accusation(2, 1))
    assert scene.verdict.runners_up == (Accusation(2, 0), Accusation(1, 0))
    assert scene.verdict.escaped == (2,)


def test_nobody_was_first_or_second_in_an_interrupted_scramble():
    scene = scramble()
    scene.interrupt()
    assert (scene.verdict.catches, scene.verdict.runners_up, scene.verdict.escaped) == ((), (), (0, 1, 2))


def test_the_view_keeps_the_last_four_verdicts():
    scene = Scene()
    for _ in range(6):
        scene.flip(*ONLY_THE_OWL).interrupt()
    assert [verdict.round for verdict in scene.view.verdicts] == [3, 4, 5, 6]


@pytest.mark.parametrize("pace", [0, 0.5, 21, float("nan")])
def test_the_pace_is_bounded(pace):
    with pytest.raises(ValidationError):
        GAME.options_type(pace=pace)
