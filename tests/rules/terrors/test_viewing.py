"""What a seat is shown, and what it is not."""

import pickle
from copy import deepcopy
from random import Random

import pytest

from rules.terrors.text import prompts
from tests.rules.terrors.scenes import ALL, END, HOUSE, HOUSE_HAVENS, Scene, begun, sensible_game


def with_other_secrets(game, state, seat, rng):
    """The same game, but for all that this seat cannot know."""
    other = deepcopy(state)
    other.chance.seed += 1
    rng.shuffle(other.market)
    rng.shuffle(other.acolytes)
    for number, side in enumerate(other.sides):
        cut, held = len(side.deck) - side.known, len(side.hand) * (number != seat)
        hidden = side.deck[:cut] + side.hand[:held]
        if number != seat and side.secret:
            offered = [face.id for face in game.cards.overlord_faces[side.overlord].influence]
            swaps = dict(zip(side.secret, [card for card in offered if card not in side.influence], strict=False))
            hidden, side.secret, side.influence = (
                [swaps.get(card, card) for card in cards] for cards in (hidden, side.secret, side.influence)
            )
        rng.shuffle(hidden)
        side.deck[:cut], side.hand[:held] = hidden[:cut], sorted(hidden[cut:])
    return other


@pytest.mark.parametrize("seed", range(3))
def test_states_that_differ_only_in_secrets_give_the_same_view(seed):
    rng = Random(seed)
    for state, _ in sensible_game(HOUSE_HAVENS, seed):
        seat = rng.choice([None, 0, 1])
        other = with_other_secrets(HOUSE_HAVENS, state, seat, rng)
        assert HOUSE_HAVENS.view(other, seat) == HOUSE_HAVENS.view(state, seat)


def test_an_influence_card_is_secret_until_it_is_seen():
    state = begun(HOUSE)
    assert {face.kind for face in HOUSE.view(state, 1).sides[0].unseen} == {"starter"}
    for _ in range(5):
        HOUSE.apply(state, state.active, END)
    seen = HOUSE.view(state, 1).sides[0]
    assert sum(face.kind == "influence" for face in seen.unseen + seen.discard) == 2


def test_draws_are_told_only_to_the_one_who_draws():
    events = Scene({"draw": 1}, deck=["Shade"] * 9).play().do(END).events
    assert [event.to for event in events if "Shade" in str(event.text)] == [0]


def test_a_question_is_put_even_if_a_secret_hand_leaves_one_answer():
    assert Scene({"discard": 1}, hand=["Wolf"] * 2).play().view.decision
    assert Scene({"destroy": 1, "only": {"kind": "relic"}}, hand=["Wolf"]).play().moves == [("skip",)]
    assert not Scene({"discard": 1}, hand=["Wolf"]).play().view.decision


@pytest.mark.parametrize(
    ("position", "kind"),
    [
        ({"hand": ["Wolf"]}, "play"),
        ({"play": ["Wolf", "Hound"]}, "horde"),
        ({"relics": ["Mask"]}, "use"),
        ({"elder": True}, "use"),
        ({"terror": 6}, "use"),
        ({"coin": 2}, "buy"),
        ({"power": 4}, "break"),
        ({"terror": 5, "coin": 1, "power": 3}, None),
        ({"power": 45, "coin": 9}, None),
    ],
)
def test_the_view_says_what_ending_the_turn_would_waste(position, kind):
    scene = Scene(**position)
    scene.set(scene.foe, relics=["Lamp"])
    assert [waste.kind for waste in scene.view.waste] == ([kind] if kind else [])


def test_an_ability_that_would_do_nothing_is_no_waste():
    collar = {"name": "Collar", "cost": 1, "defence": 3, "use": {"power": 1, "per": {"kind": "monster"}}}
    scene = Scene(relic_cards=[collar], relics=["Collar"])
    assert scene.view.waste == ()
    assert scene.play("Wolf").view.waste == (prompts.unused(["Collar"]),)


def test_the_last_turn_is_summed_up():
    scene = Scene(hand=["Wolf", "Hound", "Cultist"])
    scene.foe.armor = 1
    report = scene.do(ALL, ("horde", 1, 2, 2), ("buy", 1), END).view.last_turn
    assert (report.seat, report.damage, report.blocked, report.links) == (0, 3, 1, 1)
    assert [face.name for face in report.gained] == ["Ghoul"]


def test_views_survive_the_trip_to_a_worker():
    view = HOUSE.view(begun(HOUSE), 0)
    assert pickle.loads(pickle.dumps(view)) == view
