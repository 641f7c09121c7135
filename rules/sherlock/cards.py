"""The 27 suspects and the 36 alibis. An alibi is just the feature that it clears.

A feature is an id, which is stored and never shown. Its words are in `text/cards.py`.
"""

from itertools import product
from typing import NamedTuple

ANIMALS = ("tiger", "elephant", "owl")
PLACES = ("library", "garden", "drawing room")
OBJECTS = ("top hat", "moustache", "monocle")

LINEUP = 6
MORIARTY = LINEUP
"""An accusation's target is a place in the line-up, or this."""
TARGETS = range(LINEUP + 1)


class Suspect(NamedTuple):
    animal: str
    place: str
    object: str


SUSPECTS = tuple(Suspect(*features) for features in product(ANIMALS, PLACES, OBJECTS))
ALIBIS = (*ANIMALS, *PLACES, *OBJECTS) * 4
