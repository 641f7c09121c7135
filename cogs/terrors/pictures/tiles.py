"""A card in its three sizes: upright with its gains, as a slip with its name, and as a portrait."""

import re
from typing import NamedTuple

from PIL.Image import Image

from cogs.common.art.badges import Badge, badge
from cogs.common.art.cache import master, part
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import DISPLAY, FIGURES, PLAIN
from cogs.common.art.palette import BRASS, CREAM, GOLD, INK, Suit
from cogs.terrors.pictures.style import SIGNS, words
from rules.packs.emblems import Emblem

CARD_WIDTH, CARD_HEIGHT = 116, 162
SLIP_WIDTH, SLIP_HEIGHT = 197, 50
_WINDOW = 58
_LONG_NAME = 16
"""A name of more letters may use a card's margins."""
_PAPER = "#f3e7c9"


class Tile(NamedTuple):
    name: str
    emblem: Emblem
    suit: Suit
    edges: tuple[Badge | None, Badge | None] = (None, None)
    gains: tuple[tuple[str, int], ...] = ()
    gist: tuple[str, str] = ("", "")
    """A word for what else it does, and the kind of sign after that."""
    defence: tuple[str, str] | None = None
    """In words, for a card and for a slip."""
    copies: int = 1
    note: str = ""
    """A word on its present state, such as "Used"."""
    mark: Badge | None = None
    """Stands for the note on a slip."""


@master
def _blank(suit: Suit, size: tuple[int, int], window: tuple[int, int]) -> Image:
    """Card stock, with a sunburst over London if its window is large."""
    width, height = window
    frame = f'width="{width}" height="{height}" rx="3"'
    town = f'<use href="#skyline" fill-opacity=".4" transform="translate(0 {height}) scale({width / 100})"/>'
    rays = f'<use href="#rays" fill="{suit.ink}" fill-opacity=".07" transform="scale({width / 12} {height / 12})"/>'
    return ornament(
        f'<rect width="{size[0]}" height="{size[1]}" rx="7" fill="{_PAPER}"/><radialGradient id="sky" r=".72">'
        f'<stop offset=".1" stop-color="{suit.glow}"/><stop offset="1" stop-color="{suit.dusk}"/></radialGradient>'
        f'<g transform="translate(3 3)"><rect {frame} fill="url(#sky)"/>'
        f"{(rays + town) * (width > CARD_WIDTH)}</g>",
        *size,
    )


def _name(tile: Tile, width: int) -> Image:
    # A long word may break after its last hyphen.
    return words(re.sub(r"(?<=\S{10}-)(?=\w)", " ", tile.name), INK, width, 52, DISPLAY)


@part
def card(tile: Tile) -> Image:
    image = _blank(tile.suit, (CARD_WIDTH, CARD_HEIGHT), (CARD_WIDTH - 6, _WINDOW)).copy()
    middle = CARD_WIDTH / 2
    put(image, emblem(tile.emblem, 48, tile.suit.ink), middle, 3 + _WINDOW / 2)
    put(image, _name(tile, CARD_WIDTH - (1 if len(tile.name) > _LONG_NAME else 8)), middle, _WINDOW + 28)
    for edge, x in zip(tile.edges, (16, CARD_WIDTH - 16), strict=True):
        if edge:
            put(image, badge(edge, 34), x, _WINDOW - 9)
    if tile.copies > 1:
        put(image, tag(f"×{tile.copies}"), CARD_WIDTH - 2, 16, "right")
    _put_effect(image, tile)
    return image


def _put_effect(image: Image, tile: Tile) -> None:
    """A line of sure gains, and a line for the rest or for a Relic's Defence."""
    gains = [each for kind, amount in tile.gains for each in _signed(str(amount), kind)]
    first, second = gains, _signed(*tile.gist)
    if tile.defence:
        first, second = second or first, [words(tile.defence[0], INK, CARD_WIDTH - 4)]
    lines = [line for line in (first, [tag(tile.note)] if tile.note else second) if line]
    for number, line in enumerate(lines):
        x, y = (CARD_WIDTH - sum(each.width + 2 for each in line)) / 2, CARD_HEIGHT - 14 - 12 * (len(lines) == 1)
        for each in line:
            put(image, each, x + 1, y - 24 * (len(lines) - 1 - number), "left")
            x += each.width + 2


def _signed(text: str, kind: str) -> list[Image]:
    sign = [badge(SIGNS[kind], 24)] if kind else []
    typeface = FIGURES if text.isdecimal() else PLAIN
    return [words(text, INK, CARD_WIDTH - 6 - 26 * len(sign), typeface=typeface), *sign] if text else []


@part
def slip(tile: Tile) -> Image:
    """Its edges lie at its two ends. A card with neither shows its emblem."""
    middle = SLIP_HEIGHT / 2
    left, right = tile.edges
    if left or right:
        image = ornament(f'<rect width="100%" height="100%" rx="7" fill="{_PAPER}"/>', SLIP_WIDTH, SLIP_HEIGHT)
    else:
        image = _blank(tile.suit, (SLIP_WIDTH, SLIP_HEIGHT), (36, SLIP_HEIGHT - 6)).copy()
        put(image, emblem(tile.emblem, 32, tile.suit.ink), 21, middle)
    for edge, x in ((left, 17), (right, SLIP_WIDTH - 17)):
        if edge:
            put(image, badge(edge, 34), x, middle + (10 if tile.mark else 0))
    if tile.mark:
        put(image, badge(tile.mark, 26), 13, 13)
    if tile.defence is not None:
        put(image, words(tile.defence[1], INK, 46, 52), SLIP_WIDTH - 24, middle)
    elif tile.copies > 1:
        put(image, words(f"×{tile.copies}", INK, 40), SLIP_WIDTH - 4, middle, "right")
    squeeze = 10 if tile.defence else 0
    put(image, _name(tile, SLIP_WIDTH - 78 - squeeze), (SLIP_WIDTH - squeeze) / 2 + 1, middle)
    return image


@part
def portrait(tile: Tile, width: int, height: int) -> Image:
    large = width > 200
    window = height - (52 if large else 40)
    image = _blank(tile.suit, (width, height), (width - 6, window)).copy()
    put(image, emblem(tile.emblem, round(window * 0.76), tile.suit.ink), width / 2, 3 + window * 0.52)
    put(image, words(tile.name, INK, width - 10, 0, DISPLAY, 30 if large else 24), width / 2, (window + height) / 2 + 1)
    for edge, x in zip(tile.edges, (32, width - 32), strict=True):
        if edge:
            put(image, badge(edge, 60), x, window - 30)
    if tile.note:
        put(image, tag(tile.note, width - 20), width / 2, window - 12)
    return image


@part
def counter(kind: str, number: int, size: int) -> Image:
    sign = SIGNS[kind]
    image = badge(sign._replace(emblem=None), size).copy()
    figure = words(str(number), sign.ink, size, typeface=FIGURES, size=max(22, round(size * 0.44)))
    put(image, figure, size / 2, size * (0.46 if sign.shape in ("heart", "shield") else 0.5))
    return image


def tag(text: str, width: int = CARD_WIDTH - 12) -> Image:
    lettered = words(text, CREAM, width)
    image = _pill(lettered.width // 4 * 4 + 14).copy()
    put(image, lettered, image.width / 2, image.height / 2)
    return image


@part
def _pill(width: int) -> Image:
    return ornament(
        f'<rect x="1" y="1" width="{width - 2}" height="26" rx="8" fill="{INK}" stroke="{GOLD}"/>', width, 28
    )


@part
def empty_slot() -> Image:
    return ornament(
        f'<rect x="2" y="2" width="{CARD_WIDTH - 4}" height="{CARD_HEIGHT - 4}" rx="7" fill-opacity=".14" '
        f'stroke="{BRASS}" stroke-width="1.5" stroke-dasharray="7 6"/>',
        CARD_WIDTH,
        CARD_HEIGHT,
    )


@part
def chain() -> Image:
    links = '<rect x="4" y="4" width="18" height="13" rx="6"/><rect x="26" y="4" width="18" height="13" rx="6"/>'
    shape = f'{links}<path d="M17 10.5H31"/>'
    return ornament(
        f'<g fill="none" stroke-linecap="round"><g stroke="#1a1008" stroke-width="8">{shape}</g>'
        f'<g stroke="#ffe08a" stroke-width="4">{shape}</g></g>',
        48,
        21,
    )
