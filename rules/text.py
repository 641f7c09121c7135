"""Sentences as data: a whole English template with named arguments, worded only when a screen is made for a reader.

A template is a literal in our own code, so it can be translated and may hold markdown. A string argument is never
trusted, and is shown as it is.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, TypeAlias, cast

from babel import Locale
from babel.lists import format_list
from babel.numbers import get_decimal_symbol, get_group_symbol
from babel.units import format_unit
from pydantic_core import CoreSchema, core_schema, from_json, to_json

from rules.language import CAPITAL, ENGLISH, NO_TAGS, Language, Tags, Translation, tags

_UNITS = (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1))
_NUMBER = (int, float)
_FIRST_SEAT_MARK = 0xE000
_SEAT_MARK = re.compile("([\ue000-\ue00f])")


@dataclass(frozen=True, slots=True)
class Who:
    """Whoever sits in a seat. The rules know no names."""

    seat: int


WHO = tuple(map(Who, range(16)))


@dataclass(frozen=True, slots=True)
class CardName:
    """The name of a card, or of anything else that a pack names."""

    name: str


@dataclass(frozen=True, slots=True)
class Duration:
    seconds: int


@dataclass(frozen=True, slots=True)
class Command:
    """A slash command, such as `Command("lam2 start")`. Where it can be, it is shown as something to tap."""

    name: str


Joint = Literal["and", "or", "commas", "semicolons", "sentences", "lines"]
_SEPARATORS = {"commas": ", ", "sentences": " ", "lines": "\n"}


@dataclass(frozen=True, slots=True, init=False)
class Listing:
    """Several things, joined as the reader's language joins them."""

    items: tuple[Argument, ...]
    joint: Joint

    def __init__(self, items: Iterable[Argument], joint: Joint = "and") -> None:
        object.__setattr__(self, "items", tuple(items))
        object.__setattr__(self, "joint", joint)


class Text:
    """`Text("{who} stole {card}.", who=WHO[seat], card=CardName(name))`. Never change one: they are shared."""

    __slots__ = ("arguments", "template")

    def __init__(self, template: str, /, **arguments: Argument) -> None:
        self.template = template
        self.arguments = arguments

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Text) and self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.template!r}, {self.arguments!r})"

    def __str__(self) -> str:
        """Plain English, for logs and the command line."""
        return PLAIN(self)

    def _identity(self) -> tuple[object, ...]:
        return type(self), self.template, frozenset(self.arguments.items())

    @classmethod
    def __get_pydantic_core_schema__(cls, source: object, handler: object) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            lambda value: value if isinstance(value, Text) else _from_json(to_json(value)),
            serialization=core_schema.plain_serializer_function_ser_schema(to_stored),
        )


class Plural(Text):
    """`Plural("Draw a card.", "Draw {count} cards.", count)`."""

    __slots__ = ("singular",)

    def __init__(self, singular: str, plural: str, count: int, /, **arguments: Argument) -> None:
        self.singular = singular
        self.template = plural
        self.arguments = {"count": count, **arguments}

    @property
    def count(self) -> int:
        return cast(int, self.arguments["count"])

    def _identity(self) -> tuple[object, ...]:
        return *super()._identity(), self.singular


class Verbatim(Text):
    """A finished sentence, such as format 1 stored. A private-use character in it stands for a seat."""

    __slots__ = ()

    def __init__(self, sentence: str, /) -> None:
        super().__init__(sentence)


Argument: TypeAlias = str | int | float | Who | CardName | Command | Duration | Listing | Text


def template(english: str) -> str:
    """Marks a template for translation, where it is given its arguments only later, by `reworded`."""
    return english


def reworded(marked: str, arguments: Mapping[str, Argument]) -> Text:
    return Text(marked, **arguments)


@dataclass(slots=True)
class Wording:
    """Puts a `Text` into words for one reader and one kind of place, such as a message or a button."""

    names: Sequence[str] = ()
    """By seat, ready for that place."""
    escape: Callable[[str], str] = str
    command: Callable[[str], str] = "/{}".format
    language: Language = ENGLISH
    own_names: Container[str] = ()
    """Those of an owner's pack, which stay as they are even where a house card has the same."""

    def __call__(self, value: Argument, forms: Tags = NO_TAGS) -> str:
        # The commonest first, and without sub-patterns, which are slow: a screen comes here hundreds of times.
        match value:
            case str():
                return self.escape(value)
            case CardName():
                translation = self._translation(value)
                return self.escape(self._translated(translation, value, forms) if translation else value.name)
            case Who():
                return self.names[value.seat] if value.seat < len(self.names) else self(unnamed(value.seat))
            case Verbatim():
                parts = _SEAT_MARK.split(value.template)
                parts[::2] = map(self.escape, parts[::2])
                parts[1::2] = (self(WHO[ord(mark) - _FIRST_SEAT_MARK]) for mark in parts[1::2])
                return "".join(parts)
            case Text():
                translation = self._translation(value)
                return self._translated(translation, value, forms) if translation else self._in_english(value)
            case Command(name):
                return self.command(name)
            case Listing():
                return self._joined([self(item, forms) for item in value.items], value.joint)
            case Duration(seconds):
                return _duration(seconds, self.language.locale)
        return str(value)

    def _in_english(self, text: Text) -> str:
        """Numbers stay numbers, so that a template can ask for `{points:+}`."""
        worded = {name: value if isinstance(value, _NUMBER) else self(value) for name, value in text.arguments.items()}
        english = text.singular if isinstance(text, Plural) and abs(text.count) == 1 else text.template
        return english.format_map(worded)

    def _translation(self, value: Text | CardName) -> Translation | None:
        if self.language is ENGLISH:
            return None
        if isinstance(value, CardName):
            return None if value.name in self.own_names else self.language.names.get(value.name)
        if isinstance(value, Plural):
            return self.language.counted(value.singular, value.template, value.count)
        return self.language.sentences.get(value.template)

    def _translated(self, translation: Translation, value: Text | CardName, forms: Tags) -> str:
        arguments = value.arguments if isinstance(value, Text) else {}
        pieces = translation.pieces(forms | self._marks(value) if translation.chooses else forms)
        return "".join(
            words + (self._requested(arguments[name], request, forms) if name else "")
            for words, name, request in pieces
        )

    def _requested(self, argument: Argument, request: str, forms: Tags) -> str:
        if isinstance(argument, _NUMBER):
            return format(argument, request).translate(_number_signs(self.language.locale))
        words = self(argument, tags(request) - {CAPITAL} or forms)
        return words[:1].upper() + words[1:] if CAPITAL in tags(request) else words

    def _marks(self, value: Argument) -> Tags:
        if isinstance(value, Text | CardName) and (translation := self._translation(value)) and translation.marks:
            return translation.marks
        inside = value.arguments.values() if isinstance(value, Text) else getattr(value, "items", ())
        return next(filter(None, map(self._marks, inside)), NO_TAGS)

    def _joined(self, items: list[str], joint: Joint) -> str:
        if len(items) == 1:
            return items[0]
        if joint == "semicolons":
            # Translators: parts the items of a list.
            return self(Text("; ")).join(items)
        if joint in _SEPARATORS:
            return _SEPARATORS[joint].join(items)
        return _listed(tuple(items), joint, self.language.locale)


PLAIN = Wording()


def unnamed(seat: int) -> Text:
    return Text("Player {number}", number=seat + 1)


# Babel's look-ups are slow, and screens ask for the same few again and again.
@lru_cache(64)
def _number_signs(locale: Locale) -> dict[int, str]:
    return {ord("."): get_decimal_symbol(locale), ord(","): get_group_symbol(locale)}


@lru_cache(256)
def _duration(seconds: int, locale: Locale) -> str:
    unit, size = next((unit, size) for unit, size in _UNITS if (seconds or 1) % size == 0)
    return format_unit(seconds // size, f"duration-{unit}", locale=locale)


@lru_cache(2048)
def _listed(items: tuple[str, ...], joint: Joint, locale: Locale) -> str:
    return format_list(items, "or" if joint == "or" else "standard", locale)


def to_stored(text: Text) -> Any:
    """As JSON: a `Text` is its templates and then any arguments, and a `Verbatim` is its bare sentence."""
    if isinstance(text, Verbatim):
        return text.template
    templates = [text.singular, text.template] if isinstance(text, Plural) else [text.template]
    arguments = {name: _argument_to_stored(argument) for name, argument in text.arguments.items()}
    return [*templates, arguments] if arguments else templates


def from_stored(stored: object) -> Text:
    """Raises `ValueError` for anything that `to_stored` does not write."""
    match stored:
        case str(sentence):
            return Verbatim(sentence)
        case [str(template)]:
            return Text(template)
        case [str(template), dict(named)]:
            return Text(template, **_arguments_from_stored(named))
        case [str(singular), str(plural), {"count": int(count), **arguments}]:
            return Plural(singular, plural, count, **_arguments_from_stored(arguments))
    raise ValueError("not a stored text")


@lru_cache(8192)
def _from_json(stored: bytes) -> Text:
    """A table's news is read again at every click, and tables share most of it, since it holds no names."""
    return from_stored(from_json(stored))


def _argument_to_stored(value: Argument) -> object:
    match value:
        case int() | str():
            return value
        case Who():
            return {"seat": value.seat}
        case CardName():
            return {"card": value.name}
        case Command(name):
            return {"command": name}
        case Duration(seconds):
            return {"seconds": seconds}
        case Listing():
            return {value.joint: [_argument_to_stored(item) for item in value.items]}
        case Verbatim():
            return {"verbatim": value.template}
        case Text():
            return to_stored(value)
    return value


def _arguments_from_stored(stored: dict[Any, Any]) -> dict[str, Argument]:
    return {name: _argument_from_stored(value) for name, value in stored.items()}


def _argument_from_stored(stored: object) -> Argument:
    if isinstance(stored, str | int | float):
        return stored
    match list(stored.items()) if isinstance(stored, dict) else None:
        case [("seat", int(seat))] if seat >= 0:
            return Who(seat)
        case [("card", str(name))]:
            return CardName(name)
        case [("command", str(name))]:
            return Command(name)
        case [("seconds", int(seconds))]:
            return Duration(seconds)
        case [("verbatim", str(sentence))]:
            return Verbatim(sentence)
        case [(("and" | "or" | "commas" | "semicolons" | "sentences" | "lines") as joint, list(items))]:
            return Listing(map(_argument_from_stored, items), joint)
    return from_stored(stored)
