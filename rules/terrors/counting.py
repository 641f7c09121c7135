"""The numbers that `per` and `when` read from the table."""

from collections.abc import Callable

from rules.terrors.cards.steps import NO_SOURCE, Step, relic_source
from rules.terrors.cards.vocabulary import Condition, Count
from rules.terrors.position import Position, matches

MOST_SCALED = 99
NUMBERS: dict[str, Callable[[Position], int]] = {
    "factions": lambda position: len(
        {position.cards.faces[played.card].faction for played in position.me.play if not played.doomed} - {None}
    ),
    "terror": lambda position: position.me.terror,
    "armor": lambda position: position.me.armor,
    "health": lambda position: position.me.health,
    "foe-health": lambda position: position.foe.health,
    "deficit": lambda position: max(0, position.foe.health - position.me.health),
}
PILES: dict[str, Callable[[Position], list[int]]] = {
    "foe-relics": lambda position: position.foe.relics,
    "hand": lambda position: position.me.hand,
    "discard": lambda position: position.me.discard,
    "gained": lambda position: position.state.this_turn.gained,
    "destroyed": lambda position: position.state.this_turn.destroyed,
}


def count(position: Position, what: Count, source: int) -> int:
    if what.of in NUMBERS:
        return NUMBERS[what.of](position) // what.every
    cards = _cards(position, what.of, source if what.other else NO_SOURCE)
    return sum(matches(position.cards.faces[card], what) for card in cards) // what.every


def scaled(position: Position, step: Step, source: int) -> int:
    """A step's amount after its `per`. The limit stops an effect that feeds on its own result from running away."""
    return min(MOST_SCALED, step.amount * count(position, step.per, source)) if step.per else step.amount


def holds(position: Position, when: Condition, source: int) -> bool:
    number = count(position, when, source)
    if when.at_most is None:
        return number >= (1 if when.at_least is None else when.at_least)
    return (when.at_least or 0) <= number <= when.at_most


def _cards(position: Position, of: str, left_out: int) -> list[int]:
    me = position.me
    if of in PILES:
        return PILES[of](position)
    if of == "relics":
        return [card for card in me.relics if relic_source(card) != left_out]
    positions = max(me.hordes, key=len, default=[]) if of == "horde" else range(len(me.play))
    play = [me.play[place] for place in positions if place != left_out and not me.play[place].doomed]
    return [played.card for played in play if of != "haunted" or played.haunting or played.returned]
