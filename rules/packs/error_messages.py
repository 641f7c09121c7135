"""A model's validation errors as sentences that name the card, the field and the likely fix."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.packs.limits import MOST_PROBLEMS
from rules.packs.model import PackError
from rules.packs.normalizing import shown
from rules.packs.schema import ValueSchema
from rules.packs.spelling import closest, quoted

Key = str | int
_LONGEST_ADVICE = 300


@dataclass(frozen=True)
class Location:
    """A value in the data, with what the model allows there. A missing value is None."""

    value: Any
    schema: ValueSchema
    parent: "Location | None" = None
    key: Key = ""

    def enter(self, key: Key) -> "Location":
        value = self.value.get(key) if isinstance(self.value, dict) else self.value[key]
        return Location(value, self.schema.inside(key), self, key)

    def holds(self, key: Key) -> bool:
        if isinstance(self.value, list):
            return key in range(len(self.value))
        return isinstance(self.value, dict) and key in self.value

    @cached_property
    def path(self) -> tuple[Key, ...]:
        return (*self.parent.path, self.key) if self.parent else ()

    @property
    def name(self) -> str:
        name = self.value.get("name") if self.parent and isinstance(self.value, dict) else None
        return " ".join(name.split()) if isinstance(name, str) else ""

    def __str__(self) -> str:
        if self.parent is None:
            return ""
        name = quoted(self.name) if self.name else ""
        if isinstance(self.key, int):
            collection = str(self.parent)
            one = collection[:-3] + "y" if collection.endswith("ies") else collection.removesuffix("s")
            return f"{one} {name or self.key + 1}"
        key = self.key.strip()
        key = key if key in self.parent.schema.fields else quoted(key)
        return ", ".join(filter(None, [str(self.parent), f"{key} {name}".strip()]))


@dataclass(frozen=True)
class FieldError:
    location: Location
    kind: str
    """Pydantic's name for the error."""
    facts: dict[str, Any]

    @cached_property
    def suggestion(self) -> str | None:
        """The field or word that was probably meant."""
        location = self.location
        if self.kind == "extra_forbidden" and location.parent:
            unused = [field for field in location.parent.schema.fields if field not in location.parent.value]
            return closest(str(location.key), unused)
        return closest(location.value, location.schema.words) if isinstance(location.value, str) else None

    def problems(self) -> list[str]:
        cause = self.facts.get("error") if self.kind == "value_error" else None
        problems = cause.problems if isinstance(cause, PackError) else [str(cause) if cause else self._complaint()]
        return [problem + "." * (problem[-1] not in ".?") for problem in problems]

    def _complaint(self) -> str:
        value, wanted = self.location.value, self.location.schema.described()
        if len(wanted) > _LONGEST_ADVICE:
            wanted = f"one of the words in the pack guide, such as {quoted(self.location.schema.words[0])}"
        if self.kind == "extra_forbidden":
            return self._unknown_field()
        if value is None:
            return f"this is missing. Add it, as {wanted}."
        unit = "characters" if isinstance(value, str) else "entries"
        if self.kind.endswith("too_long"):
            return f"this has {len(value):,} {unit}, and the most is {self.facts['max_length']:,}."
        if self.kind.endswith("too_short"):
            least = self.facts["min_length"]
            return f"this needs at least {least} {unit}." if least > 1 else "this cannot be empty."
        fix = f'Did you mean "{self.suggestion}"?' if self.suggestion else f"Write {wanted}."
        return f"{shown(value)} is not allowed here. {fix}"

    def _unknown_field(self) -> str:
        table = root = self.location.parent
        assert table and root
        key = str(self.location.key).strip()
        while root.parent:
            root = root.parent
        if key in table.schema.fields:
            return "this field is given twice. Remove one."
        if self.suggestion:
            return f'there is no such field. Did you mean "{self.suggestion}"?'
        if key in root.schema.fields and key not in root.value:
            return "this belongs to the whole pack. Move it above the first [[heading]]."
        return f"there is no such field. The fields here are: {', '.join(table.schema.fields)}."


Locate = Callable[[Location, str], str | None]
"""Says where a problem is, in the terms of the file that it came from. None leaves the problem out."""


def by_fields(location: Location, problem: str) -> str:
    # A model's own complaint about a table begins with the field that it concerns.
    names_field = problem.partition(":")[0] in location.schema.fields
    return f"{location}{', ' if names_field else ': '}{problem}" if location.parent else problem


def explain(failure: ValidationError, data: dict[str, Any], schema: ValueSchema, locate: Locate) -> list[str]:
    """A sentence for each error in the data, without those that only follow from another."""
    root = Location(data, schema)
    reported = failure.errors(include_url=False, include_input=False)[: 5 * MOST_PROBLEMS]
    errors = [_field_error(details, root) for details in reported]
    enclosing = {location.path for error in errors for location in _ancestors(error.location)}
    misspelt = {(*error.location.path[:-1], error.suggestion) for error in errors if error.kind == "extra_forbidden"}
    return [
        sentence
        for error in errors
        if error.kind in ("value_error", "too_long", "extra_forbidden")
        or not (error.location.path in enclosing or error.location.path in misspelt)
        for problem in error.problems()
        if (sentence := locate(error.location, problem))
    ]


def _ancestors(location: Location) -> Iterator[Location]:
    while location.parent:
        location = location.parent
        yield location


def _field_error(details: ErrorDetails, location: Location) -> FieldError:
    """Follow an error's location through the data. It also names the members of unions, which are not in the data."""
    kind, facts, steps = details["type"], details.get("ctx", {}), details["loc"]
    for number, step in enumerate(steps, 1):
        if location.holds(step) or (kind == "missing" and number == len(steps) and isinstance(location.value, dict)):
            location = location.enter(step)
    if kind.startswith("union_tag") and isinstance(location.value, dict):
        tag = facts["discriminator"].rpartition(" | ")[2].strip("'")
        location = location.enter(tag) if tag in location.schema.fields else location
    return FieldError(location, kind, facts)
