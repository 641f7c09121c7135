"""All that a pack of Terrors of London holds, for its sheet."""

from collections.abc import Iterable, Iterator

from cogs.common.art.palette import Suit
from cogs.common.entries import Entry
from cogs.common.screens.words import card_name, label
from cogs.terrors import cards
from cogs.terrors.pictures.style import SUITS, suit_of
from rules.packs import Pack
from rules.terrors.cards.compiled import Cards, alone
from rules.terrors.cards.faces import CardFace, HavenFace, Link, OverlordFace
from rules.terrors.cards.pack import TerrorsPack
from rules.terrors.text import nouns
from rules.text import Argument, CardName, Text


def entries(pack: Pack) -> list[Entry]:
    assert isinstance(pack, TerrorsPack)
    return list(_entries(pack, alone(pack)))


def _entries(pack: TerrorsPack, box: Cards) -> Iterator[Entry]:
    owned: set[int] = set()
    for written, overlord in zip(pack.overlords, box.overlords, strict=True):
        face = overlord.face
        abilities = (Text("• {name} · {text}", name=CardName(each.name), text=each.text) for each in face.abilities)
        lines = (face.style and CardName(face.style), face.trigger, face.ongoing, *abilities)
        yield _entry(face, SUITS[face.faction], cards.standing(face), lines)
        starters = [box.faces[number] for number in dict.fromkeys(overlord.starters)] if written.starters else []
        for card in (*face.influence, *starters):
            owned.add(card.id)
            facts = cards.kind(card) if card.kind == "influence" else cards.facts(card)
            yield _card(card, Text("{overlord} · {facts}", overlord=CardName(face.name), facts=facts))
    yield from (_card(card, cards.facts(card)) for card in box.catalogue if card.id not in owned)
    for haven in box.haven_faces:
        yield _entry(haven, SUITS[haven.faction or ""], Text("Haven"), [cards.haven_rule(haven)])


def _card(card: CardFace, facts: Argument) -> Entry:
    edges = Text("Left edge: {left} · Right edge: {right}", left=_edge(card.left), right=_edge(card.right))
    return _entry(card, suit_of(card), facts, [cards.effect(card), edges if card.kind == "monster" else None])


def _entry(
    face: CardFace | OverlordFace | HavenFace, suit: Suit, facts: Argument, lines: Iterable[Argument | None]
) -> Entry:
    printed = face.wording and Text("As printed: {wording}", wording=face.wording)
    return Entry(
        card_name(face.name), face.emblem, suit, label(facts), tuple(label(line) for line in (*lines, printed) if line)
    )


def _edge(link: Link | None) -> Text:
    return Text("blank") if link is None else Text("Any") if link == "any" else nouns.FACTIONS[link]
