"""How this game's cards look."""

from typing import cast

from cogs.common.art.badges import Badge
from cogs.common.art.cards import Face
from cogs.common.art.palette import ASH, BLOOD, DAYLIGHT, INK
from rules.lam2.cards.faces import CardFace, Faction
from rules.packs.emblems import Emblem
from rules.text import PLAIN

WHITE = Badge("#ffffff", ink=INK)
BLACK = Badge("#0c0a0c")
NEUTRAL = Badge("#5d5a66", "+1")
SUITS = {"hero": DAYLIGHT, "monster": BLOOD, "neutral": ASH}
SIDE_EMBLEMS: dict[str, Emblem] = {"hero": "lantern", "monster": "horns"}
_MOST_ICONS = 3
"""More are shown as one icon with a figure."""


def laid(card: CardFace) -> Face:
    """On the table only a card's name and icons matter."""
    icon = WHITE if card.side == "hero" else BLACK
    return Face(
        card.name,
        cast(Emblem, card.emblem),
        SUITS[card.side],
        icons=(icon,) * card.icons if card.icons <= _MOST_ICONS else (icon._replace(text=str(card.icons)),),
        seal=NEUTRAL if card.side == "neutral" else None,
    )


def printed(card: CardFace) -> Face:
    return laid(card)._replace(
        caption=" · ".join(word.capitalize() for word in (card.side, *card.tags)),
        text="No skill left." if card.spent else PLAIN(card.skill or "No skill."),
        ribbon="Spent" if card.spent else "",
    )


def faction_card(faction: Faction) -> Face:
    good, bad = ("White", "black") if faction.side == "hero" else ("Black", "white")
    return Face(
        PLAIN(faction.title),
        SIDE_EMBLEMS[faction.side],
        SUITS[faction.side],
        text=f"{good} +1, {bad} −1\n+1 for {' or '.join(faction.bonus)}",
        ribbon="Your faction",
    )


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"
