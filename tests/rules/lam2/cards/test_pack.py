"""The pack model, the house decks, and the docs that describe them."""

import re
import tomllib
from pathlib import Path
from typing import get_args

import pytest
from pydantic import ValidationError

from rules.catalog import export_pack
from rules.lam2 import GAME, Lam2Options
from rules.lam2.cards.pack import Card, Lam2Pack
from rules.lam2.cards.vocabulary import VERBS, Condition, Effect, Lasting, Reaction, Verb, Zone
from rules.lam2.text.cards import effect_text
from rules.packs import PackError, read_pack
from tests.rules.lam2.positions import census, house, pack_data, plain
from tests.rules.properties import check_game

DOCS = Path(__file__).parents[4] / "docs"
GUIDE = (DOCS / "designers/lam2.md").read_text(encoding="utf-8")


def problems(*changes):
    text = export_pack("lam2", "original")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    with pytest.raises(PackError) as caught:
        read_pack(text.encode(), Lam2Pack)
    return caught.value.problems


@pytest.mark.parametrize("deck", GAME.house_sets)
def test_a_house_deck_has_at_least_15_skills_of_every_sort(deck):
    cards = house(deck).cards
    assert len({face.skill for face in cards.faces if face.skill}) >= 15
    verbs = {effect.do for card in cards.designs for effect in card.skill}
    assert verbs >= {"steal", "swap", "give", "discard", "peek", "revive"}


def test_misspelled_names_and_tags_are_listed_together_with_the_likely_fix():
    assert problems(
        ('"Mummy"]', '"Mumy"]'), ('tag = "undead"', 'tag = "undeed"'), ('ego = "Mr. Hyde"', 'ego = "Zed"')
    ) == (
        'faction 4, bonus: no card is named "Mumy". Did you mean "Mummy"?',
        'card "Dr. Jekyll", alter_ego: no card is named "Zed". If it is in the other set, add it to guests.',
        'card "Van Helsing", tag: no card has the tag "undeed". Did you mean "undead"?',
    )


def test_an_effect_that_makes_no_sense_is_reported_with_its_card_and_field():
    (problem,) = problems(('do = "skip"', 'do = "skip", count = 2'))
    assert "Constable" in problem and "count:" in problem


@pytest.mark.parametrize(
    ("effect", "field"),
    [
        ({"do": "steal", "from": "deck"}, "from"),
        ({"do": "again", "card": "hero"}, "card"),
        ({"do": "draw", "card": "hero"}, "card"),
        ({"do": "steal", "card": "this"}, "card"),
        ({"do": "discard", "card": "this", "count": 2}, "card"),
        ({"do": "discard", "card": "this", "who": "others"}, "who"),
        ({"do": "again", "who": "next"}, "who"),
        ({"do": "discard", "up_to": True}, "up_to"),
        ({"do": "discard", "look": 2}, "look"),
        ({"do": "take", "look": 2}, "look"),
        ({"do": "draw", "random": True}, "random"),
        ({"do": "give", "offer": "this"}, "offer"),
        ({"do": "steal", "all_but": 1}, "all_but"),
        ({"do": "discard", "all_but": 1, "count": 2}, "all_but"),
        ({"do": "discard", "all_but": 1, "from": "your-hand", "card": "hero"}, "all_but"),
        ({"do": "steal", "other": "same", "who": "next"}, "other"),
        ({"do": "draw", "other": "next"}, "other"),
        ({"do": "draw", "when": {"card": "this"}}, "card"),
    ],
)
def test_words_that_do_not_fit_their_verb_are_refused(effect, field):
    with pytest.raises(ValidationError, match=f"{field}: "):
        Effect.model_validate(effect)


@pytest.mark.parametrize(
    ("card", "complaint"),
    [
        ({"name": "maid"}, "used twice"),
        ({"side": "neutral", "icons": 1}, "icons: a neutral"),
        ({"optional": True}, "optional:"),
        ({"choose_one": True, "skill": [{"do": "draw"}]}, "choose_one:"),
        ({"skill": [{"do": "copy"}, {"do": "draw"}]}, "last effect"),
        ({"alter_ego": "star"}, "another card"),
        ({"skill": [{"do": "swap", "named": ["x" * 20] * 6}] * 4}, "a card holds 630"),
        ({"skill": [{"do": "draw", "who": "same"}]}, "none is"),
        ({"skill": [{"do": "peek"}, {"do": "steal"}, {"do": "draw", "who": "same"}]}, "several are"),
        ({"skill": [{"do": "peek", "who": "others"}, {"do": "draw", "who": "same"}]}, "several are"),
        ({"choose_one": True, "skill": [{"do": "peek"}, {"do": "draw", "who": "same"}]}, "choose_one:"),
        ({"reaction": {"on": "play", "skill": [{"do": "draw", "who": "same"}]}}, "none is"),
        ({"reaction": {"on": "turn", "card": "hero", "skill": [{"do": "draw"}]}}, "concerns no card"),
        ({"reaction": {"on": "play", "card": "this", "skill": [{"do": "draw"}]}}, "goes with"),
        ({"reaction": {"on": "discard", "card": "this", "skill": [{"do": "give", "card": "this"}]}}, "by then"),
        ({"reaction": {"on": "turn", "skill": [{"do": "again"}]}}, "cannot use"),
        ({"reaction": {"on": "play", "named": ["Mad"], "skill": [{"do": "draw"}]}}, "Did you mean"),
        ({"reaction": {"on": "play", "skill": [{"do": "steal", "tag": "undeed"}]}}, "Did you mean"),
        ({"lasting": {"does": "guard", "card": "this"}}, "set protected"),
        ({"lasting": {"does": "score", "named": ["Mad"]}}, "Did you mean"),
    ],
)
def test_a_card_that_contradicts_itself_or_the_pack_is_refused(card, complaint):
    with pytest.raises(ValidationError, match=complaint):
        Lam2Pack.model_validate(pack_data({"name": "Star", "side": "hero"} | card))


@pytest.mark.parametrize("copies", [[9], [20] * 5])
def test_a_deck_too_small_to_deal_or_too_large_is_refused(copies):
    cards = [{"name": name, "side": "hero"} for name in ("Patron", "Muse")]
    cards += [{"name": f"Extra {number}", "side": "hero", "copies": count} for number, count in enumerate(copies)]
    with pytest.raises(ValidationError, match="12 to 100"):
        Lam2Pack.model_validate(pack_data(cards=cards))


def test_the_smallest_packs_seat_a_full_table_alone_and_together():
    cards = [
        {"name": name, "side": "hero", "copies": 6, "skill": [{"do": "draw", "count": "all"}]}
        for name in ("Patron", "Muse")
    ]
    packs = {name: Lam2Pack.model_validate(pack_data(cards=cards, replaces=name)) for name in GAME.house_sets}
    for deck in ("original", "combined"):
        game = GAME(Lam2Options(deck=deck), packs)
        check_game(game, game.seats[-1], 1, census)


def test_a_face_shows_the_printed_wording_beside_the_generated_text():
    face = plain({"do": "draw"}, optional=True, wording="Have one on us.").cards.faces[-1]
    assert (str(face.skill), face.wording) == ("You can draw a card.", "Have one on us.")


def test_the_guides_whole_pack_can_be_played():
    pack = read_pack(re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1].encode(), Lam2Pack)
    check_game(GAME(packs={pack.replaces: pack}), 3, 1, census)


def test_each_example_in_the_guide_generates_the_text_beside_it():
    rows = re.findall(r"^\| `(\{ do .*\})` \| (.*?) \|", GUIDE, re.MULTILINE)
    effects = [Effect.model_validate(tomllib.loads(f"effect = {example}")["effect"]) for example, _ in rows]
    assert [str(effect_text(effect)) for effect in effects] == [text for _, text in rows]
    assert {effect.do for effect in effects} == set(VERBS) == set(get_args(Verb))


def test_each_card_in_the_guide_generates_the_text_beside_it():
    rows = re.findall(r"^\| `((?:skill|reaction|lasting) = .*)` \| (.*?) \|", GUIDE, re.MULTILINE)
    cards = [Card(name="Star", side="hero", **tomllib.loads(example)) for example, _ in rows]
    assert rows and [str(card.text) for card in cards] == [text for _, text in rows]


def test_the_guide_has_an_example_of_every_word():
    models = (Card, Effect, Condition, Reaction, Lasting)
    fields = [field.alias or name for model in models for name, field in model.model_fields.items()]
    assert [field for field in fields if f"{field} = " not in GUIDE] == []
    words = [
        *get_args(Zone),
        *(word for name in ("card", "who") for word in get_args(Effect.model_fields[name].annotation)),
    ]
    assert [word for word in words if f'"{word}"' not in GUIDE] == []
