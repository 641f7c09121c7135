"""A card says "the foe" to its holder. Anyone else reads the name, so that "the foe" is never the reader."""

from copy import copy

from rules.game import Seat
from rules.text import WHO, Argument, Listing, Text

THE_FOE = Text("the foe")
THE_FOE_AT_START = Text("The foe")


def held_by(seat: Seat, text: Argument) -> Argument:
    """The text of this seat's card, with the other seat's name for "the foe"."""
    if text in (THE_FOE, THE_FOE_AT_START):
        return WHO[1 - seat]
    if isinstance(text, Listing):
        return Listing([held_by(seat, item) for item in text.items], text.joint)
    if isinstance(text, Text) and text.arguments:
        named = copy(text)
        named.arguments = {name: held_by(seat, argument) for name, argument in text.arguments.items()}
        return named
    return text
