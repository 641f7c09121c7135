"""Comparing and quoting the words of a pack."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache

from rules.text import PLAIN, Listing


def folded(word: str) -> str:
    """Without the differences that people do not mean: letter case, and spaces, dashes or underscores."""
    return "-".join(re.findall(r"[^\s_–—-]+", unicodedata.normalize("NFKC", word).casefold()))


def spelled(word: str, known: Iterable[str]) -> str:
    """The known spelling of the word, or else the word itself."""
    return _by_fold(tuple(known)).get(folded(word), word)


@cache
def _by_fold(known: tuple[str, ...]) -> dict[str, str]:
    return {folded(word): word for word in known}


def closest(word: str, known: Iterable[str]) -> str | None:
    matches = get_close_matches(folded(word[:60]), list(known), n=1)
    return matches[0] if matches else None


def quoted(text: str, most: int = 40) -> str:
    """Short, on one line, and safe to print on a terminal."""
    line = re.sub(r"[\t\n]", " ", text[:most])
    shown = "".join(character if character.isprintable() else "\ufffd" for character in line)
    shown += "…" * (len(text) > most)
    return shown if '"' in shown else f'"{shown}"'


def one_of(choices: Iterable[str]) -> str:
    return PLAIN(Listing(choices, "or"))
