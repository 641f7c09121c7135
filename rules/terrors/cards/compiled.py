"""Both packs, made ready for play: every card numbered, worded and compiled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.packs import PackError
from rules.terrors.cards import pack
from rules.terrors.cards.faces import AbilityFace, CardFace, HavenFace, Kind, OverlordFace
from rules.terrors.cards.steps import Compiler, Program
from rules.terrors.cards.vocabulary import FREE, GAINS, Cost, Effect
from rules.terrors.text.cards import ability_text, effect_text, relic_text

HARMLESS = frozenset((*GAINS, "damage", "draw", "foe_discard", "foe_terror", "discount"))
NEEDS_HAND = frozenset(("from_hand", "discard", "sacrifice", "cycle"))
READS_HEALTH = frozenset(("when", "count_deficit", "count_health", "count_foe-health"))
READS_PLAY = frozenset(("count_play", "count_factions", "count_relics", "count_foe-relics"))
NEEDS_TABLE = frozenset(("from_play", "pay", "choose", "haunt", "repeat"))


@dataclass(frozen=True, slots=True)
class Activation:
    """An overlord's ability, or a Relic's."""

    program: Program
    price: Cost
    uses: int
    free: bool
    automatic: bool
    """There is nothing to decide and no reason to wait, so Play all uses it."""
    after_hand: bool
    """It counts cards in play, so Play all saves it for last."""
    needs_hand: bool


@dataclass(frozen=True, slots=True)
class Card:
    face: CardFace
    play: Program = ()
    horde: Program = ()
    use: Activation | None = None
    rank: int = 2
    """Play all goes from low to high: draws and tests of health, uses of the hand, plain effects, all others."""
    plain: bool = True
    repeatable: bool = False


@dataclass(frozen=True, slots=True)
class Overlord:
    face: OverlordFace
    trigger: Program
    abilities: tuple[Activation, ...]
    starters: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Haven:
    face: HavenFace
    reward: Program


class Box:
    def __init__(self, base: pack.TerrorsPack, tomb: pack.TerrorsPack) -> None:
        if problems := list(pack.unknown_names([base, tomb])):
            raise PackError(problems)
        self._compiler = Compiler()
        self.steps = self._compiler.steps
        self.cards: list[Card] = []
        starters = self._pile(base.starters, "starter")
        self.acolytes = self._pile(base.acolytes, "acolyte", base.acolyte_cost)
        self.acolyte_cost = base.acolyte_cost
        self.market = self._pile([*base.monsters, *tomb.monsters], "monster")
        self.market += tuple(card for relic in (*base.relics, *tomb.relics) for card in self._relic(relic))
        overlords = enumerate((*base.overlords, *tomb.overlords))
        self.overlords = tuple(self._overlord(number, each, starters) for number, each in overlords)
        self.havens = tuple(map(self._haven, tomb.havens))

        self.faces = tuple(card.face for card in self.cards)
        self.names = tuple(face.name for face in self.faces)
        self.costs = tuple(face.cost or 0 for face in self.faces)
        self.ranks = tuple(card.rank for card in self.cards)
        self.catalogue = tuple({replace(face, id=0): face for face in self.faces}.values())
        self.overlord_faces = tuple(overlord.face for overlord in self.overlords)
        self.haven_faces = tuple(haven.face for haven in self.havens)
        kinds = dict.fromkeys(self.faces[card].text.removesuffix(".") for card in self.acolytes)
        self.acolyte_text = f"Bought face down: {'; or '.join(kinds)}."

    def _pile(self, cards: Sequence[pack.Follower], kind: Kind, cost: int | None = None) -> tuple[int, ...]:
        return tuple(number for card in cards for number in [self._card(card, kind, cost)] * card.copies)

    def _card(self, card: pack.Influence, kind: Kind, cost: int | None = None) -> int:
        text = effect_text(card.play) or "No effect."
        copies = card.copies if isinstance(card, pack.Follower) else 1
        face = CardFace(len(self.cards), card.name, kind, card.emblem, text, card.wording, copies, cost=cost)
        horde: Program = ()
        if isinstance(card, pack.Monster):
            face = replace(face, faction=card.faction, cost=card.cost, left=card.left, right=card.right)
            face = replace(face, horde=effect_text(card.horde))
            horde = self._compiler.effect(card.horde, card.name)
        play = self._compiler.effect(card.play, card.name)
        verbs = self._compiler.verbs(play)
        rank = _rank(verbs)
        self.cards.append(Card(face, play, horde, None, rank, verbs <= HARMLESS, bool(play) and "repeat" not in verbs))
        return face.id

    def _relic(self, relic: pack.Relic) -> range:
        """Each copy has its own number, so that replaying a used one does not make it work again."""
        use, text = self._activation(relic.name, relic.price, relic.use, 1), relic_text(relic.price, relic.use)
        face = CardFace(0, relic.name, "relic", relic.emblem, text, relic.wording, relic.copies, relic.faction)
        numbers = range(len(self.cards), len(self.cards) + relic.copies)
        self.cards += [Card(replace(face, id=n, cost=relic.cost, defence=relic.defence), use=use) for n in numbers]
        return numbers

    def _activation(self, name: str, price: Cost, effect: Effect, uses: int) -> Activation:
        program, free = self._compiler.effect(effect, name, price), price == FREE
        verbs = self._compiler.verbs(program)
        automatic = free and verbs <= HARMLESS | READS_HEALTH | READS_PLAY
        return Activation(program, price, uses, free, automatic, bool(verbs & READS_PLAY), bool(verbs & NEEDS_HAND))

    def _overlord(self, number: int, overlord: pack.Overlord, starters: tuple[int, ...]) -> Overlord:
        influence = [self.cards[self._card(card, "influence")] for card in overlord.influence]
        trigger = self._compiler.effect(overlord.trigger, overlord.name)
        abilities = tuple(self._activation(each.name, each.price, each.use, each.uses) for each in overlord.abilities)
        programs = [trigger, *(card.play for card in influence), *(ability.program for ability in abilities)]
        face = OverlordFace(
            id=number,
            name=overlord.name,
            faction=overlord.faction,
            opposed=overlord.opposed,
            health=overlord.health,
            emblem=overlord.emblem,
            trigger=f"As your turn starts: {effect_text(overlord.trigger)}" if trigger else "",
            abilities=tuple(
                AbilityFace(each.name, ability_text(each.price, each.use, each.uses), each.price.terror, each.uses)
                for each in overlord.abilities
            ),
            influence=tuple(card.face for card in influence),
            uses_terror=any("terror" in self._compiler.verbs(program) for program in programs),
            style=overlord.style,
            wording=overlord.wording,
        )
        return Overlord(face, trigger, abilities, self._pile(overlord.starters, "starter") or starters)

    def _haven(self, haven: pack.Haven) -> Haven:
        face = HavenFace(haven.name, haven.faction, haven.emblem, effect_text(haven.reward), haven.wording)
        return Haven(face, self._compiler.effect(haven.reward, haven.name))


def _rank(verbs: set[str]) -> int:
    if verbs & NEEDS_HAND:
        return 1
    if verbs & NEEDS_TABLE or any(verb.startswith("count_") for verb in verbs - READS_HEALTH):
        return 3
    return 0 if verbs & {"draw", "recover", *READS_HEALTH} else 2


@lru_cache(maxsize=32)
def open_box(base: pack.TerrorsPack, tomb: pack.TerrorsPack) -> Box:
    return Box(base, tomb)
