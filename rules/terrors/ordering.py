"""The order in which Play all plays cards and uses free Relics and abilities.

Those that draw or ask something go by their rank. Plain ones are tried in every order that could matter.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.terrors.cards.compiled import Cards
from rules.terrors.cards.steps import NO_SOURCE, relic_source
from rules.terrors.cards.timing import Timing
from rules.terrors.position import Position
from rules.terrors.usefulness import is_useful

MOST_ORDERED = 7
"""While more plain cards than this depend on each other, they go by rank: trying their orders would be too slow."""


class Item(NamedTuple):
    """Something that Play all has yet to do."""

    kind: Literal["play", "relic", "ability"]
    number: int
    timing: Timing

    def is_due(self, position: Position) -> bool:
        if self.kind == "play":
            return True
        if self.kind == "ability":
            return is_useful(position, position.cards.overlords[position.me.overlord].abilities[self.number], NO_SOURCE)
        use = position.cards.by_id[self.number].use
        return use is not None and is_useful(position, use, relic_source(self.number))

    def begin(self, position: Position) -> None:
        if self.kind == "play":
            position.play(position.me.hand.index(self.number))
        elif self.kind == "relic":
            position.use_relic(position.me.relics.index(self.number))
        else:
            position.use_ability(self.number)


def items(position: Position) -> list[Item]:
    """Relics, the hand by rank, then abilities. One that has no effect now is listed, since it may come to have."""
    me, state, cards = position.me, position.state, position.cards
    found: list[Item] = []
    for card in me.relics:
        if (use := cards.by_id[card].use) and use.automatic and card not in state.used_relics:
            found.append(Item("relic", card, use.timing))
    if me.hand and position.can_play():
        found += map(_plays(cards).__getitem__, sorted(me.hand, key=cards.ranks.__getitem__))
    for index, ability in enumerate(cards.overlords[me.overlord].abilities):
        if ability.automatic:
            found += [Item("ability", index, ability.timing)] * (ability.uses - state.uses[index])
    return found


@lru_cache(32)
def _plays(cards: Cards) -> list[Item]:
    return [Item("play", number, card.timing) for number, card in enumerate(cards.by_id)]


def next_item(position: Position, resolve: Callable[[Position], None]) -> Item | None:
    left = items(position)
    plain: list[Item] = []
    waiting: list[Item] = []
    tangled = _triggers_matter(position)
    for place, item in enumerate(left):
        timing = item.timing
        if not item.is_due(position):
            continue
        if not timing.plain:
            if not timing.needs_table:
                return item
            waiting.append(item)
        elif tangled or _may_lose_by_going_first(timing, left[:place] + left[place + 1 :]):
            plain.append(item)
        else:
            return item
    if not plain:
        return waiting[0] if waiting else None
    best = plain[0] if len(set(plain)) == 1 or len(plain) > MOST_ORDERED else _start_of_best_order(position, resolve)
    monster_left = any(item.kind == "play" and position.cards.faces[item.number].faction for item in plain)
    sooner = (
        item for item in waiting if best.timing.meets(item.timing) and not (item.timing.needs_monsters and monster_left)
    )
    return next(sooner, best)


def _may_lose_by_going_first(timing: Timing, others: list[Item]) -> bool:
    for other in others:  # noqa: SIM110 (a generator is far slower, and this runs for every card)
        if timing.meets(other.timing):
            return True
    return False


def _triggers_matter(position: Position) -> bool:
    """One in play that reads or changes a count may make any order matter, and so may a monster's in the hand."""
    cards = position.cards
    for step, _ in position.ongoing():
        if (timing := cards.trigger_timings.get(step.path)) and (timing.reads or timing.changes or timing.risky):
            return True
    return cards.ongoing_elsewhere and any(cards.ranks[card] < 0 for card in position.me.hand)


def _start_of_best_order(position: Position, resolve: Callable[[Position], None]) -> Item:
    """Orders that lead to the same position are followed only once."""
    ends: list[tuple[tuple[int, int], Item]] = []
    reached: list[tuple[Position, Item | None]] = [(position, None)]
    while reached:
        following: dict[object, tuple[Position, Item | None]] = {}
        for before, first in reached:
            due = [item for item in dict.fromkeys(items(before)) if item.timing.plain and item.is_due(before)]
            if first and (not due or before.state.phase == "over"):
                ends.append((_worth(before), first))
                continue
            for item in due:
                after = before.trial()
                item.begin(after)
                resolve(after)
                following.setdefault(_likeness(after), (after, first or item))
        reached = list(following.values())
    return max(ends, key=lambda end: end[0])[1]


def _worth(position: Position) -> tuple[int, int]:
    """Winning comes first. Every gain adds to the rest, so no other order is better in all ways."""
    me, foe, state = position.me, position.foe, position.state
    gains = 2 * (me.coin + me.terror + foe.must_discard) + me.power + me.armor + me.health + state.discount
    haunting = sum(played.haunting for played in me.play)
    return (foe.health <= 0) - (me.health <= 0), gains + haunting - foe.health - foe.terror


def _likeness(position: Position) -> object:
    me, foe, state = position.me, position.foe, position.state
    play = sorted((played.card, played.haunting, played.doomed) for played in me.play)
    triggers = tuple(step.path for step, _ in position.ongoing())
    done = tuple(me.hand), tuple(play), triggers, frozenset(state.used_relics), tuple(state.uses)
    return done, me.coin, me.power, me.armor, me.terror, me.health, foe.health, _worth(position)
