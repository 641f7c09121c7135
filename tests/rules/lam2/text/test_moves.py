"""What labels, meanings and prompts say."""

from rules.lam2.text.moves import describe
from tests.rules.lam2.positions import Position, plain


def described(view):
    return [(str(info.label), str(info.meaning)) for info in (describe(view, move) for move in view.moves)]


def test_a_turn_says_what_a_card_is_worth_and_when_a_draw_ends_the_game():
    assert described(Position(plain(), ["Thief"], deck="Maid").view()) == [
        ("Play Thief", "-1 for you. Steal a card from another player's neighborhood into yours."),
        ("Draw", "The last card: this ends the game."),
    ]


def test_a_target_says_where_it_lies_and_what_it_is_worth():
    view = Position(plain({"do": "discard"}), ["Star"], ["Patron", "Ghoul"]).do("play Star").view()
    assert described(view) == [
        ("Ghoul", "Discard: 2 black, in Player 2's neighborhood. Worth -2 to your side."),
        ("Patron", "Discard: 1 white, in your neighborhood. Worth +1 to your side, and a bonus character."),
    ]


def test_an_option_is_its_effect_as_a_sentence():
    view = Position(plain({"do": "draw"}, {"do": "again"}, choose_one=True), ["Star"]).do("play Star").view()
    assert described(view) == [("Option 1", "Draw a card."), ("Option 2", "Take another turn.")]


def test_a_player_asked_by_anothers_skill_is_addressed_directly():
    game = plain({"do": "discard", "from": "your-hand", "who": "other"})
    position = Position(game, ["Star", "Maid, Rat"]).do("play Star")
    assert str(position.view(1).prompt) == "Star: Discard a card from your hand. Choose the card."
    assert position.view(0).prompt is None
