"""Keeps a screen within Discord's limits by moving what has no room, whole, to other parts. Nothing is cut off.

A page's address is its name, then for any part but the first `~KIND~VALUE`.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from cogs.common.screens import safe_text
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from cogs.common.screens.words import label
from rules.text import Text

CONTENT_LIMIT, CHOICE_LIMIT, MENU_CHOICES, BUTTONS_IN_A_ROW, ROWS = 2000, 100, 25, 5, 5
PAGE_PREFIX = "/"
"""Starts a menu's value that opens a page instead of making a choice."""


def length(text: str) -> int:
    """In UTF-16 units, the strictest way in which Discord may count."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def page_name(address: str) -> str:
    return address.partition("~")[0]


def fit(screen: Screen, address: str, opener: Callable[[str], str]) -> Screen:
    """The part of a screen that an address names. `opener` gives the id of a button that opens an address."""
    page, kind, value = [*address.split("~", 2), "", ""][:3]
    if kind == "read" and (whole := _whole_choice(screen, value, opener(page))) is not None:
        return whole
    rows = [
        _fit_menu(row, page, f"menu{position}", _number(value) if kind == f"menu{position}" else 0)
        if isinstance(row, Menu)
        else row
        for position, row in enumerate(screen.rows)
    ]
    if length(screen.content) <= CONTENT_LIMIT:
        return replace(screen, rows=tuple(rows))
    parts = _parts(screen.lines, CONTENT_LIMIT - sum(length(line) + 1 for line in screen.foot))
    at = _number(value) % len(parts) if kind == "part" else 0
    following = (at + 1) % len(parts)
    words = label(Text("Page {number} of {pages}", number=following + 1, pages=len(parts)))
    turn = Button(words, opener(f"{page}~part~{following}"))
    last = rows[-1] if rows else None
    if rows and len(rows) < ROWS:
        # In the last row it could wrap, and so lift Back to where the next screen has a move.
        rows.insert(-1, (turn,))
    elif isinstance(last, tuple) and len(last) < BUTTONS_IN_A_ROW:
        rows[-1] = (*last, turn)
    else:
        rows.append((turn,))
    return replace(screen, lines=tuple(parts[at]), rows=tuple(rows))


def _number(value: str) -> int:
    return int(value) if value.isdecimal() else 0


def _parts(lines: tuple[str, ...], room: int) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    used = 0
    for piece in (piece for line in lines if line for piece in _pieces(line, room)):
        if parts[-1] and used + length(piece) > room:
            parts.append([])
            used = 0
        parts[-1].append(piece)
        used += length(piece) + 1
    return parts


def _pieces(block: str, room: int) -> Iterator[str]:
    """Only what is too long for any part is broken: between its lines, or else between the things that it lists."""
    if length(block) <= room:
        yield block
    elif "\n" in block:
        for line in block.split("\n"):
            yield from _pieces(line, room)
    else:
        prefix, middle = "-# " if block.startswith("-# ") else "", len(block) // 2
        breaks = (block.rfind(joint, len(prefix) + 1, middle) + len(joint) for joint in (" · ", ", ", " "))
        at = next((at for at in breaks if at > len(prefix) + 3), middle)
        yield from _pieces(block[:at].rstrip(), room)
        yield from _pieces(prefix + block[at:], room)


def _fit_menu(menu: Menu, page: str, kind: str, at: int) -> Menu:
    choices = [_fit_choice(choice, page, number) for number, choice in enumerate(menu.choices, 1)]
    if len(choices) > MENU_CHOICES:
        size = MENU_CHOICES - 1
        pages = -(-len(choices) // size)
        at %= pages
        following = (at + 1) % pages
        where = label(Text("Page {number} of {pages}", number=following + 1, pages=pages))
        more = Choice(label(Text("More…")), f"{PAGE_PREFIX}{page}~{kind}~{following}", where)
        choices = [*choices[at * size : (at + 1) * size], more]
    return replace(menu, choices=tuple(choices))


def _fit_choice(choice: Choice, page: str, number: int) -> Choice:
    if max(length(choice.label), length(choice.description)) <= CHOICE_LIMIT:
        return choice
    name = choice.label if length(choice.label) <= CHOICE_LIMIT else label(Text("Choice {number}", number=number))
    if choice.value.startswith(PAGE_PREFIX):
        return replace(choice, label=name, description="")
    invitation = label(Text("Too long for this menu: tap to read it before you choose"))
    return Choice(name, f"{PAGE_PREFIX}{page}~read~{choice.value}", invitation, choice.emoji)


def _whole_choice(screen: Screen, value: str, back: str) -> Screen | None:
    for menu in (row for row in screen.rows if isinstance(row, Menu)):
        for choice in (choice for choice in menu.choices if choice.value == value):
            lines = (f"**{safe_text.escape(choice.label)}**", safe_text.escape(choice.description))
            choose = Button(label(Text("Choose this")), f"{menu.control}={value}", "primary")
            rows: tuple[Row, ...] = ((choose,), (Button(label(Text("Back")), back),))
            return Screen(lines, rows=rows)
    return None
