"""The packs of one game, laid out for quick play.

A *card* is the index of one piece of cardboard. A *kind* is the index of a design, which copies share.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.lam2.cards.pack import Card, Lam2Pack
from rules.lam2.cards.vocabulary import HIDDEN_ZONES, Condition, Filter, Step
from rules.lam2.view import Face, Faction, Task


@dataclass(frozen=True, slots=True)
class Requirement:
    zone: str
    matches: frozenset[int]
    at_least: int
    wanted: bool


@dataclass(frozen=True, slots=True)
class Effect:
    """A step, with everything that play would otherwise work out again and again."""

    step: Step
    verb: str
    source: str
    destination: str
    count: int
    look: int
    matches: frozenset[int]
    offers: frozenset[int]
    requirements: tuple[Requirement, ...]
    needs_other: bool
    automatic: bool
    """Nobody chooses its cards."""
    secret: bool
    """Only the player can tell what there is to choose, so they are always asked."""

    def awaits_offer(self, task: Task) -> bool:
        """It is a swap, and the card to give has yet to be chosen."""
        return self.verb == "swap" and task.offered is None and self.step.offer != "this"


class Cards:
    def __init__(self, packs: Iterable[Lam2Pack]) -> None:
        packs = tuple(packs)
        self.designs = tuple(design for pack in packs for design in pack.cards)
        self.faces = tuple(_face(kind, design) for kind, design in enumerate(self.designs))
        self.spent_faces = tuple(replace(face, spent=True) for face in self.faces)
        self.copies = tuple(design.copies for design in self.designs)
        self.kinds = tuple(kind for kind, copies in enumerate(self.copies) for _ in range(copies))
        self.first_copies = tuple(self.kinds.index(kind) for kind in range(len(self.designs)))

        by_card = [self.faces[kind] for kind in self.kinds]
        self.names = tuple(face.name for face in by_card)
        self.whiteness = tuple(face.icons if face.side == "hero" else -face.icons for face in by_card)
        """White icons, or minus the black ones."""
        self.neutral = tuple(face.side == "neutral" for face in by_card)

        spellings = {name.casefold(): name for name in self.names}
        self.factions = tuple(
            Faction(index, card.side, tuple(spellings.get(name.casefold(), name) for name in card.bonus))
            for index, card in enumerate(card for pack in packs for card in pack.factions)
        )
        self.bonus_cards = tuple(self._named(faction.bonus) for faction in self.factions)
        self.worths = tuple(self._worths(1 if faction.side == "hero" else -1) for faction in self.factions)
        """By faction, then by card: its points without the bonus."""

        self.alter_egos = tuple(self._alter_egos(self.designs[kind]) for kind in self.kinds)
        self.skills = tuple(tuple(self._effect(step) for step in design.skill) for design in self.designs)

    def _worths(self, sign: int) -> tuple[int, ...]:
        return tuple(neutral + sign * white for neutral, white in zip(self.neutral, self.whiteness, strict=True))

    def _named(self, names: Iterable[str]) -> frozenset[int]:
        wanted = {name.casefold() for name in names}
        return frozenset(card for card, name in enumerate(self.names) if name.casefold() in wanted)

    def _alter_egos(self, design: Card) -> frozenset[int]:
        """It is enough for one of a pair to name the other."""
        name = design.name.casefold()
        naming = [other.name for other in self.designs if (other.alter_ego or "").casefold() == name]
        return self._named([*naming, design.alter_ego or ""])

    def _matching(self, wanted: Filter, only_movable: bool = False, only_copyable: bool = False) -> frozenset[int]:
        kinds = {
            kind
            for kind, design in enumerate(self.designs)
            if _meets(design, wanted)
            and not (only_movable and design.protected)
            and not (only_copyable and (not design.skill or design.skill[-1].do == "copy"))
        }
        return frozenset(card for card, kind in enumerate(self.kinds) if kind in kinds)

    def _effect(self, step: Step) -> Effect:
        everything, source, copying = len(self.kinds), step.source, step.do == "copy"
        blind = source in ("deck", "other-hand") and not step.look
        conditions: tuple[tuple[Condition | None, bool], ...] = ((step.when, True), (step.unless, False))
        automatic = blind or step.random or step.count == "all" or step.card == "this"
        return Effect(
            step=step,
            verb=step.do,
            source=source,
            destination=step.destination,
            count=everything if step.count == "all" else step.count,
            look=everything if step.look == "all" else step.look or 0,
            matches=self._matching(step, "neighborhood" in source and not copying, copying),
            offers=self._matching(Filter(card=step.offer), only_movable=True) if step.do == "swap" else frozenset(),
            requirements=tuple(
                Requirement(condition.zone, self._matching(condition), condition.at_least, wanted)
                for condition, wanted in conditions
                if condition
            ),
            needs_other=step.needs_other,
            automatic=automatic,
            secret=not automatic and source in HIDDEN_ZONES and bool(step.selective or step.look),
        )


def _face(kind: int, design: Card) -> Face:
    return Face(
        kind,
        design.name,
        design.side,
        design.icon_count,
        design.emblem,
        design.text,
        design.wording,
        design.tags,
        False,
    )


def _meets(design: Card, wanted: Filter) -> bool:
    return (
        wanted.card in ("any", design.side)
        and (not wanted.named or design.name.casefold() in map(str.casefold, wanted.named))
        and (not wanted.tag or wanted.tag.casefold() in map(str.casefold, design.tags))
        and (wanted.min_icons is None or design.icon_count >= wanted.min_icons)
        and (wanted.max_icons is None or design.icon_count <= wanted.max_icons)
    )
