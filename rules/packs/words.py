"""Comparing and quoting the words of a pack."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache


@lru_cache(maxsize=1024)
def folded(word: str) -> str:
    """Without the differences that people do not mean: letter case, and spaces, dashes or underscores."""
    return "-".join(re.findall(r"[^\s_–—-]+", word.casefold()))


def spelled(word: str, known: Iterable[str]) -> str:
    """The known spelling of the word, or else the word itself."""
    wanted = folded(word)
    return next((candidate for candidate in known if folded(candidate) == wanted), word)


def closest(word: str, known: Iterable[str]) -> str | None:
    matches = get_close_matches(folded(word[:60]), list(known), n=1)
    return matches[0] if matches else None


def quoted(text: str, most: int = 40) -> str:
    """Short, on one line, and safe to print on a terminal."""
    shown = "".join(character if character.isprintable() else "\ufffd" for character in text[:most])
    shown += "…" * (len(text) > most)
    return shown if '"' in shown else f'"{shown}"'


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} or {last}" if others else last
