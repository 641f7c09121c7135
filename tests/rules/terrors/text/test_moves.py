"""The wording of moves."""

from rules.terrors.text.moves import describe
from tests.rules.terrors.scenes import Scene, relic


def test_a_purchase_shows_its_text_and_any_haven_reward():
    view = Scene(havens=True, coin=2).view
    assert str(describe(view, ("buy", 0)).label) == "Buy Wolf (2 Coin) 🎁 Restore 3."
    assert str(describe(view, ("buy", 4)).meaning) == "+2 Power. Horde: +1 Coin."


def test_a_pick_says_where_the_card_lies_if_there_are_several_places():
    view = Scene({"destroy": 1}, hand=["Wolf"], discard=["Wolf"]).play().view
    labels = [str(describe(view, move).label) for move in view.moves]
    assert labels == ["Destroy Wolf (hand) for good", "Destroy Wolf (discard pile) for good", "No thanks"]


def test_a_relics_option_says_what_its_text_says():
    bomb = relic("Bomb", {"pay": {"destroy_this": True}, "power": 3})
    view = Scene(relic_cards=[bomb], relics=["Bomb"]).do(("relic", 0)).view
    assert str(describe(view, ("option", 0)).label) == "Discard this: +3 Power"


def test_the_other_players_relic_names_the_reader():
    scene = Scene(relic_cards=[relic("Doll", {"damage": 1})], power=4)
    scene.set(scene.foe, relics=["Doll"])
    assert "Player 1 loses 1 health" in str(describe(scene.view, ("break", 0)).meaning)
