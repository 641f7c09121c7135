"""A grammar written as phrases with their meanings, and parsed by lark.

A rule is a pattern, or a pattern and what it means: `("draw {draw=number} cards", {"who": "you"})`. In a pattern:

- `(one|other)` is a choice, and `[this]` may be left out.
- `{kind}` is a phrase of that kind, whose meaning joins the rule's own. No key may be given twice, except that those
  which begin with `_` may be if they agree.
- `{key=kind}` puts that meaning under a key, and `{key+=kind}` adds it to a sequence there.
- The kinds `number` and `name` are built in. So is `mark`, the punctuation at that place.
- Punctuation never has to be typed, but decides between readings: `:` and `,` prefer that mark, and `.` any but `:`.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from lark import Lark, Token, UnexpectedInput
from lark.lexer import Lexer
from lark.parsers.earley_forest import SymbolNode, TokenNode

from rules.packs.phrases.words import Word, key_of, mark_between

Meaning = dict[str, Any]
Rule = str | tuple[str, Meaning]

_MOST_READINGS = 4
_GROUP = re.compile(r"\(([^][()]*)\)|\[([^][()]*)\]")
_SYMBOL = re.compile(r"\{(?:(\w+)(\+?)=)?(\w+)\}|[\w']+|[:,.]")
_FITTING = {":": (":",), ",": (",",), ".": (".", ";", ",", "")}


class Stuck(Exception):
    def __init__(self, place: int | None) -> None:
        self.place = place
        """The first word that fits no phrase. None if they all do, but disagree."""


class _Symbol(NamedTuple):
    kind: str
    """A kind of phrase, a terminal in capitals, `mark`, or a mark."""
    key: str = ""
    adds: bool = False

    @property
    def takes_words(self) -> bool:
        return self.kind not in ("mark", *_FITTING)


class _Reading(NamedTuple):
    doubt: int
    """How many of its marks were not typed."""
    meaning: Any


class _Span(NamedTuple):
    start: int
    end: int
    readings: list[_Reading]


class _Given(Lexer):
    """Hands lark the words as they are, since names are found before parsing."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, tokens: Any) -> Iterator[Token]:  # type: ignore[override]
        yield from tokens


class Grammar:
    def __init__(self, start: str, rules: Mapping[str, Sequence[Rule]]) -> None:
        self._start = start
        self.vocabulary: dict[str, str] = {}
        """Each word's key, and a spelling of it."""
        alike: dict[tuple[str, str], list[tuple[list[_Symbol], Meaning]]] = {}
        for kind, its_rules in rules.items():
            for rule in its_rules:
                pattern, meaning = (rule, {}) if isinstance(rule, str) else rule
                for variant in _variants(pattern):
                    symbols = [self._symbol(match) for match in _SYMBOL.finditer(variant)]
                    expansion = " ".join(symbol.kind for symbol in symbols if symbol.takes_words)
                    alike.setdefault((kind, expansion), []).append((symbols, meaning))
        self._expansions = list(alike)
        self._rules = {f"rule{number}": rules for number, rules in enumerate(alike.values())}

    def meanings(self, text: str, words: list[Word]) -> list[Meaning]:
        """The likeliest meanings of all the words. Raises `Stuck` if there is none."""
        tokens = [Token(_terminal(word), word.value, place) for place, word in enumerate(words)]
        try:
            forest: Any = self._parser.parse(tokens)
        except UnexpectedInput as error:
            token = getattr(error, "token", None)
            raise Stuck(token.start_pos if token is not None and token.type != "<EOF>" else len(words)) from None
        readings = self._evaluate(forest, text, words).readings
        if not readings:
            raise Stuck(None)
        return [reading.meaning for reading in readings if reading.doubt == readings[0].doubt]

    @cached_property
    def _parser(self) -> Lark:
        kinds: dict[str, list[str]] = {}
        for (kind, expansion), alias in zip(self._expansions, self._rules, strict=True):
            kinds.setdefault(kind, []).append(f"{expansion} -> {alias}")
        source = [f"{kind}: " + "\n | ".join(expansions) for kind, expansions in kinds.items()]
        source.append(f"%declare NUMBER NAME {' '.join(f'W_{key.upper()}' for key in self.vocabulary)}")
        return Lark("\n".join(source), start=self._start, lexer=_Given, ambiguity="forest")

    def _symbol(self, match: re.Match[str]) -> _Symbol:
        key, adds, kind = match.groups("")
        if kind:
            return _Symbol(kind.upper() if kind in ("number", "name") else kind, key, bool(adds))
        if match[0] in _FITTING:
            return _Symbol(match[0])
        self.vocabulary.setdefault(key_of(match[0]), match[0])
        return _Symbol(f"W_{key_of(match[0]).upper()}")

    def _evaluate(self, root: SymbolNode, text: str, words: list[Word]) -> _Span:
        """Each node of lark's forest once, from the leaves up. As trees, a few doubts in a row would be thousands.

        A node gives the ways to cut its words into the parts of a rule so far, and a finished rule is one part.
        """
        cuts: dict[int, list[list[_Span]]] = {id(None): [[]]}
        waiting: list[Any] = [root]
        while waiting:
            node = waiting[-1]
            if isinstance(node, TokenNode):
                cuts[id(node)] = [[_leaf(node.token)]]
            elif unread := [child for packed in node for child in packed if id(child) not in cuts]:
                waiting += unread
                continue
            elif id(node) not in cuts:
                ways = [
                    (packed.rule.alias, left + right)
                    for packed in node.children
                    for left, right in product(cuts[id(packed.left)], cuts[id(packed.right)])
                ]
                whole = None if node.is_intermediate else self._finish(ways, text, words)
                cuts[id(node)] = [[whole]] if whole else [parts for _, parts in ways]
            waiting.pop()
        return cuts[id(root)][0][0]

    def _finish(self, ways: list[tuple[str, list[_Span]]], text: str, words: list[Word]) -> _Span:
        readings = [
            reading
            for alias, parts in ways
            for rule in self._rules[alias]
            for reading in _apply(*rule, parts, text, words)
        ]
        parts = ways[0][1]
        return _Span(parts[0].start, parts[-1].end, _likeliest(readings))


def _variants(pattern: str) -> list[str]:
    if not (group := _GROUP.search(pattern)):
        return [" ".join(pattern.split())]
    options = group[1].split("|") if group[1] is not None else ["", *group[2].split("|")]
    filled = (f"{pattern[: group.start()]} {option} {pattern[group.end() :]}" for option in options)
    return list(dict.fromkeys(variant for each in filled for variant in _variants(each)))


def _terminal(word: Word) -> str:
    return f"W_{word.value}".upper() if word.kind == "word" else word.kind.upper()


def _leaf(token: Token) -> _Span:
    place = token.start_pos or 0
    return _Span(place, place + 1, [_Reading(0, {} if token.type.startswith("W_") else token.value)])


def _apply(
    symbols: list[_Symbol], meaning: Meaning, parts: list[_Span], text: str, words: list[Word]
) -> Iterator[_Reading]:
    choices, place, unused = [], parts[0].start, iter(parts)
    for symbol in symbols:
        if symbol.takes_words:
            _, place, readings = next(unused)
        else:
            mark = mark_between(text, words, place)
            hinted = symbol.kind in _FITTING
            readings = [_Reading(mark not in _FITTING[symbol.kind], {}) if hinted else _Reading(0, mark)]
        choices.append(readings)
    for chosen in product(*choices):
        with suppress(Stuck):
            joined = dict(meaning)
            for symbol, (_, value) in zip(symbols, chosen, strict=True):
                _join(joined, {symbol.key: (value,) if symbol.adds else value} if symbol.key else value)
            yield _Reading(sum(reading.doubt for reading in chosen), joined)


def _join(meaning: Meaning, more: Meaning) -> None:
    for key, value in more.items():
        if key not in meaning:
            meaning[key] = value
        elif isinstance(value, tuple):
            meaning[key] += value
        elif not key.startswith("_") or meaning[key] != value:
            raise Stuck(None)


def _likeliest(readings: list[_Reading]) -> list[_Reading]:
    kept: list[_Reading] = []
    for reading in sorted(readings, key=lambda reading: reading.doubt):
        if len(kept) < _MOST_READINGS and all(reading.meaning != other.meaning for other in kept):
            kept.append(reading)
    return kept
