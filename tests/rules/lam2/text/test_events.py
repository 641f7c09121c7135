"""What the log says, where the words are the only difference."""

from rules.text import Wording
from tests.rules.lam2.positions import Position, plain


def lines(position, seat=None):
    return [Wording(["Ada", "Bram"])(event.text) for event in position.log(seat)]


def test_a_tie_break_is_given_as_the_reason_for_a_win():
    position = Position(plain(), table=["Maid", "Rat"], deck="Widow, Widow").do("draw", "draw")
    assert lines(position)[-1] == "Bram won the game, as the last of the tied players to take a turn."


def test_a_skill_that_half_worked_is_not_called_void():
    position = Position(plain({"do": "steal"}, {"do": "draw"}), ["Star"]).do("play Star")
    assert lines(position)[1] == "Part of the skill of Star had no effect."


def test_a_card_taken_from_a_hand_is_named_only_to_the_two_who_saw_it():
    position = Position(plain({"do": "take"}), ["Star", "Rat"]).do("play Star")
    assert lines(position)[1:] == ["Ada took a card from Bram's hand."]
    assert (lines(position, 0)[-1], lines(position, 1)[-1]) == ("Ada took Rat from Bram's hand.", "Bram lost Rat.")
