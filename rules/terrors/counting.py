"""The numbers that `per` and `when` read from the table."""

from collections.abc import Callable

from rules.terrors.cards.steps import NO_SOURCE, Step, relic_source
from rules.terrors.cards.vocabulary import Condition, Count
from rules.terrors.position import Turn, matches

MOST_SCALED = 99
NUMBERS: dict[str, Callable[[Turn], int]] = {
    "factions": lambda turn: len(
        {turn.box.faces[played.card].faction for played in turn.me.play if not played.doomed} - {None}
    ),
    "terror": lambda turn: turn.me.terror,
    "armor": lambda turn: turn.me.armor,
    "health": lambda turn: turn.me.health,
    "foe-health": lambda turn: turn.foe.health,
    "deficit": lambda turn: max(0, turn.foe.health - turn.me.health),
}
PILES: dict[str, Callable[[Turn], list[int]]] = {
    "foe-relics": lambda turn: turn.foe.relics,
    "hand": lambda turn: turn.me.hand,
    "discard": lambda turn: turn.me.discard,
    "gained": lambda turn: turn.state.this_turn.gained,
    "destroyed": lambda turn: turn.state.this_turn.destroyed,
}


def count(turn: Turn, what: Count, source: int) -> int:
    if what.of in NUMBERS:
        return NUMBERS[what.of](turn) // what.every
    cards = _cards(turn, what.of, source if what.other else NO_SOURCE)
    return sum(matches(turn.box.faces[card], what) for card in cards) // what.every


def scaled(turn: Turn, step: Step, source: int) -> int:
    """A step's amount after its `per`. The limit stops an effect that feeds on its own result from running away."""
    return min(MOST_SCALED, step.amount * count(turn, step.per, source)) if step.per else step.amount


def holds(turn: Turn, when: Condition, source: int) -> bool:
    number = count(turn, when, source)
    if when.at_most is None:
        return number >= (1 if when.at_least is None else when.at_least)
    return (when.at_least or 0) <= number <= when.at_most


def _cards(turn: Turn, of: str, left_out: int) -> list[int]:
    me = turn.me
    if of in PILES:
        return PILES[of](turn)
    if of == "relics":
        return [card for card in me.relics if relic_source(card) != left_out]
    positions = max(me.hordes, key=len, default=[]) if of == "horde" else range(len(me.play))
    play = [me.play[position] for position in positions if position != left_out and not me.play[position].doomed]
    return [played.card for played in play if of != "haunted" or played.haunting or played.returned]
