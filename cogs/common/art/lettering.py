"""Text that always fits its box, and never shows a letter that the fonts lack."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from threading import RLock
from typing import NamedTuple

from fontpkg.pil import truetype  # type: ignore[import-untyped]
from PIL import Image as Images
from PIL import ImageDraw
from PIL.Image import Image
from PIL.ImageFont import FreeTypeFont

from cogs.common.art import cache
from cogs.common.art.drawing import LAYER, inked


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
_NAME_EMS = 19
"""A player's name is cut to this length, which leaves room in a title for "wins"."""
_STRIP = 1.6
"""A line's height in ems, with room for stacked accents."""
_WORD = re.compile(r"[+−]\d+ \S+|\S+ \d+[.,]|\S+")
"""A figure stays with its word, as in "+2 Power" and "Restore 3."."""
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


@lru_cache(maxsize=4096)
def legible(text: str) -> str:
    """What the fonts can show of `text`, with "…" for letters they lack; nothing, if too little is left to know it."""
    text = unicodedata.normalize("NFKC", " ".join(text.split()))
    marked = "".join(each if _drawable(each) else "…" if each.isalpha() else "" for each in text)
    kept = " ".join(re.sub("…[… ]*…", "…", marked).split())
    letters, kept_letters = (sum(map(str.isalpha, each)) for each in (text, kept))
    if kept != text and (kept_letters * 2 < letters or not any(map(str.isalnum, kept))):
        return ""
    return kept


def seat_name(names: Sequence[str], seat: int) -> str:
    """A player's name as it is drawn. The seat's number makes up for what the fonts lack."""
    return _seat_names(tuple(names))[seat]


@lru_cache(maxsize=1024)
def _seat_names(names: tuple[str, ...]) -> tuple[str, ...]:
    shown = [_shorten(legible(name), PLAIN, _NAME_EMS) for name in names]
    uses = Counter(shown)
    return tuple(
        f"Player {number}" if not name else f"{number}. {name}" if uses[name] > 1 else name
        for number, name in enumerate(shown, 1)
    )


class Line(NamedTuple):
    text: str
    paragraph: int


def _wrap(text: str, typeface: Typeface, ems: float) -> list[Line]:
    lines: list[Line] = []
    for paragraph, passage in enumerate(text.split("\n")):
        used = ems
        for word in _WORD.findall(passage):
            length = _ems(typeface, word)
            used += _ems(typeface, " ") + length
            if used > ems:
                lines.append(Line(word, paragraph))
                used = length
            else:
                lines[-1] = Line(f"{lines[-1].text} {word}", paragraph)
    return lines


def _letters_within(text: str, typeface: Typeface, ems: float) -> int:
    return sum(end <= ems for end in accumulate(_ems(typeface, character) for character in text))


def _shorten(line: str, typeface: Typeface, ems: float) -> str:
    if _ems(typeface, line) <= ems:
        return line
    length = _letters_within(line, typeface, ems - _ems(typeface, "…"))
    return f"{line[:length].rstrip(' ,.…-')}…"


def _hyphenate(word: str, typeface: Typeface, ems: float) -> str:
    length = _letters_within(word, typeface, ems - _ems(typeface, "-"))
    if not length or _ems(typeface, word) <= ems:
        return word
    return f"{word[:length]}- {_hyphenate(word[length:], typeface, ems)}"


def fit(text: str, typeface: Typeface, size: int, width: int, height: int) -> tuple[int, list[Line]]:
    """The largest size at which `text` fits the box, and its lines."""
    for trial in range(size, round(size * _SMALLEST) - 1, -1 if size < 30 else -2):
        room = max(1, int(height / (trial * typeface.leading)))
        widest = width / trial / _NARROWEST
        for ems in (width / trial, widest):
            lines = _wrap(text, typeface, ems)
            if len(lines) <= room and all(_ems(typeface, line.text) <= widest for line in lines):
                return trial, lines
    if room > 1:
        lines = _wrap(re.sub(r"\S+", lambda word: _hyphenate(word[0], typeface, widest), text), typeface, widest)
    if len(lines) > room:
        lines[room - 1 :] = [lines[room - 1]._replace(text=" ".join(line.text for line in lines[room - 1 :]))]
    return trial, [line._replace(text=_shorten(line.text, typeface, widest)) for line in lines]


def lettering(
    text: str, typeface: Typeface, size: int, colour: str, width: int, height: int = 0, accent: str = ""
) -> Image:
    """Centred lines of at most `size`, no wider than `width`. Without a `height` there is one line.

    Every second paragraph takes the `accent` colour.
    """
    text = "\n".join(map(legible, text.split("\n")))
    if not _has(typeface, text):
        typeface = PLAIN
    size, lines = fit(text, typeface, size, width, height)
    strips = [_strip(line.text, typeface, size) for line in lines]
    step, widest = round(size * typeface.leading), max((strip.width for strip in strips), default=1)
    image = Images.new(LAYER, (widest, step * max(0, len(lines) - 1) + round(size * _STRIP)))
    for row, (line, strip) in enumerate(zip(lines, strips, strict=True)):
        words = inked(strip, accent if accent and line.paragraph % 2 else colour)
        image.paste(words, ((widest - strip.width) // 2, row * step), words)
    return image.resize((width, image.height), Images.Resampling.LANCZOS) if widest > width else image


label = cache.passing(lettering)
"""Lettering that goes straight on the table, and so is worth keeping."""


@cache.lines
def _strip(text: str, typeface: Typeface, size: int) -> Image:
    with _freetype:
        font = _font(typeface, size)
        left, _, right, _ = font.getbbox(text)
        strip = Images.new("L", (max(1, round(right - left)), round(size * _STRIP)))
        # This baseline centres capitals and figures.
        ImageDraw.Draw(strip).text((-left, round(strip.height / 2 + size * 0.36)), text, 255, font, anchor="ls")
    return strip
