"""Bringing parsed data to the model's own spelling, and keeping it within the limits."""

import re
from dataclasses import dataclass
from typing import Any

from rules.packs.limits import LARGEST_NUMBER, MOST_DEPTH, MOST_VALUES
from rules.packs.model import PackError
from rules.packs.schema import ValueSchema
from rules.packs.spelling import quoted, spelled


@dataclass(frozen=True, slots=True)
class InvalidValue:
    """Takes the place of a value that a model might wrongly accept. No model accepts this."""

    shown: str


@dataclass(slots=True)
class Normalizer:
    values: int = 0

    def normalize(self, value: Any, schema: ValueSchema, depth: int = 0) -> Any:
        self.values += 1
        if self.values > MOST_VALUES:
            raise PackError([f"The file holds more than {MOST_VALUES:,} values, the most that a pack may."])
        if depth > MOST_DEPTH:
            raise PackError([f"Tables and lists may be nested {MOST_DEPTH} deep at most."])
        if isinstance(value, dict):
            return self._table(value, schema, depth)
        if isinstance(value, list):
            return [self.normalize(item, schema.inside(index), depth + 1) for index, item in enumerate(value)]
        return _scalar(value, schema)

    def _table(self, table: dict[str, Any], schema: ValueSchema, depth: int) -> dict[str, Any]:
        known, normalized = schema.keys(), dict[str, Any]()
        for written, value in table.items():
            key = written if written in known else spelled(written.strip(), known)
            # A second spelling of one field keeps a name of its own, to be reported as a double.
            if key in normalized:
                key += " "
            normalized[key] = self.normalize(value, schema.inside(key), depth + 1)
        return normalized


def _scalar(value: Any, schema: ValueSchema) -> Any:
    wants_number = "integer" in schema.types
    if isinstance(value, str):
        if wants_number and re.fullmatch(r"\s*[+-]?[0-9]{1,4}\s*", value):
            return int(value)
        if "boolean" in schema.types:
            value = value.strip()
        return value if value in schema.words else spelled(value, schema.words)
    if isinstance(value, bool):
        return value if "boolean" in schema.types else InvalidValue(shown(value))
    if not isinstance(value, int | float):
        return InvalidValue("a date or time")
    if not abs(value) <= LARGEST_NUMBER:
        return InvalidValue("so large a number")
    return int(value) if wants_number and value == int(value) else value


def shown(value: Any) -> str:
    """A value as a message names it."""
    if isinstance(value, InvalidValue):
        return value.shown
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "a list"
    return quoted(value) if isinstance(value, str) else str(value).lower()
