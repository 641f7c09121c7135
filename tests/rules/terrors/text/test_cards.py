"""Generated card text. The examples of single words are on the page for packs, which `test_pack.py` checks."""

import pytest

from rules.terrors.cards.vocabulary import Cost, Sentence
from rules.terrors.text.cards import ability_text, effect_text, short_price
from rules.text import PLAIN, Wording

DRAW = (Sentence(draw=1),)


@pytest.mark.parametrize(
    ("price", "text", "short"),
    [
        ({}, "Draw a card.", None),
        ({"terror": 2, "coin": 1}, "Pay 2 Terror and 1 Coin: Draw a card.", "2 Terror and 1 Coin"),
        ({"health": 1, "discard": 2}, "Pay 1 health and discard 2 cards: Draw a card.", "1 health and discard 2 cards"),
        ({"discard": 1, "destroy": 1}, "Discard a card and destroy a card in your hand to use: Draw a card.", None),
    ],
)
def test_an_ability_names_its_price(price, text, short):
    label = short_price(Cost(**price))
    assert (str(ability_text(Cost(**price), DRAW)), label and PLAIN(label)) == (text, short)


def test_a_relic_that_destroys_itself_says_that_it_is_discarded():
    assert str(ability_text(Cost(destroy_this=True), DRAW, relic=True)) == "Discard this to use: Draw a card."


@pytest.mark.parametrize(
    ("when", "cards"),
    [
        ({"faction": "undead", "kind": "monster", "max_cost": 3}, "an Undead monster costing 3 or less in play"),
        ({"faction": "beast", "other": True}, "another Beast card in play"),
        ({"of": "haunted", "faction": "undead"}, "a Haunted Undead monster"),
        ({"of": "hand", "named": "Imp"}, "a card named “Imp” in your hand"),
        ({"of": "hand", "named": "Imp", "at_least": 2}, "at least 2 cards named “Imp” in your hand"),
    ],
)
def test_a_filter_reads_as_one_noun_phrase(when, cards):
    assert str(effect_text((Sentence(when=when, coin=1),))) == f"If you have {cards}: +1 Coin."


def test_a_name_from_a_pack_is_escaped_and_never_read_as_a_template():
    text = effect_text((Sentence(take=1, only={"named": "{count}"}),))
    assert (
        Wording(escape=lambda name: f"<{name}>")(text) == "You may gain a card named “<{count}>” from the Street, free."
    )
