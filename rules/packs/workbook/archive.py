"""From a workbook's bytes to the cells that hold something, within the limits."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from openpyxl import load_workbook
from openpyxl.utils import get_column_letter, range_boundaries

from rules.packs import limits
from rules.packs.file_text import SAVE_AS
from rules.packs.model import PackError
from rules.packs.spelling import quoted

_MB = 1024 * 1024
_LAST_ROW = 1_048_576
_MOST_TAGS = {True: 500_000, False: 150_000}
"""In the sheets, and in all else. Spreadsheets save many thousands of cells that are formatted but empty."""
_MOST_PLACES = 3_000_000
"""Rows and cells to step through, empty ones included."""
_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})""")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_TOO_MUCH_FORMATTING = "The workbook has too many empty or formatted cells. Paste its cards into a new export."


class Cell(NamedTuple):
    value: Any
    """For a formula, the result that was saved with it, or None."""
    formula: str = ""
    failed: bool = False
    """The value is an error, such as #REF!."""


Grid = dict[int, dict[int, Cell]]
"""By row and then column, each counted from 1."""


def place(sheet: str, row: int | None = None, column: int | None = None) -> str:
    where = f"sheet {quoted(sheet)}"
    if row is None:
        return where
    return f"{where}, row {row}" if column is None else f"{where}, cell {get_column_letter(column)}{row}"


class Archive:
    def __init__(self, content: bytes) -> None:
        if len(content) > limits.MOST_WORKBOOK_BYTES:
            raise PackError(
                [f"The workbook is larger than {limits.MOST_WORKBOOK_BYTES // _MB} MB. Remove any pictures from it."]
            )
        self._cells = self._places = 0
        with _as_pack_error():
            self._parts = _unpacked(content)
            self._values = self._load(data_only=True)
            self._formulas: Any = None
        self.titles: list[str] = [sheet.title for sheet in self._values.worksheets]
        if len(self.titles) > limits.MOST_SHEETS:
            raise PackError([f"The workbook has more than {limits.MOST_SHEETS} sheets, the most that it may."])

    def grid(self, title: str) -> Grid:
        with _as_pack_error():
            source = self._parts[self._values[title]._worksheet_path]
            grid: Grid = {}
            empty_results = set()
            for cell in self._walk(self._values[title], _LAST_ROW):
                if cell.value is not None and str(cell.value).strip():
                    self._add(grid, title, cell.row, cell.column, Cell(cell.value, failed=cell.data_type == "e"))
                elif cell.value is not None or cell.data_type in ("s", "str"):
                    empty_results.add((cell.row, cell.column))
            if _FORMULA.search(source):
                self._formulas = self._formulas or self._load(data_only=False)
                for cell in self._walk(self._formulas[title], _LAST_ROW):
                    if cell.data_type == "f" and (cell.row, cell.column) not in empty_results:
                        saved = grid.get(cell.row, {}).get(cell.column, Cell(None))
                        formula = str(getattr(cell.value, "text", cell.value))
                        self._add(grid, title, cell.row, cell.column, saved._replace(formula=formula))
            self._fill_merged(grid, title, source)
        return dict(sorted(grid.items()))

    def first_rows(self, title: str) -> Grid:
        """Enough of a sheet to tell whether it holds cards."""
        grid: Grid = {}
        with _as_pack_error():
            for cell in self._walk(self._values[title], 20):
                if cell.value is not None and cell.column <= limits.MOST_COLUMNS:
                    grid.setdefault(cell.row, {})[cell.column] = Cell(cell.value)
        return grid

    def _load(self, data_only: bool) -> Any:
        """From our own copy, whose sizes are true. The formats keep either a formula or its result, not both."""
        copy = BytesIO()
        with ZipFile(copy, "w") as archive:
            for name, part in self._parts.items():
                archive.writestr(name, part)
        return load_workbook(copy, read_only=True, data_only=data_only, keep_links=False)

    def _walk(self, sheet: Any, last_row: int) -> Iterator[Any]:
        # The size that a sheet states for itself is often wrong, and cells beyond it would go unread.
        sheet.reset_dimensions()
        for row in islice(sheet.iter_rows(), last_row):
            self._step(len(row) or 1)
            yield from (cell for cell in row if hasattr(cell, "row"))

    def _step(self, places: int) -> None:
        self._places += places
        if self._places > _MOST_PLACES:
            raise PackError([_TOO_MUCH_FORMATTING])

    def _add(self, grid: Grid, title: str, row: int, column: int, cell: Cell) -> None:
        if row > limits.MOST_ROWS or column > limits.MOST_COLUMNS:
            size = f"{limits.MOST_ROWS:,} rows and {limits.MOST_COLUMNS} columns"
            raise PackError([f"{place(title, row, column)}: only the first {size} of a sheet may hold anything."])
        self._cells += column not in grid.setdefault(row, {})
        if self._cells > limits.MOST_CELLS:
            raise PackError([f"The workbook has more than {limits.MOST_CELLS:,} filled cells, the most that it may."])
        grid[row][column] = cell

    def _fill_merged(self, grid: Grid, title: str, source: bytes) -> None:
        """A cell that is merged down several cards is meant for them all."""
        for merged in _MERGED.findall(source):
            column, top, _, bottom = (bound or 0 for bound in range_boundaries(merged.decode()))
            if cell := grid.get(top, {}).get(column):
                rows = range(top + 1, min(bottom, limits.MOST_ROWS) + 1)
                self._step(len(rows))
                for row in filter(grid.__contains__, rows):
                    self._add(grid, title, row, column, cell)


@contextmanager
def _as_pack_error() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # About features that openpyxl would lose on saving.
            warnings.simplefilter("ignore")
            yield
    except (PackError, TimeoutError):
        raise
    except Exception as error:  # A damaged file can make zipfile and openpyxl raise anything.
        raise PackError([f"The workbook is damaged, and cannot be opened. {SAVE_AS}"]) from error


def _unpacked(content: bytes) -> dict[str, bytes]:
    with ZipFile(BytesIO(content)) as archive:
        entries = archive.infolist()
        if len(entries) > limits.MOST_WORKBOOK_PARTS:
            raise PackError([f"The file holds more than {limits.MOST_WORKBOOK_PARTS} parts, which no workbook needs."])
        if sum(entry.file_size for entry in entries) > limits.MOST_UNPACKED_BYTES:
            most = limits.MOST_UNPACKED_BYTES // _MB
            raise PackError([f"The workbook unpacks to more than {most} MB. Paste its cards into a new export."])
        if "xl/workbook.xml" not in archive.namelist():
            opendocument = "content.xml" in archive.namelist()
            kind = "an OpenDocument file (.ods)" if opendocument else "a zip archive or another kind of document"
            raise PackError([f"The file is {kind}. {SAVE_AS}"])
        parts = {}
        for entry in entries:
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("only these unpack a bounded amount at a time")
            with archive.open(entry) as part:
                parts[entry.filename] = part.read(entry.file_size + 1)
    for sheets, most in _MOST_TAGS.items():
        xml = (part for name, part in parts.items() if ("worksheets/" in name) == sheets and "media/" not in name)
        if sum(part.count(b"<") for part in xml) > most:
            raise PackError([_TOO_MUCH_FORMATTING])
    return parts
