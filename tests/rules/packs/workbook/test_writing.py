from io import BytesIO
from zipfile import ZipFile

import pytest

from rules.catalog import house_sets
from rules.packs.emblems import Emblem
from rules.packs.reading import toml_of
from tests.rules.packs.workbook.editing import SMALL, cell, exported, house, opened, read


@pytest.mark.parametrize(("game", "name"), [(game, name) for game, names in house_sets().items() for name in names])
def test_a_house_pack_is_read_back_the_same_and_so_is_its_toml(game, name):
    content = exported(house(game, name))
    pack = read(content)
    assert exported_cells(pack) == exported_cells(house(game, name))
    assert read(toml_of(pack, content).encode()) == pack


def exported_cells(pack):
    return [list(sheet.values) for sheet in opened(pack)]


def test_each_kind_of_card_has_a_sheet_and_each_card_a_row():
    workbook = opened()
    assert {"Pack", "Monsters", "Relics", "Overlords", "Overlord influence", "Phrases"} < set(workbook.sheetnames)
    assert [row[0] for row in workbook["Monsters"].values] == ["Name", "Hound", "1888"]
    assert list(workbook["Overlord abilities"].values)[1] == (
        "The Baron",
        "Feed",
        "Pay 2 Terror: Restore 3. Twice a turn.",
    )
    assert read(exported(SMALL)) == SMALL


def test_fixed_choices_have_drop_downs_in_the_rows_to_come_too():
    workbook = opened()
    sheet = workbook["Monsters"]

    def choices(heading):
        (rule,) = (
            each for each in sheet.data_validations.dataValidation if cell(sheet, heading, 150).coordinate in each
        )
        assert rule.type == "list"
        title, _, cells = rule.formula1.partition("!")
        return [row[0].value for row in workbook[title][cells]] if cells else rule.formula1.strip('"').split(",")

    assert choices("Faction") == ["beast", "undead", "mortal", "spirit"]
    assert choices("Emblem") == list(Emblem.__args__)
    assert sheet.column_dimensions[cell(sheet, "Play", 1).column_letter].number_format == "@"


@pytest.mark.parametrize("text", ["=1+1", '=HYPERLINK("x","y")', "+3", "-", "@A1", "#N/A", "'x", "TRUE", "007", "1-2"])
def test_exported_text_stays_text(text):
    monster = SMALL.monsters[0].model_copy(update={"name": text, "wording": text})
    pack = SMALL.model_copy(update={"name": text, "guests": (text, "Smith, John"), "monsters": (monster,)})
    with ZipFile(BytesIO(exported(pack))) as archive:
        assert not any(b"<f>" in archive.read(name) for name in archive.namelist())
    assert {each.data_type for sheet in opened(pack) for row in sheet for each in row} == {"s", "n"}
    assert read(exported(pack)) == pack
