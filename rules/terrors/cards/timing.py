"""What an effect reads and changes, from which Play all knows whether its place in the order matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from rules.terrors.cards.steps import Program, verbs_of
from rules.terrors.cards.vocabulary import GAINS, CountedCards, CountedNumber

Change = tuple[str, int]
"""A count, and the way that it moves."""
UP, DOWN = 1, -1

_COUNTS = frozenset((*get_args(CountedCards), *get_args(CountedNumber)))
_HEALTH = frozenset((count, way) for count in ("health", "foe-health", "deficit") for way in (UP, DOWN))
_UNCOUNTED = frozenset(("power", "coin"))
"""Gains that no effect can count, so that more of them is always better."""
_CHANGES = {
    "restore": {("health", UP), ("deficit", DOWN)},
    "damage": {("foe-health", DOWN), ("deficit", DOWN)},
    "armor": {("armor", UP)},
    "terror": {("terror", UP)},
    "haunt_this": {("haunted", UP)},
    "haunt": {("haunted", UP)},
}
_RISKY = frozenset(("lose_health", "destroy_this"))
_PLAIN = frozenset(
    (
        *(*GAINS, *_RISKY, "damage", "foe_discard", "foe_terror", "discount", "deliver_deck", "deliver_hand"),
        *("haunt_this", "when", *(f"count_{count}" for count in _COUNTS)),
    )
)


@dataclass(frozen=True, slots=True)
class Timing:
    plain: bool
    """It asks nothing and turns no card up."""
    needs_table: bool
    """It is best kept until other cards are in play."""
    needs_monsters: bool
    reads: frozenset[str]
    """The counts on which it depends."""
    helped_by: frozenset[Change]
    hurt_by: frozenset[Change]
    changes: frozenset[Change]
    risky: bool

    def meets(self, other: "Timing") -> bool:
        """Whether doing this before the other could lose anything."""
        return (
            self.risky
            or other.risky
            or not (self.helped_by.isdisjoint(other.changes) and self.changes.isdisjoint(other.hurt_by))
        )


def timing(program: Program, needs_table: bool, played: str | None = None) -> Timing:
    """`played` is the kind of a card that comes from the hand. A Relic's program is that of its later use."""
    verbs = verbs_of(program)
    changes = {change for verb in verbs for change in _CHANGES.get(verb, ())}
    if played:
        changes |= {("hand", DOWN), *([("relics", UP)] if played == "relic" else [("play", UP), ("factions", UP)])}
    helped_by = frozenset(_helpful_changes(program))
    # A card that is yet to be drawn may give a bonus for having less health.
    hurt_by = frozenset((count, -way) for count, way in helped_by) | (_HEALTH if "draw" in verbs else frozenset())
    return Timing(
        plain=verbs <= _PLAIN and played != "relic",
        needs_table=needs_table,
        needs_monsters=bool(verbs & {"haunt", "repeat"}),
        reads=frozenset(count for count, _ in helped_by),
        helped_by=helped_by,
        hurt_by=hurt_by,
        changes=frozenset(changes),
        risky=bool(verbs & _RISKY) and verbs <= _PLAIN,
    )


def _helpful_changes(program: Program) -> Iterator[Change]:
    """One way for a count that only adds Power or Coin. Any other may help or hurt, whichever way it moves."""
    for step in program:
        if step.per:
            yield from ((step.per.of, way) for way in ((UP,) if step.verb in _UNCOUNTED else (UP, DOWN)))
        if when := step.when:
            then, otherwise = step.branches
            only_adds = not otherwise and all(each.verb in _UNCOUNTED for each in then)
            if not only_adds or when.at_most is None or when.at_least:
                yield when.of, UP
            if not only_adds or when.at_most is not None:
                yield when.of, DOWN
        for branch in step.branches:
            yield from _helpful_changes(branch)
