"""Generated card text. The guide's examples are checked with the packs."""

from random import Random

import pytest

from rules.lam2.cards.vocabulary import VERBS
from rules.lam2.text.cards import effect_text, ongoing_text
from tests.rules.lam2.positions import plain
from tests.rules.lam2.test_properties import random_effects, random_lasting, random_reaction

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
    (
        [{"do": "discard", "from": "your-neighborhood", "named": ["Maid", "Rat"], "count": "all"}],
        {},
        "Discard every card named Maid or Rat from your neighborhood.",
    ),
    (
        [{"do": "discard", "card": "this", "from": "your-neighborhood"}],
        {},
        "Discard this card from your neighborhood.",
    ),
    ([{"do": "revive", "tag": "neutral"}], {"tags": ["neutral"]},
     "Revive a card tagged neutral from the discards into your neighborhood."),
    ([DRAW | {"who": "next"}, DRAW], {}, "Make the next player draw a card, then you draw a card."),
    ([{"do": "skip"}, DRAW], {"choose_one": True}, "Make another player miss a turn, or you draw a card."),
    ([DRAW], {"protected": True}, "Draw a card. Other skills cannot move this card from a neighborhood."),
])  # fmt: skip
def test_a_skill_reads(effects, card, text):
    assert str(plain(*effects, **card).cards.faces[-1].skill) == text


def meaning(part):
    """Without the words that change nothing."""
    if isinstance(part, tuple):
        return tuple(map(meaning, part))
    if not hasattr(part, "min_icons"):
        return part
    words = {name: meaning(value) for name, value in part} | {"min_icons": part.min_icons or 0}
    if "do" in words:
        words |= {"zone": part.source, "random": part.random or part.source == "other-hand"}
    return words


def test_two_effects_that_play_differently_never_read_the_same():
    rng, read = Random(1), {}
    for _ in range(3000):
        (effect,) = random_effects([rng.choice(list(VERBS))], rng, named=1)
        assert read.setdefault(str(effect_text(effect)), meaning(effect)) == meaning(effect)
    for _ in range(300):
        reaction, lasting = random_reaction(rng), random_lasting(rng)
        assert read.setdefault(str(ongoing_text(reaction, None)), meaning(reaction)) == meaning(reaction)
        assert read.setdefault(str(ongoing_text(None, lasting)), meaning(lasting)) == meaning(lasting)
