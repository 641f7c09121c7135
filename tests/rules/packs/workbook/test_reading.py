"""Workbooks as people save them give the same pack, or name the cause."""

import datetime
import re
from pathlib import Path

import pytest

from tests.rules.packs.workbook.editing import SMALL, cell, house, opened, problems, read, with_parts


def card_sheets(workbook):
    return [sheet for sheet in workbook if sheet.title not in ("Read me", "Phrases", "Choices")]


def reverse_columns(sheet):
    for row in sheet:
        for each, value in zip(row, [each.value for each in reversed(row)], strict=True):
            each.value = value


def add_title(sheet):
    sheet.insert_rows(1, 3)
    sheet.insert_cols(1)
    sheet["A1"], sheet["B2"], sheet["C2"] = "Cards from our box", "Name", "Ada"


def add_empty_rows(sheet):
    sheet.insert_rows(2, 2)
    sheet["A3"] = " "
    sheet["A900"].number_format = "0.00"


def add_notes(sheet):
    sheet.insert_cols(2)
    sheet["B1"], sheet["B2"], sheet["Z2"], sheet["Z30"] = "Checked by", "Ada", "=1/0", "ask Ben"


def numbers_as(form):
    def change(sheet):
        for each in (each for row in sheet for each in row if isinstance(each.value, int)):
            each.value = form(each.value)

    return change


def shout(sheet):
    sheet.title = f"{sheet.title.upper()} "
    for each in sheet[1]:
        each.value = f" {each.value.upper()}:\u00a0"


def repeat_headings(sheet):
    sheet.append([each.value for each in sheet[1]])


@pytest.mark.parametrize(
    "change",
    [
        *(reverse_columns, add_title, add_empty_rows, add_notes, shout, repeat_headings),
        *map(numbers_as, [str, float, " {}.0 ".format, "={}".format, "{},00".format]),
    ],
)
def test_the_same_pack_however_its_sheets_are_arranged(change):
    workbook = opened()
    for sheet in card_sheets(workbook):
        change(sheet)
    assert read(workbook) == SMALL


def test_what_is_not_needed_may_be_removed_and_notes_may_be_added():
    workbook = opened()
    for title in ("Read me", "Phrases", "Choices", "Havens"):
        del workbook[title]
    workbook["Monsters"].delete_cols(cell(workbook["Monsters"], "Ongoing", 1).column)
    workbook.copy_worksheet(workbook["Monsters"]).title = "Notes on monsters"
    workbook.create_sheet("Sheet1", 0)["A1"] = "Shopping"
    assert read(workbook) == SMALL


def test_an_export_that_was_edited_and_then_saved_by_libreoffice():
    """By version 7.4, with formulas for numbers and effects, "=+1 Coin", and an error in a spare column."""
    assert read(Path(__file__).with_name("saved-by-libreoffice.xlsx").read_bytes()) == SMALL


def test_cells_as_a_spreadsheet_changes_them():
    workbook = opened()
    sheet = workbook["Monsters"]
    for heading, row, value in [("Name", 3, 1888), ("Cost", 2, "three"), ("Faction", 2, "Beast "), ("Right", 2, "–")]:
        cell(sheet, heading, row).value = value
    sheet.merge_cells("{0}2:{0}3".format(cell(sheet, "Copies", 2).column_letter))
    assert read(workbook) == SMALL


def test_a_cards_whole_text_in_one_cell_fills_the_others_or_agrees_with_them():
    workbook = opened()
    sheet = workbook["Monsters"]
    cell(sheet, "Play", 3).value = "No effect. Horde: Draw a card."
    assert read(workbook) == SMALL
    cell(sheet, "Horde", 3).value = None
    assert read(workbook) == SMALL
    cell(sheet, "Horde", 3).value = "+1 Coin."
    (problem,) = problems(workbook)
    assert "disagrees" in problem and all(cell(sheet, each, 3).coordinate in problem for each in ("Play", "Horde"))


@pytest.mark.parametrize("heading", ["Use", "Ongoing"])
def test_a_relics_printed_defence_must_be_that_of_its_column(heading):
    workbook = opened()
    text = "Relic. Whenever you buy a card: +1 Power. Defence 4."
    for each, value in {"Name": "Cane", "Cost": 2, "Defence": 4, heading: text}.items():
        cell(workbook["Relics"], each, 2).value = value
    (relic,) = read(workbook).relics
    assert (relic.use, relic.defence, relic.ongoing[0].whenever) == ((), 4, "buy")
    cell(workbook["Relics"], "Defence", 2).value = 5
    (problem,) = problems(workbook)
    assert "disagrees" in problem and 'Defence of "Cane"' in problem


def with_formula(heading, xml):
    """In the first monster's row."""
    workbook = opened()
    place = cell(workbook["Monsters"], heading, 2)
    place.value = "=PLACEHOLDER"
    pattern = rb"<c [^>]*><f>PLACEHOLDER.*?</c>"
    new = f'<c r="{place.coordinate}" {xml}</c>'.encode()
    return with_parts(workbook, lambda parts: {name: re.sub(pattern, new, part) for name, part in parts.items()})


@pytest.mark.parametrize(("heading", "xml"), [
    ("Cost", "><f>1+2</f><v>3</v>"),
    ("Cost", "><f>0.1*30</f><v>3.0000000000000004</v>"),
    ("Right", 't="str"><f>""</f><v></v>'),
    ("Play", 't="str"><f>"+"&amp;3&amp;" Power"</f><v>+3 Power</v>'),
    ("Play", 't="e"><f>+3 Power</f><v>#NAME?</v>'),
    ("Play", 't="str"><f>+3 Power</f><v>#ERROR!</v>'),
    ("Play", "><f>+3 Power</f><v>0</v>"),
    ("Play", "><f>+3 Power</f>"),
])  # fmt: skip
def test_a_formula_gives_its_result_and_an_effect_that_was_taken_for_one_gives_its_text(heading, xml):
    assert read(with_formula(heading, xml)) == SMALL


@pytest.mark.parametrize(("heading", "xml", "cause"), [
    ("Copies", "><f>1+1</f>", "without its result"),
    ("Play", "><f>Z9</f>", "without its result"),
    ("Cost", 't="e"><f>1/0</f><v>#DIV/0!</v>', "#DIV/0!"),
])  # fmt: skip
def test_a_formula_without_a_result_is_not_taken_for_an_empty_cell(heading, xml, cause):
    (problem,) = problems(with_formula(heading, xml))
    assert cause in problem and f"cell {cell(opened()['Monsters'], heading, 2).coordinate}" in problem


def test_a_sheet_that_understates_its_size_is_read_whole():
    def understate(parts):
        return {name: re.sub(rb'<dimension ref="[^"]*"', b'<dimension ref="A1"', part) for name, part in parts.items()}

    assert read(with_parts(opened(), understate)) == SMALL


@pytest.mark.parametrize(("title", "heading", "row", "value", "cause"), [
    ("Monsters", "Play", 2, "+3 Powr", 'Did you mean "+3 Power."?'),
    ("Monsters", "Horde", 3, "Repeat the main effect of a card you have in play, 4 times", "more than 3"),
    ("Monsters", "Faction", 3, "beest", 'Did you mean "beast"?'),
    ("Monsters", "Cost", 2, None, "empty"),
    ("Monsters", "Cost", 2, 31, "from 0 to 30"),
    ("Monsters", "Cost", 2, 2.5, "whole number"),
    ("Monsters", "Cost", 2, "1,000", "whole number"),
    ("Monsters", "Cost", 2, True, "whole number"),
    ("Monsters", "Copies", 2, datetime.date(2020, 1, 2), "date"),
    ("Monsters", "Name", 2, "1888", "used 2 times"),
    ("Monsters", "Name", 3, "x" * 41, "the most is 40"),
    ("Monsters", "Name", 9, "Check these", "nothing else is in this row"),
    ("Monsters", "Copies", 1, "Copys", 'Did you mean "Copies"?'),
    ("Monsters", "Copies", 1, "Quantity", "Head it Copies"),
    ("Monsters", "Copies", 1, None, "Head it Copies"),
    ("Monsters", "Wording", 1, "Cost", "two columns"),
    ("Starters", "Play", 2, "Haunt this", "only a monster"),
    ("Overlord abilities", "Overlord", 2, "The Barron", 'Did you mean "The Baron"?'),
    ("Overlord abilities", "Use", 2, "Repeat the main effect of a card you have in play, 4 times", "more than 3"),
    ("Overlord influence", "Emblem", 3, "scull", 'Did you mean "skull"?'),
    ("Pack", "Game", 2, "whist", "lam2 or terrors"),
    ("Pack", "Name", 2, None, "empty"),
    ("Pack", "Acolyte cost", 2, -1, "from 0 to 30"),
])  # fmt: skip
def test_a_problem_names_its_sheet_and_cell(title, heading, row, value, cause):
    workbook = opened()
    changed = cell(workbook[title], heading, row)
    changed.value = value
    (problem,) = problems(workbook)
    assert problem.startswith(f'sheet "{title}", cell {changed.coordinate}') and cause in problem


@pytest.mark.parametrize(("title", "heading", "value"), [
    ("Factions", "Bonus", "Nobody"),
    ("Cards", "Alter ego", "Nobody"),
    ("Cards", "Skill", "Use the skill of a card from any neighborhood, then draw a card."),
    ("Cards", "Skill", "Swap hands with that same player."),
    ("Cards", "Skill", "Discard a Dracula card from any neighborhood."),
])  # fmt: skip
def test_a_check_between_cards_names_its_cell_too(title, heading, value):
    workbook = opened(house("lam2", "original"))
    changed = cell(workbook[title], heading, 4)
    changed.value = value
    (problem,) = problems(workbook)
    assert problem.startswith(f'sheet "{title}", cell {changed.coordinate}')


def test_the_problems_of_all_cells_are_listed_together():
    workbook = opened()
    for heading, value in [("Play", "Win"), ("Cost", "lots"), ("Faction", "pirate")]:
        cell(workbook["Monsters"], heading, 2).value = value
    assert len(problems(workbook)) == 3


def sort_headings_down(sheet):
    sheet.move_range("A1:Z1", rows=3)
    sheet.delete_rows(1)


@pytest.mark.parametrize(("change", "cause"), [
    (lambda book: book.remove(book["Pack"]), 'no sheet called "Pack"'),
    (lambda book: book["Pack"].append(["terrors", "Another", "base"]), 'sheet "Pack", row 3'),
    (lambda book: setattr(book["Monsters"], "title", "Monstres"), "belong on the sheet Monsters"),
    (lambda book: book.copy_worksheet(book["Monsters"]), 'sheet "Monsters Copy"'),
    (lambda book: book["Monsters"].delete_rows(1), "row of headings is missing"),
    (lambda book: book["Monsters"].delete_cols(1), '"Name" is missing'),
    (lambda book: sort_headings_down(book["Monsters"]), "Move the headings"),
    (lambda book: book["Overlord influence"].delete_rows(2), 'sheet "Overlord influence" (rows for "The Baron")'),
    (lambda book: book.remove(book["Starters"]), 'sheet "Starters"'),
])  # fmt: skip
def test_cards_are_never_lost_without_a_word(change, cause):
    workbook = opened()
    change(workbook)
    assert cause in problems(workbook)[0]
