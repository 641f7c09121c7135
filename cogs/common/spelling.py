"""How names are compared and shortened, in messages and pictures alike."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile

import regex
from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

KEEP = "\N{INVISIBLE SEPARATOR}"
"""Stands before the part of a name that tells it from the others, which `shorten` then spares."""
RIGHT_TO_LEFT = regex.compile(r"[\p{bc=R}\p{bc=AL}\p{bc=AN}]")

_UNSEEN = regex.compile(r"[\s\p{Default_Ignorable_Code_Point}\p{Emoji_Modifier}]")
_BETWEEN_WORDS = frozenset(" (_.-")
_LETTERS_KEPT = 2
"""A name keeps this much of its beginning, whatever else must be spared."""

Measure = Callable[[str], float]


def clusters(text: str) -> list[str]:
    """What a reader takes for single characters: a letter with its marks, a flag, a family."""
    return regex.findall(r"\X", text)


def _usual_twin(character: str) -> str:
    twins = (twin["c"] for twin in confusables_data.get(character, ()))
    return character if character.isascii() else min([character, *twins], key=lambda twin: (len(twin), twin))


_ASCII_TWINS = str.maketrans({"i": "l", "1": "l", "|": "l", "0": "o", "m": "rn"})


@lru_cache(4096)
def looks(text: str) -> frozenset[str]:
    """Two texts that share one of these could be taken for each other."""
    text = _UNSEEN.sub("", unicodedata.normalize("NFKD", text))
    # A capital and its small letter can have different twins, as Greek Η and η have.
    cases = (text, text.lower(), text.upper())
    return frozenset("".join(map(_usual_twin, case)).casefold().translate(_ASCII_TWINS) for case in cases)


def told_apart(forms: Sequence[Sequence[str]]) -> tuple[str, ...]:
    """For each name, the first of its forms that looks like no other name. Their last forms must all differ."""
    left = [list(each) for each in forms]
    while True:
        uses = Counter(look for each in left for look in looks(each[0]))
        alike = [each for each in left if len(each) > 1 and any(uses[look] > 1 for look in looks(each[0]))]
        if not alike:
            return tuple(each[0] for each in left)
        for each in alike:
            del each[0]


def numbered(name: str, seat: int) -> str:
    return f"{name} {KEEP}#{seat + 1}"


def marked(name: str, names: Sequence[str]) -> str:
    """With `KEEP` at the word, or else the letter, where it parts from the name that begins most like it."""
    letters = clusters(name)
    shared = max((_shared(letters, clusters(other)) for other in names if other != name), default=0)
    if shared <= _LETTERS_KEPT or shared == len(letters):
        return name
    while shared < len(letters) - 1 and letters[shared] in _BETWEEN_WORDS:
        shared += 1
    nearby = range(shared, max(_LETTERS_KEPT, shared - 4), -1)
    at = next((at for at in nearby if letters[at - 1] in _BETWEEN_WORDS), shared)
    return "".join([*letters[:at], KEEP, *letters[at:]])


def _shared(one: list[str], other: list[str]) -> int:
    return len(list(takewhile(lambda pair: looks(pair[0]) & looks(pair[1]), zip(one, other, strict=False))))


def shorten(text: str, room: float, measure: Measure) -> str:
    """Cut between clusters, with "…" for what is left out. The result has no `KEEP`."""
    head, _, tail = text.partition(KEEP)
    tail = tail.replace(KEEP, "")
    if not tail or measure(head + tail) <= room or measure(f"{head}{''.join(clusters(tail)[:3])}…") <= room:
        return _cut(head + tail, room, measure)
    if head.count("(") > head.count(")") and not tail.startswith(")"):
        head, tail = "".join(head.rsplit("(", 1)), tail.replace(")", "", 1)
    least = "".join(clusters(head)[:_LETTERS_KEPT]).rstrip() + "…"
    if measure(f"{least}{clusters(tail)[0]}…") > room:
        return _cut(tail, room, measure)
    tail = _cut(tail, room - measure(least), measure)
    return _cut(f"{head.rstrip()}…", room - measure(tail), measure) + tail


def _cut(text: str, room: float, measure: Measure) -> str:
    if measure(text) <= room:
        return text
    letters = clusters(text)
    fitting, too_many = 0, len(letters)
    while too_many - fitting > 1:
        middle = (fitting + too_many) // 2
        fits = measure("".join(letters[:middle]) + "…") <= room
        fitting, too_many = (middle, too_many) if fits else (fitting, middle)
    return "".join(letters[:fitting]).rstrip(" ,.…-(") + "…"
