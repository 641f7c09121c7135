"""Effects that are typed as the bot prints them. `PHRASE_SEEDS=500 pytest THIS_FILE -k generated` is the long run."""

import os
from dataclasses import replace
from random import Random
from typing import get_args

import pytest

from cogs.terrors.sheet import entries
from rules.packs.phrases.phrasebook import PhraseError, PhraseReader, fields_of
from rules.terrors.cards.pack import Ability, Monster, Overlord, Relic
from rules.terrors.cards.phrases.columns import PHRASEBOOK
from rules.terrors.cards.steps import Compiler
from rules.terrors.cards.vocabulary import FREE, VERBS, Condition, Occasion, Ongoing, Sentence
from tests.rules.packs.phrases.retyping import retyped
from tests.rules.packs.workbook.editing import SMALL
from tests.rules.terrors.generated import cost, effect, ongoing, overlord
from tests.rules.terrors.text.test_one_reading import play_of

NAMES = ["Starter 0", "Cultist", "Acolyte", "Jack the Ripper"]


def column(field, part=Monster):
    return next(each for each in PHRASEBOOK.columns if each.fields[0] == field and issubclass(part, each.part))


def read(text, field="play", part=Monster):
    return PhraseReader(PHRASEBOOK, NAMES).read(column(field, part), text)


def play(card, field):
    """The steps that the engine is given."""
    if field == "ongoing":
        # Triggers keep their order, and the rest have none.
        steps = Compiler().ongoing(sorted(card.ongoing, key=lambda table: bool(table.then)), "", "")
    else:
        steps = Compiler().effect(getattr(card, field), "", "")
    return evened_out(play_of(steps)), getattr(card, "price", None), getattr(card, "uses", None)


def evened_out(steps):
    """A bound that goes without saying is said, and zones are sorted, since their order only orders a menu."""
    for step, (_, _, when), _, _ in steps:
        if step.verb == "when":
            when.setdefault("at_least", int("at_most" not in when))
    return [
        (replace(step, zones=sorted(step.zones)), *rest, list(map(evened_out, branches)))
        for step, *rest, branches in steps
    ]


def generated_cards(rng):
    effects = {"play": effect(rng, "monster"), "horde": effect(rng, "monster"), "ongoing": ongoing(rng, "monster")}
    yield Monster(name="A", faction="beast", cost=1, **effects)
    yield Relic(
        name="A", cost=1, defence=1, price=cost(rng, "card"), use=effect(rng, "card"), ongoing=ongoing(rng, "card")
    )
    yield Ability(name="A", price=cost(rng, "overlord"), uses=rng.randint(1, 3), use=effect(rng, "overlord"))
    yield Overlord(**overlord(rng, "A"))


def test_every_generated_effect_printed_and_read_back_plays_the_same():
    words = set()
    for seed in range(int(os.environ.get("PHRASE_SEEDS", "25"))):
        rng, reader = Random(seed), PhraseReader(PHRASEBOOK, NAMES)
        for card in generated_cards(rng):
            for field in dict.fromkeys(each.fields[0] for each in PHRASEBOOK.columns if isinstance(card, each.part)):
                its_column = column(field, type(card))
                printed = reader.write(its_column, card)
                rest = {key: value for key, value in fields_of(card).items() if key not in its_column.fields}
                for text in (printed, retyped(printed, rng)) if printed else ():
                    try:
                        back = type(card)(**rest, **{field: []} | reader.read(its_column, text).fields)
                    except PhraseError as error:
                        # Only its colon shows where a long price ends.
                        assert ":" not in text and "price" in its_column.fields and "two ways" in str(error), text
                        continue
                    assert play(back, field) == play(card, field), text
                words.update(word for table in fields_of(card).get(field, ()) for word in table)
    assert words >= {*VERBS, *Sentence.model_fields, "whenever", "cheaper", "extra_draw"}


def test_a_generated_cards_whole_text_as_its_sheet_shows_it_plays_the_same():
    for seed in range(int(os.environ.get("PHRASE_SEEDS", "25"))):
        monster, relic, *_ = generated_cards(Random(seed))
        if not relic.use:
            # A price that buys nothing is not shown, so cannot be copied from there.
            relic = relic.model_copy(update={"price": FREE})
        box = SMALL.model_copy(update={"monsters": (monster,), "relics": (relic.model_copy(update={"name": "B"}),)})
        shown = {entry.name: entry.lines[0] for entry in entries(box)}
        cards = [
            (Monster(name="A", faction="beast", cost=1, **read(shown["A"]).fields), monster, "play horde ongoing"),
            (Relic(name="B", cost=1, **read(shown["B"], "use", Relic).fields), relic, "use ongoing"),
        ]
        for back, card, fields in cards:
            assert all(play(back, field) == play(card, field) for field in fields.split()), shown


def test_the_sheet_of_phrases_shows_every_word():
    shown = ""
    for example in (example for topic in PHRASEBOOK.examples.values() for example in topic):
        part = Monster if example.column != "use" else Ability if "Pay" in example.text else Relic
        shown += str(read(example.text, example.column or "play", part).fields)
    words = {*Sentence.model_fields, *Ongoing.model_fields, *Condition.model_fields, *get_args(Occasion)}
    assert [word for word in words if f"'{word}'" not in shown] == []


@pytest.mark.parametrize(("typed", "tables"), [
    ("+3 Power. You may destroy a card in the Street.", [{"power": 3, "destroy_street": 1}]),
    ("three power you may destroy one card in the street", [{"power": 3, "destroy_street": 1}]),
    ("Gain 1 coin & gain twenty-five ARMOUR!", [{"coin": 1, "armor": 25}]),
    ("+1coin,+2power", [{"power": 2, "coin": 1}]),
    ("Draw 1 card\n+1 Power", [{"draw": 1}, {"power": 1}]),
    ("+1 Power for each cultist you have in play.", [{"power": 1, "per": {"named": "Cultist"}}]),
    ("For each Jack the Ripper in play: +1 Power", [{"power": 1, "per": {"named": "Jack the Ripper"}}]),
    ("For each Acolyte in play: +1 Power", [{"power": 1, "per": {"kind": "acolyte"}}]),
    ('For each "Acolyte" in play: +1 Power', [{"power": 1, "per": {"named": "Acolyte"}}]),
    ("+2 Coin. +1 Power for each card in play. +1 Armor", [{"coin": 2}, {"power": 1, "per": {}}, {"armor": 1}]),
    ("If you have a Relic in play, +1 Coin, +2 Power", [{"when": {"of": "relics"}, "power": 2, "coin": 1}]),
    ("If you have a Relic in play: +1 Coin. +2 Power", [{"when": {"of": "relics"}, "coin": 1}, {"power": 2}]),
    ("If you have at most twenty-one health: +1 Coin", [{"when": {"of": "health", "at_most": 21}, "coin": 1}]),
    ("Choose one: +3 Power / +2 Coin", [{"choose": [{"power": 3}, {"coin": 2}]}]),
    ("Choose: +3 Power, +1 Armor or +2 Coin", [{"choose": [{"power": 3, "armor": 1}, {"coin": 2}]}]),
    ("You may pay 1 Coin to draw a card.", [{"pay": {"coin": 1}, "draw": 1}]),
    ("You may destroy a card in your hand: +5 Power.", [{"pay": {"destroy": 1}, "power": 5}]),
    ("You may destroy a card in your hand. +5 Power.", [{"destroy": 1, "zones": ["hand"]}, {"power": 5}]),
    ("No effect.", []),
    ("You gain a Terror Token and heal 2. Draw 2", [{"terror": 1, "restore": 2, "draw": 2}]),
    ("Either gain 2 power or draw a card", [{"choose": [{"power": 2}, {"draw": 1}]}]),
    ("+1 Power per Beast you control", [{"power": 1, "per": {"faction": "beast"}}]),
    ("Discard 2 cards, then draw that many cards", [{"discard": 2}, {"draw": 1, "that_many": True}]),
    ("+2 Power if you control a Relic", [{"when": {"of": "relics"}, "power": 2}]),
    ("+2 Power if you control a Relic. +1 Coin.", [{"when": {"of": "relics"}, "power": 2}, {"coin": 1}]),
    ("+2 Power if you control a Relic, and draw a card", [{"when": {"of": "relics"}, "power": 2}, {"draw": 1}]),
    ("+2 Power. If you control a Relic, +1 Coin.", [{"power": 2}, {"when": {"of": "relics"}, "coin": 1}]),
])  # fmt: skip
def test_an_effect_as_people_type_it(typed, tables):
    assert read(typed).fields == {"play": tables}


@pytest.mark.parametrize(("typed", "fields"), [
    ("Discard a card: +2 Power", {"price": {"discard": 1}, "use": [{"power": 2}]}),
    ("Discard a card. +2 Power", {"use": [{"discard": 1}, {"power": 2}]}),
    ("Pay 1 Coin, 2 health: +3 Power", {"price": {"coin": 1, "health": 2}, "use": [{"power": 3}]}),
    ("Once a turn: Pay 1 Coin: +3 Power, +1 Armor", {"price": {"coin": 1}, "use": [{"power": 3, "armor": 1}]}),
])  # fmt: skip
def test_a_relics_price_is_part_of_its_text(typed, fields):
    assert read(typed, "use", Relic).fields == fields


@pytest.mark.parametrize(("typed", "said"), [
    ("+3 Powr. Drwa a card.", 'Did you mean "+3 Power. Draw a card."?'),
    ("For each card named “Cultsit” in play: +1 Power", "Did you mean \"For each card named “Cultist” you have"),
    ("+3 Power. You may smash a card in the Street.", 'nearest phrase is "You may destroy a card in the Street."'),
    ("Deal 3 damage", 'nearest phrase is "The foe loses 2 health."'),
    ("+1 Power and +1 Coin if you control a Relic", "two ways"),
    ("Choose: +1 Power or +1 Coin if you control a Relic", "unclear"),
    ("Draw a card quickly.", '"quickly" is not a word'),
    ("Draw a card card.", 'from "card." on'),
    ("Destroy a card", "stops before its phrase is complete"),
    ("-3 Power", '"-3" is not a word'),
    ("Restore 1.5 Power", '"1.5" is not a word'),
    ("+3 Power 🙂", "is not a word"),
    ("+3 Power / +2 Coin", '"or" needs "Choose"'),
    ("+40 Power", "from 0 to 30"),
    ("+0 Power", "does nothing"),
    ("+1 Power, Restore 1 for each card in your hand", "two ways"),
    ("If you have a Relic in play: +1 Power. Then draw a card.", "two ways"),
    ("You may destroy a card in the Street: +2 Power", "cannot be a price"),
    ("If you have a Relic in play: Discard a card, then draw a card.", "in the order"),
    ("If you have a Relic in play", "without saying what happens"),
    ("+1 Power. Otherwise: +1 Coin.", 'begins with "If"'),
    ("+1 Power. That many times: +1 Coin.", "picks cards"),
    ("For each card in your hand: Gain an Acolyte.", "multiply"),
    ("+1 Power or Horde: Draw a card.", "column Horde"),
    ("+1 Power. Horde", "without saying what happens"),
    ("+1 Power whenever you buy a card. Draw a card.", "column Ongoing"),
    ("Horde: +1 Coin. Whenever you buy a card: +1 Power.", "column Ongoing"),
    ("+1 Power. Defence 4.", "only a Relic"),
    ("Relic: +1 Power.", "text of a Relic"),
    ("If you have 3 Beasts in play: +1 Power", '"at least 3", "at most 3" or "exactly 3"'),
    ("For each card named “Big Bob” in play: +1 Power", '"Big Bob" is not a name in this pack'),
    ("Draw a card card\n+1 Power", 'from "card +1 Power" on'),
    ("Pay 1 Coin: +1 Power.", "You may pay"),
    ("Discard this.", "only a Relic"),
    ("+1 Power. " * 7, "the most is 6"),
    ("Discard a card and " * 60 + "discard a card", "the most is 6"),
    ("...", "nearest phrase"),
])  # fmt: skip
def test_what_is_not_understood_is_never_skipped(typed, said):
    with pytest.raises(PhraseError) as refused:
        read(typed)
    assert said in str(refused.value)
