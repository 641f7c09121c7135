"""A picture of this game is a stack of bands, each as wide as the table."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from PIL.Image import Image

from cogs.common.art.badges import Badge, badge
from cogs.common.art.cache import master, part
from cogs.common.art.cards import Face, Size, card, space
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import ASIDE, DISPLAY, PLAIN, label, legible, lettering
from cogs.common.art.palette import BRASS, CREAM, GOLD, SAGE, VIOLET, Suit
from cogs.common.art.spread import GAP, Spread
from cogs.common.art.table import INNER, MARGIN, WIDTH, aside, baize, jpeg, plate, plate_ink, pointer, put_heading
from cogs.terrors.pictures.faces import ARMOR, COIN, HEALTH, POWER, counted
from rules.packs.emblems import Emblem
from rules.terrors.state import MOST_TERROR

STREET_CARD = Size(161, 316)
_TERROR = Badge(VIOLET.glow, emblem="eye")


class Band(Protocol):
    @property
    def height(self) -> int: ...

    def draw(self, canvas: Image, top: int) -> None: ...


def draw_bands(bands: tuple[Band, ...]) -> bytes:
    height = sum(band.height for band in bands)
    canvas = baize(height + 2 * MARGIN)
    top = (canvas.height - height) // 2
    for band in bands:
        band.draw(canvas, top)
        top += band.height
    return jpeg(canvas)


@dataclass(frozen=True, slots=True)
class Title:
    text: str
    size: int = 26
    left: str = ""
    right: str = ""
    """Remarks at either end of the line."""

    @property
    def height(self) -> int:
        return self.size + 18

    def draw(self, canvas: Image, top: int) -> None:
        y = top + self.height / 2
        put_heading(canvas, self.text, y, 400 if self.left else INNER - 100, self.size)
        put(canvas, aside(self.left, 200, 20), MARGIN + 6, y, "left")
        put(canvas, aside(self.right, 200, 20), WIDTH - MARGIN - 6, y, "right")


@dataclass(frozen=True, slots=True)
class Cards:
    faces: tuple[Face, ...]
    spread: Spread
    linked: tuple[int, ...] = ()
    """The cards that are joined to the next in a Horde."""

    @property
    def height(self) -> int:
        return self.spread.height(len(self.faces))

    def draw(self, canvas: Image, top: int) -> None:
        places = self.spread.lay(canvas, self.faces, MARGIN, top)
        width, height = self.spread.size
        for position, (x, y) in enumerate(places):
            if position in self.linked:
                put(canvas, _chain(), x + (width + GAP) / 2, y - (height * 0.2 if height > 100 else height * 0.36))


@part
def _chain() -> Image:
    links = '<rect x="4" y="4" width="20" height="14" rx="7"/><rect x="28" y="4" width="20" height="14" rx="7"/>'
    shape = f'{links}<path d="M18 11H34"/>'
    return ornament(
        f'<g fill="none" stroke-linecap="round"><g stroke="#1a1008" stroke-width="8">{shape}</g>'
        f'<g stroke="#ffe08a" stroke-width="4">{shape}</g></g>',
        52,
        22,
    )


class Slot(NamedTuple):
    card: Face | None
    price: int | None
    haven: Face | None
    rewarded: bool


@dataclass(frozen=True, slots=True)
class Street:
    slots: tuple[Slot, ...]
    size: Size

    @property
    def height(self) -> int:
        return self.size.height + 12 + (72 if any(slot.haven for slot in self.slots) else 0)

    def draw(self, canvas: Image, top: int) -> None:
        for place, slot in enumerate(self.slots):
            x = WIDTH / 2 + (place - (len(self.slots) - 1) / 2) * (STREET_CARD.width + GAP)
            image = card(slot.card, self.size) if slot.card else space(self.size)
            put(canvas, image, x, top + self.size.height / 2 + 2)
            if slot.price is not None:
                put(canvas, badge(counted(COIN, slot.price), 48), x + self.size.width / 2 - 21, top + 24)
            if slot.haven:
                put(canvas, _haven(slot.haven, slot.rewarded), x, top + self.size.height + 41)


@part
def _haven(haven: Face, rewarded: bool) -> Image:
    """Lit when the card above it earns its reward."""
    width, ink = STREET_CARD.width, plate_ink(rewarded)
    image = plate(width, 68, rewarded).copy()
    put(image, badge(haven.icons[0] if haven.icons else _TERROR, 34), 5, 23, "left")
    put(image, lettering(haven.name, DISPLAY, 18, ink, width - 48, 40), width / 2 + 16, 23)
    put(image, lettering(haven.text, PLAIN, 17, ink, width - 18), width / 2, 54)
    return image


@dataclass(frozen=True, slots=True)
class Overlord:
    name: str
    emblem: Emblem
    suit: Suit
    player: str
    lit: bool
    health: int
    armor: int
    terror: int | None
    """None for an overlord who has no use for the tokens."""
    purse: tuple[int, int] | None
    """Coin and Power, during its turn."""
    piles: str
    height: int = 112

    def draw(self, canvas: Image, top: int) -> None:
        y = top + self.height / 2
        put(canvas, _banner(self.name, self.emblem, self.suit, self.lit), WIDTH / 2, y)
        player = label(self.player, DISPLAY, 23, plate_ink(self.lit), 264)
        if self.lit:
            put(canvas, plate(player.width // 8 * 8 + 48, 30, lit=True), MARGIN + 116, y + 3, "left")
            put(canvas, pointer(16), MARGIN + 126, y + 3, "left")
        put(canvas, player, MARGIN + (146 if self.lit else 118), y + 3, "left")
        put(canvas, label(self.piles, ASIDE, 19, SAGE, 300), MARGIN + 118, y + 32, "left")
        counters = [(ARMOR, self.armor, "Armor")] if self.armor else []
        if self.purse:
            counters += [(POWER, self.purse[1], "Power"), (COIN, self.purse[0], "Coin")]
        x = WIDTH - MARGIN - 56
        put(canvas, badge(counted(HEALTH, max(0, self.health)), 92), x, y + 1)
        x -= 86
        if self.terror is not None:
            put(canvas, _tokens(self.terror), x - 12, y - 10)
            put(canvas, label(f"Terror {self.terror}", PLAIN, 17, CREAM, 90), x - 12, y + 34)
            x -= 96
        for mark, count, word in counters:
            put(canvas, badge(counted(mark, count), 60), x, y - 10)
            put(canvas, label(word, PLAIN, 17, CREAM, 62), x, y + 34)
            x -= 64


@master
def _banner(name: str, sign: Emblem, suit: Suit, lit: bool) -> Image:
    image = ornament(
        f'<radialGradient id="glow"><stop stop-color="{suit.glow}"/><stop offset="1" stop-color="{suit.dusk}"/>'
        f'</radialGradient><linearGradient id="fade"><stop stop-color="{suit.dusk}"/>'
        '<stop offset="1" stop-color="#0b1412"/></linearGradient>'
        f'<rect x="50" y="3" width="{INNER - 52}" height="98" rx="10" fill="url(#fade)" '
        f'stroke="{GOLD if lit else BRASS}" stroke-width="{4 if lit else 1.5}"/>'
        '<circle cx="52" cy="52" r="49" fill="url(#glow)" stroke="url(#gilt)" stroke-width="6"/>',
        INNER,
        104,
    )
    put(image, emblem(sign, 68, suit.ink), 52, 52)
    put(image, lettering(legible(name) or "Overlord", DISPLAY, 28, GOLD, 300), 118, 22, "left")
    return image


@part
def _tokens(held: int) -> Image:
    centres = [(16 + place % 3 * 30, 15 + place // 3 * 29) for place in range(MOST_TERROR)]
    rings = "".join(f'<circle cx="{x}" cy="{y}" r="12" fill="none" stroke="{BRASS}"/>' for x, y in centres)
    image = ornament(rings, 92, 60)
    for x, y in centres[:held]:
        put(image, badge(_TERROR, 30), x, y)
    return image
