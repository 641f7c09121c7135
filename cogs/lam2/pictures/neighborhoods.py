"""Every player's neighborhood under a name plate, during play and at the reveal."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL.Image import Image

from cogs.common.art.badges import Badge, badge
from cogs.common.art.cache import part
from cogs.common.art.cards import Face, Size, back, card, space
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import ASIDE, DISPLAY, FIGURES, label
from cogs.common.art.palette import CREAM, GOLD
from cogs.common.art.spread import COUNTER, GAP, SLIP, SMALL, Spread, roomiest
from cogs.common.art.table import INNER, MARGIN, WIDTH, aside, baize, jpeg, plate, plate_ink, pointer, put_heading

_PILE = Size(54, 72)
_HALF = 410
_PLATE = 46
_BETWEEN = 12
_ALL_ROWS = 900
"""The height that the neighborhoods share. Each shows its cards in the largest form that fits its part."""


class Neighborhood(NamedTuple):
    name: str
    cards: tuple[Face, ...]
    badges: tuple[Badge, ...]
    lit: bool
    hand_size: int = 0
    remark: str = ""


class Table(NamedTuple):
    neighborhoods: tuple[Neighborhood, ...]
    deck_size: int
    discards: int
    top_discard: Face | None
    subtitle: str


class Reveal(NamedTuple):
    neighborhoods: tuple[Neighborhood, ...]
    title: str


def draw_table(table: Table) -> bytes:
    canvas = _with_neighborhoods(table.neighborhoods, 136, playing=True)
    y = 84
    put(canvas, back(_PILE) if table.deck_size else space(_PILE), 92, y)
    put(canvas, label(str(table.deck_size), FIGURES, 36, CREAM, 90), 132, y - 12, "left")
    put(canvas, aside("in the deck", 130, 20), 132, y + 22, "left")
    put(canvas, label("London After Midnight", DISPLAY, 31, GOLD, 340), WIDTH / 2 - 8, y - 12)
    put(canvas, aside(table.subtitle, 330, 20), WIDTH / 2 - 8, y + 22)
    put(canvas, card(table.top_discard, SLIP) if table.top_discard else space(SLIP), 734, y - 12)
    put(canvas, aside(f"{table.discards} discarded", 200, 20), 734, y + 32)
    return jpeg(canvas)


def draw_reveal(reveal: Reveal) -> bytes:
    canvas = _with_neighborhoods(reveal.neighborhoods, 160, playing=False)
    put(canvas, _crown(), WIDTH / 2, 62)
    put_heading(canvas, reveal.title, 118, INNER, 46)
    return jpeg(canvas)


@part
def _crown() -> Image:
    return emblem("crown", 60, GOLD)


@part
def _vacant(width: int, height: int) -> Image:
    """Empty streets."""
    across = width // 400
    place = f"scale({width / across / 100} {min(4.1, height / 38)})"
    image = ornament(
        "".join(
            f'<use href="#skyline" opacity=".3" transform="translate({step * width / across} {height}) {place}"/>'
            for step in range(across)
        ),
        width,
        height,
    )
    put(image, aside("Nobody here yet", width, 21), width / 2, height * 0.4)
    return image


def _with_neighborhoods(neighborhoods: Sequence[Neighborhood], top: int, playing: bool) -> Image:
    columns, width = (1, INNER) if len(neighborhoods) <= 3 else (2, _HALF)
    rows = [neighborhoods[start : start + columns] for start in range(0, len(neighborhoods), columns)]
    room = max(3 * (SLIP.height + GAP), _ALL_ROWS // len(rows) - _PLATE - _BETWEEN)
    sizes = (SMALL, SLIP, COUNTER) if len(rows) <= 3 else (SLIP, COUNTER)
    spreads = [Spread(size, width, room // (size.height + GAP)) for size in sizes]

    def depth(row: Sequence[Neighborhood]) -> int:
        counts = [max(1, len(each.cards)) for each in row]
        return _PLATE + _BETWEEN + max(roomiest(spreads, count).height(count) for count in counts)

    canvas = baize(top + sum(map(depth, rows)) + MARGIN - _BETWEEN)
    for row in rows:
        for column, each in enumerate(row):
            left = MARGIN + (INNER - width) * (column if len(row) > 1 else 0.5)
            _put_name_plate(canvas, each, round(left), top + _PLATE / 2, width, playing)
            spread = roomiest(spreads, len(each.cards))
            spread.lay(canvas, each.cards, left, top + _PLATE + GAP / 2)
            if not each.cards:
                put(canvas, _vacant(width, spread.size.height), left, top + _PLATE + spread.size.height / 2 + 2, "left")
        top += depth(row)
    return canvas


def _put_name_plate(canvas: Image, owner: Neighborhood, x: int, y: float, width: int, playing: bool) -> None:
    put(canvas, plate(width, _PLATE, owner.lit), x, y, "left")
    left, right = x + 14, x + width - 8
    if owner.lit and playing:
        put(canvas, pointer(22), left - 2, y, "left")
        left += 24
    for mark in reversed(owner.badges):
        put(canvas, badge(mark, 40), right, y, "right")
        right -= 41
    for _ in range(owner.hand_size):
        put(canvas, back(Size(22, 30)), right, y, "right")
        right -= 13
    right -= 26 if owner.hand_size else 6
    ink = plate_ink(owner.lit)
    if owner.remark:
        remark = label(owner.remark, ASIDE, 20, ink, 104 if width == _HALF else 300)
        put(canvas, remark, right, y, "right")
        right -= remark.width + 10
    put(canvas, label(owner.name, DISPLAY, 28, ink, (right - left) // 20 * 20), left, y, "left")
