"""Exported house packs, changed as a person would change them."""

from functools import cache
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import load_workbook

from rules.catalog import game_type, games_with_packs
from rules.packs import PackError
from rules.packs.reading import read_pack_for
from rules.packs.workbook.writing import write_workbook
from rules.terrors.cards.pack import TerrorsPack

SMALL = TerrorsPack(
    game="terrors",
    name="My box",
    replaces="base",
    acolyte_cost=3,
    starters=[{"name": "Cultist", "copies": 8, "play": {"coin": 1}}],
    overlords=[
        {
            "name": "The Baron",
            "faction": "undead",
            "abilities": [{"name": "Feed", "price": {"terror": 2}, "uses": 2, "use": {"restore": 3}}],
            "influence": [{"name": "Tithe", "play": {"coin": 2}}, {"name": "Dread", "play": {"terror": 1}}],
        }
    ],
    monsters=[
        {"name": "Hound", "faction": "beast", "cost": 3, "copies": 2, "left": "any", "play": {"power": 3}},
        {"name": "1888", "faction": "beast", "cost": 0, "copies": 2, "horde": {"draw": 1}, "wording": "Draw."},
    ],
)
exported = cache(write_workbook)


def house(game, name):
    return game_type(game).house_pack(name)


def opened(pack=SMALL):
    return load_workbook(BytesIO(exported(pack)))


def cell(sheet, heading, row):
    return sheet.cell(row, next(each.column for each in sheet[1] if each.value == heading))


def saved(workbook):
    if isinstance(workbook, bytes):
        return workbook
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def with_parts(content, change):
    """For what openpyxl does not write, such as a formula's result."""
    result = BytesIO()
    with ZipFile(BytesIO(saved(content))) as old, ZipFile(result, "w", ZIP_DEFLATED) as new:
        for name, part in change({name: old.read(name) for name in old.namelist()}).items():
            new.writestr(name, part)
    return result.getvalue()


def read(workbook):
    return read_pack_for(saved(workbook), {name: game.pack_type for name, game in games_with_packs().items()})


def problems(workbook):
    with pytest.raises(PackError) as refused:
        read(workbook)
    return list(refused.value.problems)
