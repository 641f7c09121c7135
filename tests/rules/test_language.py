import pytest
from babel import Locale

from rules.language import Language, Translation
from rules.text import WHO, CardName, Listing, Plural, Text, Verbatim, Wording

SENTENCES = {
    "a {thing}": "<f.dat:einer|f:eine|dat:einem|m.acc:einen|ein> {thing}",
    "undead {thing}": "untote<dat:n|f:|m.acc:n|m:r|s> {thing}",
    "{thing} named {name}": "{thing} namens {name:nom}",
    "Take {cards}.": "Nimm {cards:acc}.",
    "Pay with {cards}.": "Zahle mit {cards:dat}.",
    "It is {cards}.": "{cards:cap} ist es.",
    "{gain:+,} in {pace:g}": "{gain:+,} in {pace:g}",
    "Player {number}": "Platz {number}",
}
PLURALS = {
    ("card", "cards"): ("<f>Karte", "<f.pl>Karten"),
    ("a point", "{count} points"): ("ein Punkt", "{count} Punkte"),
    ("{count} point", "{count} points"): ("{count} Punkt", "{count} Punkte"),
}
NAMES = {"Priest": "<m>Priester", "Star": "*Stern*"}
LANGUAGE = Language(
    "de",
    Locale("de"),
    lambda count: int(count > 1),
    {english: Translation.read(written) for english, written in SENTENCES.items()},
    {english: tuple(map(Translation.read, forms)) for english, forms in PLURALS.items()},
    {english: Translation.read(written) for english, written in NAMES.items()},
)
SAY = Wording(("<f:x|{y}>",), lambda string: string.replace("*", r"\*"), language=LANGUAGE)
CARD, PRIEST = Plural("card", "cards", 1), CardName("Priest")


def an_undead(thing):
    return Text("a {thing}", thing=Text("undead {thing}", thing=thing))


@pytest.mark.parametrize(
    ("sentence", "thing", "words"),
    [
        ("Take {cards}.", CARD, "Nimm eine untote Karte."),
        ("Take {cards}.", PRIEST, "Nimm einen untoten Priester."),
        ("Pay with {cards}.", CARD, "Zahle mit einer untoten Karte."),
        ("Pay with {cards}.", PRIEST, "Zahle mit einem untoten Priester."),
        ("It is {cards}.", PRIEST, "Ein untoter Priester ist es."),
        ("It is {cards}.", CardName("Golem"), "Ein untotes Golem ist es."),
    ],
)
def test_gender_goes_up_and_case_goes_down(sentence, thing, words):
    assert SAY(Text(sentence, cards=an_undead(thing))) == words


def test_a_form_reaches_each_item_of_a_list_but_not_an_argument_that_asks_for_its_own():
    named = Text("{thing} named {name}", thing=an_undead(CARD), name=an_undead(PRIEST))
    assert SAY(Text("Pay with {cards}.", cards=Listing([an_undead(PRIEST), named], "or"))) == (
        "Zahle mit einem untoten Priester oder einer untoten Karte namens ein untoter Priester."
    )


@pytest.mark.parametrize(
    ("singular", "count", "words"),
    [
        *(("{count} point", 0, "0 Punkt"), ("{count} point", -1, "-1 Punkt"), ("{count} point", -2, "-2 Punkte")),
        *(("a point", 1, "ein Punkt"), ("a point", 0, "0 Punkte")),
    ],
)
def test_plurals_follow_the_catalogue_but_one_never_stands_for_none(singular, count, words):
    assert SAY(Plural(singular, "{count} points", count)) == words


def test_numbers_keep_their_format_and_take_the_languages_signs():
    assert SAY(Text("{gain:+,} in {pace:g}", gain=2000, pace=2.5)) == "+2.000 in 2,5"


def test_a_missing_entry_is_english_around_translated_arguments():
    assert SAY(Plural("{card} once", "{card} {count} times", 0, card=PRIEST)) == "Priester 0 times"
    assert SAY(Listing([WHO[1], Verbatim("Take {cards}.")])) == "Platz 2 und Take {cards}."


def test_names_are_escaped_and_are_never_read_as_grammar():
    assert SAY(Text("Take {cards}.", cards=Listing([WHO[0], CardName("Star")]))) == r"Nimm <f:x|{y}> und \*Stern\*."


def test_an_owners_card_keeps_a_name_that_a_house_card_has_too():
    assert Wording(language=LANGUAGE, own_names={"Priest"})(an_undead(PRIEST)) == "ein untotes Priest"
