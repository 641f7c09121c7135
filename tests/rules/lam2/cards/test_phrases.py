"""Skills that are typed as the bot prints them. `PHRASE_SEEDS=500 pytest THIS_FILE -k generated` is the long run."""

import os
from random import Random

import pytest

from rules.lam2.cards.pack import Card
from rules.lam2.cards.phrases.columns import PHRASEBOOK
from rules.lam2.cards.vocabulary import VERBS, Effect
from rules.packs.phrases.phrasebook import PhraseError, PhraseReader, fields_of
from tests.rules.lam2.test_properties import NAMES, random_card
from tests.rules.lam2.text.test_cards import meaning
from tests.rules.packs.phrases.retyping import retyped

(SKILL,) = PHRASEBOOK.columns
KNOWN = [*NAMES, "Satan", "Mr. Hyde", "undead", "Arsène Lupin"]
HERO = {"card": "hero", "in": "neighborhoods"}


def read(text):
    return PhraseReader(PHRASEBOOK, KNOWN).read(SKILL, text)


def play(card):
    return [meaning(getattr(card, field)) for field in SKILL.fields]


def test_every_generated_card_printed_and_read_back_plays_the_same():
    words = set()
    for seed in range(int(os.environ.get("PHRASE_SEEDS", "25"))):
        rng, reader = Random(seed), PhraseReader(PHRASEBOOK, KNOWN)
        for card in (random_card("Ash", rng) for _ in range(6)):
            printed = reader.write(SKILL, card)
            for text in (printed, retyped(printed, rng)):
                assert play(Card(name="Ash", side="hero", **reader.read(SKILL, text).fields)) == play(card), text
            words.update(fields_of(card), (effect.do for effect in card.skill))
            words.update(word for effect in card.skill for word in effect.model_dump(exclude_defaults=True))
    assert words >= {*VERBS, *SKILL.fields, *Effect.model_fields}


def test_the_sheet_of_phrases_shows_every_word():
    reader = PhraseReader(PHRASEBOOK, ["Dracula", "Mummy", "undead"])
    shown = str(
        [reader.read(SKILL, example.text).fields for topic in PHRASEBOOK.examples.values() for example in topic]
    )
    words = {*VERBS, *SKILL.fields, *(field.alias or name for name, field in Effect.model_fields.items())}
    assert [word for word in words if f"'{word}'" not in shown] == []


@pytest.mark.parametrize(("typed", "skill"), [
    ("DRAW 2 CARDS", [{"do": "draw", "count": 2}]),
    ("Draw a card. Shuffle the deck.", [{"do": "draw"}, {"do": "shuffle"}]),
    ("discard mr hyde from any neighbourhood", [{"do": "discard", "named": ["Mr. Hyde"]}]),
    ("steal arsene lupin", [{"do": "steal", "named": ["Arsène Lupin"]}]),
    ("Each other player discards a card from their hand", [{"do": "discard", "from": "your-hand", "who": "others"}]),
    ("The next player misses a turn", [{"do": "skip", "other": "next"}]),
    ("Draw a card. If a hero is in play, shuffle the deck.", [{"do": "draw"}, {"do": "shuffle", "when": HERO}]),
    ("Draw a card if a hero is in play. Shuffle the deck.", [{"do": "draw", "when": HERO}, {"do": "shuffle"}]),
    ("Discard any card in an opponent's neighborhood", [{"do": "discard", "from": "other-neighborhoods"}]),
    ("All players discard their hands", [{"do": "discard", "from": "your-hand", "count": "all", "who": "everyone"}]),
    ("Steal a monster", [{"do": "steal", "card": "monster"}]),
    ("Return a hero from any neighborhood to your hand", [{"do": "take", "from": "neighborhoods", "card": "hero"}]),
    ("Look at the top 3 cards of the deck and draw one of them", [{"do": "draw", "look": 3}]),
])  # fmt: skip
def test_a_skill_as_people_type_it(typed, skill):
    assert read(typed).fields == {"skill": skill}


def test_options_may_be_listed_with_one_or():
    fields = read("Draw a card, shuffle the deck or take another turn.").fields
    assert fields == {"choose_one": True, "skill": [{"do": "draw"}, {"do": "shuffle"}, {"do": "again"}]}


@pytest.mark.parametrize("name", [
    "Hero", "A Card", "This Card", "Two", "Every Monster", "neutral", "Ash or Elm", "Ash, the Elder",
    'Jack "Boots" Ash', "“Quoted”", "???", "Mr Hyde", "吸血鬼", "🦇", "-1", "Satans", "Hero from Your Hand", "=1+1",
])  # fmt: skip
def test_any_name_or_tag_is_read_back_whatever_words_it_is_made_of(name):
    reader = PhraseReader(PHRASEBOOK, [*KNOWN, name])
    for words in ({"named": [name]}, {"named": [name, "Ash"], "count": 2}, {"tag": name}):
        card = Card(name="Ash", side="hero", skill=[{"do": "discard", **words}])
        assert reader.read(SKILL, reader.write(SKILL, card)).fields == {"skill": fields_of(card)["skill"]}


@pytest.mark.parametrize(("typed", "said"), [
    ("Discard Mr. Hide from any neighborhood.", 'Did you mean "Discard Mr. Hyde from any neighborhood."?'),
    ("Shufle the deck", 'Did you mean "Shuffle the deck."?'),
    ("Discard a monster.", 'nearest phrase is "Discard a monster from any neighborhood."'),
    ("Draw a card, then discard a card", 'nearest phrase is "Discard a'),
    ("Discard Dr. Jekyll from any neighborhood.", '"Dr. Jekyll" is not a name in this pack'),
    ("Steal Big Bad Wolf", "add its name to Guests"),
    ("Draw a card and win the game.", '"win" is not a word'),
    ("Kill a hero", 'nearest phrase is "Discard a monster from any neighborhood."'),
    ("If a hero is in play, draw a card, then shuffle the deck.", "how far"),
    ("Draw a card. If a hero is in play.", "needs a comma"),
    ("Draw eleven cards.", "from 1 to 10"),
    ("Draw a monster.", '"Look at"'),
    ("Revive a card from your hand into your neighborhood.", "only with the discards"),
    ("Make every player discard a card from your hand.", 'Write "their"'),
    ("Discard a card from their hand.", 'Write "your"'),
    ("Make the next player draw a card, then shuffle the deck.", '"then you"'),
    ("Draw a card, then shuffle the deck, or take another turn.", "either all"),
    ("You can draw a card. Shuffle the deck.", "whole skill optional"),
    ("Whenever you play a hero, draw a card. Shuffle the deck.", "Put it first"),
    ("Whenever you play a hero, draw a card. At the start of your turn, draw a card.", "do not fit together"),
    ("Discard two or three cards from your hand.", "do not fit together"),
    ("Draw one of those cards.", '"Look at'),
])  # fmt: skip
def test_what_is_not_understood_is_never_skipped(typed, said):
    with pytest.raises(PhraseError) as refused:
        read(typed)
    assert said in str(refused.value)
