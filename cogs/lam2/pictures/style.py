"""The cloth, the icons and the lettering that this game's pictures share."""

from functools import lru_cache

from PIL import Image as Images
from PIL.Image import Image
from PIL.ImageDraw import Draw

from cogs.common.art.cache import part
from cogs.common.art.drawing import render
from cogs.common.art.lettering import Typeface, fit, label
from cogs.common.art.palette import BRASS, INK
from cogs.common.art.table import jpeg

WIDTH = 620
"""Twice the width that a phone shows."""
SMALLEST_TYPE = 22
MARGIN, GAP = 12, 6
INNER = WIDTH - 2 * MARGIN
CLOTH, PANEL, PAPER = "#154233", "#0d2c22", "#f8efd9"

_ICONS = {
    "hero": '<circle cx="10" cy="10" r="8" fill="#fff"/>',
    "monster": '<path d="M10 .8L18 10L10 19.2L2 10Z" fill="#ee3445"/>',
    "neutral": '<rect x="2.6" y="2.6" width="14.8" height="14.8" rx="2" fill="#b592ea"/>',
    "bonus": '<path d="M10 1l2.7 5.9 6.4.7-4.8 4.4 1.4 6.3L10 15.1l-5.7 3.2 1.4-6.3L.9 7.6l6.4-.7Z" fill="#ffcc33"/>',
}


def cloth(height: int) -> Image:
    """Flat, since a pattern would take half of the file."""
    canvas = Images.new("RGB", (WIDTH, height), CLOTH)
    Draw(canvas).rectangle((0, 0, WIDTH - 1, height - 1), outline="#3a1c10", width=4)
    Draw(canvas).rectangle((4, 4, WIDTH - 5, height - 5), outline=BRASS, width=2)
    return canvas


def finish(canvas: Image) -> bytes:
    return jpeg(canvas, quality=50)


@part
def icon(side: str, size: int) -> Image:
    """A side's icon, or the star of a bonus. Each has a shape of its own, like its emoji in the text."""
    return render(
        f'<g stroke="{INK}" stroke-width="1.4" stroke-linejoin="round">{_ICONS[side]}</g>', size, size, "0 0 20 20"
    )


@lru_cache(4096)
def lines_needed(text: str, typeface: Typeface, width: int, height: int) -> int | None:
    """In the smallest type, or None if the whole text does not fit the box at that size."""
    size, lines = fit(text, typeface, SMALLEST_TYPE, width, height)
    return len(lines) if size >= SMALLEST_TYPE else None


def words(text: str, typeface: Typeface, colour: str, width: int, height: int = 0, size: int = SMALLEST_TYPE) -> Image:
    """Lettering that is cut short rather than made too small to read."""
    return label(text, typeface, size, colour, width, height, smallest=SMALLEST_TYPE)
