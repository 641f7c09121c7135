"""A picture of this game is a stack of bands, each as wide as the table."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple, Protocol

from PIL import Image as Images
from PIL import ImageDraw
from PIL.Image import Image

from cogs.common.art.badges import Badge, badge
from cogs.common.art.cache import master
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import DISPLAY
from cogs.common.art.palette import BRASS, CREAM, GOLD, INK, SAGE, SHADE, Suit
from cogs.common.art.table import jpeg
from cogs.terrors.pictures import tiles
from cogs.terrors.pictures.style import CLOTH, GAP, INNER, MARGIN, SIGNS, WIDTH, words
from cogs.terrors.pictures.tiles import CARD_HEIGHT, CARD_WIDTH, SLIP_HEIGHT, SLIP_WIDTH, Tile
from rules.packs.emblems import Emblem

CARDS_ACROSS, SLIPS_ACROSS = 5, 3
_QUALITY = 38


class Band(Protocol):
    @property
    def height(self) -> int: ...

    def draw(self, canvas: Image, top: int) -> None: ...


def draw_bands(bands: tuple[Band, ...]) -> bytes:
    canvas = Images.new("RGB", (WIDTH, sum(band.height for band in bands) + 2 * MARGIN - GAP), CLOTH)
    ImageDraw.Draw(canvas).rectangle((0, 0, WIDTH - 1, canvas.height - 1), outline=BRASS, width=2)
    top = MARGIN
    for band in bands:
        band.draw(canvas, top)
        top += band.height
    return jpeg(canvas, _QUALITY)


def _middles(count: int, width: int) -> list[float]:
    return [WIDTH / 2 + (place - (count - 1) / 2) * (width + GAP) for place in range(count)]


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    remark: str = ""
    height: int = 28

    def draw(self, canvas: Image, top: int) -> None:
        y, title, remark = top + 12, words(self.text, GOLD, 300, 0, DISPLAY, 24), words(self.remark, SAGE, 280)
        put(canvas, title, MARGIN + 4, y, "left")
        put(canvas, remark, WIDTH - MARGIN - 4, y, "right")
        ImageDraw.Draw(canvas).line((MARGIN + title.width + 14, y, WIDTH - MARGIN - remark.width - 14, y), BRASS)


@dataclass(frozen=True, slots=True)
class Cards:
    """Upright in one row, or else as slips."""

    cards: tuple[Tile, ...]
    linked: tuple[int, ...] = ()
    """The cards that are joined to the next in a Horde."""
    slip_rows: int = 0
    """The most rows of slips, or 0 for upright cards. Further cards are only counted."""
    more: str = ""
    """Says how many are `hidden`."""

    @property
    def shown(self) -> tuple[Tile, ...]:
        room = self.slip_rows * SLIPS_ACROSS
        return self.cards[: room - 1] if 0 < room < len(self.cards) else self.cards

    @property
    def hidden(self) -> int:
        return sum(tile.copies for tile in self.cards[len(self.shown) :])

    @property
    def height(self) -> int:
        if not self.slip_rows:
            return CARD_HEIGHT + GAP
        return min(self.slip_rows, ceil(len(self.cards) / SLIPS_ACROSS)) * (SLIP_HEIGHT + GAP)

    def draw(self, canvas: Image, top: int) -> None:
        if self.slip_rows:
            images = [tiles.slip(tile) for tile in self.shown]
            if self.more:
                images.append(words(self.more, CREAM, SLIP_WIDTH, size=28))
            columns = _middles(SLIPS_ACROSS, SLIP_WIDTH)
            rows = [top + SLIP_HEIGHT / 2 + row * (SLIP_HEIGHT + GAP) for row in range(self.slip_rows)]
            places, width, lift = [(x, y) for y in rows for x in columns], SLIP_WIDTH, 21
        else:
            images = [tiles.card(tile) for tile in self.cards]
            places, width, lift = (
                [(x, top + CARD_HEIGHT / 2) for x in _middles(len(images), CARD_WIDTH)],
                CARD_WIDTH,
                60,
            )
        for image, place in zip(images, places, strict=False):
            put(canvas, image, *place)
        for position in self.linked:
            if position < len(images) - 1:
                x, y = places[position]
                put(canvas, tiles.chain(), min(WIDTH - 26, x + (width + GAP) / 2), y - lift)


class Slot(NamedTuple):
    card: Tile | None
    price: int | None
    haven: Badge | None
    note: str
    rewarded: bool


@dataclass(frozen=True, slots=True)
class Street:
    slots: tuple[Slot, ...]

    @property
    def height(self) -> int:
        return CARD_HEIGHT + GAP + (30 if any(slot.haven for slot in self.slots) else 0)

    def draw(self, canvas: Image, top: int) -> None:
        for x, slot in zip(_middles(len(self.slots), CARD_WIDTH), self.slots, strict=True):
            put(canvas, tiles.card(slot.card) if slot.card else tiles.empty_slot(), x, top + CARD_HEIGHT / 2)
            if slot.price is not None:
                put(canvas, tiles.counter("coin", slot.price, 42), x + CARD_WIDTH / 2 - 17, top + 16)
            if slot.haven:
                y, left = top + CARD_HEIGHT + 16, x - CARD_WIDTH / 2
                box = (left, y - 13, left + CARD_WIDTH - 1, y + 13)
                ImageDraw.Draw(canvas).rounded_rectangle(box, 6, GOLD if slot.rewarded else SHADE, BRASS)
                put(canvas, badge(slot.haven, 28), left + 14, y)
                put(canvas, words(slot.note, INK if slot.rewarded else SAGE, CARD_WIDTH - 36), x + 14, y)


@dataclass(frozen=True, slots=True)
class Banner:
    """A player, with their overlord and all their counters."""

    player: str
    overlord: str
    emblem: Emblem
    suit: Suit
    health: int
    counters: tuple[tuple[str, int, str], ...]
    """The sign, figure and word of each."""
    lit: bool
    height: int = 74

    def draw(self, canvas: Image, top: int) -> None:
        y, x = top + 35, WIDTH - MARGIN - 72
        put(canvas, _banner(self.emblem, self.suit, self.lit), WIDTH / 2, y)
        put(canvas, tiles.counter("restore", self.health, 66), x + 36, y + 1)
        for kind, number, word in self.counters:
            figure, caption = words(str(number), CREAM, 44, size=30), words(word, CREAM, 108)
            width = max(caption.width, figure.width + 32)
            x -= width + 12
            left = x + 8 + (width - figure.width - 32) / 2
            put(canvas, figure, left, y - 14, "left")
            put(canvas, badge(SIGNS[kind], 30), left + figure.width + 3, y - 14, "left")
            put(canvas, caption, x + 8 + width / 2, y + 17)
        room = int(x - MARGIN - 80) // 16 * 16
        put(canvas, words(self.player, GOLD, room, 0, DISPLAY, 27), MARGIN + 78, y - 14, "left")
        put(canvas, words(self.overlord, CREAM, room), MARGIN + 78, y + 17, "left")


@master
def _banner(sign: Emblem, suit: Suit, lit: bool) -> Image:
    image = ornament(
        f'<radialGradient id="glow"><stop stop-color="{suit.glow}"/><stop offset="1" stop-color="{suit.dusk}"/>'
        f'</radialGradient><rect x="34" y="2" width="{INNER - 36}" height="66" rx="9" fill="{suit.dusk}" '
        f'stroke="{GOLD if lit else BRASS}" stroke-width="{3.5 if lit else 1}"/>'
        '<circle cx="35" cy="35" r="33" fill="url(#glow)" stroke="url(#gilt)" stroke-width="4"/>',
        INNER,
        70,
    )
    put(image, emblem(sign, 46, suit.ink), 35, 35)
    return image


@dataclass(frozen=True, slots=True)
class Portraits:
    """One row of large cards, each perhaps with a health."""

    cards: tuple[Tile, ...]
    across: int
    card_height: int
    health: tuple[int, ...] = ()

    @property
    def height(self) -> int:
        return self.card_height + GAP

    def draw(self, canvas: Image, top: int) -> None:
        width = (INNER + GAP) // self.across - GAP
        middles = _middles(len(self.cards), width)
        for x, tile in zip(middles, self.cards, strict=True):
            put(canvas, tiles.portrait(tile, width, self.card_height), x, top + self.card_height / 2)
        for x, health in zip(middles, self.health, strict=False):
            put(canvas, tiles.counter("restore", health, 76), x + width / 2 - 44, top + 46)
