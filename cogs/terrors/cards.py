"""What is printed on cards, overlords and Havens, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cogs.common.screens import words
from cogs.common.screens.screen import Screen
from cogs.terrors import pictures
from rules.packs.namesakes import Namesakes
from rules.terrors import hordes
from rules.terrors.cards.compiled import Cards
from rules.terrors.cards.faces import ABBEY, CardFace, HavenFace, Link, OverlordFace
from rules.terrors.text import nouns
from rules.terrors.view import View
from rules.text import Argument, CardName, Listing, Plural, Text

ICONS: dict[Link, str] = {"beast": "🐺", "undead": "💀", "mortal": "🌹", "spirit": "🌙", "any": "⭐"}
"""Each has its own colour and shape, on a dark theme too."""
NO_BREAK = "\u2060"
_KINDS = {
    "relic": Text("Relic"),
    "starter": Text("Starting card"),
    "acolyte": Text("Acolyte"),
    "influence": Text("Influence card"),
}


def name(card: CardFace) -> Argument:
    """A monster stands between its edge icons, as on the card, so that links can be read off a list."""
    if not (card.left or card.right):
        return CardName(card.name)
    left, right = ICONS[card.left] + NO_BREAK if card.left else "", NO_BREAK + ICONS[card.right] if card.right else ""
    return Text("{left}{card}{right}", left=left, card=CardName(card.name), right=right)


def stacked(card: CardFace, copies: int) -> Argument:
    return name(card) if copies == 1 else Text("{card} ×{copies}", card=name(card), copies=copies)


def partners(view: View, card: CardFace) -> list[CardFace]:
    """The monsters that the active player owns, and that this one could link with."""
    me = view.sides[view.active]
    owned = (*me.unseen, *me.discard, *(played.card for played in me.play if not played.doomed))
    return [own for own in owned if hordes.meet(card.right, own.left) or hordes.meet(own.right, card.left)]


def kind(card: CardFace) -> Text:
    return nouns.FACTIONS[card.faction] if card.kind == "monster" and card.faction else _KINDS[card.kind]


def effect(card: CardFace) -> Text:
    if card.defence is None:
        return card.full_text
    if card.ongoing:
        return Text("Relic. {effect} Defence {defence}.", effect=card.full_text, defence=card.defence)
    return Text("Relic, once a turn: {effect} Defence {defence}.", effect=card.text, defence=card.defence)


def explained(pile: Iterable[CardFace]) -> list[Text]:
    """A line for each different card, with its text."""
    return [entry(stacked(card, copies), effect(card)) for card, copies in Counter(pile).items()]


def entry(title: Argument, text: Argument) -> Text:
    return Text("**{title}** · {text}", title=title, text=text)


def abilities(overlord: OverlordFace) -> list[Text]:
    lines = [entry(CardName(ability.name), ability.text) for ability in overlord.abilities]
    return [*filter(None, (overlord.trigger, overlord.ongoing)), *lines]


def haven_rule(haven: HavenFace) -> Text:
    if haven.faction is None:
        return haven.text
    return Text(
        "For buying a monster of the {faction} faction here: {reward}",
        faction=nouns.FACTIONS[haven.faction],
        reward=haven.text,
    )


def facts(card: CardFace) -> Listing:
    cost = [] if card.cost is None else [Text("costs {coin}", coin=nouns.coin(card.cost))]
    return Listing([kind(card), *cost, Plural("{count} copy", "{count} copies", card.copies)], "commas")


def standing(overlord: OverlordFace) -> Listing:
    parts = [Text("{faction} overlord", faction=nouns.FACTIONS[overlord.faction]), nouns.health(overlord.health)]
    if overlord.opposed:
        parts.append(Text("opposed to the {faction} faction", faction=nouns.FACTIONS[overlord.opposed]))
    return Listing(parts, "commas")


def catalogue(cards: Cards) -> dict[str, Screen]:
    """A screen for everything in the packs, by name."""
    screens: dict[str, Screen] = {}
    entries = list(_entries(cards))
    # A card, an overlord and a Haven may share a name, since no menu of the game holds two of them.
    namesakes = Namesakes(words.card_name(face.name) for face, _, _ in entries)
    for face, about, lines in entries:
        printed = [Text("As printed: {wording}", wording=face.wording)] if face.wording else []
        screens[namesakes.name(words.card_name(face.name))] = Screen(
            tuple(map(words.say, [entry(CardName(face.name), about), *lines, *printed])),
            picture=pictures.card_picture(face),
        )
    return screens


def _entries(cards: Cards) -> Iterator[tuple[CardFace | OverlordFace | HavenFace, Argument, list[Argument]]]:
    for card in cards.catalogue:
        edges = Text("Left edge: {left} · Right edge: {right}", left=_edge(card.left), right=_edge(card.right))
        yield card, facts(card), [effect(card), edges if card.kind == "monster" else ""]
    for overlord in cards.overlord_faces:
        influence = [Text("### Influence cards: keep two"), *explained(overlord.influence)]
        yield overlord, standing(overlord), [CardName(overlord.style), *abilities(overlord), *influence]
    for haven in (*cards.haven_faces, ABBEY) if cards.haven_faces else ():
        yield haven, Text("With the option `havens`, it lies under a slot of the Street."), [haven_rule(haven)]


def _edge(link: Link | None) -> Text:
    if link is None:
        return Text("blank")
    return Text(
        "{icon}\u00a0{faction}", icon=ICONS[link], faction=Text("Any") if link == "any" else nouns.FACTIONS[link]
    )
