"""What players are told about a round."""

import pytest
from pydantic import ValidationError

from rules.game import WHO
from rules.sherlock import GAME
from tests.rules.sherlock.scenes import NO_MATCH, ONLY_THE_OWL, OWL, VARIANT, Scene


def test_a_mistake_is_explained_only_once_the_round_is_over():
    scene = Scene().flip("moustache", "tiger", "tiger", "elephant")
    assert [event.text for event in scene.accuse(0, 1)] == [f"{WHO[0]} is out for this round."]
    *verdict, next_round = [event.text for event in scene.accuse(1, OWL)]
    assert verdict == [
        f"{WHO[0]} wrongly accused the tiger in the garden with a monocle: cleared by the tiger alibi.",
        f"{WHO[1]} catches the owl in the garden with a top hat.",
        "The proof: not the tiger, not the elephant.",
    ]
    assert next_round.startswith("Round 2. The suspects: 1, the tiger in the library with a top hat; 2, ")


def test_a_void_round_says_why_and_gives_the_answer():
    scene = Scene(variant=VARIANT).flip(*NO_MATCH)
    scene.wait()
    assert [event.text for event in scene.wait()[:-1]] == [
        "Round 1 is void: time ran out.",
        "Nobody caught Moriarty.",
        "The proof: the moustache alibi came twice, and nobody matched it.",
    ]


def test_the_view_keeps_the_last_four_verdicts():
    scene = Scene()
    for _ in range(6):
        scene.flip(*ONLY_THE_OWL).interrupt()
    assert [verdict.round for verdict in scene.view.verdicts] == [3, 4, 5, 6]


@pytest.mark.parametrize("pace", [0, 0.5, 21, float("nan")])
def test_the_pace_is_bounded(pace):
    with pytest.raises(ValidationError):
        GAME.options_type(pace=pace)
