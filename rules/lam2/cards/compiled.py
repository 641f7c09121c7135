"""The packs of one game, laid out for quick play.

A *card* is the index of one piece of cardboard. A *kind* is the index of a design, which copies share. Cards, kinds and
factions are counted through the packs as they are written. Saves hold these numbers, so the order never changes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from rules.lam2.cards.faces import CardFace, Faction
from rules.lam2.cards.pack import Card, Lam2Pack
from rules.lam2.cards.steps import FIRST_REACTION_PLACE, Requirement, Skill, Step, Watch
from rules.lam2.cards.vocabulary import HIDDEN_ZONES, Condition, Effect, Filter
from rules.lam2.state import Pending
from rules.lam2.text.cards import FACTION_TITLES, ongoing_text
from rules.packs.namesakes import Namesakes


class Cards:
    def __init__(self, packs: Iterable[Lam2Pack]) -> None:
        packs = tuple(packs)
        self.designs = tuple(design for pack in packs for design in pack.cards)
        namesakes = Namesakes(design.name for design in self.designs)
        self.faces = tuple(
            replace(
                _face(kind, design, self.designs),
                name=namesakes.name(design.name, design.model_copy(update={"copies": 1})),
            )
            for kind, design in enumerate(self.designs)
        )
        self.spent_faces = tuple(replace(face, spent=True) for face in self.faces)
        self.copies = tuple(design.copies for design in self.designs)
        self.kinds = tuple(kind for kind, copies in enumerate(self.copies) for _ in range(copies))
        self.first_copies = tuple(self.kinds.index(kind) for kind in range(len(self.designs)))

        by_card = [self.faces[kind] for kind in self.kinds]
        self.names = tuple(face.name for face in by_card)
        self.whiteness = tuple(face.icons if face.side == "hero" else -face.icons for face in by_card)
        """White icons, or minus the black ones."""
        self.neutral = tuple(face.side == "neutral" for face in by_card)

        self.factions = tuple(
            Faction(
                index,
                card.side,
                tuple(shown for name in card.bonus for shown in self._shown_names(name)),
                FACTION_TITLES[card.side],
            )
            for index, card in enumerate(card for pack in packs for card in pack.factions)
        )
        self.bonus_cards = tuple(self._named(card.bonus) for pack in packs for card in pack.factions)
        self.worths = tuple(self._worths(1 if faction.side == "hero" else -1) for faction in self.factions)
        """By faction, then by card: its points without the bonus."""

        self.alter_egos = tuple(self._alter_egos(self.designs[kind]) for kind in self.kinds)
        self.guards = self._lasting("guard")
        self.scorers = self._lasting("score")
        self.skills = tuple(map(self._skill, self.designs))
        self.watches = {card: watch for card, kind in enumerate(self.kinds) if (watch := self._watch(kind))}
        self.watchers = {
            on: frozenset(card for card, watch in self.watches.items() if watch.cue == on)
            for on in ("play", "discard", "own-discard", "turn")
        }
        """The cards that react, by what sets them off."""

    def step(self, pending: Pending) -> Step:
        assert pending.effect is not None
        return self.skills[pending.kind].steps[pending.effect]

    def _worths(self, sign: int) -> tuple[int, ...]:
        return tuple(neutral + sign * white for neutral, white in zip(self.neutral, self.whiteness, strict=True))

    def _named(self, names: Iterable[str]) -> frozenset[int]:
        wanted = {name.casefold() for name in names}
        return frozenset(card for card, kind in enumerate(self.kinds) if self.designs[kind].name.casefold() in wanted)

    def _shown_names(self, name: str) -> list[str]:
        """A name stands for each set's card of that name."""
        return list(dict.fromkeys(self.names[card] for card in sorted(self._named([name])))) or [name]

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

    def _skill(self, design: Card) -> Skill:
        steps = {step.place: step for step in self._steps(design)}
        return Skill(
            steps, tuple(steps[place] for place in range(len(design.skill))), design.optional, design.choose_one
        )

    def _lasting(self, does: str) -> dict[int, frozenset[int]]:
        """By each card with such an effect: the cards that it is for."""
        lasting = (self.designs[kind].lasting for kind in self.kinds)
        return {card: self._matching(each) for card, each in enumerate(lasting) if each and each.does == does}

    def _watch(self, kind: int) -> Watch | None:
        if (reaction := self.designs[kind].reaction) is None:
            return None
        steps = self.skills[kind].steps
        written = tuple(steps[FIRST_REACTION_PLACE + place] for place in range(len(reaction.skill)))
        refers_back = reaction.whose != "yours" and any(effect.refers_back for effect in reaction.skill)
        skill = Skill(steps, written, reaction.optional, False)
        cue = "own-discard" if reaction.card == "this" else reaction.on
        return Watch(cue, reaction.whose, self._matching(reaction), skill, refers_back)

    def _steps(self, design: Card) -> list[Step]:
        parts = ((0, design.skill), (FIRST_REACTION_PLACE, design.reaction.skill if design.reaction else ()))
        steps = []
        for first, effects in parts:
            referring = [place for place, effect in enumerate(effects, first) if effect.refers_back]
            for place, effect in enumerate(effects, first):
                sequel = tuple(later for later in referring if later > place and effect.players_named)
                steps.append(self._step(place, effect, sequel))
        return steps

    def _step(self, place: int, effect: Effect, sequel: tuple[int, ...] = ()) -> Step:
        everything, source, copying = len(self.kinds), effect.source, effect.do == "copy"
        blind = source in ("deck", "other-hand") and not effect.look
        conditions: tuple[tuple[Condition | None, bool], ...] = ((effect.when, True), (effect.unless, False))
        automatic = blind or effect.random or effect.count == "all" or effect.card == "this"
        return Step(
            effect=effect,
            place=place,
            verb=effect.do,
            source=source,
            destination=effect.destination,
            count=everything if effect.count == "all" else effect.count,
            look=everything if effect.look == "all" else effect.look or 0,
            matches=self._matching(effect, "neighborhood" in source and not copying, copying),
            offers=self._matching(Filter(card=effect.offer), only_movable=True) if effect.do == "swap" else frozenset(),
            requirements=tuple(
                Requirement(condition.zone, self._matching(condition), condition.at_least, wanted)
                for condition, wanted in conditions
                if condition
            ),
            needs_other=effect.needs_other,
            automatic=automatic,
            secret=not automatic and source in HIDDEN_ZONES and bool(effect.selective or effect.look),
            all_but=effect.all_but or 0,
            counted=self._matching(effect) if effect.all_but else frozenset(),
            guards={} if copying else self.guards,
            together=effect.together,
            names=effect.players_named[0] if sequel else "",
            sequel=sequel,
        )


def _face(kind: int, design: Card, designs: Sequence[Card]) -> CardFace:
    scoring = design.lasting if design.lasting and design.lasting.does == "score" else None
    return CardFace(
        kind,
        design.name,
        design.side,
        design.icon_count,
        design.emblem,
        design.text,
        design.wording,
        design.tags,
        False,
        ongoing_text(design.reaction, design.lasting),
        frozenset(other for other, each in enumerate(designs) if scoring and _meets(each, scoring)),
    )


def _meets(design: Card, wanted: Filter) -> bool:
    return (
        wanted.card in ("any", design.side)
        and (not wanted.named or design.name.casefold() in map(str.casefold, wanted.named))
        and (not wanted.tag or wanted.tag.casefold() in map(str.casefold, design.tags))
        and (wanted.min_icons is None or design.icon_count >= wanted.min_icons)
        and (wanted.max_icons is None or design.icon_count <= wanted.max_icons)
    )
