"""Text that always fits its box, and never shows a letter that the fonts lack."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import accumulate, groupby
from threading import RLock
from typing import NamedTuple

import regex
from anyascii import anyascii
from fontpkg.pil import truetype  # type: ignore[import-untyped]
from PIL import Image as Images
from PIL import ImageDraw
from PIL.Image import Image
from PIL.ImageFont import FreeTypeFont

from cogs.common.art import cache, world_fonts
from cogs.common.art.drawing import LAYER, inked
from cogs.common.spelling import KEEP, RIGHT_TO_LEFT, clusters, marked, numbered, shorten, told_apart


class Typeface(NamedTuple):
    family: str
    weight: int
    leading: float


DISPLAY = Typeface("Playfair Display", 700, 1.08)
FIGURES = Typeface("Libre Baskerville", 700, 1.15)
PLAIN = Typeface("Inter", 500, 1.14)
"""For small print. It has the most letters, so it also stands in for the others."""

_MEASURING_SIZE = 100
_WORLD_MEASURING_SIZE = 24
_SMALLEST = 0.7
"""Text shrinks to this share of its size before it is cut short."""
_NARROWEST = 0.85
"""A word that is a little too long is condensed, which reads better than a smaller size."""
_NAME_EMS = 19
"""A player's name is cut to this length, which leaves room in a title for "wins"."""
_NARROW_NAME_EMS = (4, 5, 6, 8, 11, 15)
"""Names must also differ when a box cuts them to these lengths."""
_UNDRAWN = regex.compile(r"[\p{Cc}\p{Cs}\p{Bidi_Control}\p{Emoji_Modifier}\u00ad\u200b\u2060\ufeff]")
_STRIP = 1.6
"""A line's height in ems, with room for stacked accents."""
_WORD = re.compile(r"[+−]\d+ \S+|\S+ \d+[.,]|\S+")
"""A figure stays with its word, as in "+2 Power" and "Restore 3."."""
_NAMESAKE = re.compile(r"(?<=\S )(?=\(\d+\)$)")
_freetype = RLock()
"""A font may be used by only one thread at a time."""


@lru_cache(maxsize=32)
def _font(typeface: Typeface, size: int) -> FreeTypeFont:
    font: FreeTypeFont = truetype(typeface.family, size, typeface.weight)
    return font


@lru_cache(maxsize=4096)
def _shape(typeface: Typeface, character: str) -> int:
    with _freetype:
        return hash(bytes(_font(typeface, 20).getmask(character)))


def _has(typeface: Typeface, text: str) -> bool:
    missing = _shape(typeface, "\U0010ffff")
    return all(each.isspace() or each == KEEP or _shape(typeface, each) != missing for each in text)


@lru_cache(maxsize=4096)
def _is_house(cluster: str) -> bool:
    return len(cluster) == 1 and not world_fonts.is_emoji(cluster) and _has(PLAIN, cluster)


class _Run(NamedTuple):
    text: str
    font: str | None
    """None for the house typeface."""


def _runs(text: str) -> list[_Run]:
    """The stretches that one font draws, from left to right."""
    if text.isascii():
        return [_Run(text, None)]
    runs: list[_Run] = []
    letters = clusters(text.replace(KEEP, ""))
    for font, same in groupby(letters, lambda each: None if _is_house(each) else world_fonts.font_for(each)):
        run = _Run("".join(same), font)
        if font and [each.font for each in runs[-2:]] == [font, None] and runs[-1].text == " ":
            # Words stay in one run, so that they keep their script's order.
            runs[-2:] = [_Run(f"{runs[-2].text} {run.text}", font)]
        elif run.text == "…" and runs and RIGHT_TO_LEFT.search(runs[-1].text):
            runs.insert(-1, run)
        else:
            runs.append(run)
    return runs


@lru_cache(maxsize=4096)
def _ems(typeface: Typeface, text: str) -> float:
    return sum(_run_ems(typeface, run) for run in _runs(text))


def _run_ems(typeface: Typeface, run: _Run) -> float:
    if run.font:
        return _world_strip(run.text, run.font, _WORLD_MEASURING_SIZE).width / _WORLD_MEASURING_SIZE
    with _freetype:
        return _font(typeface, _MEASURING_SIZE).getlength(run.text) / _MEASURING_SIZE


def _drawable(cluster: str) -> str:
    """The cluster if a font has it, or else the nearest thing: its plain form, its bare letter, its sound."""
    plain = unicodedata.normalize("NFKC", cluster)
    # Marks that survive composition on a house letter are decoration.
    if _is_house(cluster[0]) and not world_fonts.is_emoji(cluster):
        return "" if unicodedata.category(cluster[0]).startswith("M") else cluster[0]
    for form in (plain, cluster, plain[0]) if plain.isascii() else (cluster, plain, plain[0]):
        if all(_is_house(each) or world_fonts.font_for(each) for each in clusters(form)):
            return form
    return anyascii(cluster).strip(":").replace("_", " ") if regex.match(r"[\p{L}\p{N}\p{Emoji}]", cluster) else ""


@lru_cache(maxsize=4096)
def legible(text: str) -> str:
    """`text` on one line, in characters that the fonts have."""
    text = unicodedata.normalize("NFC", _UNDRAWN.sub("", " ".join(text.split())))
    return " ".join("".join(map(_drawable, clusters(text))).split())


def seat_name(names: Sequence[str], seat: int) -> str:
    """A player's name for `lettering`, which will keep it unlike the others wherever it has to cut it."""
    return _seat_names(tuple(names))[seat]


@lru_cache(maxsize=1024)
def _seat_names(names: tuple[str, ...]) -> tuple[str, ...]:
    drawn = [legible(name) or f"Player {number}" for number, name in enumerate(names, 1)]
    forms = [(marked(name, drawn), numbered(name, seat)) for seat, name in enumerate(drawn)]
    chosen = [first for first, _ in forms]
    for ems in (_NAME_EMS, *_NARROW_NAME_EMS):
        cut = [[_shorten(form, PLAIN, ems) for form in (chosen[seat], last)] for seat, (_, last) in enumerate(forms)]
        for seat, name in enumerate(told_apart(cut)):
            if name != cut[seat][0]:
                chosen[seat] = forms[seat][1]
    return tuple(map(_within_title, chosen))


def _within_title(name: str) -> str:
    head, keep, tail = name.partition(KEEP)
    tail = _shorten(tail, PLAIN, max(_NAME_EMS / 2, _NAME_EMS - _ems(PLAIN, head)))
    return _shorten(head, PLAIN, _NAME_EMS - _ems(PLAIN, tail) + 0.01) + keep + tail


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


def _shorten(line: str, typeface: Typeface, ems: float) -> str:
    """The number that tells two cards of one name apart is spared."""
    return shorten(line if KEEP in line else _NAMESAKE.sub(KEEP, line), ems, partial(_ems, typeface))


def _hyphenate(word: str, typeface: Typeface, ems: float) -> str:
    letters, room = clusters(word), ems - _ems(typeface, "-")
    length = sum(end <= room for end in accumulate(_ems(typeface, letter) for letter in letters))
    # Letters set together can be wider than their sum.
    while length > 1 and _ems(typeface, f"{''.join(letters[:length])}-") > ems:
        length -= 1
    if not length or length == len(letters) or _ems(typeface, word) <= ems:
        return word
    return f"{''.join(letters[:length])}- {_hyphenate(''.join(letters[length:]), typeface, ems)}"


def fit(text: str, typeface: Typeface, size: int, width: int, height: int, smallest: int = 0) -> tuple[int, list[Line]]:
    """The largest size at which `text` fits the box, and its lines. It is cut short rather than go below `smallest`."""
    for trial in range(size, max(smallest, round(size * _SMALLEST)) - 1, -1 if size < 30 else -2):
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
    text: str,
    typeface: Typeface,
    size: int,
    colour: str,
    width: int,
    height: int = 0,
    smallest: int = 0,
) -> Image:
    """Centred lines of at most `size`, no wider than `width`. Without a `height` there is one line."""
    text = "\n".join(map(legible, text.split("\n")))
    if not _has(typeface, "".join(filter(_is_house, clusters(text)))):
        typeface = PLAIN
    size, lines = fit(text, typeface, size, width, height, smallest)
    strips = [_strip(line.text, typeface, size) for line in lines]
    step, widest = round(size * typeface.leading), max((strip.width for strip in strips), default=1)
    image = Images.new(LAYER, (widest, step * max(0, len(lines) - 1) + round(size * _STRIP)))
    for row, strip in enumerate(strips):
        words = inked(strip, colour)
        image.paste(words, ((widest - strip.width) // 2, row * step), words)
    return image.resize((width, image.height), Images.Resampling.LANCZOS) if widest > width else image


label = cache.passing(lettering)
"""Lettering that goes straight on the table, and so is worth keeping."""


def _height_and_baseline(size: int) -> tuple[int, int]:
    """This baseline centres capitals and figures."""
    height = round(size * _STRIP)
    return height, round(height / 2 + size * 0.36)


@cache.lines
def _world_strip(text: str, font: str, size: int) -> Image:
    return world_fonts.draw(text, font, size, *_height_and_baseline(size))


def _house_strip(text: str, typeface: Typeface, size: int) -> Image:
    height, baseline = _height_and_baseline(size)
    with _freetype:
        font = _font(typeface, size)
        left, _, right, _ = font.getbbox(text)
        strip = Images.new("L", (max(1, round(right - left)), height))
        ImageDraw.Draw(strip).text((-left, baseline), text, 255, font, anchor="ls")
    return strip


@cache.lines
def _strip(text: str, typeface: Typeface, size: int) -> Image:
    parts = [
        _world_strip(run.text, run.font, size) if run.font else _house_strip(run.text, typeface, size)
        for run in _runs(text)
    ]
    lefts = [0, *accumulate(part.width for part in parts)]
    strip = Images.new("L", (max(1, lefts[-1]), round(size * _STRIP)))
    for left, part in zip(lefts, parts, strict=False):
        strip.paste(part, (left, 0))
    return strip
