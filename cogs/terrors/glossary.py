"""The terms that the picks before the first turn cannot do without."""

from collections.abc import Iterable

from rules.text import PLAIN, Argument, Listing, Text

_TERMS = {
    "Coin": Text("**Coin** buys cards."),
    "Power": Text("**Power** hits your foe."),
    "Armor": Text("**Armor** blocks hits for a turn."),
    "Restore": Text("**Restore** heals you."),
    "Terror": Text("**Terror** is saved up to pay for abilities."),
    "Horde": Text("A **Horde** is monsters played together whose icons match."),
    "Haunt": Text("**Haunt** makes a monster work again next turn."),
    "Relic": Text("A **Relic** is a card that stays in play."),
}


def terms_in(texts: Iterable[Argument]) -> Argument:
    """A small line on each term that these use. They are searched in English, whatever the reader's language."""
    english = " ".join(map(PLAIN, texts))
    found = [meaning for term, meaning in _TERMS.items() if term in english]
    return Text("-# 💡 {terms}", terms=Listing(found, "sentences")) if found else ""
