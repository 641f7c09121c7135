"""From a pack to a workbook that its owner can edit."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from textwrap import wrap
from typing import Any

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from rules.packs.limits import MOST_ROWS
from rules.packs.model import Pack
from rules.packs.phrases.phrasebook import Phrasebook, PhraseReader
from rules.packs.workbook.layout import CHOICES_SHEET, HELP_SHEET, PHRASES_SHEET, Column, Sheet, sheets_of
from rules.packs.workbook.values import wanted, written

Value = str | int | None

_STEPS = (
    "This workbook is a pack of cards for Midnight Parlour. Change it until it matches your own box.",
    "1. On the sheet Pack, give the pack a name of your own.",
    "2. On the other sheets, each row is a card. Change, add and delete rows as you like.",
    "3. Type what a card does as the bot prints it. The sheet Phrases has all the words that it understands.",
    "4. Save it as an Excel workbook (.xlsx), and send it to the bot with /parlour pack add.",
    "The bot answers with your cards, or with each cell that it did not understand.",
    'You may move columns and leave rows empty. Keep notes of your own in a column or a sheet called "Notes".',
)
_ABOUT_PHRASES = (
    "Copy a phrase, and change its numbers and the words that its note mentions. One cell can hold several phrases.",
    'Capitals and spaces do not matter, and "3" is the same as "three". Punctuation matters only where a text could be '
    "read in two ways, and then the bot asks.",
)
_WIDTHS = {"text": 26, "owner": 20, "list": 30, "phrase": 52, "choice": 13, "number": 9, "yes-no": 10}
_PROSE_WIDTH = 40
_LINE_HEIGHT = 15
_TEXT_FORMAT = "@"
"""In a cell with this format, "+3 Power" is not taken for a formula, nor "1-2" for a date."""
_WRAPPED = Alignment(wrap_text=True, vertical="top", horizontal="left")
_HEADING = Font(name="Calibri", bold=True, color="FFFFFF"), PatternFill("solid", fgColor="3B2A4A")
_TOPIC = Font(name="Calibri", bold=True), PatternFill("solid", fgColor="E9E2F0")


def write_workbook(pack: Pack) -> bytes:
    workbook = Workbook()
    workbook.remove(workbook.worksheets[0])
    workbook.properties.creator = "Midnight Parlour"
    sheets, book = sheets_of(type(pack)), pack.phrasebook()
    reader = PhraseReader(book, book.names(pack.model_dump(mode="json"))) if book else None
    _write_help(workbook.create_sheet(HELP_SHEET), sheets)
    long_lists: list[Column] = []
    for sheet in sheets:
        page, columns = workbook.create_sheet(sheet.title), _shown(sheet)
        rows = [[_value(card, owner, column, reader) for column in columns] for card, owner in _cards(pack, sheet)]
        _write_cards(page, columns, rows)
        for number, column in enumerate(columns, 1):
            validation = _validation(sheet, column, long_lists)
            validation.add("{0}2:{0}{1}".format(get_column_letter(number), MOST_ROWS if sheet.field else 2))
            page.add_data_validation(validation)
    if book:
        _write_phrases(workbook.create_sheet(PHRASES_SHEET), book)
    choices = workbook.create_sheet(CHOICES_SHEET)
    choices.sheet_state = "hidden"
    for number, column in enumerate(long_lists, 1):
        for row, choice in enumerate(column.schema.words, 1):
            _put(choices, row, number, choice)
    content = BytesIO()
    workbook.save(content)
    return content.getvalue()


def _shown(sheet: Sheet) -> list[Column]:
    """A workbook without a format is of format 1."""
    return [column for column in sheet.columns if column.field != "format"]


def _cards(pack: Pack, sheet: Sheet) -> Iterator[tuple[Any, Any]]:
    for owner in getattr(pack, sheet.owner.field) if sheet.owner else [pack]:
        for card in getattr(owner, sheet.field) if sheet.field else [pack]:
            yield card, owner


def _value(card: Any, owner: Any, column: Column, reader: PhraseReader | None) -> Value:
    if column.phrase and reader:
        return reader.write(column.phrase, card)
    return written(owner.name if column.kind == "owner" else getattr(card, column.field), column)


def _write_cards(page: Worksheet, columns: Sequence[Column], rows: list[list[Value]]) -> None:
    widths = [_PROSE_WIDTH if column.default == "" else _WIDTHS[column.kind] for column in columns]
    for number, column in enumerate(columns):
        longest = max(map(len, [column.heading, *column.schema.words]))
        widths[number] = max(widths[number], longest + 3)
    _set_up(page, widths)
    _put_row(page, 1, [column.heading for column in columns], _HEADING)
    for number, row in enumerate(rows, 2):
        _put_row(page, number, row)
    for number, column in enumerate(columns, 1):
        # For the rows that are yet to be typed, too.
        dimension = page.column_dimensions[get_column_letter(number)]
        dimension.alignment = _WRAPPED
        dimension.number_format = "General" if column.kind == "number" else _TEXT_FORMAT
        for row_number in range(2, len(rows) + 2):
            page.cell(row_number, number).number_format = dimension.number_format
    page.freeze_panes = "B2" if columns[0].field == "name" else "A2"


def _validation(sheet: Sheet, column: Column, long_lists: list[Column]) -> DataValidation:
    """A drop-down list or a range where there is one, and a tip in any case."""
    validation = DataValidation(allow_blank=True, showInputMessage=True, showErrorMessage=True)
    validation.promptTitle, validation.prompt = column.heading, column.description[:255]
    validation.error = f"Write {wanted(column)}."
    words = ["yes", "no"] if column.kind == "yes-no" else column.schema.words
    if column.kind == "number":
        validation.type, validation.operator = "whole", "between"
        validation.formula1, validation.formula2 = map(str, column.bounds)
    elif column.kind == "owner" and sheet.owner:
        validation.type, validation.formula1 = "list", f"{quote_sheetname(sheet.owner.title)}!$A$2:$A${MOST_ROWS}"
    elif len(",".join(words)) > 250:
        # Excel takes no longer list in the rule itself.
        if all(words != other.schema.words for other in long_lists):
            long_lists.append(column)
        letter = get_column_letter([other.schema.words for other in long_lists].index(words) + 1)
        validation.type, validation.formula1 = "list", f"{CHOICES_SHEET}!${letter}$1:${letter}${len(words)}"
    elif words:
        validation.type, validation.formula1 = "list", f'"{",".join(words)}"'
    return validation


def _write_help(page: Worksheet, sheets: Sequence[Sheet]) -> None:
    widths = [20, 62, 44]
    _set_up(page, widths)
    _put_across(page, 1, "How to make your pack", widths, _HEADING)
    for step in _STEPS:
        _put_across(page, page.max_row + 1, step, widths)
    for sheet in sheets:
        _put_across(page, page.max_row + 2, f"Sheet {sheet.title}. {sheet.description}", widths, _TOPIC)
        for column in _shown(sheet):
            advice = wanted(column)
            if not column.required:
                has_default = column.default not in (None, "", ())
                advice += f" ({written(column.default, column)} if left empty)" if has_default else ", or nothing"
            _put_row(page, page.max_row + 1, [column.heading, column.description, f"Write {advice}."])


def _write_phrases(page: Worksheet, book: Phrasebook) -> None:
    widths = [66, 66]
    _set_up(page, widths)
    _put_row(page, 1, ["Phrase", "What it means, and what you can change"], _HEADING)
    page.freeze_panes = "A2"
    for line in _ABOUT_PHRASES:
        _put_across(page, page.max_row + 1, line, widths)
    for topic, examples in book.examples.items():
        _put_across(page, page.max_row + 2, topic, widths, _TOPIC)
        for example in examples:
            _put_row(page, page.max_row + 1, [example.text, example.note])


def _set_up(page: Worksheet, widths: Sequence[int]) -> None:
    for number, width in enumerate(widths, 1):
        page.column_dimensions[get_column_letter(number)].width = width
    page.page_setup.orientation, page.page_setup.fitToHeight = "landscape", 0
    page.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _put_row(page: Worksheet, row: int, values: Sequence[Value], style: Sequence[Any] = ()) -> None:
    for number, value in enumerate(values, 1):
        cell = _put(page, row, number, value)
        if style:
            cell.font, cell.fill = style


def _put_across(page: Worksheet, row: int, text: str, widths: Sequence[int], style: Sequence[Any] = ()) -> None:
    _put_row(page, row, [text], style)
    page.merge_cells(start_row=row, end_row=row, start_column=1, end_column=len(widths))
    # A spreadsheet fits other rows to their text by itself.
    page.row_dimensions[row].height = _LINE_HEIGHT * len(wrap(text, sum(widths))) + 2


def _put(page: Worksheet, row: int, column: int, value: Value) -> Any:
    cell = page.cell(row, column, None if value == "" else value)
    cell.alignment = _WRAPPED
    if isinstance(value, str) and value:
        # Whatever it begins with, text stays text, also when its cell is edited.
        cell.data_type, cell.number_format = "s", _TEXT_FORMAT
        cell.quotePrefix = value[0] in "=+-@"
    return cell
