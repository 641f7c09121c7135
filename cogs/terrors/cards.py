"""What is printed on cards, overlords and Havens, as markdown."""

from collections import Counter
from collections.abc import Iterable, Iterator

from cogs.common.screens import legacy, safe_text
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Screen
from cogs.terrors import pictures
from rules.terrors.cards.compiled import Cards
from rules.terrors.cards.faces import ABBEY, CardFace, HavenFace, OverlordFace

ICONS = {"beast": "🐺", "undead": "💀", "mortal": "🎩", "spirit": "👻", "any": "✨", None: ""}
KINDS = {"relic": "Relic", "starter": "Starting card", "acolyte": "Acolyte", "influence": "Influence card"}
NO_BREAK = "\u2060"
MOST_EXPLAINED = 20
"""A pile with more different cards is listed by name alone, so that Discord's limit cuts none off."""


def name(card: CardFace) -> str:
    """A monster stands between its edge icons, as on the card, so that links can be read off a list."""
    return NO_BREAK.join(filter(None, [ICONS[card.left], safe_text.escape(card.name), ICONS[card.right]]))


def kind(card: CardFace) -> str:
    return card.faction.title() if card.kind == "monster" and card.faction else KINDS[card.kind]


def tally(names: Iterable[str]) -> str:
    return ", ".join(each + _times(copies) for each, copies in Counter(names).items())


def effect(names: Names, card: CardFace) -> str:
    text = names.say(card.full_text)
    return f"Relic, once a turn: {text} Defence {card.defence}." if card.kind == "relic" else text


def explained(names: Names, pile: Iterable[CardFace]) -> str:
    """A line for each different card, with its text."""
    copies = Counter((name(card), effect(names, card)) for card in pile)
    if len(copies) > MOST_EXPLAINED:
        return "\n".join(title + _times(number) for (title, _), number in copies.items())
    return "\n".join(f"**{title}**{_times(number)} · {does}" for (title, does), number in copies.items())


def abilities(names: Names, overlord: OverlordFace) -> list[str]:
    lines = [f"**{safe_text.escape(ability.name)}** · {names.say(ability.text)}" for ability in overlord.abilities]
    return [names.say(overlord.trigger), *lines] if overlord.trigger else lines


def haven_rule(names: Names, haven: HavenFace) -> str:
    condition = f"Buy a{'n' * (haven.faction == 'undead')} {haven.faction.title()} here: " if haven.faction else ""
    return condition + names.say(haven.text)


def catalogue(cards: Cards) -> dict[str, Screen]:
    """A screen for everything in the packs, by name."""
    names = Names(())
    screens: dict[str, Screen] = {}
    namesakes: Counter[str] = Counter()
    for face, body in _entries(names, cards):
        # A pack may use a name more than once, as for a monster and a Haven.
        namesakes[face.name.casefold()] += 1
        number = namesakes[face.name.casefold()]
        title = face.name if number == 1 else f"{face.name} ({number})"
        screens[title] = legacy.Screen(
            title=safe_text.escape(face.name),
            body=body,
            sections=(
                (
                    "Influence cards: keep two",
                    explained(names, face.influence) if isinstance(face, OverlordFace) else "",
                ),
                ("As printed", safe_text.escape(face.wording)),
            ),
            picture=pictures.card_picture(face),
        )
    return screens


def _entries(names: Names, cards: Cards) -> Iterator[tuple[CardFace | OverlordFace | HavenFace, str]]:
    for card in cards.catalogue:
        yield card, _card_in_full(names, card)
    for overlord in cards.overlord_faces:
        opposed = f" · opposed to the {overlord.opposed.title()} faction" if overlord.opposed else ""
        facts = f"{overlord.faction.title()} overlord · {overlord.health} health{opposed}"
        yield overlord, "\n".join(filter(None, [facts, safe_text.escape(overlord.style), *abilities(names, overlord)]))
    for haven in (*cards.haven_faces, ABBEY):
        yield haven, f"In the Haven variant, it lies under a slot of the Street.\n{haven_rule(names, haven)}"


def _card_in_full(names: Names, card: CardFace) -> str:
    facts = [kind(card), *([] if card.cost is None else [f"costs {card.cost} Coin"])]
    facts.append("1 copy" if card.copies == 1 else f"{card.copies} copies")
    lines = [" · ".join(facts), effect(names, card)]
    if card.kind == "monster":
        left, right = (f"{ICONS[edge]} {edge.title()}" if edge else "blank" for edge in (card.left, card.right))
        lines.append(f"Left edge: {left} · Right edge: {right}")
    return "\n".join(lines)


def _times(copies: int) -> str:
    return f" ×{copies}" if copies > 1 else ""
