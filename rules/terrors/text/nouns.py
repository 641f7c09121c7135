"""Noun phrases for cards and amounts, which whole sentences take as arguments."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from rules.terrors.cards.faces import Faction, Kind
from rules.terrors.cards.vocabulary import Count, Filter
from rules.text import CardName, Listing, Plural, Text

Noun = Kind | Literal["card"]
"""What to call the cards of a filter that names no kind."""

FACTIONS: dict[Faction, Text] = {
    "beast": Text("Beast"),
    "undead": Text("Undead"),
    "mortal": Text("Mortal"),
    "spirit": Text("Spirit"),
}
_ONE: dict[Noun, Text] = {
    "card": Text("a card"),
    "monster": Text("a monster"),
    "relic": Text("a Relic"),
    "starter": Text("a starting card"),
    "acolyte": Text("an Acolyte"),
    "influence": Text("an Influence card"),
}


def health(count: int) -> Text:
    return Plural("{count} health", "{count} health", count)


def coin(count: int) -> Text:
    return Plural("{count} Coin", "{count} Coin", count)


def power(count: int) -> Text:
    return Plural("{count} Power", "{count} Power", count)


def terror(count: int) -> Text:
    return Plural("{count} Terror", "{count} Terror", count)


def damage(count: int) -> Text:
    return Plural("{count} damage", "{count} damage", count)


def tallied(names: Sequence[str]) -> Listing:
    """Such as "Cultist ×3 and Ghoul"."""
    return Listing([_copies(name, names.count(name)) for name in dict.fromkeys(names)])


@lru_cache(1024)
def _copies(name: str, copies: int) -> CardName | Text:
    return CardName(name) if copies == 1 else Text("{card} ×{copies}", card=CardName(name), copies=copies)


def one(only: Filter, noun: Noun) -> Text:
    """Such as "an Undead monster costing 3 or less"."""
    thing = _described(only, noun, 1)
    if isinstance(only, Count) and only.other:
        phrase = Text("another {thing}", thing=thing)
    elif not (only.faction or _is_haunted(only)):
        phrase = _ONE[only.kind or noun]
    elif only.faction == "undead" and not _is_haunted(only):
        # Translators: {thing} can have any gender, so "1 {thing}" may serve best, here and for "a {thing}".
        phrase = Text("an {thing}", thing=thing)
    else:
        phrase = Text("a {thing}", thing=thing)
    return _narrowed(only, phrase)


def up_to(count: int, only: Filter, noun: Noun) -> Text:
    if count == 1:
        return one(only, noun)
    return Text("up to {count} {things}", count=count, things=things(only, noun, count))


def exactly(count: int, only: Filter, noun: Noun) -> Text:
    return one(only, noun) if count == 1 else Text("{count} {things}", count=count, things=things(only, noun, count))


def things(only: Filter, noun: Noun, count: int) -> Text:
    """With no article or number, in the form that goes with `count`: such as "other Beast cards"."""
    phrase = _described(only, noun, count)
    if isinstance(only, Count) and only.other:
        phrase = Plural("other {thing}", "other {thing}", count, thing=phrase)
    return _narrowed(only, phrase)


def _is_haunted(only: Filter) -> bool:
    return isinstance(only, Count) and only.of == "haunted"


def _described(only: Filter, noun: Noun, count: int) -> Text:
    phrase = _kind(only.kind or noun, count)
    if only.faction:
        # Translators: such as "Beast monsters".
        phrase = Text("{faction} {thing}", faction=FACTIONS[only.faction], thing=phrase)
    return Plural("Haunted {thing}", "Haunted {thing}", count, thing=phrase) if _is_haunted(only) else phrase


def _kind(noun: Noun, count: int) -> Text:
    return {
        "card": Plural("card", "cards", count),
        "monster": Plural("monster", "monsters", count),
        "relic": Plural("Relic", "Relics", count),
        "starter": Plural("starting card", "starting cards", count),
        "acolyte": Plural("Acolyte", "Acolytes", count),
        "influence": Plural("Influence card", "Influence cards", count),
    }[noun]


def _narrowed(only: Filter, phrase: Text) -> Text:
    if only.named:
        phrase = Text("{thing} named “{name}”", thing=phrase, name=CardName(only.named))
    return phrase if only.max_cost is None else Text("{thing} costing {cost} or less", thing=phrase, cost=only.max_cost)
