"""How this game's cards, overlords and Havens look."""

from cogs.common.art.badges import Badge
from cogs.common.art.cards import Face
from cogs.common.art.palette import AMBER, BLOOD, CLARET, CREAM, FOG, GOLD, INK, MIDNIGHT, MOSS, SEPIA, VIOLET
from rules.packs.emblems import Emblem
from rules.terrors.cards.faces import CardFace, Faction, HavenFace, Link, OverlordFace
from rules.text import PLAIN

COIN = Badge(GOLD, ink=INK)
POWER = Badge("#c2410c", shape="burst")
HEALTH = Badge(CLARET, shape="heart")
ARMOR = Badge("#46566b", shape="shield")

_SUITS = {"beast": AMBER, "undead": MOSS, "mortal": BLOOD, "spirit": MIDNIGHT}
_KINDS = {"relic": SEPIA, "influence": VIOLET}
_SIGNS: dict[Faction, Emblem] = {"beast": "claw", "undead": "skull", "mortal": "top-hat", "spirit": "ghost"}


def sign(link: Link | None) -> Badge | None:
    if link is None:
        return None
    if link == "any":
        return Badge(CREAM, "★", INK)
    return Badge(_SUITS[link].glow, emblem=_SIGNS[link])


def _signs(faction: Faction | None) -> tuple[Badge, ...]:
    mark = sign(faction)
    return (mark,) if mark else ()


def counted(mark: Badge, count: int) -> Badge:
    return mark._replace(text=str(count))


def laid(card: CardFace) -> Face:
    """In play, a card shows what it can link to, or what it takes to destroy."""
    return Face(
        card.name,
        card.emblem,
        _KINDS.get(card.kind) or _SUITS.get(card.faction or "", FOG),
        icons=() if card.defence is None else (counted(ARMOR, card.defence),),
        edges=(sign(card.left), sign(card.right)),
    )


def printed(card: CardFace) -> Face:
    face = laid(card)
    return face._replace(
        icons=face.icons or _signs(card.faction),
        caption=f"{card.faction or ''} {card.kind}".strip().title(),
        text=f"{PLAIN(card.text)}\nHorde: {PLAIN(card.horde)}" if card.horde else PLAIN(card.text),
    )


def overlord_card(overlord: OverlordFace) -> Face:
    powers = [PLAIN(overlord.trigger)] if overlord.trigger else []
    powers += [f"{ability.name}: {PLAIN(ability.text)}" for ability in overlord.abilities]
    return Face(
        overlord.name,
        overlord.emblem,
        _SUITS[overlord.faction],
        icons=_signs(overlord.faction),
        seal=counted(HEALTH, overlord.health),
        caption=f"{overlord.faction.title()} Overlord",
        text="\n".join(powers),
    )


def haven_card(haven: HavenFace) -> Face:
    return Face(
        haven.name,
        haven.emblem,
        _SUITS.get(haven.faction or "", VIOLET),
        icons=_signs(haven.faction),
        caption=f"{haven.faction.title()} Haven" if haven.faction else "Location",
        text=PLAIN(haven.text),
    )
