"""Generated card text. The guide's examples are checked with the packs."""

import pytest

from tests.rules.lam2.positions import plain

DRAW = {"do": "draw"}


@pytest.mark.parametrize(("effects", "card", "text"), [
    ([{"do": "steal", "count": 2}], {}, "Steal two cards from the other neighborhoods into yours."),
    (
        [{"do": "give", "from": "other-neighborhoods", "other": "next"}],
        {},
        "Move a card from another player's neighborhood to the next player's neighborhood.",
    ),
    ([{"do": "discard", "card": "hero", "count": 2}], {}, "Discard two heroes from the table."),
    ([{"do": "discard", "tag": "undead"}], {}, "Discard an undead card from any neighborhood."),
    ([{"do": "discard", "named": ["Maid", "Rat", "Muse"]}], {}, "Discard Maid, Rat or Muse from any neighborhood."),
    ([DRAW, {"do": "shuffle"}, {"do": "again"}], {}, "Draw a card, then shuffle the deck, then take another turn."),
    ([DRAW, {"do": "shuffle"}], {"optional": True, "choose_one": True}, "You can draw a card, or shuffle the deck."),
    ([DRAW], {"protected": True}, "Draw a card. Other skills cannot move this card from a neighborhood."),
])  # fmt: skip
def test_a_skill_reads(effects, card, text):
    assert str(plain(*effects, **card).cards.faces[-1].skill) == text
