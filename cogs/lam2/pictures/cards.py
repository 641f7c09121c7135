"""A card in each of its forms: in the hand with its skill, on the table with its name, as a tag, and as a counter."""

from typing import NamedTuple

from PIL.Image import Image

from cogs.common.art.cache import master, part
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import DISPLAY, FIGURES, PLAIN, legible
from cogs.common.art.palette import ASH, BLOOD, BRASS, CLARET, CREAM, DAYLIGHT, GOLD, INK
from cogs.lam2.pictures.style import GAP, INNER, PAPER, SMALLEST_TYPE, cloth, finish, icon, lines_needed, words
from rules.packs.emblems import Emblem

SUITS = {"hero": DAYLIGHT, "monster": BLOOD, "neutral": ASH}
MOST_ICONS = 3
"""More are shown as one icon and a figure."""
TAG_HEIGHT = 28
_EDGE = 3
_ART, _NAME, _NOTE, _LINE = 72, 32, 30, round(SMALLEST_TYPE * PLAIN.leading)
_MOST_LINES = 6


class Size(NamedTuple):
    width: int
    height: int


class Card(NamedTuple):
    name: str
    emblem: Emblem
    side: str
    icons: int
    bonus: bool = False
    dim: bool = False
    """The reader is asked to choose among other cards."""


class Held(NamedTuple):
    card: Card
    skill: str
    worth: str
    note: str = ""
    """What its skill would do now."""
    warning: bool = False


def held_width(hand_size: int) -> int:
    across = max(2, hand_size)
    return (INNER - GAP * (across - 1)) // across


def skill_lines(skill: str, hand_size: int) -> int | None:
    """None if a card in a hand of this size has no room for the skill, or the fonts lack some of its letters."""
    if legible(skill) != skill:
        return None
    return lines_needed(skill, PLAIN, held_width(hand_size) - 12, _MOST_LINES * _LINE + 4)


def held_size(hand: tuple[Held, ...]) -> Size:
    lines = max(2, *(skill_lines(held.skill, len(hand)) or _MOST_LINES for held in hand))
    return Size(held_width(len(hand)), _ART + _NAME + lines * _LINE + 10 + _NOTE * any(held.note for held in hand))


@part
def in_hand(held: Held, size: Size) -> Image:
    card, (width, height) = held.card, size
    image = _illustrated(card, size, Size(width - 2 * _EDGE, _ART))
    _put_tab(image, card, 20)
    put(image, _seal(), width - 30, 30)
    put(image, words(held.worth, FIGURES, INK, 40), width - 30, 30)
    if card.bonus:
        put(image, icon("bonus", 28), width - 30, 62)
    put(image, words(_title(card), DISPLAY, INK, width - 10, size=24), width / 2, _EDGE + _ART + _NAME / 2)
    skill = words(held.skill, PLAIN, INK, width - 12, _MOST_LINES * _LINE + 4)
    put(image, skill, width / 2, _ART + _NAME - 2 + skill.height / 2)
    if held.note:
        put(image, _band(width - 2 * _EDGE, CLARET if held.warning else "#2b2118"), width / 2, height - _NOTE / 2 - 2)
        put(image, words(held.note, PLAIN, CREAM, width - 12), width / 2, height - _NOTE / 2 - 2)
    return image


@part
def on_table(card: Card, size: Size) -> Image:
    """The form follows from the size: a counter if it is narrow, with the name beside the art if it is low."""
    width, height = size
    if height > 100:
        window = Size(width - 2 * _EDGE, height - 56)
        image = _illustrated(card, size, window)
        _put_tab(image, card, 18)
        put(image, words(_title(card), DISPLAY, INK, width - 4, 50), width / 2, height - 28)
    else:
        pip = 17 if height > 56 else 14
        window = Size(42 if width > 100 else width - 2 * _EDGE, height - _EDGE - pip - 2)
        image = _illustrated(card, size, window)
        length = min(window.width + 4, _icons_length(card, pip))
        _put_icons(image, card, pip, _EDGE + (window.width - length) / 2, height - pip / 2 - 1, length)
        if width > 100:
            put(image, words(_title(card), DISPLAY, INK, width - 50, 50), (width + 45) / 2, height / 2)
    if card.bonus:
        put(image, icon("bonus", 22), _EDGE + window.width - 8, 11)
    return image


@part
def tag(card: Card, named: bool, room: int) -> Image:
    """A card's icons and name in one line, as wide as they need."""
    length = _icons_length(card, 16) + 22 * card.bonus
    name = words(_title(card), PLAIN, INK, room - length - 16) if named else None
    image = _tab(max(20, length + 8 + (name.width + 6 if name else 0)), TAG_HEIGHT).copy()
    _put_icons(image, card, 16, 4, TAG_HEIGHT / 2, length)
    if card.bonus:
        put(image, icon("bonus", 22), length + 4, TAG_HEIGHT / 2, "right")
    if name:
        put(image, name, length + 7, TAG_HEIGHT / 2, "left")
    return image


@part
def back(size: Size) -> Image:
    width, height = size
    image = ornament(
        f'<rect x=".5" y=".5" width="{width - 1}" height="{height - 1}" rx="3" fill="{PAPER}" stroke="{INK}"/>'
        f'<rect x="2.5" y="2.5" width="{width - 5}" height="{height - 5}" rx="2" fill="#6d1626"/>',
        *size,
    )
    put(image, emblem("moon", round(width * 0.55), GOLD), width / 2, height / 2)
    return image


def draw_card(card: Card) -> bytes:
    """One card, large. Its skill is in the message."""
    canvas, size = cloth(480), Size(330, 436)
    image = _illustrated(card, size, Size(size.width - 2 * _EDGE, 340))
    _put_tab(image, card, 40)
    put(image, words(_title(card), DISPLAY, INK, size.width - 20, 84, size=38), size.width / 2, 388)
    put(canvas, image, canvas.width / 2, canvas.height / 2)
    return finish(canvas)


def _title(card: Card) -> str:
    return legible(card.name) or card.emblem.replace("-", " ").title()


def _illustrated(card: Card, size: Size, window: Size) -> Image:
    image = _blank(card.side, size, window).copy()
    art = emblem(card.emblem, round(min(window.width * 0.86, window.height * 0.86)), SUITS[card.side].ink)
    put(image, art, _EDGE + window.width / 2, _EDGE + window.height / 2)
    return image


@master
def _blank(side: str, size: Size, window: Size) -> Image:
    """Card stock, with a night or morning sky over the roofs of London."""
    suit, (width, height) = SUITS[side], window
    place = f"translate(0 {height}) scale({width / 100} {height / 70})"
    roofs = f'<use href="#skyline" fill-opacity=".35" transform="{place}"/>'
    return ornament(
        f'<rect width="{size.width}" height="{size.height}" rx="7" fill="{PAPER}"/>'
        f'<radialGradient id="sky" r=".75"><stop offset=".15" stop-color="{suit.glow}"/>'
        f'<stop offset="1" stop-color="{suit.dusk}"/></radialGradient><g transform="translate({_EDGE} {_EDGE})">'
        f'<rect width="{width}" height="{height}" rx="5" fill="url(#sky)"/>{roofs * (width > 100)}</g>',
        *size,
    )


@master
def _seal() -> Image:
    return ornament(f'<circle cx="24" cy="24" r="22" fill="{GOLD}" stroke="{BRASS}" stroke-width="3"/>', 48, 48)


@master
def _band(width: int, colour: str) -> Image:
    return ornament(f'<rect width="{width}" height="{_NOTE - 2}" rx="5" fill="{colour}"/>', width, _NOTE - 2)


@master
def _tab(width: int, height: int) -> Image:
    return ornament(f'<rect width="{width}" height="{height}" rx="7" fill="{PAPER}"/>', width, height)


def _put_tab(image: Image, card: Card, size: int) -> None:
    """Icons lie on paper, where red shows as well as white."""
    if length := _icons_length(card, size):
        put(image, _tab(length + 8, size + 8), 0, size / 2 + 4, "left")
        _put_icons(image, card, size, 4, size / 2 + 4, length)


def _icons_length(card: Card, size: int) -> int:
    return size + 16 if card.icons > MOST_ICONS else size * (1 if card.side == "neutral" else card.icons)


def _put_icons(image: Image, card: Card, size: int, x: float, y: float, room: float) -> None:
    count = 1 if card.side == "neutral" else card.icons
    if count > MOST_ICONS:
        put(image, icon(card.side, size), x, y, "left")
        put(image, words(str(count), FIGURES, INK, 30), x + size + 1, y, "left")
        return
    step = min(size, (room - size) / max(1, count - 1))
    for place in range(count):
        put(image, icon(card.side, size), x + place * step, y, "left")
