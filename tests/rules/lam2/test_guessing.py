"""Reading a side from what its player does."""

from random import Random

import pytest

from tests.rules.lam2.positions import Position, plain


@pytest.mark.parametrize(("card", "side"), [("Knight", "hero"), ("Ghoul", "monster")])
def test_guesses_infer_a_faction_from_what_its_holder_plays(card, side):
    position = Position(plain(), ["", f"{card}, {card}"]).do("draw", f"play {card}", "draw", f"play {card}")
    game, rng = position.game, Random(1)
    sides = [game.cards.factions[game.guess(position.view(), rng).factions[1]].side for _ in range(200)]
    assert 170 < sides.count(side) < 200


def test_a_gift_says_nothing_about_the_side_of_whoever_gets_it():
    position = Position(plain({"do": "give"}), ["Star"], ["Ghoul"]).do("play Star")
    assert position.view().record.leanings == (3, 0)
