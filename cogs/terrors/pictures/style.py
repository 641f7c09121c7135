"""The colours, signs and lettering that all of this game's pictures share."""

from PIL.Image import Image

from cogs.common.art.badges import Badge
from cogs.common.art.lettering import PLAIN, Typeface, label
from cogs.common.art.palette import AMBER, BLOOD, CLARET, CREAM, FOG, GOLD, INK, MIDNIGHT, MOSS, SEPIA, VIOLET, Suit
from rules.packs.emblems import Emblem
from rules.terrors.cards.faces import CardFace, Link

WIDTH, MARGIN, GAP = 620, 8, 6
INNER = WIDTH - 2 * MARGIN
SMALLEST = 22
"""A phone shows a picture at half its size, so this reads as 11 px."""
CLOTH = "#10291f"

SIGNS = {
    "coin": Badge(GOLD, ink=INK),
    "power": Badge("#d9480f", shape="burst"),
    "restore": Badge(CLARET, shape="heart"),
    "armor": Badge("#46566b", shape="shield"),
    "terror": Badge(VIOLET.glow, emblem="eye"),
}
SUITS = {"beast": AMBER, "undead": MOSS, "mortal": BLOOD, "spirit": MIDNIGHT}
_KINDS = {"relic": SEPIA, "influence": VIOLET}
_FACTIONS: dict[str, Emblem] = {"beast": "wolf", "undead": "skull", "mortal": "rose", "spirit": "moon"}


def suit_of(card: CardFace) -> Suit:
    return _KINDS.get(card.kind) or SUITS.get(card.faction or "", FOG)


def edge_sign(link: Link | None) -> Badge | None:
    if link is None:
        return None
    return Badge(CREAM, "★", INK) if link == "any" else Badge(SUITS[link].glow, emblem=_FACTIONS[link])


def words(
    text: str, colour: str, width: int, height: int = 0, typeface: Typeface = PLAIN, size: int = SMALLEST
) -> Image:
    return label(text, typeface, size, colour, width, height, smallest=SMALLEST)
