"""What labels, meanings, prompts and hints say."""

from inspect import getsource

from rules.lam2.text import events
from rules.lam2.text.addressed import _DONE_BY_YOU, _DONE_TO_YOU, addressed
from rules.lam2.text.hints import reason
from rules.lam2.text.moves import describe
from tests.rules.lam2.positions import Position, plain


def described(position):
    view = position.view()
    return [tuple(map(str, describe(view, *each))) for each in position.game.forecasts(view).items()]


def test_a_turn_says_what_a_card_is_worth_and_when_a_draw_ends_the_game():
    assert described(Position(plain(), ["Thief"], deck="Maid")) == [
        ("Play Thief (−1)", "Steal a card from another player's neighborhood into yours."),
        ("Draw the last card", "This ends the game."),
    ]


def test_a_target_says_who_loses_what_and_its_sign_is_the_choosers():
    assert described(Position(plain({"do": "discard"}), ["Star"], ["Patron, Rat", "Ghoul"]).do("play Star")) == [
        ("Discard Ghoul", "Player 2 loses 2 monster icons. Your score stays the same."),
        ("Discard your Patron (−2)", "It has 1 hero icon. It is your bonus card. You lose 2 points."),
        ("Discard your Rat (+1)", "It has 1 monster icon. You gain 1 point."),
    ]


def test_the_first_half_of_a_swap_says_the_most_that_it_can_gain():
    position = Position(plain({"do": "swap"}), ["Star"], ["Rat, Maid", "Knight, Ghoul"]).do("play Star")
    assert [label for label, _ in described(position)] == ["Swap away Rat (up to +3)", "Swap away Maid (up to +1)"]
    assert described(position.do("Rat"))[0] == (
        "Swap for Knight (+3)",
        "Player 2 loses 2 hero icons and gets 1 monster icon. You gain 3 points.",
    )


def test_an_option_is_its_effect_as_a_sentence():
    position = Position(plain({"do": "draw"}, {"do": "again"}, choose_one=True), ["Star"]).do("play Star")
    assert described(position) == [("Option 1", "Draw a card."), ("Option 2", "Take another turn.")]


def test_a_player_asked_by_anothers_skill_is_addressed_directly():
    game = plain({"do": "discard", "from": "your-hand", "who": "other"})
    position = Position(game, ["Star", "Maid, Rat"]).do("play Star")
    assert str(position.view(1).prompt) == "Star: Discard a card from your hand. Choose the card."
    assert position.view(0).prompt is None


def test_only_its_victim_hears_of_a_theft_as_their_own():
    theft = Position(plain(), ["Thief"], ["", "Ghoul"]).do("play Thief").events[1].text
    assert str(addressed(theft, 1)) == "Player 1 stole Ghoul from your neighborhood."
    assert str(addressed(theft, 0)) == "You stole Ghoul from Player 2's neighborhood."
    assert addressed(theft, 2) == addressed(theft, None) == theft


def test_every_sentence_that_can_be_addressed_is_one_that_the_log_has():
    source = getsource(events)
    assert [template for template in (*_DONE_TO_YOU, *_DONE_BY_YOU) if f'"{template}"' not in source] == []


def test_a_hint_claims_harm_only_when_the_rivals_cards_suggest_it():
    position = Position(plain({"do": "discard"}), ["Star"], ["", "Ghoul, Maid"]).do("play Star")
    view = position.view()
    ghoul, maid = (str(reason(view, move, position.game.forecasts(view))) for move in view.moves)
    assert "sets Player 2 back" in ghoul and "back" not in maid
