"""The sheets and columns of a game's workbook, which follow from its pack's model."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo

from rules.packs.model import Pack, Part
from rules.packs.phrases.phrasebook import PhraseColumn
from rules.packs.schema import ValueSchema, schema_of

PACK_SHEET, HELP_SHEET, PHRASES_SHEET, CHOICES_SHEET = "Pack", "Read me", "Phrases", "Choices"

Kind = Literal["text", "number", "yes-no", "choice", "list", "phrase", "owner"]


@dataclass(frozen=True, eq=False)
class Column:
    field: str
    kind: Kind
    description: str
    required: bool
    schema: ValueSchema
    default: Any = None
    phrase: PhraseColumn | None = None

    @property
    def heading(self) -> str:
        return _in_words(self.field)

    @property
    def bounds(self) -> tuple[int, int]:
        (number,) = self.schema.alternatives
        return number.get("minimum", 0), number["maximum"]


@dataclass(frozen=True, eq=False)
class Sheet:
    title: str
    description: str
    field: str
    """The list that its rows make. Empty for the pack's own sheet, which has one row."""
    columns: tuple[Column, ...]
    owner: "Sheet | None" = None
    """The sheet of the cards to which its rows belong, and which its first column names."""


@cache
def sheets_of(pack_type: type[Pack]) -> tuple[Sheet, ...]:
    """The pack's own comes first, and an owner before what belongs to it."""
    schema = schema_of(pack_type)
    phrases = book.columns if (book := pack_type.phrasebook()) else ()
    sheets = [Sheet(PACK_SHEET, "What the pack is called, and what it is for.", "", _columns(pack_type, schema, ()))]
    for field, info, part in _lists_of_parts(pack_type, phrases):
        inner = schema.inside(field).inside(0)
        owner = Sheet(_in_words(field), info.description or "", field, _columns(part, inner, phrases))
        sheets.append(owner)
        one = field.removesuffix("s")
        owner_column = Column(one, "owner", f"Whose it is: a name from the sheet {owner.title}.", True, inner)
        for its_field, its_info, its_part in _lists_of_parts(part, phrases):
            columns = owner_column, *_columns(its_part, inner.inside(its_field).inside(0), phrases)
            sheets.append(Sheet(_in_words(f"{one} {its_field}"), its_info.description or "", its_field, columns, owner))
    return tuple(sheets)


def _in_words(field: str) -> str:
    return field.replace("_", " ").capitalize()


def _phrases_of(part: type[Part], phrases: Sequence[PhraseColumn]) -> dict[str, PhraseColumn]:
    return {field: phrase for phrase in reversed(phrases) if issubclass(part, phrase.part) for field in phrase.fields}


def _lists_of_parts(part: type[Part], phrases: Sequence[PhraseColumn]) -> Iterator[tuple[str, FieldInfo, type[Part]]]:
    for field, info in part.model_fields.items():
        item = get_args(info.annotation)[0] if get_origin(info.annotation) is tuple else None
        if isinstance(item, type) and issubclass(item, Part) and field not in _phrases_of(part, phrases):
            yield field, info, item


def _columns(part: type[Part], schema: ValueSchema, phrases: Sequence[PhraseColumn]) -> tuple[Column, ...]:
    typed, own_sheets = _phrases_of(part, phrases), [field for field, *_ in _lists_of_parts(part, phrases)]
    columns = []
    for field, info in part.model_fields.items():
        phrase, inner = typed.get(field), schema.inside(field)
        if field not in own_sheets and (phrase is None or phrase.fields[0] == field):
            kind, required = "phrase" if phrase else _kind(inner), info.is_required()
            default = None if required else info.default
            columns.append(Column(field, kind, info.description or "", required, inner, default, phrase))
    # What is typed at length goes to the right, where it leaves the short columns in sight.
    return tuple(sorted(columns, key=lambda column: (_is_prose(column), column.kind == "phrase")))


def _is_prose(column: Column) -> bool:
    return column.kind == "text" and not column.required and column.default == ""


def _kind(schema: ValueSchema) -> Kind:
    if schema.choices:
        return "choice"
    kinds: dict[Any, Kind] = {"string": "text", "integer": "number", "boolean": "yes-no", "array": "list"}
    (kind,) = schema.types
    return kinds[kind]
