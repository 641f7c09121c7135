"""Each problem names the card, the field and the likely fix."""

import pickle

import pytest

from rules.packs import PackError
from tests.rules.packs.sample import edited, problems

LUPIN = 'card "Arsène Lupin"'


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("max_cost", "max_cots", f'{LUPIN}, "max_cots": there is no such field. Did you mean "max_cost"?'),
        ("side", "sied", f'{LUPIN}, "sied": there is no such field. Did you mean "side"?'),
        ('"hero"', '"heroe"', f'{LUPIN}, side: "heroe" is not allowed here. Did you mean "hero"?'),
        ('"hero"', '"cad"', f'{LUPIN}, side: "cad" is not allowed here. Write "hero" or "monster".'),
        ('"steal"', '"stael"', f'{LUPIN}, skill 1, do: "stael" is not allowed here. Did you mean "steal"?'),
        ('do = "draw", ', "", f'{LUPIN}, skill 2, do: this is missing. Add it, as "draw" or "steal".'),
        (
            "count = 2",
            "count = 6",
            f'{LUPIN}, skill 2, count: 6 is not allowed here. Write a whole number from 1 to 5 or "all".',
        ),
        ("= 2", "= true", f"{LUPIN}, max_cost: true is not allowed here. Write a whole number from 0 to 9."),
        ("= 2", "= 2.5", f"{LUPIN}, max_cost: 2.5 is not allowed here. Write a whole number from 0 to 9."),
        ("= 2", "= 2\nMax_Cost = 3", f"{LUPIN}, max_cost: this field is given twice. Remove one."),
        ('name = "Mummy"', "", "card 2, name: this is missing. Add it, as text in quotes."),
        ('"Mummy"', '" "', "card 2, name: this cannot be empty."),
        ('"Mummy"', "1888-08-31", "card 2, name: a date or time is not allowed here. Write text in quotes."),
        ("Café cards", "x" * 41, "name: this has 41 characters, and the most is 40."),
        ('"sample"', '"chess"', 'game: a pack for "chess" cannot be used here. Write game = "sample".'),
        ('"sample"', '"sampel"', 'game: "sampel" is not allowed here. Did you mean "sample"?'),
    ],
)
def test_one_fault_is_one_sentence(old, new, problem):
    assert problems(edited(old, new)) == [problem]


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ('"hero"', "hero", "line 8: a value is missing, or is text without its quotes."),
        ('"hero"', '"hero', "line 8: the text has no closing quote."),
        ('side = "hero"', 'side: "hero"', 'line 8: write a field as name = "value".'),
        ('"Mummy"', '"The "Mummy""', "line 15: the value goes on too long."),
        ("}, {", "} {", "line 12: a comma or a closing ] is missing"),
        (", from", ",\nfrom", "line 12: close the { with a } on the same line."),
        ('[[cards]]\nname = "Mummy"', 'name = "Mummy"', "line 14: this is given twice."),
        ('rival = "Arsène Lupin"', "skills = [", "line 17: "),
        ("game", "format = 2\ngame", "format: this version of Midnight Parlour reads only format 1."),
        ('game = "sample"', "", "game: the pack does not say what it is for."),
    ],
)
def test_a_fault_that_spoils_the_rest_is_reported_alone(old, new, start):
    (problem,) = problems(edited(old, new))
    assert problem.startswith(start)


def test_the_first_syntax_error_comes_before_any_other_fault():
    (problem,) = problems(edited("max_cost", "max_cots", '"Mummy"', "Mummy", '"monster"', '"monster'))
    assert problem.startswith("line 15: ") and problem.endswith('The line is: "name = Mummy"')


def test_the_faults_of_all_fields_are_listed_at_once():
    found = problems(edited("count = 2", "count = 0", "optional", "optinal", '"monster"', '"monstr"'))
    places = [problem.partition(":")[0] for problem in found]
    assert places == [f"{LUPIN}, skill 2, count", f'{LUPIN}, "optinal"', 'card "Mummy", side']


def test_a_fault_between_cards_names_the_card_and_field():
    found = problems(edited('rival = "Arsène Lupin"', 'rival = "Raffles"'))
    assert found == ['card "Mummy", rival: no card is named "Raffles".']


def test_a_field_of_the_pack_below_a_heading_is_explained():
    found = problems(edited('replaces = "base"\n', "") + 'replaces = "base"\n')
    assert found[-1] == 'card "Mummy", "replaces": this belongs to the whole pack. Move it above the first [[heading]].'


@pytest.mark.parametrize("escape", ["\\u001b[2J", "\\u202e", "\\ue000", "\\u0000"])
def test_control_characters_reach_neither_a_pack_nor_a_message(escape):
    (problem,) = problems(edited("Mummy", f"Mum{escape}my"))
    assert problem.isprintable()
    assert f"name: remove the character U+{escape[2:6].upper()}" in problem


def test_an_error_survives_the_way_back_from_a_worker():
    assert pickle.loads(pickle.dumps(PackError(["one", "two"]))).problems == ("one", "two")
