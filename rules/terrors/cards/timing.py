"""What an effect reads and changes, from which Play all knows whether its place in the order matters."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from rules.terrors.cards.steps import Program, verbs_of
from rules.terrors.cards.vocabulary import GAINS, CountedCards, CountedNumber

_COUNTS = frozenset((*get_args(CountedCards), *get_args(CountedNumber)))
_HEALTH = frozenset(("health", "foe-health", "deficit"))
_TABLE = frozenset(("play", "factions", "relics", "haunted"))
_CHANGES = {
    "restore": {"health", "deficit"},
    "damage": {"foe-health", "deficit"},
    "armor": {"armor"},
    "terror": {"terror"},
    "haunt_this": {"haunted"},
    "haunt": {"haunted"},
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
    hurt_by: frozenset[str]
    """Those of them whose change could make it worse."""
    changes: frozenset[str]
    risky: bool

    def meets(self, other: "Timing") -> bool:
        """Whether doing this before the other could lose anything."""
        return self.risky or other.risky or bool(self.reads & other.changes or self.changes & other.hurt_by)


def timing(program: Program, needs_table: bool, played: str | None = None) -> Timing:
    """`played` is the kind of a card that comes from the hand. A Relic's program is that of its later use."""
    verbs = verbs_of(program)
    changes = {count for verb in verbs for count in _CHANGES.get(verb, ())}
    if played:
        changes |= {"hand", "relics"} if played == "relic" else {"hand", "play", "factions"}
    # A card that is yet to be drawn may give a bonus for having less health.
    hurt_by = frozenset(_fragile_counts(program)) | (_HEALTH if "draw" in verbs else frozenset())
    return Timing(
        plain=verbs <= _PLAIN and played != "relic",
        needs_table=needs_table,
        needs_monsters=bool(verbs & {"haunt", "repeat"}),
        reads=frozenset(verb.removeprefix("count_") for verb in verbs) & _COUNTS,
        hurt_by=hurt_by,
        changes=frozenset(changes),
        risky=bool(verbs & _RISKY) and verbs <= _PLAIN,
    )


def _fragile_counts(program: Program) -> Iterator[str]:
    """All but the counts of cards in play that only add Power or Coin."""
    for step in program:
        if step.when:
            yield step.when.of
        if step.per and not (step.per.of in _TABLE and step.verb in ("power", "coin")):
            yield step.per.of
        for branch in step.branches:
            yield from _fragile_counts(branch)
