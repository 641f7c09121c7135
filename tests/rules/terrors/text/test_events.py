"""Events are data, and say whom they were done to."""

import json
from random import Random

import pytest

from rules.terrors.state import STALEMATE_ROUND
from rules.text import from_stored, to_stored
from tests.rules.properties import random_step
from tests.rules.terrors.generated import generated_game
from tests.rules.terrors.scenes import END, Scene


def touching(scene):
    return [(event.kind, event.touches) for event in scene.events if event.touches]


@pytest.mark.parametrize(
    ("effect", "kinds"),
    [
        ({"damage": 1}, ["damage"]),
        ({"foe_discard": 1}, ["curse"]),
        ({"draw": 1, "foe_discard": 1}, ["curse"]),
        ({"foe_terror": 1}, ["terror"]),
        ({"power": 1, "draw": 1, "lose_health": 1}, []),
    ],
)
def test_an_effect_on_the_foe_touches_the_foe(effect, kinds):
    scene = Scene(effect)
    scene.foe.terror = 1
    assert touching(scene.play()) == [(kind, (1,)) for kind in kinds]


def test_taking_terror_from_a_foe_who_has_none_touches_nobody():
    assert touching(Scene({"foe_terror": 1}).play()) == []


def test_breaking_a_relic_attacking_and_dawn_touch_the_foe():
    scene = Scene(power=5)
    scene.set(scene.foe, relics=["Lamp"])
    scene.round(STALEMATE_ROUND)
    assert touching(scene.do(("break", 0), END, END)) == [("break", (1,)), ("attack", (1,)), ("stalemate", (0,))]


@pytest.mark.parametrize("seed", range(5))
def test_every_event_reads_the_same_once_stored(seed):
    rng = Random(seed)
    game = generated_game(rng)
    state, events = game.setup(2, seed)
    while game.actors(state) and len(events) < 500:
        events += game.apply(state, *random_step(game, state, rng))
    for event in events:
        stored = from_stored(json.loads(json.dumps(to_stored(event.text))))
        assert (stored, str(stored)) == (event.text, str(event.text))
        assert "the foe" not in str(event.text).lower(), "either player may be reading"
