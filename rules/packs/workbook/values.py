"""What a cell means in its column, and what a column's value looks like in a cell."""

import re
from typing import Any

from rules.packs.file_text import tidied
from rules.packs.limits import MOST_CELL_CHARACTERS
from rules.packs.phrases.words import in_quotes, words_of
from rules.packs.spelling import folded, one_of, quoted
from rules.packs.workbook.archive import Cell
from rules.packs.workbook.layout import Column

_YES_OR_NO = dict.fromkeys(("yes", "y", "true", "x", "1", "✓"), True) | dict.fromkeys(("no", "n", "false", "0"), False)
_ITEM = re.compile(r'\s*+(?:"((?:[^"]|"")++)"\s*+(?=[,;\n]|$)|([^,;\n]+))')
_WHOLE_NUMBER = re.compile(r"([+-]?\d{1,9})(?:[.,]0{1,2})?")
_DASHES = set("-–—")
"""People type one for "nothing here"."""


class CellError(ValueError):
    """What is wrong with a cell, as a sentence that follows its name."""


def read_value(cell: Cell | None, column: Column) -> Any:
    """None for a cell that leaves its field at the default."""
    text = "" if cell is None else _text(cell, column)
    if text in _DASHES and column.kind not in ("text", "owner"):
        text = ""
    if not text:
        if column.required and column.kind not in ("list", "phrase"):
            raise CellError(f"this is empty. Fill it in with {wanted(column)}.")
        return [] if column.required else None
    match column.kind:
        case "number":
            return _number(text, column)
        case "yes-no" if folded(text) not in _YES_OR_NO:
            raise CellError(f"{quoted(text)} is not allowed here. Write {wanted(column)}.")
        case "yes-no":
            return _YES_OR_NO[folded(text)]
        case "list":
            items = (exact.replace('""', '"') or plain.strip() for exact, plain in _ITEM.findall(text))
            return [item for item in items if item]
    return text


def written(value: Any, column: Column) -> str | int | None:
    if column.kind == "yes-no":
        return "yes" if value else "no"
    if column.kind == "list":
        return ", ".join(in_quotes(item) if re.search('[,;"]', item) or item in _DASHES else item for item in value)
    assert value is None or isinstance(value, str | int)
    return value


def wanted(column: Column) -> str:
    match column.kind:
        case "number":
            return "a whole number from {} to {}".format(*column.bounds)
        case "choice":
            choices = column.schema.choices
            return one_of(map(str, choices)) if len(choices) < 8 else "a word from its drop-down list"
        case "yes-no":
            return "yes or no"
        case "list":
            return "names with commas between them"
        case "phrase":
            return "an effect, as on the sheet Phrases"
    return "a name" if column.required or column.default is None else "any text"


def _text(cell: Cell, column: Column) -> str:
    value = cell.value
    typed = cell.formula.removeprefix("=")
    has_no_result = cell.failed or not isinstance(value, str) or value.startswith(("#", "Err:"))
    if column.kind == "phrase" and has_no_result and re.match(r"\s*[+-]|\d+\W*[a-zA-Z]{3}", typed):
        # A spreadsheet takes "+3 Power" for a formula that fails, and keeps what was typed.
        value = typed
    elif cell.failed:
        raise CellError(f"this shows the error {quoted(str(value))}. Mend the formula, or type the value itself.")
    elif value is None and _WHOLE_NUMBER.fullmatch(typed):
        value = typed
    elif value is None:
        raise CellError(
            f"the formula {quoted(cell.formula)} was saved without its result. "
            "Type the value itself, or open the workbook in a spreadsheet and save it again."
        )
    if isinstance(value, float):
        value = f"{value:.12g}"
    if not isinstance(value, str | int):
        raise CellError(f"the spreadsheet has made this a date or time. Format it as text, and write {wanted(column)}.")
    if len(text := str(value)) > MOST_CELL_CHARACTERS:
        raise CellError(f"this has {len(text):,} characters, and the most is {MOST_CELL_CHARACTERS:,}.")
    # Excel saves a carriage return in this way.
    return tidied(text.replace("_x000D_", "\r")).strip()


def _number(text: str, column: Column) -> int:
    if digits := _WHOLE_NUMBER.fullmatch(text.removeprefix("'")):
        return int(digits[1])
    words = words_of(text)
    if len(words) == 1 and isinstance(words[0].value, int) and text[0].isalpha():
        return words[0].value
    raise CellError(f"{quoted(text)} is not allowed here. Write {wanted(column)}.")
