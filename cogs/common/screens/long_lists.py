"""Lists of any length, a phone's screen at a time. Nothing is cut off."""

import re
from collections.abc import Callable, Iterable, Sequence

from cogs.common.screens.screen import Button, Row
from cogs.common.screens.words import label
from rules.text import Text

_LINE, _SUBTEXT = (34, 22), (42, 18)
"""The characters that fit across a phone, and the height in px."""
_MENTION = re.compile(r"(?<!\\)<[^>]*>")
_SHOWN_MENTION = 14


def height(markdown: str) -> int:
    """An estimate, in px."""
    total = 0
    for line in filter(None, markdown.split("\n")):
        width, px = _SUBTEXT if line.startswith("-# ") else _LINE
        shown = _MENTION.sub("x" * _SHOWN_MENTION, line).replace("**", "").replace("\\", "")
        total += -(-len(shown) // width) * px
    return total


def split(blocks: Iterable[str], room: int) -> list[list[str]]:
    """At least one page, each of whole blocks and, unless one block is taller, of at most `room` px."""
    pages: list[list[str]] = [[]]
    for block in blocks:
        if pages[-1] and height("\n".join([*pages[-1], block])) > room:
            pages.append([])
        pages[-1].append(block)
    return pages


def page_number(wanted: str, pages: Sequence[object]) -> int:
    """The list may have shrunk since the button was made."""
    return min(int(wanted), len(pages) - 1) if wanted.isdecimal() else 0


def page_buttons(at: int, pages: Sequence[object], opener: Callable[[int], str]) -> tuple[Row, ...]:
    """No row for a list of one page. `opener` gives the id of a button that opens a page."""
    if len(pages) == 1:
        return ()
    where = label(Text("{number} of {pages}", number=at + 1, pages=len(pages)))
    return (
        (
            Button(label(Text("Back")), opener(at - 1), disabled=at == 0),
            Button(where, opener(at), disabled=True),
            Button(label(Text("Next")), opener(at + 1), disabled=at == len(pages) - 1),
        ),
    )
