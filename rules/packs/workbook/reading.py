"""From a workbook to a pack, or to problems that each name their sheet and cell."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.packs.error_messages import Key, Location
from rules.packs.limits import MOST_PROBLEMS, MOST_WORDS
from rules.packs.model import Pack, PackError
from rules.packs.phrases.phrasebook import PhraseError, PhraseReader
from rules.packs.phrases.words import words_of
from rules.packs.spelling import closest, folded, one_of, quoted
from rules.packs.validation import at_most, validated
from rules.packs.workbook.archive import Archive, Grid, place
from rules.packs.workbook.headers import Header, find_header, header_problems, repeats, title_of, titles_of
from rules.packs.workbook.layout import PACK_SHEET, Column, Sheet, sheets_of
from rules.packs.workbook.values import CellError, read_value

P = TypeVar("P", bound=Pack)
Path = tuple[Key, ...]

_SUBJECT = re.compile(
    r'(?:(?:\w+ )?"(?P<name>.+?)"|(?P<list>\w+) (?P<number>\d+)), (?P<field>\w+)(?: "(?P<part>.+?)")?: (?P<problem>.*)'
)
"""How a check between cards begins, such as `card "Priest", alter_ego` or `faction 4, bonus`."""


@dataclass
class _Row:
    sheet: Sheet
    title: str
    header: Header
    number: int
    data: dict[str, Any] = field(default_factory=dict)
    typed_in: dict[str, Column] = field(default_factory=dict)
    """Where each field of `data` came from."""
    path: Path = ()

    def place(self, column: Column | None) -> str:
        """Such as `sheet "Monsters", cell D7 (Cost of "Ghoul")`."""
        name = quoted(name) if self.sheet.field and (name := self.data.get("name")) else ""
        about = " of ".join(filter(None, [column.heading if column else "", name]))
        where = place(self.title, self.number, self.header.columns.get(column) if column else None)
        return f"{where} ({about})" if about else where

    def column_for(self, key: Key) -> Column | None:
        columns = self.sheet.columns
        return next((each for each in columns if key in (each.phrase.fields if each.phrase else [each.field])), None)


def read_workbook(content: bytes, pack_types: Mapping[str, type[P]]) -> P:
    archive = Archive(content)
    return _Reader(archive, _pack_type(archive, pack_types)).read()


def _pack_type(archive: Archive, pack_types: Mapping[str, type[P]]) -> type[P]:
    sheet = sheets_of(Pack)[0]
    if not (title := title_of(archive, sheet)):
        raise PackError([f'The workbook has no sheet called "{PACK_SHEET}". Export a house pack to start from.'])
    grid = archive.grid(title)
    header = find_header(grid, sheet)
    column = next((at for each, at in header.columns.items() if each.field == "game"), None) if header else None
    if header is None or column is None:
        raise PackError([f'{place(title)}: the column "Game" is missing. Add it, with {one_of(pack_types)} beneath.'])
    row = next((number for number, cells in grid.items() if number > header.row and column in cells), header.row + 1)
    game = str(cell.value) if (cell := grid.get(row, {}).get(column)) else ""
    if likely := closest(game, pack_types):
        return pack_types[likely]
    complaint = f"a pack for {quoted(game)} cannot be used here" if game else "this is empty"
    raise PackError([f"{place(title, row, column)} (Game): {complaint}. Write {one_of(pack_types)}."])


class _Reader(Generic[P]):
    def __init__(self, archive: Archive, pack_type: type[P]) -> None:
        self._archive = archive
        self._pack_type = pack_type
        self._sheets = sheets_of(pack_type)
        self._rows: list[_Row] = []
        self._problems: list[str] = []
        self._faulty: set[str] = set()
        """The cells that already have a problem."""

    def read(self) -> P:
        grids = self._grids()
        for sheet, (title, header, grid) in grids.items():
            self._read_sheet(sheet, title, header, grid)
        data = self._rows[0].data
        for row in self._rows[1:]:
            self._attach(row, data)
        self._read_phrases(data)
        try:
            pack = validated(data, self._pack_type, self._located)
        except PackError as error:
            raise PackError(at_most([*self._problems, *error.problems])) from None
        if self._problems:
            raise PackError(at_most(self._problems))
        return pack

    def _grids(self) -> dict[Sheet, tuple[str, Header, Grid]]:
        """In the layout's order. Stops at faults in the headings, from which a fault in every row would follow."""
        titles, grids, problems = titles_of(self._archive, self._sheets), {}, list[str]()
        for sheet in filter(titles.__contains__, self._sheets):
            title = titles[sheet]
            grid = self._archive.grid(title)
            if header := find_header(grid, sheet):
                grids[sheet] = title, header, grid
                problems += header_problems(title, grid, header, sheet)
            elif grid:
                headings = ", ".join(column.heading for column in sheet.columns)
                problems.append(f"{place(title)}: the row of headings is missing. It should have: {headings}.")
        if problems:
            raise PackError(at_most(problems))
        return grids

    def _read_sheet(self, sheet: Sheet, title: str, header: Header, grid: Grid) -> None:
        for number, cells in grid.items():
            filled = [column for column, at in header.columns.items() if at in cells]
            if number <= header.row or not filled or repeats(header, cells, sheet):
                continue
            row = _Row(sheet, title, header, number)
            if not sheet.field and self._rows:
                self._complain(row, None, "only one row belongs under these headings. Move this to a spare column.")
            elif len(filled) == 1 and sheet.field and len(header.columns) > 2:
                self._complain(
                    row, filled[0], "nothing else is in this row. Fill it in, or move this to a spare column."
                )
            else:
                self._rows.append(row)
                for column, at in sorted(header.columns.items(), key=lambda item: item[0].field != "name"):
                    try:
                        if (value := read_value(cells.get(at), column)) is not None:
                            row.data[column.field] = value
                            if not column.phrase:
                                row.typed_in[column.field] = column
                    except CellError as error:
                        self._complain(row, column, str(error))

    def _attach(self, row: _Row, data: dict[str, Any]) -> None:
        """Puts the row in its list: the pack's, or that of the card which it names as its owner."""
        path: Path = ()
        if row.sheet.owner:
            column = row.sheet.columns[0]
            if (name := row.data.pop(column.field, None)) is None:
                return
            owners = [each for each in self._rows if each.sheet is row.sheet.owner and "name" in each.data]
            by_name = {folded(each.data["name"]): each for each in owners} | {
                each.data["name"]: each for each in owners
            }
            if not (owner := by_name.get(name) or by_name.get(folded(name))):
                close = closest(name, by_name)
                fix = f"Did you mean {quoted(by_name[close].data['name'])}?" if close else "Write a name from there."
                self._complain(row, column, f"{quoted(name)} is not on the {place(row.sheet.owner.title)}. {fix}")
                return
            data, path = owner.data, owner.path
        siblings = data.setdefault(row.sheet.field, [])
        row.path = (*path, row.sheet.field, len(siblings))
        siblings.append(row.data)

    def _read_phrases(self, data: dict[str, Any]) -> None:
        """Last, since an effect may name any card."""
        if not (book := self._pack_type.phrasebook()):
            return
        cells = [
            (row, column, column.phrase, text)
            for row in self._rows
            for column in row.sheet.columns
            if column.phrase and (text := row.data.get(column.field))
        ]
        if sum(len(words_of(text)) for text in {text for *_, text in cells}) > MOST_WORDS:
            raise PackError([f"The effects come to more than {MOST_WORDS:,} words, the most that a workbook may hold."])
        reader = PhraseReader(book, book.names(data))
        for row, column, *_ in cells:
            del row.data[column.field]
        for row, column, phrase, text in cells:
            try:
                self._fill(row, column, reader.read(phrase, text).fields)
            except PhraseError as error:
                self._complain(row, column, str(error))
        for row, column, *_ in cells:
            row.data.setdefault(column.field, [])

    def _fill(self, row: _Row, column: Column, fields: dict[str, Any]) -> None:
        """A card's whole text in one cell also says what belongs in others, which must be empty or agree."""
        for key, value in fields.items():
            if key in row.typed_in and row.data[key] != value:
                other = row.place(row.typed_in[key])
                raise PhraseError(f"this disagrees with {other}. Make them agree, or say it in only one of them.")
        row.data |= fields
        row.typed_in |= dict.fromkeys(fields, column)

    def _complain(self, row: _Row, column: Column | None, problem: str) -> None:
        self._faulty.add(row.place(column))
        self._problems.append(f"{row.place(column)}: {problem}")
        if len(self._problems) > MOST_PROBLEMS:
            raise PackError(at_most(self._problems))

    def _located(self, location: Location, problem: str) -> str | None:
        """A problem that the model found, under the name of its cell. None if it only follows from another."""
        path = location.path
        if not path:
            return None if self._problems else self._between_cards(problem)
        rows = [row for row in self._rows[1:] if row.path and row.path == path[: len(row.path)]]
        row = max(rows, key=lambda row: len(row.path), default=self._rows[0])
        key = next(iter(path[len(row.path) :]), "")
        owner = row.sheet if row.path else None
        if sheet := next((each for each in self._sheets[1:] if (each.owner, each.field) == (owner, key)), None):
            problem = "this has no rows, and needs some." if location.value is None else problem
            whose = f" (rows for {quoted(row.data.get('name', ''))})" if owner else ""
            return f"{place(sheet.title)}{whose}: {problem.replace('entries', 'rows')}"
        where = row.place(row.column_for(key))
        return None if where in self._faulty else f"{where}: {problem}"

    def _between_cards(self, problem: str) -> str:
        if (subject := _SUBJECT.fullmatch(problem)) and (cells := list(self._cells_of(subject))):
            return f"{' or '.join(cells)}: {subject['problem']}"
        key, _, rest = problem.partition(": ")
        if sheet := next((each for each in self._sheets[1:] if each.field == key and not each.owner), None):
            return f"{place(sheet.title)}: {rest}"
        if column := self._rows[0].column_for(key):
            return f"{self._rows[0].place(column)}: {rest}"
        return problem

    def _cells_of(self, subject: re.Match[str]) -> Iterator[str]:
        """There are several if cards share a name."""
        for row in self._rows[1:]:
            numbered = subject["list"] and row.path == (f"{subject['list']}s", int(subject["number"]) - 1)
            if numbered or " ".join(row.data.get("name", "").split()) == (subject["part"] or subject["name"]):
                # Any other field lies within the effect.
                phrases = [column for column in row.sheet.columns if column.phrase]
                if column := row.column_for(subject["field"]) or (phrases[0] if len(phrases) == 1 else None):
                    yield row.place(column)
