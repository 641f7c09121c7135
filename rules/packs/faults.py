"""A model's validation errors as sentences that name the card, the field and the likely fix."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.packs.limits import MOST_PROBLEMS
from rules.packs.model import PackError
from rules.packs.shapes import Shape
from rules.packs.tidying import Rejected, shown
from rules.packs.words import closest, quoted

Key = str | int
_LONGEST_ADVICE = 300


@dataclass(frozen=True)
class Place:
    """A value in the data, with what the model allows there. A missing value is None."""

    value: Any
    shape: Shape
    parent: "Place | None" = None
    key: Key = ""

    def enter(self, key: Key) -> "Place":
        value = self.value.get(key) if isinstance(self.value, dict) else self.value[key]
        return Place(value, self.shape.inside(key), self, key)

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

    @property
    def card(self) -> "Place | None":
        """The outermost table with a name that this is part of."""
        return (self.parent and self.parent.card) or (self if self.name else None)

    def __str__(self) -> str:
        if self.parent is None:
            return ""
        name = quoted(self.name) if self.name else ""
        if isinstance(self.key, int):
            collection = str(self.parent)
            one = collection[:-3] + "y" if collection.endswith("ies") else collection.removesuffix("s")
            return f"{one} {name or self.key + 1}"
        key = self.key.strip()
        key = key if key in self.parent.shape.fields else quoted(key)
        return ", ".join(filter(None, [str(self.parent), f"{key} {name}".strip()]))


@dataclass(frozen=True)
class Fault:
    place: Place
    kind: str
    """Pydantic's name for the error."""
    facts: dict[str, Any]

    @cached_property
    def suggestion(self) -> str | None:
        """The field or word that was probably meant."""
        place = self.place
        if self.kind == "extra_forbidden" and place.parent:
            unused = [field for field in place.parent.shape.fields if field not in place.parent.value]
            return closest(str(place.key), unused)
        return closest(place.value, place.shape.words) if isinstance(place.value, str) else None

    def sentences(self) -> list[str]:
        if self.place.value == Rejected(""):
            return []
        cause = self.facts.get("error") if self.kind == "value_error" else None
        problems = cause.problems if isinstance(cause, PackError) else [str(cause) if cause else self._complaint()]
        return [self._placed(problem) for problem in problems]

    def _placed(self, problem: str) -> str:
        # A model's own complaint about a table begins with the field that it concerns.
        names_field = problem.partition(":")[0] in self.place.shape.fields
        where = f"{self.place}{', ' if names_field else ': '}" if self.place.parent else ""
        return where + problem + "." * (problem[-1] not in ".?")

    def _complaint(self) -> str:
        value, wanted = self.place.value, self.place.shape.described()
        if len(wanted) > _LONGEST_ADVICE:
            wanted = f"one of the words in the pack guide, such as {quoted(self.place.shape.words[0])}"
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
        table = root = self.place.parent
        assert table and root
        key = str(self.place.key).strip()
        while root.parent:
            root = root.parent
        if key in table.shape.fields:
            return "this field is given twice. Remove one."
        if self.suggestion:
            return f'there is no such field. Did you mean "{self.suggestion}"?'
        if key in root.shape.fields and key not in root.value:
            return "this belongs to the whole pack. Move it above the first [[heading]]."
        return f"there is no such field. The fields here are: {', '.join(table.shape.fields)}."


def faults_in(error: ValidationError, root: Place) -> list[Fault]:
    """Without those that only follow from another."""
    errors = error.errors(include_url=False, include_input=False)[: 5 * MOST_PROBLEMS]
    faults = [_fault(details, root) for details in errors]
    enclosing = {place.path for fault in faults for place in _ancestors(fault.place)}
    misspelt = {(*fault.place.path[:-1], fault.suggestion) for fault in faults if fault.kind == "extra_forbidden"}
    return [
        fault
        for fault in faults
        if fault.kind in ("value_error", "too_long", "extra_forbidden")
        or not (fault.place.path in enclosing or fault.place.path in misspelt)
    ]


def _ancestors(place: Place) -> Iterator[Place]:
    while place.parent:
        place = place.parent
        yield place


def _fault(details: ErrorDetails, place: Place) -> Fault:
    """Follow an error's location through the data. It also names the members of unions, which are not in the data."""
    kind, facts, steps = details["type"], details.get("ctx", {}), details["loc"]
    for number, step in enumerate(steps, 1):
        if place.holds(step) or (kind == "missing" and number == len(steps) and isinstance(place.value, dict)):
            place = place.enter(step)
    if kind.startswith("union_tag") and isinstance(place.value, dict):
        tag = facts["discriminator"].rpartition(" | ")[2].strip("'")
        place = place.enter(tag) if tag in place.shape.fields else place
    return Fault(place, kind, facts)
