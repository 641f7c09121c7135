"""Which moves can be taken back. `test_properties.py` shows that none of them teaches anything."""

import pytest

from tests.rules.terrors.scenes import ABBEY, ALL, HOUSE, Scene


def can_undo(scene, move):
    before = scene.game.load(scene.game.dump(scene.state))
    return scene.game.can_undo(before, scene.do(move).state, 0, move)


@pytest.mark.parametrize(
    ("effect", "position", "move", "undoable"),
    [
        (None, {"hand": ["Wolf", "Cultist"]}, ALL, True),
        ({"choose": [{"coin": 1}, {"power": 1}]}, {"hand": ["Subject"]}, ALL, True),
        (None, {"play": ["Wolf", "Hound"]}, ("horde", 0, 1, 0), True),
        (None, {"terror": 1}, ("ability", 0), True),
        (None, {"power": 3}, ("attack",), True),
        ({"draw": 1}, {"hand": ["Subject"], "known": 1}, ALL, True),
        ({"draw": 1}, {"hand": ["Subject"]}, ALL, False),
        ({"draw": 1}, {"hand": ["Subject"], "deck": [], "discard": ["Wolf"]}, ALL, False),
        ({"sift": 1}, {"hand": ["Subject"]}, ALL, False),
        (None, {"coin": 2}, ("buy", 0), False),
        (None, {"coin": 2}, ("acolyte",), False),
        (None, {"terror": 1, "havens": True}, ABBEY, False),
    ],
)
def test_a_move_is_final_exactly_if_it_turns_a_card_up_or_shuffles(effect, position, move, undoable):
    assert can_undo(Scene(effect, **position), move) == undoable


def test_a_purchase_from_an_empty_market_can_be_undone():
    scene = Scene(coin=2)
    scene.state.market.clear()
    assert can_undo(scene, ("buy", 0))


def test_the_opening_picks_are_no_turns_and_have_no_score():
    state, _ = HOUSE.setup(2, 1, 0)
    assert (HOUSE.own_turn(state, 0), HOUSE.scores(state)) == (None, ())
    scene = Scene(health=7)
    assert scene.game.own_turn(scene.state, 0) is not None and scene.game.scores(scene.state) == (7, 45)
