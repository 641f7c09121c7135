"""The neighborhoods under their name plates, with a heading above and any hand below."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image as Images
from PIL.Image import Image
from PIL.ImageDraw import Draw

from cogs.common.art.cache import master, part
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import DISPLAY, FIGURES, PLAIN
from cogs.common.art.palette import BRASS, CREAM, GOLD, INK, SAGE
from cogs.common.art.table import pointer
from cogs.lam2.pictures.cards import TAG_HEIGHT, Card, Held, Size, back, held_size, in_hand, on_table, tag
from cogs.lam2.pictures.style import CLOTH, GAP, INNER, MARGIN, PANEL, WIDTH, cloth, finish, icon, words

_HEADING, _CAPTION, _PLATE, _PAD, _ROOFS = 44, 28, 34, 4, 34


class Neighborhood(NamedTuple):
    name: str
    cards: tuple[Card, ...]
    lit: bool = False
    mark: str = ""
    """Before the name: "turn", "crown" or none."""
    tallies: tuple[tuple[str, int], ...] = ()
    """Icons by side."""
    hand_size: int = 0
    result: tuple[str, str] | None = None
    """Once it is revealed: the side, and its name with the score."""


class Board(NamedTuple):
    heading: str
    aside: str
    neighborhoods: tuple[Neighborhood, ...]
    tallest: int
    """The cards on the table take the largest form that keeps the picture within this."""
    hand: tuple[Held, ...] = ()
    hand_caption: str = ""
    shows_deck: bool = True


class _Layout(NamedTuple):
    columns: int
    card: Size | None
    """None leaves only the name plates. A width of 0 makes tags, each as wide as it needs."""
    only_targets: bool = False
    """Dim tags have no names."""

    @property
    def width(self) -> int:
        return (INNER - GAP * (self.columns - 1)) // self.columns

    def tag(self, card: Card) -> Image:
        return tag(card._replace(dim=False), not (card.dim and self.only_targets), self.width - 2 * _PAD)

    def places(self, cards: Sequence[Card]) -> list[tuple[int, int]]:
        """The line of each card, and how far along it is."""
        places, line, left = [], 0, _PAD
        for card in cards if self.card else ():
            width = (self.card and self.card.width) or self.tag(card).width
            if left > _PAD and left + width + _PAD > self.width:
                line, left = line + 1, _PAD
            places.append((line, left))
            left += width + _PAD
        return places

    def rows(self, neighborhoods: Sequence[Neighborhood]) -> list[Sequence[Neighborhood]]:
        return [neighborhoods[start : start + self.columns] for start in range(0, len(neighborhoods), self.columns)]

    def depth(self, row: Sequence[Neighborhood]) -> int:
        lines = max((line + 1 for each in row for line, _ in self.places(each.cards)), default=0)
        if self.card and lines:
            return _PLATE + _PAD + lines * (self.card.height + _PAD)
        return _PLATE + _ROOFS * (self.card == _NAMED)

    def height(self, neighborhoods: Sequence[Neighborhood]) -> int:
        return sum(self.depth(row) + GAP for row in self.rows(neighborhoods))


_NAMED, _SLIP, _COUNTER, _SMALL_COUNTER = Size(144, 122), Size(193, 58), Size(54, 66), Size(37, 50)
_TAG = Size(0, TAG_HEIGHT)
_WITH_NAMES = (_Layout(1, _NAMED), _Layout(1, _SLIP), _Layout(1, _TAG), _Layout(2, _TAG))
_TARGETS_NAMED = (_Layout(1, _TAG, only_targets=True), _Layout(2, _TAG, only_targets=True))
_NAMELESS = (
    *(_Layout(columns, size) for size in (_COUNTER, _SMALL_COUNTER) for columns in (1, 2)),
    _Layout(2, None),
)
_RESULT_LAYOUTS = (*(each for each in (*_WITH_NAMES, *_NAMELESS) if each.columns == 1), _Layout(1, None))
"""A result's plates need the whole width."""


def draw_board(board: Board) -> bytes:
    neighborhoods, hand = board.neighborhoods, board.hand
    size = held_size(hand) if hand else Size(0, 0)
    rest = MARGIN + _HEADING + (_CAPTION + size.height + GAP if hand else 0) + MARGIN - GAP
    choosing = any(card.dim for each in neighborhoods for card in each.cards)
    layouts = _RESULT_LAYOUTS if neighborhoods[0].result else (*_WITH_NAMES, *_TARGETS_NAMED * choosing, *_NAMELESS)
    layout = next((each for each in layouts if rest + each.height(neighborhoods) <= board.tallest), layouts[-1])
    canvas = cloth(rest + layout.height(neighborhoods))
    _put_heading(canvas, board)
    top = MARGIN + _HEADING
    for row in layout.rows(neighborhoods):
        depth, fitted = layout.depth(row), layout._replace(columns=len(row))
        for column, each in enumerate(row):
            _put_neighborhood(canvas, each, fitted, MARGIN + column * (fitted.width + GAP), top, depth)
        top += depth + GAP
    if hand:
        _put_caption(canvas, board.hand_caption, top + _CAPTION / 2 - 3)
    left = (WIDTH - len(hand) * (size.width + GAP) + GAP) / 2
    for place, held in enumerate(hand):
        put(canvas, in_hand(held, size), left + place * (size.width + GAP), top + _CAPTION + size.height / 2, "left")
    return finish(canvas)


def _put_heading(canvas: Image, board: Board) -> None:
    left, y = MARGIN + 4, MARGIN + _HEADING / 2 - 3
    if board.shows_deck:
        for shift in (0, 4, 8):
            put(canvas, back(Size(26, 36)), left + shift, y, "left")
        left += 44
    aside = words(board.aside, PLAIN, SAGE, 300)
    put(canvas, aside, WIDTH - MARGIN - 4, y, "right")
    put(canvas, words(board.heading, FIGURES, GOLD, WIDTH - left - aside.width - 30, size=24), left, y, "left")


def _put_caption(canvas: Image, text: str, y: float) -> None:
    caption = words(text, DISPLAY, GOLD, 400)
    put(canvas, caption, WIDTH / 2, y)
    for side in (-1, 1):
        Draw(canvas).line((WIDTH / 2 + side * (caption.width / 2 + 12), y, WIDTH / 2 + side * INNER / 2, y), BRASS, 2)


def _put_neighborhood(canvas: Image, owner: Neighborhood, layout: _Layout, x: int, top: int, depth: int) -> None:
    right = x + layout.width - 1
    canvas.paste(_panel(layout.width, depth, owner.lit), (x, top))
    _put_plate(canvas, owner, x + 10, right - 8, top + _PLATE / 2)
    if size := layout.card:
        for card, (line, left) in zip(owner.cards, layout.places(owner.cards), strict=True):
            y = top + _PLATE + _PAD + line * (size.height + _PAD) + size.height / 2
            image = layout.tag(card) if size == _TAG else on_table(card._replace(dim=False), size)
            put(canvas, image, x + left, y, "left")
            if card.dim:
                box = (x + left, y - size.height / 2, x + left + image.width, y + size.height / 2)
                Draw(canvas, "RGBA").rectangle(box, f"{PANEL}60")


@part
def _panel(width: int, depth: int, lit: bool) -> Image:
    """Opaque, with the cloth at its corners, so that it is laid by copying alone."""
    panel, box = Images.new("RGB", (width, depth), CLOTH), (0, 0, width - 1, depth - 1)
    Draw(panel).rounded_rectangle(box, 6, PANEL)
    if depth > _PLATE:
        put(panel, _roofs(width - 2 * _PAD), _PAD, depth - _ROOFS / 2, "left")
    if lit:
        Draw(panel).rounded_rectangle(box, 6, outline=GOLD, width=2)
        Draw(panel).rounded_rectangle((0, 0, width - 1, _PLATE - 1), 6, GOLD)
    return panel


def _put_plate(canvas: Image, owner: Neighborhood, left: int, right: int, y: float) -> None:
    ink = INK if owner.lit else CREAM
    if owner.mark:
        put(canvas, pointer(20) if owner.mark == "turn" else _crown(), left - 2, y, "left")
        left += 22 if owner.mark == "turn" else 32
    counts = [(side, words(str(count), FIGURES, ink, 50)) for side, count in owner.tallies]
    if owner.result:
        counts.append((owner.result[0], words(owner.result[1], PLAIN, ink, 380)))
    for side, count in reversed(counts):
        put(canvas, count, right, y, "right")
        put(canvas, icon(side, 22), right - count.width - 2, y, "right")
        right -= count.width + 30
    for place in range(owner.hand_size):
        put(canvas, back(Size(18, 26)), right - (owner.hand_size - 1 - place) * 8, y, "right")
    right -= 16 + 8 * owner.hand_size if owner.hand_size else 4
    put(canvas, words(owner.name, DISPLAY, ink, (right - left) // 10 * 10, size=24), left, y, "left")


@master
def _roofs(width: int) -> Image:
    streets = "".join(
        f'<use href="#skyline" opacity=".45" transform="translate({left} {_ROOFS}) scale(1.5 1.05)"/>'
        for left in range(0, width, 150)
    )
    return ornament(streets, width, _ROOFS)


@master
def _crown() -> Image:
    return emblem("crown", 28, INK)
