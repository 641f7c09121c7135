import pytest

from rules.catalog import game_type, house_sets
from rules.lam2 import Lam2, Lam2Options
from rules.lam2.cards.pack import Lam2Pack
from rules.lam2.scoring import points, score
from rules.packs.namesakes import Namesakes
from rules.terrors import Terrors
from rules.terrors.cards.pack import TerrorsPack
from rules.terrors.cards.vocabulary import Filter
from rules.terrors.position import matches
from tests.cogs.parlour.boxes import BASE, TOMB, deck
from tests.cogs.terrors.duel import monster, overlord


def test_a_number_never_makes_a_name_that_is_in_use():
    printed = ["Wolf", "WOLF", "Wolf (2)", "Wolf", "wolf (3)"]
    namesakes = Namesakes(printed)
    assert list(map(namesakes.name, printed)) == ["Wolf", "WOLF (4)", "Wolf (2)", "Wolf (5)", "wolf (3)"]


@pytest.mark.parametrize("name", house_sets())
def test_no_house_card_needs_a_number(name):
    game = game_type(name)
    assert not [each for each in game(game.options_type(**game.choosing(game.house_sets))).cards.names if "(2)" in each]


def test_all_that_terrors_names_is_told_apart_and_effects_still_find_it():
    abilities = [{"name": "Bite", "use": {"power": power}} for power in (1, 2)]
    twin = overlord("Count", ["Toad", "Hex"], abilities=abilities)
    twin["influence"][0]["play"] = {"power": 5}
    havens = [haven | {"name": "Westminster Abbey"} for haven in TOMB["havens"]]
    monsters = [monster("wolf", 1, {"coin": 1}), BASE["monsters"][1] | {"copies": 3}]
    packs = (BASE, TOMB | {"overlords": [twin], "havens": havens, "monsters": monsters})
    cards = Terrors(packs={data["replaces"]: TerrorsPack.model_validate(data) for data in packs}).cards
    count = cards.overlord_faces[-1]
    assert [face.name for face in (count, *count.abilities)] == ["Count (2)", "Bite", "Bite (2)"]
    assert [face.name for face in count.influence] == ["Toad (2)", "Hex"]
    assert [haven.name[-3:] for haven in cards.haven_faces] == ["(2)", "(3)", "(4)", "(5)"]
    assert [face.name for face in cards.faces if matches(face, Filter(named="Wolf"))] == ["Wolf", "wolf (2)"]
    assert cards.names.count("Hound") == 2


def test_a_bonus_counts_either_decks_card_of_that_name():
    packs = {
        name: Lam2Pack.model_validate(deck(name, name, [{"name": "Muse", "side": side, "copies": 12}]))
        for name, side in zip(Lam2.house_sets, ("hero", "monster"), strict=True)
    }
    cards = Lam2(Lam2Options(deck="combined"), packs).cards
    assert cards.factions[0].bonus == tuple(face.name for face in cards.faces) == ("Muse", "Muse (2)")
    assert points(cards, 0, [12]) == score(cards.factions[0], (cards.faces[1],)).points == -1 + 1
