"""A sheet of a pack's cards with their whole texts, on as many pages as that takes at a size that a phone can read."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, sqrt
from pathlib import Path
from typing import NamedTuple

from PIL import Image as Images
from PIL import ImageDraw
from PIL.Image import Image

from cogs.common.art.cache import master
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import DISPLAY, PLAIN, Typeface, fit, legible, lettering
from cogs.common.art.palette import BRASS, CREAM, INK, SHADE, Suit
from cogs.common.art.table import jpeg
from cogs.common.entries import Entry

WIDTH, TALLEST = 620, 700
"""A phone shows this at half its size, and shrinks a taller picture further."""
SMALLEST_TYPE = 22
_MARGIN, _GAP, _PADDING, _LINE, _WINDOW = 10, 6, 7, 26, 76
_LEFT = _MARGIN + _WINDOW + 14
_COLUMN = WIDTH - _LEFT - _MARGIN - 8
_MOST_ROWS = (TALLEST - 2 * _MARGIN - 2 * _PADDING) // _LINE
_QUIET = "#6b4a1e"


class Row(NamedTuple):
    text: str
    typeface: Typeface
    size: int
    colour: str


class Slip(NamedTuple):
    """A card, or as much of one as a page holds."""

    entry: Entry
    rows: tuple[Row, ...]

    @property
    def height(self) -> int:
        return max(3, len(self.rows)) * _LINE + 2 * _PADDING


Page = tuple[Slip, ...]


@lru_cache(8)
def pages(entries: tuple[Entry, ...]) -> tuple[Page, ...]:
    filled: list[Page] = [()]
    for slip in (slip for entry in entries for slip in _slips(entry)):
        if _height((*filled[-1], slip)) > TALLEST:
            filled.append(())
        filled[-1] += (slip,)
    return tuple(filled)


def draw_page(page: Page) -> bytes:
    return jpeg(_drawn(page))


def save(entries: Sequence[Entry], path: Path) -> None:
    """A PDF has a page for each page, and a picture has them side by side."""
    first, *rest = drawn = [_drawn(page) for page in pages(tuple(entries))]
    if path.suffix.lower() == ".pdf":
        first.save(path, save_all=True, append_images=rest, resolution=110, quality=90)
        return
    across = ceil(sqrt(len(drawn)))
    whole = Images.new("RGB", (across * WIDTH, ceil(len(drawn) / across) * TALLEST), SHADE)
    for number, page in enumerate(drawn):
        whole.paste(page, (number % across * WIDTH, number // across * TALLEST))
    whole.save(path, quality=90)


def _slips(entry: Entry) -> Iterator[Slip]:
    name = _rows(entry.name, DISPLAY, 24, INK)
    body = _rows(entry.facts, PLAIN, SMALLEST_TYPE, _QUIET)
    body += tuple(row for line in entry.lines for row in _rows(line, PLAIN, SMALLEST_TYPE, INK))
    room = _MOST_ROWS - len(name)
    for start in range(0, len(body), room):
        yield Slip(entry, name + body[start : start + room])


def _rows(text: str, typeface: Typeface, size: int, colour: str) -> tuple[Row, ...]:
    _, lines = fit(legible(text), typeface, size, _COLUMN, height=10**6, smallest=size)
    return tuple(Row(line.text, typeface, size, colour) for line in lines)


def _height(page: Page) -> int:
    return sum(slip.height + _GAP for slip in page) - _GAP + 2 * _MARGIN


def _drawn(page: Page) -> Image:
    canvas = Images.new("RGB", (WIDTH, _height(page)), SHADE)
    pen, top = ImageDraw.Draw(canvas), _MARGIN
    pen.rectangle((0, 0, WIDTH - 1, canvas.height - 1), outline=BRASS, width=2)
    for slip in page:
        suit, bottom, middle = Suit(*slip.entry.colours), top + slip.height - 1, _MARGIN + 4 + _WINDOW / 2
        pen.rounded_rectangle((_MARGIN, top, WIDTH - _MARGIN - 1, bottom), 8, CREAM)
        pen.rounded_rectangle((_MARGIN + 4, top + 4, _MARGIN + 3 + _WINDOW, bottom - 4), 5, suit.dusk)
        put(canvas, _glow(suit), middle, top + slip.height / 2)
        put(canvas, emblem(slip.entry.emblem, _WINDOW - 16, suit.ink), middle, top + slip.height / 2)
        for number, row in enumerate(slip.rows):
            words = lettering(row.text, row.typeface, row.size, row.colour, _COLUMN, smallest=SMALLEST_TYPE)
            put(canvas, words, _LEFT, top + _PADDING + (number + 0.5) * _LINE, "left")
        top += slip.height + _GAP
    return canvas


@master
def _glow(suit: Suit) -> Image:
    return ornament(
        f'<radialGradient id="glow"><stop offset=".35" stop-color="{suit.glow}"/>'
        f'<stop offset="1" stop-color="{suit.glow}" stop-opacity="0"/></radialGradient>'
        '<rect width="100%" height="100%" fill="url(#glow)"/>',
        _WINDOW,
        _WINDOW + 6,
    )
