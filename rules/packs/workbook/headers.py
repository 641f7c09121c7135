"""Finding the sheets and columns, wherever they have been moved."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.packs.file_text import tidied
from rules.packs.model import PackError
from rules.packs.spelling import closest, folded, one_of, quoted
from rules.packs.workbook.archive import Archive, Cell, Grid, place
from rules.packs.workbook.layout import CHOICES_SHEET, HELP_SHEET, PHRASES_SHEET, Column, Sheet

_NOTES = re.compile("note|comment|remark")
"""In the name of a sheet or a column, these say that it is the owner's own."""


class Header(NamedTuple):
    row: int
    columns: dict[Column, int]


def titles_of(archive: Archive, sheets: Sequence[Sheet]) -> dict[Sheet, str]:
    """What the workbook calls each sheet that it has. Any other is left alone, unless it looks like lost cards."""
    by_key = {_key(sheet.title): sheet for sheet in sheets}
    titles: dict[Sheet, str] = {}
    problems = []
    for title in archive.titles:
        if (sheet := by_key.get(_key(title))) and sheet not in titles:
            titles[sheet] = title
        elif title not in (HELP_SHEET, PHRASES_SHEET, CHOICES_SHEET) and not _NOTES.search(folded(title)):
            rows = archive.first_rows(title).values()
            if any(len(_matches(row, each)) >= min(3, len(each.columns)) for row in rows for each in sheets[1:]):
                known = [each.title for each in sheets[1:]]
                likely = [each for each in known if folded(each) == closest(title, map(folded, known))]
                problems.append(
                    f"{place(title)}: it seems to hold cards, and they belong on the sheet {one_of(likely or known)}. "
                    'To have it left out, put "notes" in its name.'
                )
    if problems:
        raise PackError(problems)
    return titles


def title_of(archive: Archive, sheet: Sheet) -> str | None:
    return next((title for title in archive.titles if _key(title) == _key(sheet.title)), None)


def find_header(grid: Grid, sheet: Sheet) -> Header | None:
    """The first of the rows with the most headings."""
    headers = [Header(number, _matches(row, sheet)) for number, row in grid.items()]
    best = max(headers, key=lambda header: len(header.columns), default=None)
    return best if best and best.columns else None


def repeats(header: Header, row: dict[int, Cell], sheet: Sheet) -> bool:
    return _matches(row, sheet) == header.columns


def header_problems(title: str, grid: Grid, header: Header, sheet: Sheet) -> Iterator[str]:
    """A spare column is for notes, unless it may be a missing column under another name or none."""
    missing = {folded(column.heading): column for column in sheet.columns if column not in header.columns}
    headings = grid[header.row]
    used = {number for row_number, row in grid.items() if row_number > header.row for number in row}
    for number in sorted(used - set(header.columns.values())):
        where, heading = (
            place(title, header.row, number),
            str(headings[number].value).strip() if number in headings else "",
        )
        playing = [column.heading for column in missing.values() if column.kind != "text" and column.field != "format"]
        if _matches({number: Cell(heading)}, sheet):
            yield f"{where}: there are two columns called {quoted(heading)}. Remove or rename one."
        elif _NOTES.search(folded(heading)):
            continue
        elif close := closest(heading, missing):
            yield f'{where}: there is no column {quoted(heading)}. Did you mean "{missing.pop(close).heading}"?'
        elif playing:
            yield f'{where}: this column is not understood. Head it {one_of(playing)}, or "Notes" to have it left out.'
    for column in missing.values():
        if column.required:
            yield f'{place(title, header.row)}: the column "{column.heading}" is missing. Add it.'
    for number, row in grid.items():
        if number < header.row and _looks_like_a_card(row, header):
            yield f"{place(title, number)}: this seems to be a card. Move the headings in row {header.row} above it."


def _looks_like_a_card(row: dict[int, Cell], header: Header) -> bool:
    """As after sorting a sheet together with its headings."""
    choices = [(row.get(number), column.schema.words) for column, number in header.columns.items()]
    return len(row) > 1 and any(cell and folded(str(cell.value)) in words for cell, words in choices)


def _matches(row: dict[int, Cell], sheet: Sheet) -> dict[Column, int]:
    by_key = {_key(column.heading): column for column in sheet.columns}
    keys = ((number, _key(cell.value)) for number, cell in sorted(row.items(), reverse=True) if type(cell.value) is str)
    return {by_key[key]: number for number, key in keys if key in by_key}


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", folded(tidied(heading[:60]))).removesuffix("s").replace("defense", "defence")
