"""Text that stays text: it never pings, formats or overflows."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.text import PLAIN, Listing

NAME_LENGTH = 32
JOINER = "\u200d"

# discord.py's own escaping lets links, mentions, timestamps and lists through.
_MARKUP = re.compile(r"[\\*_~`|<>\[\]#]|:(?=\S)|\.(?=[^\W\d])|^[-+](?!\S)|(?:(?<=^\d)|(?<=^\d\d))[.)]", re.MULTILINE)


class Markdown(str):
    """Already safe for a message, so it is not escaped again when it is the argument of a `Text`."""

    __slots__ = ()


def clean_name(name: str) -> str:
    """One line of at most 32 visible characters."""
    visible = "".join(c for c in " ".join(name.split()) if c == JOINER or not unicodedata.category(c).startswith("C"))
    return visible[:NAME_LENGTH].strip(f" {JOINER}") or "Player"


@lru_cache(4096)
def escape(text: str) -> str:
    """For message text. Labels of buttons and menus show no markdown, and need none of this."""
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def escape_argument(text: str) -> str:
    return text if isinstance(text, Markdown) else escape(text)


def clip(text: str, limit: int) -> str:
    """Shorten to a limit, at the end of a line if there is one, so that no markup is left open."""
    if len(text) <= limit:
        return text
    line_end = text.rfind("\n", 0, limit - 1)
    return text[:line_end] + "\n…" if line_end > 0 else text[: limit - 1].rstrip("\\ ") + "…"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def countdown(timestamp: float) -> str:
    """Discord shows this as "in 2 minutes", and keeps it current without an edit."""
    return f"<t:{int(timestamp)}:R>"


def listing(markdowns: Iterable[str]) -> str:
    return PLAIN(Listing(markdowns))
