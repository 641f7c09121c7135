"""The numbers that saves hold."""

from rules.lam2 import GAME, Lam2Options
from rules.lam2.cards.pack import Lam2Pack
from tests.rules.lam2.positions import pack_data


def pack(replaces, side, *cards):
    factions = [{"side": side, "bonus": [cards[number % 2][0]]} for number in range(6)]
    designs = [{"name": name, "side": "hero", "copies": copies} for name, copies in cards]
    return Lam2Pack.model_validate(pack_data(replaces=replaces, factions=factions, cards=designs))


def test_cards_kinds_and_factions_are_counted_through_the_packs_as_written():
    packs = {
        "original": pack("original", "hero", ("Elm", 11), ("Ash", 1)),
        "sherlock-in-hell": pack("sherlock-in-hell", "monster", ("Yew", 2), ("Oak", 10)),
    }
    cards = GAME(Lam2Options(deck="combined"), packs).cards
    assert [face.name for face in cards.faces] == ["Yew", "Oak", "Elm", "Ash"]
    assert cards.kinds == (0,) * 2 + (1,) * 10 + (2,) * 11 + (3,)
    assert [faction.bonus for faction in cards.factions] == [("Yew",), ("Oak",)] * 3 + [("Elm",), ("Ash",)] * 3
