"""Text that always fits its box, and never shows a letter that the fonts lack."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from threading import RLock
from typing import NamedTuple

from fontpkg.pil import truetype  # type: ignore[import-untyped]
from PIL import Image as Images
from PIL import ImageDraw
from PIL.Image import Image
from PIL.ImageFont import FreeTypeFont

from cogs.common.art.cache import part
from cogs.common.art.drawing import inked


class Typeface(NamedTuple):
    family: str
    weight: int
    leading: float
    style: str = "normal"


DISPLAY = Typeface("Playfair Display", 700, 1.08)
BOOK = Typeface("Libre Baskerville", 400, 1.32)
FIGURES = Typeface("Libre Baskerville", 700, 1.15)
ASIDE = Typeface("Libre Baskerville", 400, 1.2, "italic")
PLAIN = Typeface("Inter", 500, 1.14)
"""For small print. It has the most letters, so it also stands in for the others."""

_MEASURING_SIZE = 100
_SMALLEST = 0.7
"""Text shrinks to this share of its size before it is cut short."""
_NARROWEST = 0.85
"""A word that is a little too long is condensed, which reads better than a smaller size."""
_freetype = RLock()
"""A font may be used by only one thread at a time."""


@lru_cache(maxsize=32)
def _font(typeface: Typeface, size: int) -> FreeTypeFont:
    font: FreeTypeFont = truetype(typeface.family, size, typeface.weight, typeface.style)
    return font


@lru_cache(maxsize=4096)
def _shape(typeface: Typeface, character: str) -> int:
    with _freetype:
        return hash(bytes(_font(typeface, 20).getmask(character)))


def _has(typeface: Typeface, text: str) -> bool:
    missing = _shape(typeface, "\U0010ffff")
    return all(character.isspace() or _shape(typeface, character) != missing for character in text)


@lru_cache(maxsize=4096)
def _ems(typeface: Typeface, text: str) -> float:
    with _freetype:
        return _font(typeface, _MEASURING_SIZE).getlength(text) / _MEASURING_SIZE


def _drawable(character: str) -> bool:
    # Marks that survive composition are stacked decoration, or belong to a script that we lack.
    return unicodedata.category(character)[0] not in "CM" and _has(PLAIN, character)


def legible(text: str) -> str:
    """What the fonts can show of `text`; nothing, if that is too little to know it by."""
    text = unicodedata.normalize("NFKC", " ".join(text.split()))
    kept = " ".join("".join(filter(_drawable, text)).split())
    letters, kept_letters = (sum(map(str.isalpha, each)) for each in (text, kept))
    if kept != text and (kept_letters * 2 < letters or not any(map(str.isalnum, kept))):
        return ""
    return kept


def seat_name(names: Sequence[str], seat: int) -> str:
    """A player's name as it is drawn. The seat's number makes up for what the fonts lack."""
    return _seat_names(tuple(names))[seat]


@lru_cache(maxsize=256)
def _seat_names(names: tuple[str, ...]) -> tuple[str, ...]:
    shown = [legible(name) for name in names]
    uses = Counter(shown)
    return tuple(
        f"Player {number}" if not name else f"{number}. {name}" if uses[name] > 1 else name
        for number, name in enumerate(shown, 1)
    )


def _wrap(text: str, typeface: Typeface, ems: float) -> list[str]:
    lines: list[str] = []
    for paragraph in text.split("\n"):
        used = ems
        for word in paragraph.split():
            length = _ems(typeface, word)
            used += _ems(typeface, " ") + length
            if used > ems:
                lines.append(word)
                used = length
            else:
                lines[-1] += f" {word}"
    return lines


def _shorten(line: str, typeface: Typeface, ems: float) -> str:
    if _ems(typeface, line) <= ems:
        return line
    while line and sum(_ems(typeface, character) for character in f"{line}…") > ems:
        line = line[:-1]
    return f"{line.rstrip(' ,.…')}…"


def fit(text: str, typeface: Typeface, size: int, width: int, height: int) -> tuple[int, list[str]]:
    """The largest size at which `text` fits the box, and its lines."""
    for trial in range(size, round(size * _SMALLEST) - 1, -1 if size < 30 else -2):
        room = max(1, int(height / (trial * typeface.leading)))
        widest = width / trial / _NARROWEST
        for ems in (width / trial, widest):
            lines = _wrap(text, typeface, ems)
            if len(lines) <= room and all(_ems(typeface, line) <= widest for line in lines):
                return trial, lines
    lines[room - 1 :] = [" ".join(lines[room - 1 :])]
    return trial, [_shorten(line, typeface, widest) for line in lines if line]


def lettering(text: str, typeface: Typeface, size: int, colour: str, width: int, height: int = 0) -> Image:
    """Centred lines of at most `size`, no wider than `width`. Without a `height` there is one line."""
    text = "\n".join(map(legible, text.split("\n")))
    if not _has(typeface, text):
        typeface = PLAIN
    size, lines = fit(text, typeface, size, width, height)
    strips = [_line(line, typeface, size, width) for line in lines]
    step = round(size * typeface.leading)
    stencil = Images.new("L", (max((strip.width for strip in strips), default=1), step * len(strips) + 2 * size - step))
    for row, strip in enumerate(strips):
        stencil.paste(255, ((stencil.width - strip.width) // 2, row * step), strip)
    margin = size // 4
    return inked(stencil.crop((0, margin, stencil.width, stencil.height - margin)), colour)


label = part(lettering)
"""Lettering that goes straight on the table, and so is worth keeping."""


def _line(text: str, typeface: Typeface, size: int, width: int) -> Image:
    with _freetype:
        font = _font(typeface, size)
        left, _, right, _ = font.getbbox(text)
        strip = Images.new("L", (max(1, round(right - left)), 2 * size))
        # This baseline centres capitals and figures.
        ImageDraw.Draw(strip).text((-left, round(size * 1.36)), text, 255, font, anchor="ls")
    return strip.resize((width, strip.height), Images.Resampling.LANCZOS) if strip.width > width else strip
