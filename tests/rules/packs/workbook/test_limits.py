import struct
from contextlib import suppress
from random import Random

import pytest

from rules.packs import PackError, limits
from rules.packs.workbook import archive, reading
from tests.rules.packs.workbook.editing import SMALL, cell, exported, opened, problems, read, with_parts

SHEET = "xl/worksheets/sheet3.xml"


def adding(parts):
    return with_parts(exported(SMALL), lambda old: old | parts)


@pytest.mark.parametrize(("content", "cause"), [
    (lambda: exported(SMALL).ljust(limits.MOST_WORKBOOK_BYTES + 1), "larger than 2 MB"),
    (lambda: adding({SHEET: b" " * (limits.MOST_UNPACKED_BYTES + 1)}), "unpacks to more than 10 MB"),
    (lambda: adding({f"part{number}": b"" for number in range(200)}), "200 parts"),
    (lambda: adding({"xl/styles.xml": b"<xf/>" * 200_000}), "formatted cells"),
    (lambda: adding({SHEET: b"<c/>" * 600_000}), "formatted cells"),
    (lambda: exported(SMALL)[:-100], "damaged"),
    (lambda: with_parts(exported(SMALL), lambda _: {"content.xml": b""}), "OpenDocument"),
    (lambda: with_parts(exported(SMALL), lambda _: {"word/document.xml": b""}), "another kind of document"),
    (lambda: b"\xd0\xcf\x11\xe0".ljust(2 * limits.MOST_BYTES), ".xls"),
    (lambda: b"Name,Cost,Play\r\nHound,3,+3 Power\r\n", ".csv"),
    (lambda: b'Game;Name;Replaces\nterrors;"a = b";base', ".csv"),
])  # fmt: skip
def test_these_are_refused_before_any_xml_is_parsed(content, cause, monkeypatch):
    content = content()
    monkeypatch.delattr(archive, "load_workbook")
    (problem,) = problems(content)
    assert cause in problem


def test_a_part_that_understates_its_size_is_not_unpacked_past_it():
    size = 20_000_000
    content = adding({SHEET: b" " * size}).replace(struct.pack("<I", size), struct.pack("<I", 1000))
    assert "damaged" in problems(content)[0]


def test_xml_entities_are_never_expanded():
    def with_entity(parts):
        return parts | {SHEET: b'<!DOCTYPE x [<!ENTITY a "Name">]>' + parts[SHEET]}

    assert "damaged" in problems(with_parts(exported(SMALL), with_entity))[0]


@pytest.mark.parametrize("place", ["A2001", "CW2", "XFD1048576"])
def test_a_cell_beyond_the_limits_is_named(place):
    workbook = opened()
    workbook["Monsters"][place] = "stray"
    assert f"cell {place}" in problems(workbook)[0]


def test_sheets_cells_and_words_are_counted(monkeypatch):
    workbook = opened()
    cell(workbook["Monsters"], "Play", 2).value = "+1 Power. " * 500
    assert "the most is 4,000" in problems(workbook)[0]
    for _ in range(limits.MOST_SHEETS):
        workbook.create_sheet()
    assert "30 sheets" in problems(workbook)[0]
    monkeypatch.setattr(reading, "MOST_WORDS", 10)
    assert "10 words" in problems(exported(SMALL))[0]
    monkeypatch.setattr(limits, "MOST_CELLS", 10)
    assert "10 filled cells" in problems(exported(SMALL))[0]


def test_a_damaged_workbook_raises_only_pack_errors():
    rng = Random(1)

    def damage(parts):
        name = rng.choice([name for name in parts if "sheet" in name or "workbook" in name or "Strings" in name])
        start = rng.randrange(len(parts[name]))
        return parts | {name: parts[name][:start] + parts[name][start + rng.choice([1, 5, 500]) :]}

    refused = 30
    for _ in range(30):
        with suppress(PackError):
            refused -= bool(read(with_parts(exported(SMALL), damage)))
    assert refused > 10
