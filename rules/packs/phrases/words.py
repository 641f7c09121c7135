"""From typed text to words, without the differences that people do not mean."""

import re
import unicodedata
from collections.abc import Container, Iterable, Iterator
from typing import Literal, NamedTuple

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
_UNITS += " seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_UNITS.split())}
NUMBER_WORDS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_SAME = {
    "an": "a",
    "&": "and",
    "/": "or",
    "|": "or",
    "heroes": "hero",
    "passes": "pass",
    "misses": "miss",
    "armour": "armor",
    "defense": "defence",
    "neighbourhood": "neighborhood",
}
_PIECE = re.compile(
    r"""
    “?"(?P<straight>(?:[^"]|"")++)"”? | [“„](?P<curly>[^“”]+)[”“"]
    | (?P<word>[-−–]\ ?\d+ | \d+(?:[.,]\d+)* | [^\W\d_]+(?:['’ʼ`]s\b)?)
    | (?P<sign>[^ \t])
    """,
    re.VERBOSE | re.IGNORECASE,
)
"""A minus sign and a decimal point stay with their number, so that neither is taken for punctuation."""
_MARKS = {":": ":", ".": ".", "!": ".", "\n": ".", ";": ";", ",": ","}
"""The punctuation that can show how far something reaches, strongest first."""
_MEANINGFUL = "&/%#"


class Word(NamedTuple):
    kind: Literal["word", "number", "name"]
    value: str | int
    start: int
    end: int


def key_of(word: str) -> str:
    """One form for a word's cases, accents, spellings and plural."""
    word = "".join(c for c in unicodedata.normalize("NFKD", word.casefold()) if not unicodedata.combining(c))
    word = re.sub(r"['’ʼ`]", "", word)
    word = _SAME.get(word, word)
    word = word.removesuffix("s") if len(word) > 3 else word
    return _SAME.get(word, word)


def words_of(text: str) -> list[Word]:
    """Whatever is not punctuation is a word, so that nothing goes unread. Text in double quotes is a name."""
    words: list[Word] = []
    for match in _PIECE.finditer(text):
        typed = match[0]
        if name := match["curly"] or (match["straight"] or "").replace('""', '"'):
            words.append(Word("name", " ".join(name.split()), *match.span()))
        elif typed.isdecimal() and len(typed) < 10:
            words.append(Word("number", int(typed), *match.span()))
        elif typed.casefold() in NUMBER_WORDS or typed.casefold() == "hundred":
            _add_number_word(words, match)
        elif match["word"] or not _is_punctuation(typed):
            words.append(Word("word", key_of(typed), *match.span()))
    return words


def mark_between(text: str, words: list[Word], place: int) -> str:
    """The punctuation before the word at this place, or nothing. The text's two ends count as full stops."""
    if place in (0, len(words)):
        return "."
    gap = text[words[place - 1].end : words[place].start]
    return next((mark for sign, mark in _MARKS.items() if sign in gap), "")


def in_quotes(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))


def _is_punctuation(sign: str) -> bool:
    return sign in "+＋'`\n" or (unicodedata.category(sign)[0] in "PZ" and sign not in _MEANINGFUL)


def _add_number_word(words: list[Word], match: re.Match[str]) -> None:
    """Joins "twenty-five" and "one hundred and five" into one number."""
    number = NUMBER_WORDS.get(match[0].casefold(), 100)
    joined_by_and = len(words) > 1 and words[-1].value == "and" and words[-2].value in (100, 200)
    place = len(words) - 1 - joined_by_and
    if place >= 0 and re.fullmatch(r"[ -]*(and)? *", match.string[words[place].end : match.start()], re.IGNORECASE):
        earlier = words[place]
        if number == 100 and earlier.value in ("a", 1, 2):
            words[place:] = [Word("number", 200 if earlier.value == 2 else 100, earlier.start, match.end())]
            return
        spelled_out = match.string[earlier.start].isalpha()
        if isinstance(earlier.value, int) and spelled_out and earlier.value >= 20:
            room = 100 if earlier.value % 100 == 0 else 10 if earlier.value % 10 == 0 else 0
            if 0 < number < room:
                words[place:] = [Word("number", earlier.value + number, earlier.start, match.end())]
                return
    words.append(Word("number", number, *match.span()))


class Names:
    """The names that an effect can use, in quotes or not. Any other is a word that is not understood."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self.spellings = list(dict.fromkeys(names))
        self._known = {name.casefold() for name in self.spellings}
        self._by_words: dict[tuple[str | int, ...], list[str]] = {}
        for name in self.spellings:
            self._by_words.setdefault(tuple(word.value for word in words_of(name)), []).append(name)
        self._longest = max(map(len, self._by_words), default=0)

    def found_in(self, text: str, words: list[Word], vocabulary: Container[str]) -> Iterator[list[Word]]:
        """Each way to see names among the words, likeliest first, since a card may be called "Acolyte"."""
        ways: list[tuple[int, list[Word]]] = [(0, [])]
        while ways:
            place, seen = ways.pop()
            while place < len(words):
                first, *others = self._starting(text, words, place, vocabulary)
                ways += [(place + length, [*seen, word]) for length, word in reversed(others)]
                place += first[0]
                seen.append(first[1])
            yield seen

    def _starting(self, text: str, words: list[Word], place: int, vocabulary: Container[str]) -> list[tuple[int, Word]]:
        """What the word at this place may begin, each with its length in words."""
        sure: list[tuple[int, Word]] = []
        possible: list[tuple[int, Word]] = []
        for length in range(min(self._longest, len(words) - place), 0, -1):
            run = words[place : place + length]
            if spellings := self._by_words.get(tuple(word.value for word in run)):
                typed = text[run[0].start : run[-1].end]
                name = min(spellings, key=lambda each: (each != typed, each.casefold() != typed.casefold()))
                ordinary = all(word.kind != "word" or str(word.value) in vocabulary for word in run)
                (possible if ordinary else sure).append((length, Word("name", name, run[0].start, run[-1].end)))
        word = words[place]
        if word.kind == "name" and str(word.value).casefold() not in self._known:
            word = word._replace(kind="word", value=in_quotes(str(word.value)))
        useless = sure and word.kind == "word" and str(word.value) not in vocabulary
        return [*sure, *([] if useless else [(1, word)]), *possible]
