"""The house packs, the checks on anyone's pack, and the page that documents the words."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest

from rules.catalog import export_pack
from rules.packs import PackError, read_pack
from rules.terrors import GAME
from rules.terrors.cards import pack, vocabulary
from rules.terrors.cards.pack import TerrorsPack
from tests.rules.properties import check_game
from tests.rules.terrors.scenes import HOUSE, Scene, base_data, begun, game_of, monster, tomb_data
from tests.rules.terrors.test_properties import census

PAGE = (Path(__file__).parents[4] / "docs/designers/terrors.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"^\| `(.+)` \| (.+) \|$", PAGE, re.MULTILINE)


def problems(set_name, old, new):
    text = export_pack("terrors", set_name)
    assert old in text
    with pytest.raises(PackError) as refused:
        GAME(packs={set_name: read_pack(text.replace(old, new, 1).encode(), TerrorsPack)})
    return str(refused.value)


def test_the_house_market_has_at_least_45_different_cards():
    assert len({face.name for face in HOUSE.cards.faces if face.kind in ("monster", "relic")}) >= 45


def test_no_house_relic_gives_much_protection_and_those_that_do_are_frail():
    for relic in (relic for each in HOUSE.packs.values() for relic in each.relics):
        sentences = [*relic.use, *(sentence for each in relic.ongoing for sentence in each.then)]
        protection = max((each.armor + each.restore for one in sentences for each in one.clauses()), default=0)
        assert protection <= 2
        assert protection < 2 or relic.defence == 3


@pytest.mark.parametrize(
    ("set_name", "old", "new", "words"),
    [
        ("base", "play = { coin = 1 }", "play = { coins = 1 }", ["Cultist", "coins", "coin"]),
        ("base", "play = { coin = 1 }", "play = { coin = 31 }", ["Cultist", "coin", "30"]),
        ("base", "play = { coin = 1 }", "play = {}", ["Cultist", "does nothing"]),
        ("base", "play = { coin = 1 }", "play = { haunt_this = true }", ["Cultist", "only for monsters"]),
        ("base", "play = { coin = 1 }", "play = { repeat = 4 }", ["Cultist", "repeat", "3"]),
        ("base", "play = { coin = 1 }", "play = { choose = [{ coin = 1 }] }", ["Cultist", "two"]),
        ("base", "play = { coin = 1 }", "play = { haunt = 1, per = {} }", ["Cultist", "nothing to multiply"]),
        ("base", "play = { coin = 1 }", 'play = { coin = 1, zones = ["play"] }', ["Cultist", "zones"]),
        ("base", "play = { coin = 1 }", 'play = { coin = 1, per = { named = "Fanatik" } }', ["Cultist", '"Fanatic"?']),
        ("base", "play = { coin = 1 }", 'play = { coin = 1, per = { kind = "relic" } }', ["Cultist", '"relics"?']),
        ("base", "play = { coin = 1 }", "play = { coin = 1, must = true }", ["Cultist", "compulsory"]),
        ("base", "play = { coin = 1 }", "play = { coin = 1, that_many = true }", ["Cultist", "nothing to count"]),
        ("base", "use = { coin = 1 }", "", ["Hand of Glory", "use"]),
        ("base", "use = { coin = 1 }", 'ongoing = { whenever = "buy" }', ["Hand of Glory", "then"]),
        ("base", "use = { coin = 1 }", 'ongoing = { whenever = "by", then = { coin = 1 } }', ["Hand of Glory", "buy"]),
        ("base", "use = { coin = 1 }", "ongoing = { cheaper = 1, extra_draw = 1 }", ["Hand of Glory", "exactly one"]),
        ("base", "use = { coin = 1 }", 'ongoing = { cheaper = 1, only = { named = "Fanatik" } }', ['"Fanatic"?']),
        ("base", 'name = "Alley Stalker"', 'name = "Sewer Rats"', ["Sewer Rats", "2 times"]),
        ("base", 'replaces = "base"', 'replaces = "reptile-tomb"', ["starters", "acolytes", "havens"]),
        ("reptile-tomb", 'faction = "beast"', 'faction = "undead"', ["havens", "beast"]),
        ("reptile-tomb", "trigger = { terror = 1 }", "trigger = { destroy_this = true }", ["Sobek", "only for cards"]),
    ],
)
def test_a_fault_names_its_card_and_its_fix(set_name, old, new, words):
    said = problems(set_name, old, new)
    assert [word for word in words if word not in said] == []


def test_a_market_of_more_than_400_cards_is_refused():
    with pytest.raises(ValueError, match="420 cards"):
        game_of(base_data(monsters=[monster(f"M{n}", copies=20) for n in range(21)], relics=[]), tomb_data())


def test_an_overlord_may_have_its_own_health_and_starting_deck():
    tomb = tomb_data()
    tomb["overlords"] = [{**tomb["overlords"][0], "health": 30, "starters": [{"name": "Asp", "copies": 4}]}]
    sides = begun(game_of(base_data(), tomb)).sides
    assert [(side.health, len(side.deck + side.hand)) for side in sides] == [(45, 10), (30, 6)]


def test_printed_wording_is_kept_beside_the_generated_text():
    face = Scene(monsters=[monster("Imp", wording="Deal two.")], hand=["Imp"]).view.hand[0]
    assert (str(face.text), face.wording) == ("+2 Power.", "Deal two.")


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL), ids=["base", "tomb"])
def test_the_pages_packs_play(text):
    example = read_pack(text.encode(), TerrorsPack)
    game = GAME(GAME.options_with(example.replaces), {example.replaces: example})
    assert game.outcome(check_game(game, 2, 1, census(game))[0])


def test_the_pages_examples_give_the_text_beside_them():
    fields = [example if example.startswith("ongoing") else f"play = {example}" for example, _ in EXAMPLES]
    cards = [monster(f"M{n}", **tomllib.loads(field)) for n, field in enumerate(fields)]
    faces = game_of(base_data(monsters=cards), tomb_data()).cards.faces
    texts = [str(face.ongoing or face.text) for face in faces if face.kind == "monster"]
    assert texts == [text for _, text in EXAMPLES]


def test_the_page_has_an_example_of_every_word():
    shown = set(re.findall(r"[\w-]+", " ".join(example for example, _ in EXAMPLES)))
    models = (vocabulary.Sentence, vocabulary.Condition, vocabulary.Cost, vocabulary.Ongoing)
    words = {word for model in models for word in model.model_fields}
    assert {*words, *get_args(vocabulary.CountedCards), *get_args(vocabulary.CountedNumber)} <= shown
    tables = (TerrorsPack, pack.Monster, pack.Relic, pack.Overlord, pack.Ability, pack.Haven)
    assert {field for table in tables for field in table.model_fields} <= set(re.findall(r"(\w+)(?: =|\]\])", PAGE))
