"""All that a pack of London After Midnight 2 holds, for its sheet."""

from typing import cast

from cogs.common.entries import Entry
from cogs.common.screens.words import card_name, label
from cogs.lam2.pictures.cards import SUITS
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.faces import CardFace, Faction
from rules.lam2.cards.pack import Lam2Pack
from rules.packs import Pack
from rules.packs.emblems import Emblem
from rules.text import CardName, Listing, Plural, Text

_SIDES = {"hero": Text("Hero"), "monster": Text("Monster"), "neutral": Text("Neutral")}


def entries(pack: Pack) -> list[Entry]:
    cards = Cards([cast(Lam2Pack, pack)])
    characters = (
        _character(face, design.copies, design.alter_ego)
        for face, design in zip(cards.faces, cards.designs, strict=True)
    )
    return [*characters, *map(_faction, cards.factions)]


def _character(face: CardFace, copies: int, alter_ego: str | None) -> Entry:
    icons = [] if face.side == "neutral" else [Plural("{count} icon", "{count} icons", face.icons)]
    facts = Listing(
        [_SIDES[face.side], *icons, Plural("{count} copy", "{count} copies", copies), *map(CardName, face.tags)],
        "commas",
    )
    lines = (
        face.skill or Text("No skill."),
        alter_ego and Text("Alter ego: {card}.", card=CardName(alter_ego)),
        face.wording and Text("As printed: {wording}", wording=face.wording),
    )
    emblem = cast(Emblem, face.emblem)
    return Entry(
        card_name(face.name), emblem, SUITS[face.side], label(facts), tuple(label(line) for line in lines if line)
    )


def _faction(faction: Faction) -> Entry:
    names = Listing(map(CardName, faction.bonus), "or")
    bonus = Text("+1 point for having {cards}.", cards=names) if faction.bonus else Text("No bonus.")
    emblem: Emblem = "lantern" if faction.side == "hero" else "moon"
    return Entry(label(faction.title), emblem, SUITS[faction.side], label(Text("Faction card")), (label(bonus),))
