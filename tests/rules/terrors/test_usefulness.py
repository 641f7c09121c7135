"""What could do nothing is not offered."""

import pytest

from rules.game import Refusal
from rules.terrors.state import STALEMATE_ROUND
from tests.rules.terrors.scenes import SKIP, Scene, relic


def with_relic(use, price=None, **mine):
    return Scene(relic_cards=[relic("Charm", use, price=price or {})], relics=["Charm"], **mine)


@pytest.mark.parametrize(
    ("use", "idle", "useful"),
    [
        ({"haunt": 1}, {"play": ["Cultist"]}, {"play": ["Wolf"]}),
        ({"restore": 2}, {}, {"health": 44}),
        ({"terror": 1}, {"terror": 6}, {"terror": 5}),
        ({"draw": 1}, {"deck": []}, {"deck": [], "discard": ["Wolf"]}),
        ({"sift": 1}, {"deck": []}, {}),
        ({"recover": 1, "only": {"kind": "monster"}}, {"discard": ["Cultist"]}, {"discard": ["Wolf"]}),
        ({"power": 1, "per": {"kind": "monster"}}, {}, {"play": ["Wolf"]}),
        ({"choose": [{"haunt": 1}, {"restore": 1}]}, {}, {"health": 9}),
        ({"pay": {"coin": 5}, "power": 1}, {}, {"coin": 6}),
        ([{"lose_health": 1}, {"haunt": 1}], {}, {"play": ["Wolf"]}),
    ],
)
def test_a_use_is_offered_only_if_it_could_do_something(use, idle, useful):
    assert with_relic(use, {"coin": 1}, **{"coin": 1} | useful).offered("relic")
    scene = with_relic(use, {"coin": 1}, coin=1, **idle)
    assert not scene.offered("relic")
    with pytest.raises(Refusal) as refused:
        scene.do(("relic", 0))
    assert (refused.value.reason, scene.me.coin) == ("no-effect", 1)


def test_a_price_may_give_the_effect_something_to_do():
    assert with_relic({"recover": 1}, {"discard": 1}, hand=["Wolf"]).offered("relic")
    assert with_relic({"when": {"of": "deficit"}, "coin": 3}, {"health": 1}).offered("relic")


def test_healing_is_not_offered_once_dawn_is_near():
    scene = with_relic({"restore": 2}, health=9)
    scene.round(STALEMATE_ROUND)
    assert not scene.offered("relic")


def test_an_idle_option_is_left_out_unless_it_avoids_a_loss():
    assert Scene({"choose": [{"restore": 1}, {"coin": 1}]}).play().me.coin == 1
    assert len(Scene({"choose": [{"restore": 1}, {"coin": 1, "lose_health": 5}]}).play().moves) == 2


def test_a_price_for_nothing_is_asked_only_to_keep_a_hand_secret():
    assert not Scene({"pay": {"health": 2}, "recover": 1}).play().view.decision
    assert Scene({"pay": {"health": 2}, "destroy": 1, "only": {"kind": "relic"}}, hand=["Wolf"]).play().moves == [SKIP]
