"""What a pack's model allows at each place, read from its JSON Schema, so that the reader knows no game."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from rules.packs.limits import LARGEST_NUMBER
from rules.packs.model import Part
from rules.packs.spelling import one_of

Json = dict[str, Any]


class ValueSchema:
    """The alternatives for one value. There are none at a place that the model does not know."""

    def __init__(self, schemas: Iterable[Json], definitions: dict[str, Json]) -> None:
        self._definitions = definitions
        self.alternatives = [alternative for schema in schemas for alternative in self._flattened(schema)]
        self.types = {alternative.get("type") for alternative in self.alternatives}
        self.fields = _distinct(name for each in self.alternatives for name in each.get("properties", ()))
        self.choices = _distinct(choice for each in self.alternatives for choice in _choices(each))
        self.words = [choice for choice in self.choices if isinstance(choice, str)]

    def inside(self, key: str | int) -> "ValueSchema":
        found = (_inside(alternative, key) for alternative in self.alternatives)
        return ValueSchema([schema for schema in found if isinstance(schema, dict)], self._definitions)

    def keys(self) -> list[str]:
        """The fields, or the words that a table of free keys is limited to."""
        names = ValueSchema(
            [each["propertyNames"] for each in self.alternatives if "propertyNames" in each], self._definitions
        )
        return self.fields + names.words

    def described(self) -> str:
        kinds = [_described(each) for each in self.alternatives if not _choices(each)]
        choices = [f'"{choice}"' if isinstance(choice, str) else str(choice) for choice in self.choices]
        return one_of(_distinct([*kinds, *choices]) or ["another value"])

    def _flattened(self, schema: Json) -> Iterator[Json]:
        if "$ref" in schema:
            yield from self._flattened(self._definitions[schema["$ref"].rpartition("/")[2]])
        elif parts := schema.get("anyOf") or schema.get("oneOf"):
            for part in parts:
                yield from self._flattened(part)
        elif schema.get("type") != "null":
            yield schema


@cache
def schema_of(part: type[Part]) -> ValueSchema:
    schema = part.model_json_schema()
    return ValueSchema([schema], schema.get("$defs", {}))


def _distinct(items: Iterable[Any]) -> list[Any]:
    return list(dict.fromkeys(items))


def _choices(schema: Json) -> list[Any]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def _inside(schema: Json, key: str | int) -> object:
    if isinstance(key, str):
        return schema.get("properties", {}).get(key) or schema.get("additionalProperties")
    fixed = schema.get("prefixItems", ())
    return fixed[key] if key < len(fixed) else schema.get("items")


def _described(schema: Json) -> str:
    if schema.get("type") == "integer":
        least, most = schema.get("minimum", -LARGEST_NUMBER), schema.get("maximum", LARGEST_NUMBER)
        return f"a whole number from {least:,} to {most:,}"
    kinds = {
        "string": "text in quotes",
        "boolean": "true or false",
        "array": "a list in [ ]",
        "object": "a table in { }",
    }
    return kinds.get(schema.get("type", ""), "a number")
