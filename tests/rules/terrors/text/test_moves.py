"""The wording of moves."""

from rules.terrors.text.moves import describe
from tests.rules.terrors.scenes import Scene


def test_a_purchase_shows_its_text_and_any_haven_reward():
    view = Scene(havens=True, coin=2).view
    assert str(describe(view, ("buy", 0)).meaning) == "St. James's Park: Restore 3. | +2 Power. Horde: +1 Power."
    assert str(describe(view, ("buy", 4)).meaning) == "+2 Power. Horde: +1 Coin."


def test_a_pick_says_where_the_card_lies_if_there_are_several_places():
    view = Scene({"destroy": 1}, hand=["Wolf"], discard=["Wolf"]).play().view
    labels = [str(describe(view, move).label) for move in view.moves]
    assert labels == ["Destroy Wolf (hand)", "Destroy Wolf (discard pile)", "No thanks"]
