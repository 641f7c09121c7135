"""A language: its translations of our templates, and the little grammar that they may use.

Sentences take phrases as arguments, and in many languages the two must agree. So a translation can do three things
that English never needs, with any lower-case words as its tags:

- `<f.pl>Karten` begins with its marks. One that has none takes those of its first argument that has some.
- `{cards:dat}` asks for a form of an argument, which passes the request on. `{cards:cap}` gives it a capital.
- `<f.dat:einer|f:eine|ein>` takes the first choice whose tags are all among its marks and the forms asked of it.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from string import Formatter
from typing import NamedTuple, TypeAlias

from babel import Locale

Tags: TypeAlias = frozenset[str]
NO_TAGS: Tags = frozenset()
CAPITAL = "cap"

_MARKS = re.compile(r"<([a-z.]+)>")
_CHOICE = re.compile(r"<([^<>|]*\|[^<>]*)>")
_OPTION = re.compile(r"(?:([a-z.]+):)?(.*)", re.DOTALL)


class Piece(NamedTuple):
    """Words, and then the argument that follows them, if one does."""

    words: str
    argument: str | None
    request: str


@dataclass(frozen=True, slots=True)
class Translation:
    marks: Tags
    pattern: str
    chooses: bool

    @classmethod
    def read(cls, written: str) -> "Translation":
        marks = _MARKS.match(written)
        pattern = written[marks.end() :] if marks else written
        return cls(tags(marks[1]) if marks else NO_TAGS, pattern, bool(_CHOICE.search(pattern)))

    def pieces(self, facts: Tags) -> tuple[Piece, ...]:
        return _pieces(self.pattern, facts if self.chooses else NO_TAGS)


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    """As Discord writes it, such as `pt-BR`."""
    locale: Locale
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    sentences: Mapping[str, Translation] = field(default_factory=dict, repr=False)
    plurals: Mapping[tuple[str, str], tuple[Translation, ...]] = field(default_factory=dict, repr=False)
    """By the English singular and plural."""
    names: Mapping[str, Translation] = field(default_factory=dict, repr=False)
    """What the house packs name."""

    def counted(self, singular: str, plural: str, count: int) -> Translation | None:
        if (forms := self.plurals.get((singular, plural))) is None:
            return None
        form = forms[self.plural_form(abs(count))]
        # French counts nought in the singular, but "a card" must not stand for none.
        return forms[-1] if abs(count) != 1 and not re.search(r"\{(count|number)\b", form.pattern) else form


ENGLISH = Language("en", Locale("en", "GB"))


@lru_cache(256)
def tags(written: str) -> Tags:
    return frozenset(filter(None, written.split(".")))


@lru_cache(16_384)
def _pieces(pattern: str, facts: Tags) -> tuple[Piece, ...]:
    def chosen(choice: re.Match[str]) -> str:
        options = filter(None, map(_OPTION.fullmatch, choice[1].split("|")))
        return next((option[2] for option in options if tags(option[1] or "") <= facts), "")

    parsed = Formatter().parse(_CHOICE.sub(chosen, pattern))
    return tuple(Piece(words, argument, request or "") for words, argument, request, _ in parsed)
