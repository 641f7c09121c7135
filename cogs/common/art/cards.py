"""One card for every game, in three forms: whole, as a slip with its name, and as a counter with only its emblem."""

from typing import NamedTuple

from PIL.Image import Image

from cogs.common.art.badges import Badge, badge, put_badges
from cogs.common.art.cache import master, part
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import ASIDE, BOOK, DISPLAY, FIGURES, PLAIN, legible, lettering
from cogs.common.art.palette import BLOOD, BRASS, CLARET, CREAM, GOLD, INK, Suit
from cogs.common.art.table import baize, jpeg
from rules.packs.emblems import Emblem

SHADOW = 6
"""A card's image is larger than the card by this much on every side."""
_WIDEST_KEPT = 200
"""Wider cards are seen once or twice a game, and each would push several others out of the cache."""
_ROOMY = 240
"""From this width a card has room for its caption, and for the book face."""


class Face(NamedTuple):
    name: str
    emblem: Emblem
    suit: Suit
    icons: tuple[Badge, ...] = ()
    """In a row from the top left."""
    seal: Badge | None = None
    """At the top right."""
    caption: str = ""
    text: str = ""
    edges: tuple[Badge | None, Badge | None] = (None, None)
    ribbon: str = ""
    """A word on its present state, such as "Used"."""


class Size(NamedTuple):
    width: int
    height: int


def _stock(size: Size, markup: str) -> Image:
    width, height = size
    outline = f'width="{width}" height="{height}" rx="{min(size) * 0.03 + 4}"'
    # Rings stand in for a blur, which is several times slower.
    shadow = "".join(
        f'<rect y="1.5" {outline} fill="none" stroke="#000" stroke-opacity=".17" stroke-width="{ring}"/>'
        for ring in (2, 5, 8)
    )
    return ornament(
        f'<g transform="translate({SHADOW} {SHADOW})">{shadow}<rect {outline} fill="url(#paper)"/>{markup}</g>',
        width + 2 * SHADOW,
        height + 2 * SHADOW,
    )


def _sky(suit: Suit, inset: float, width: float, height: float, town: bool) -> str:
    """The window behind an emblem: a sunburst, over the roofs of London."""
    window = f'width="{width}" height="{height}" rx="1"'
    scale = width / 100
    scenery = f'<use href="#skyline" fill-opacity=".4" transform="translate(0 {height}) scale({scale})"/>' + "".join(
        f'<use href="#corner" transform="translate({x} 3) scale({side * scale / 3.4} {scale / 3.4})"/>'
        for x, side in ((3, 1), (width - 3, -1))
    )
    return (
        f'<radialGradient id="sky" r=".72"><stop offset=".1" stop-color="{suit.glow}"/>'
        f'<stop offset="1" stop-color="{suit.dusk}"/></radialGradient>'
        f'<g transform="translate({inset} {inset})"><rect {window} fill="url(#sky)"/>'
        f'<use href="#rays" fill="{suit.ink}" fill-opacity=".07" transform="scale({width / 12} {height / 12})"/>'
        f"{scenery * town}"
        f'<rect {window} fill="none" stroke="{BRASS}" stroke-width="{1 + scale / 2}"/></g>'
    )


@master
def _blank(suit: Suit, size: Size, inset: int, window: Size, rule: float = 0) -> Image:
    markup = _sky(suit, inset, *window, town=window.width > 100)
    if rule:
        place = f"translate({size.width / 2} {rule}) scale({size.width / 130})"
        markup += f'<use href="#divider" fill="{BRASS}" transform="{place}"/>'
    return _stock(size, markup)


def _title(face: Face) -> str:
    return legible(face.name) or face.emblem.replace("-", " ").title()


def _art_share(text: str, size: Size) -> float:
    """How much of a card's height the window takes. It gives way to a long text."""
    if not text:
        return 0.66
    if size.width < _ROOMY:
        return 0.37 if len(text) <= 150 else 0.29
    return 0.5 if len(text) <= 120 else 0.38 if len(text) <= 260 else 0.28


def _whole(face: Face, size: Size) -> Image:
    width, height = size
    roomy, worded = width >= _ROOMY, bool(face.text)
    inset = round(width * 0.025 + 2)
    window = Size(width - 2 * inset, round(height * _art_share(face.text, size)))
    name_size = round(width * 0.066 + 12)
    name_height = round(name_size * 2) if worded else height - window.height - 2 * inset
    caption_height = round(width * 0.07) if roomy and worded and face.caption else 0
    top = inset + window.height
    rule = top + name_height + caption_height + (width * 0.025 if roomy else 5)
    image = _blank(face.suit, size, inset, window, rule if worded else 0).copy()
    middle, measure = image.width / 2, width - 2 * inset - (width // 16 if roomy else 0)

    art = round(min(window.height * 0.76, width * 0.62))
    put(image, emblem(face.emblem, art, face.suit.ink), middle, SHADOW + inset + window.height * 0.54)
    name = lettering(_title(face), DISPLAY, name_size, INK, measure, name_height)
    put(image, name, middle, SHADOW + top + name_height / 2 + (1 if worded else inset / 2))
    if caption_height:
        caption = lettering(face.caption, ASIDE, round(width * 0.022 + 12), CLARET, measure)
        put(image, caption, middle, SHADOW + top + name_height + caption_height * 0.25)
    if worded:
        room = round(height - rule - inset * 2)
        print_size = round((width * 0.028 + 15) * (1.35 if len(face.text) < 14 else 1))
        words = lettering(face.text, BOOK if roomy else PLAIN, print_size, INK, measure, room, CLARET)
        put(image, words, middle, SHADOW + rule + inset + room / 2)

    token = round(width * 0.1 + 18)
    corner = SHADOW + inset / 2
    _put_icons(image, face, token, corner, corner + token / 2, width - inset - (token if face.seal else 0))
    if face.seal:
        put(image, badge(face.seal, token + 8), image.width - corner + 2, corner + token / 2 + 2, "right")
    _put_edges(image, face, token, SHADOW + top - token * 0.62)
    if face.ribbon:
        y = inset + token * 0.3 if any(face.edges) else top - token * 0.3
        put(image, _ribbon(face.ribbon, round(width * 0.03 + 14)), middle, SHADOW + y)
    return image


def _slip(face: Face, size: Size) -> Image:
    width, height = size
    window = Size(height - 12, height - 6)
    image = _blank(face.suit, size, 3, window).copy()
    middle = image.height / 2
    put(image, emblem(face.emblem, window.width - 10, face.suit.ink), SHADOW + 3 + window.width / 2, middle)
    left, right = SHADOW + window.width + 7, SHADOW + width - 3
    if face.icons:
        pip = 32 if face.icons[0].text else 22
        right -= pip
        step = min(21, (height - 25) / max(1, len(face.icons) - 1))
        for place, icon in enumerate(face.icons):
            put(image, badge(icon, pip), right + pip / 2, middle + (place - (len(face.icons) - 1) / 2) * step)
    if face.seal:
        put(image, badge(face.seal, 38), right + 2, middle, "right")
        right -= 36
    for edge, x in zip(face.edges, (SHADOW + 9, SHADOW + width - 9), strict=True):
        if edge:
            put(image, badge(edge, 26), x, SHADOW + height - 14)
    right -= 18 if face.edges[1] else 0
    name_height = height - (24 if face.ribbon else 6)
    name = lettering(_title(face), DISPLAY, 22, INK, right - left - 2, name_height)
    put(image, name, (left + right) / 2, SHADOW + 3 + name_height / 2)
    if face.ribbon:
        put(image, _ribbon(face.ribbon, 16), (left + right) / 2, SHADOW + height - 12)
    return image


def _counter(face: Face, size: Size) -> Image:
    width, height = size
    image = _blank(face.suit, size, 3, Size(width - 6, height - 6)).copy()
    put(image, emblem(face.emblem, width - 14, face.suit.ink), image.width / 2, SHADOW + width / 2)
    marks = face.icons or ((face.seal,) if face.seal else ())
    put_badges(image, marks, round(width * 0.36), image.width / 2, SHADOW + height - width * 0.2, width, "centre")
    return image


def _put_icons(image: Image, face: Face, size: int, x: float, y: float, room: float) -> None:
    if any(icon.text or icon.emblem for icon in face.icons):
        put_badges(image, face.icons, size + 8, x - 2, y + 2, room)
    elif face.icons:
        # Plain icons lie on paper, where a black one shows as well as a white one.
        pip = round(size * 0.85)
        length = round(min(room - 8, pip * len(face.icons)))
        put(image, _tab(length + 8, size + 2), x, y + 1, "left")
        put_badges(image, face.icons, pip, x + 3, y, length)


@part
def _tab(width: int, height: int) -> Image:
    curve = height / 2
    return ornament(
        f'<path d="M0 0H{width}V{curve}a{curve} {curve} 0 0 1 -{curve} {curve}H0Z" fill="#fbf4e2"/>', width, height
    )


def _put_edges(image: Image, face: Face, size: int, y: float) -> None:
    left, right = face.edges
    if left:
        put(image, badge(left, size + 6), SHADOW - 3, y, "left")
    if right:
        put(image, badge(right, size + 6), image.width - SHADOW + 3, y, "right")


@part
def _ribbon(text: str, size: int) -> Image:
    words = lettering(text, FIGURES, size, CREAM, size * 7)
    width, height = words.width + size + 8, round(size * 1.35)
    image = ornament(
        f'<path d="M1 1H{width - 1}l-6 {height / 2 - 1}l6 {height / 2 - 1}H1l6 {1 - height / 2}Z" '
        f'fill="{INK}" stroke="{GOLD}"/>',
        width,
        height,
    )
    put(image, words, width / 2, height / 2)
    return image


def card(face: Face, size: Size) -> Image:
    """The form follows from the size: a slip if it is wide, a counter if it is small."""
    return _whole(face, size) if min(size) > _WIDEST_KEPT else _kept(face, size)


@part
def _kept(face: Face, size: Size) -> Image:
    form = _slip if size.width > size.height else _counter if size.width < 90 else _whole
    return form(face, size)


@part
def back(size: Size) -> Image:
    width, height = size
    inset = 1.5 + width * 0.03
    window = f'x="{inset}" y="{inset}" width="{width - 2 * inset}" height="{height - 2 * inset}" rx="3"'
    image = _stock(
        size,
        f'<rect {window} fill="#5c1220"/><rect {window} fill="url(#lattice)"/>'
        f'<circle cx="{width / 2}" cy="{height / 2}" r="{width * 0.32}" fill="{BLOOD.dusk}" stroke="{GOLD}"/>',
    )
    put(image, emblem("moon", round(width * 0.44), GOLD), image.width / 2, image.height / 2)
    return image


@part
def space(size: Size) -> Image:
    """The outline of a place where a card could lie."""
    return ornament(
        f'<rect x="2" y="2" width="{size.width - 4}" height="{size.height - 4}" rx="8" fill-opacity=".14" '
        f'stroke="{BRASS}" stroke-width="1.5" stroke-dasharray="7 6"/>',
        *size,
    )


def draw_card(face: Face) -> bytes:
    """One card, large, alone on the table."""
    canvas = baize(840, 640)
    put(canvas, _whole(face, Size(520, 730)), canvas.width / 2, canvas.height / 2)
    return jpeg(canvas)
