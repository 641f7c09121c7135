"""All that a game says about its typed effects, and the reading of one."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher, get_close_matches
from itertools import chain, islice, product
from typing import Any, NamedTuple, TypeVar

from rules.packs.error_messages import Location
from rules.packs.model import PackError, Part
from rules.packs.phrases.grammar import Grammar, Meaning, Stuck
from rules.packs.phrases.words import NUMBER_WORDS, Names, Word, in_quotes, words_of
from rules.packs.spelling import quoted
from rules.packs.validation import validated
from rules.text import PLAIN, Text, Wording

P = TypeVar("P", bound=Part)

_MOST_WAYS_TO_SEE_NAMES = 12
_MOST_RESPELLINGS = 6
_SENTENCE_END = re.compile(r"[.;:!\n]|\bthen\b", re.IGNORECASE)
_QUOTING = Wording(escape=in_quotes)


class PhraseError(ValueError):
    """Why a typed effect cannot be used, as a sentence that follows the name of its cell."""


class Reading(NamedTuple):
    fields: dict[str, Any]
    """As TOML would give them. A card's whole text gives those of other columns too."""
    text: Text | None
    """As the bot prints it."""


@dataclass(frozen=True)
class PhraseColumn:
    """The fields of a kind of card that are typed together as one text."""

    part: type[Part]
    fields: tuple[str, ...]
    """The first gives the column its name."""
    write: Callable[[Any], Text | None]
    """Given the card."""
    interpret: Callable[[Meaning, bool], Reading]
    """What a parsed text means here, or a `PhraseError`. It is asked twice, once for each side of any doubt."""


class Example(NamedTuple):
    text: str
    note: str = ""
    column: str = ""
    """The only column that takes it, if not all do."""
    cues: str = ""
    """Words that people use when they mean this, and that make it the nearest phrase."""


@dataclass(frozen=True)
class Phrasebook:
    grammar: Grammar
    columns: Sequence[PhraseColumn]
    """The first that suits a kind of card counts, so a subclass comes before its parent."""
    examples: Mapping[str, Sequence[Example]]
    """By topic."""
    names: Callable[[dict[str, Any]], Iterable[str]]
    """What effects may name, given the rest of a pack as plain data that has yet to be validated."""


def checked(data: dict[str, Any], part: type[P], reworded: Callable[[str], str] = str) -> P:
    """Validates what was read. Its first problem, such as too large a number, is raised as a `PhraseError`."""

    def locate(location: Location, problem: str) -> str:
        if isinstance(location.value, list):
            return problem.replace("entries", "parts")
        return reworded(problem) if isinstance(location.value, dict) else problem

    try:
        return validated(_plain(data), part, locate)
    except PackError as error:
        raise PhraseError(error.problems[0]) from None


def fields_of(part: Part) -> dict[str, Any]:
    return part.model_dump(mode="json", by_alias=True, exclude_defaults=True)


def _plain(value: Any) -> Any:
    """As TOML would give it, and without what only made the parts of a phrase agree."""
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items() if each is not None and not key.startswith("_")}
    return [_plain(each) for each in value] if isinstance(value, list | tuple) else value


class PhraseReader:
    """Reads and writes the effects of one pack."""

    def __init__(self, book: Phrasebook, names: Iterable[str]) -> None:
        self._book = book
        self._names = Names(names)
        self._parsed: dict[tuple[str, tuple[Word, ...]], list[Meaning] | Stuck] = {}

    def read(self, column: PhraseColumn, text: str) -> Reading:
        """Raises `PhraseError`."""
        try:
            return self._read(column, text)
        except _NotUnderstood as failure:
            raise PhraseError(self._explain(column, text, failure.words, failure.place)) from None

    def write(self, column: PhraseColumn, card: Part) -> str:
        """As the bot prints it, with names in quotes only if they would otherwise be misread."""
        if (text := column.write(card)) is None:
            return ""
        plain, exact = PLAIN(text), _QUOTING(text)
        for words in (plain, exact) if plain != exact else ():
            with suppress(PhraseError, _NotUnderstood):
                if self._read(column, words).text == text:
                    return words
        return plain

    def _read(self, column: PhraseColumn, text: str) -> Reading:
        readings: list[Reading] = []
        refusal = None
        for meaning, side in product(self._meanings(text), (False, True)):
            try:
                reading = column.interpret(meaning, side)
                if all(reading.fields != other.fields for other in readings):
                    readings.append(reading)
            except PhraseError as error:
                refusal = refusal or error
        if len(readings) > 1:
            one, other = (quoted(str(reading.text), 300) for reading in readings[:2])
            raise PhraseError(f"this can be read in two ways. Type either {one} or {other}")
        if not readings:
            raise refusal or AssertionError("a meaning gives a reading or a refusal")
        return readings[0]

    def _meanings(self, text: str) -> list[Meaning]:
        grammar, failures = self._book.grammar, []
        for words in islice(self._names.found_in(text, words_of(text), grammar.vocabulary), _MOST_WAYS_TO_SEE_NAMES):
            key = text, tuple(words)
            if key not in self._parsed:
                try:
                    self._parsed[key] = grammar.meanings(text, words)
                except Stuck as stuck:
                    self._parsed[key] = stuck
            if not isinstance(parsed := self._parsed[key], Stuck):
                return parsed
            failures.append(_NotUnderstood(words, parsed.place))
        raise max(failures, key=lambda failure: failure.reach)

    def _explain(self, column: PhraseColumn, text: str, words: list[Word], place: int | None) -> str:
        vocabulary = self._book.grammar.vocabulary
        unknown = [word for word in words if word.kind == "word" and word.value not in vocabulary]
        if unknown:
            at = unknown[0].start
            complaint = f"{quoted(text[at : unknown[0].end])} is not a word of the phrases, nor a name in this pack."
            for mended in islice(self._respelled(text, words, unknown), _MOST_RESPELLINGS if len(unknown) < 7 else 0):
                with suppress(PhraseError, _NotUnderstood):
                    return f"{complaint} Did you mean {quoted(str(self._read(column, mended).text), 300)}?"
            if name := self._strange_name(text, words, unknown):
                complaint = (
                    f"{quoted(str(name.value))} is not a name in this pack, nor a word of the phrases. "
                    "For a card of your other set, add its name to Guests on the sheet Pack."
                )
        elif place is None:
            at, complaint = 0, f"the parts of {quoted(text, 80)} do not fit together."
        elif place == len(words):
            at, complaint = words[-1].start if words else 0, f"{quoted(text, 300)} stops before its phrase is complete."
        else:
            at = words[place].start
            complaint = f"this is not understood from {quoted(text[at:])} on."
        return f"{complaint} The nearest phrase is {quoted(self._nearest(column, text, at), 300)}"

    def _strange_name(self, text: str, words: list[Word], unknown: list[Word]) -> Word | None:
        """The unknown words, if a name in their place would make a phrase."""
        start, end = unknown[0].start, unknown[-1].end
        name = Word("name", text[start:end].strip('"“”„'), start, end)
        with suppress(Stuck):
            self._book.grammar.meanings(
                text, [*words[: words.index(unknown[0])], name, *words[words.index(unknown[-1]) + 1 :]]
            )
            return name
        return None

    def _respelled(self, text: str, words: list[Word], unknown: list[Word], done: int = 0) -> Iterator[str]:
        """The text after `done` with a close word or name for each unknown word, closest first."""
        if not (unknown := [word for word in unknown if word.start >= done]):
            yield text[done:]
            return
        for _, start, end, fix in sorted(self._fixes(text, words, unknown[0], done), reverse=True)[:3]:
            rests = self._respelled(text, words, unknown, end)
            if (first := next(rests, None)) is None:
                return
            yield from (text[done:start] + fix + rest for rest in chain([first], rests))

    def _fixes(self, text: str, words: list[Word], word: Word, done: int) -> Iterator[tuple[float, int, int, str]]:
        vocabulary = self._book.grammar.vocabulary
        known = vocabulary | {each.casefold(): each for each in (*vocabulary.values(), *NUMBER_WORDS)}
        names = {name.casefold(): in_quotes(name) for name in self._names.spellings}
        place = words.index(word)
        # A misspelt name may have begun a word or two earlier, and may go on.
        for first, last in product(words[max(0, place - 2) : place + 1], words[place : place + 3]):
            typed, spellings = text[first.start : last.end].casefold(), names | known if first == last else names
            for close in get_close_matches(typed, spellings, cutoff=0.7) if first.start >= done else ():
                yield SequenceMatcher(None, typed, close).ratio(), first.start, last.end, spellings[close]

    def _nearest(self, column: PhraseColumn, text: str, at: int) -> str:
        """The example that is most like the sentence in which the trouble lies."""
        ends = [match.end() for match in _SENTENCE_END.finditer(text)]
        start = max((end for end in ends if end <= at), default=0)
        sentence = _likeness_key(text[start : min((end for end in ends if end > at), default=len(text))][:200])
        examples = [
            example
            for topic in self._book.examples.values()
            for example in topic
            if example.column in ("", column.fields[0])
        ]

        def likeness(example: Example) -> float:
            words = _likeness_key(example.text)
            # What a phrase begins with says most about it.
            same_start = bool(sentence) and sentence[0] != "a" and sentence[0] in words[:3]
            cued = not set(sentence).isdisjoint(_likeness_key(example.cues))
            return SequenceMatcher(None, sentence, words).ratio() + same_start / 4 + cued / 2

        return max(examples, key=likeness).text


class _NotUnderstood(Exception):
    def __init__(self, words: list[Word], place: int | None) -> None:
        self.words = words
        self.place = place
        self.reach = words[place].start if place is not None and place < len(words) else float("inf")


def _likeness_key(text: str) -> list[str]:
    """Words rather than letters, with every amount alike."""
    return ["a" if word.kind == "number" else str(word.value) for word in words_of(text)]
