"""The 27 suspects and the 36 alibis. An alibi is just the feature that it clears."""

from collections.abc import Sequence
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

    def __str__(self) -> str:
        return f"the {self.animal} in the {self.place} with a {self.object}"


SUSPECTS = tuple(Suspect(*features) for features in product(ANIMALS, PLACES, OBJECTS))
ALIBIS = (*ANIMALS, *PLACES, *OBJECTS) * 4


def denial(alibi: str) -> str:
    """An alibi as it is announced: "not the tiger", "not in the library", "no top hat"."""
    if alibi in ANIMALS:
        return f"not the {alibi}"
    return f"not in the {alibi}" if alibi in PLACES else f"no {alibi}"


def target_name(lineup: Sequence[Suspect], target: int) -> str:
    return "Moriarty" if target == MORIARTY else str(lineup[target])
