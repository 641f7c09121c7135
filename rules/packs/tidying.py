"""Bringing parsed data to the model's own spelling, and keeping it within the limits."""

import re
from dataclasses import dataclass
from typing import Any

from rules.packs.limits import LARGEST_NUMBER, MOST_DEPTH, MOST_VALUES
from rules.packs.model import PackError
from rules.packs.parsing import UNREADABLE
from rules.packs.shapes import Shape
from rules.packs.words import quoted, spelled


@dataclass(frozen=True, slots=True)
class Rejected:
    """Takes the place of a value that a model might wrongly accept. No model accepts this."""

    shown: str
    """Empty when the fault has been reported already."""


@dataclass(slots=True)
class Tidier:
    values: int = 0

    def tidy(self, value: Any, shape: Shape, depth: int = 0) -> Any:
        self.values += 1
        if self.values > MOST_VALUES:
            raise PackError([f"The file holds more than {MOST_VALUES:,} values, the most that a pack may."])
        if depth > MOST_DEPTH:
            raise PackError([f"Tables and lists may be nested {MOST_DEPTH} deep at most."])
        if isinstance(value, dict):
            return self._table(value, shape, depth)
        if isinstance(value, list):
            return [self.tidy(item, shape.inside(index), depth + 1) for index, item in enumerate(value)]
        return _scalar(value, shape)

    def _table(self, table: dict[str, Any], shape: Shape, depth: int) -> dict[str, Any]:
        known, tidied = shape.keys(), dict[str, Any]()
        for written, value in table.items():
            key = written if written in known else spelled(written.strip(), known)
            # A second spelling of one field keeps a name of its own, to be reported as a double.
            if key in tidied:
                key += " "
            tidied[key] = self.tidy(value, shape.inside(key), depth + 1)
        return tidied


def _scalar(value: Any, shape: Shape) -> Any:
    wants_number = "integer" in shape.types
    if value == UNREADABLE:
        return Rejected("")
    if isinstance(value, str):
        if wants_number and re.fullmatch(r"\s*[+-]?[0-9]{1,4}\s*", value):
            return int(value)
        if "boolean" in shape.types:
            value = value.strip()
        return value if value in shape.words else spelled(value, shape.words)
    if isinstance(value, bool):
        return value if "boolean" in shape.types else Rejected(shown(value))
    if not isinstance(value, int | float):
        return Rejected("a date or time")
    if not abs(value) <= LARGEST_NUMBER:
        return Rejected("so large a number")
    return int(value) if wants_number and value == int(value) else value


def shown(value: Any) -> str:
    """A value as a message names it."""
    if isinstance(value, Rejected):
        return value.shown
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else str(value).lower()
