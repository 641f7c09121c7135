"""A word on a small card for what its text says beyond its sure gains."""

from cogs.common.screens.words import label
from rules.terrors.cards.faces import CardFace
from rules.terrors.cards.vocabulary import GAINS
from rules.text import Text

MOST_GAINS = 2
"""As many as a card has room for in one line."""

# Translators: each has room for about eight letters.
_WORDS = {
    ("draw",): Text("Draws"),
    ("damage",): Text("Wounds"),
    ("foe_discard", "foe_terror"): Text("Curses"),
    ("choose",): Text("A choice"),
    ("pay",): Text("An offer"),
    ("cycle",): Text("Swaps"),
    ("sift",): Text("Peeks"),
    ("destroy", "destroy_street"): Text("Destroys"),
    ("destroy_relic",): Text("Breaks"),
    ("recover", "recover_top"): Text("Recalls"),
    ("haunt", "haunt_this"): Text("Haunts"),
    ("repeat",): Text("Repeats"),
    ("take", "acolyte"): Text("Recruits"),
    ("discount",): Text("Haggles"),
    ("lose_health", "discard"): Text("At a cost"),
    ("ongoing",): Text("Lasting"),
    ("destroy_this",): Text("One use"),
}


def gist(card: CardFace) -> tuple[str, str]:
    """The word, and the gain whose sign follows it. Either may be empty."""
    further = card.gains[MOST_GAINS:]
    if card.also in GAINS:
        return label(Text("Bonus")), card.also
    if card.also:
        return label(next((word for verbs, word in _WORDS.items() if card.also in verbs), Text("Special"))), ""
    if len(further) == 1:
        return str(further[0][1]), further[0][0]
    return label(Text("And more")) if further else "", ""
