"""Both packs, made ready for play: every card numbered, worded and compiled."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from rules.packs import PackError
from rules.terrors.cards import pack
from rules.terrors.cards.faces import AbilityFace, CardFace, HavenFace, Kind, OverlordFace
from rules.terrors.cards.namesakes import Renaming
from rules.terrors.cards.steps import Compiler, Program, verbs_of
from rules.terrors.cards.timing import Timing, timing
from rules.terrors.cards.vocabulary import FREE, GAINS, Cost
from rules.terrors.text.cards import ability_text, acolyte_text, effect_text, ongoing_text, short_price, trigger_text

T = TypeVar("T")

NO_SET = pack.TerrorsPack.model_construct(game="terrors", name="", replaces="base", overlords=())
"""Takes the place of a set that is left out."""

HARMLESS = frozenset((*GAINS, "damage", "draw", "foe_discard", "foe_terror", "discount"))
UNLIMITED = frozenset(("power", "coin", "armor", "damage", "foe_discard"))
NEEDS_HAND = frozenset(("from_hand", "discard", "sacrifice", "cycle"))
READS_HEALTH = frozenset(("when", "count_deficit", "count_health", "count_foe-health"))
READS_PLAY = frozenset(("count_play", "count_factions", "count_relics", "count_foe-relics"))
READS_PAID = frozenset(("pay", "terror", "restore", "count_terror", "count_health", "count_deficit"))
NEEDS_TABLE = frozenset(("from_play", "pay", "choose", "haunt", "repeat"))
DURING_PLAY_ALL = frozenset(("on_play", "on_destroy"))


@dataclass(frozen=True, slots=True)
class Activation:
    """An overlord's ability, or a Relic's."""

    program: Program
    price: Cost
    uses: int
    free: bool
    automatic: bool
    """There is nothing to decide and no reason to wait, so Play all uses it."""
    timing: Timing
    needs_hand: bool
    always_useful: bool
    price_matters: bool
    """Paying may change whether the effect does anything."""


@dataclass(frozen=True, slots=True)
class Card:
    face: CardFace
    timing: Timing
    play: Program = ()
    horde: Program = ()
    use: Activation | None = None
    rank: int = 2
    """Play all goes from low to high: triggers, draws and tests of health, uses of the hand, plain effects, others."""
    plain: bool = True
    repeatable: bool = False
    counts_horde: bool = False
    ongoing: Program = ()


@dataclass(frozen=True, slots=True)
class Overlord:
    face: OverlordFace
    trigger: Program
    abilities: tuple[Activation, ...]
    starters: tuple[int, ...]
    ongoing: Program


@dataclass(frozen=True, slots=True)
class Haven:
    face: HavenFace
    reward: Program


class Cards:
    """States store the numbers given here to cards, overlords and Havens, so changing their order takes a migration."""

    def __init__(self, base: pack.TerrorsPack, tomb: pack.TerrorsPack) -> None:
        # A set on its own may name cards of the other, which then never turn up.
        if base is not NO_SET and tomb is not NO_SET and (problems := list(pack.unknown_names([base, tomb]))):
            raise PackError(problems)
        renaming = Renaming([base, tomb])
        (base, tomb), self._printed = renaming.packs, renaming.printed
        self._compiler = Compiler()
        self.steps = self._compiler.steps
        """By path."""
        self.by_id: list[Card] = []
        starters = self._pile(_with_paths("base/starters", base.starters), "starter")
        self.acolytes = self._pile(_with_paths("base/acolytes", base.acolytes), "acolyte", base.acolyte_cost)
        self.acolyte_cost = base.acolyte_cost
        self.acolyte_text = acolyte_text(card.play for card in base.acolytes)
        self.market = self._pile(_of_both("monsters", base.monsters, tomb.monsters), "monster")
        for path, relic in _of_both("relics", base.relics, tomb.relics):
            self.market += tuple(self._relic(path, relic))
        overlords = enumerate(_of_both("overlords", base.overlords, tomb.overlords))
        self.overlords = tuple(self._overlord(number, path, each, starters) for number, (path, each) in overlords)
        self.havens = tuple(self._haven(path, each) for path, each in _with_paths("reptile-tomb/havens", tomb.havens))

        self.faces = tuple(card.face for card in self.by_id)
        self.names = tuple(face.name for face in self.faces)
        self.costs = tuple(face.cost or 0 for face in self.faces)
        self.ranks = tuple(card.rank for card in self.by_id)
        self.catalogue = tuple({replace(face, id=0): face for face in self.faces}.values())
        self.overlord_faces = tuple(overlord.face for overlord in self.overlords)
        self.haven_faces = tuple(haven.face for haven in self.havens)
        self.ongoing_relics = frozenset(card.face.id for card in self.by_id if card.ongoing and card.use)
        self.ongoing_elsewhere = any(each.ongoing for each in self.overlords) or any(
            card.ongoing and not card.use for card in self.by_id
        )
        self.trigger_timings = {
            path: timing(step.branches[0], False) for path, step in self.steps.items() if step.verb in DURING_PLAY_ALL
        }
        """By path, for the triggers that Play all can set off."""

    def _pile(self, cards: Iterable[tuple[str, pack.Follower]], kind: Kind, cost: int | None = None) -> tuple[int, ...]:
        return tuple(number for path, card in cards for number in [self._card(path, card, kind, cost)] * card.copies)

    def _card(self, path: str, card: pack.Influence, kind: Kind, cost: int | None = None) -> int:
        text = effect_text(card.play)
        copies = card.copies if isinstance(card, pack.Follower) else 1
        face = CardFace(len(self.by_id), card.name, kind, card.emblem, text, card.wording, copies, cost=cost)
        face = replace(face, printed_name=self._printed[card.name])
        horde: Program = ()
        ongoing: Program = ()
        if isinstance(card, pack.Monster):
            face = replace(face, faction=card.faction, cost=card.cost, left=card.left, right=card.right)
            face = replace(face, horde=effect_text(card.horde) if card.horde else None)
            horde = self._compiler.effect(card.horde, f"{path}/horde", card.name)
            ongoing = self._compiler.ongoing(card.ongoing, path, card.name)
        play = self._compiler.effect(card.play, f"{path}/play", card.name)
        verbs = verbs_of(play)
        rank = _rank(verbs)
        face = replace(face, gains=_sure_gains(play), also=_also(play, _sure_gains(play)))
        if isinstance(card, pack.Monster) and card.ongoing:
            face = replace(face, ongoing=ongoing_text(card.ongoing), only_ongoing=not play, also="ongoing")
        when, repeatable = timing(play, rank == 3, kind), bool(play) and "repeat" not in verbs
        self.by_id.append(
            Card(
                face,
                when,
                play,
                horde,
                None,
                -1 if _hears_play_all(ongoing) else rank,
                verbs <= HARMLESS,
                repeatable,
                "count_horde" in verbs_of(play + horde + ongoing),
                ongoing,
            )
        )
        return face.id

    def _relic(self, path: str, relic: pack.Relic) -> range:
        """Each copy has its own number, so that replaying a used one does not make it work again."""
        use, text = self._activation(path, relic, 1), ability_text(relic.price, relic.use, relic=True)
        face = CardFace(0, relic.name, "relic", relic.emblem, text, relic.wording, relic.copies, relic.faction)
        face = replace(face, printed_name=self._printed[relic.name])
        numbers = range(len(self.by_id), len(self.by_id) + relic.copies)
        gains = _sure_gains(use.program) if use.free else ()
        face = replace(face, cost=relic.cost, defence=relic.defence, gains=gains, also=_also(use.program, gains))
        when = timing(use.program if use.automatic else (), False, "relic")
        ongoing = self._compiler.ongoing(relic.ongoing, path, relic.name, relic=True)
        if ongoing:
            text = ongoing_text(relic.ongoing, relic=True)
            face = replace(face, ongoing=text, only_ongoing=not use.program, also="ongoing")
        rank, counts_horde = -1 if _hears_play_all(ongoing) else 2, "count_horde" in verbs_of(use.program + ongoing)
        self.by_id += [
            Card(replace(face, id=number), when, use=use, rank=rank, counts_horde=counts_horde, ongoing=ongoing)
            for number in numbers
        ]
        return numbers

    def _activation(self, path: str, owner: pack.Relic | pack.Ability, uses: int) -> Activation:
        price, free = owner.price, owner.price == FREE
        program = self._compiler.payment(price, f"{path}/price", owner.name)
        program += self._compiler.effect(owner.use, f"{path}/use", owner.name, isinstance(owner, pack.Relic))
        verbs = verbs_of(program)
        automatic = free and bool(program) and verbs <= HARMLESS | READS_HEALTH | READS_PLAY
        when = timing(program, bool(verbs & READS_PLAY))
        sure = any(step.verb in UNLIMITED and step.amount and not step.per for step in program)
        price_matters = not free and bool(verbs & READS_PAID)
        return Activation(program, price, uses, free, automatic, when, bool(verbs & NEEDS_HAND), sure, price_matters)

    def _overlord(self, number: int, path: str, overlord: pack.Overlord, starters: tuple[int, ...]) -> Overlord:
        influence = [
            self.by_id[self._card(where, card, "influence")]
            for where, card in _with_paths(f"{path}/influence", overlord.influence)
        ]
        trigger = self._compiler.effect(overlord.trigger, f"{path}/trigger", overlord.name)
        abilities = tuple(
            self._activation(where, each, each.uses)
            for where, each in _with_paths(f"{path}/abilities", overlord.abilities)
        )
        ongoing = self._compiler.ongoing(overlord.ongoing, path, overlord.name)
        programs = [trigger, ongoing, *(card.play for card in influence), *(ability.program for ability in abilities)]
        face = OverlordFace(
            id=number,
            name=overlord.name,
            faction=overlord.faction,
            opposed=overlord.opposed,
            health=overlord.health,
            emblem=overlord.emblem,
            trigger=trigger_text(overlord.trigger) if trigger else None,
            abilities=tuple(map(_ability_face, overlord.abilities)),
            influence=tuple(card.face for card in influence),
            uses_terror=any("terror" in verbs_of(program) for program in programs),
            intricacy=sum(not each.free for each in abilities)
            + sum(not each.plain for each in [*(use.timing for use in abilities), *(card.timing for card in influence)])
            + len(abilities)
            + len(ongoing),
            style=overlord.style,
            wording=overlord.wording,
            ongoing=ongoing_text(overlord.ongoing) if ongoing else None,
        )
        own_starters = self._pile(_with_paths(f"{path}/starters", overlord.starters), "starter")
        return Overlord(face, trigger, abilities, own_starters or starters, ongoing)

    def _haven(self, path: str, haven: pack.Haven) -> Haven:
        face = HavenFace(haven.name, haven.faction, haven.emblem, effect_text(haven.reward), haven.wording)
        return Haven(face, self._compiler.effect(haven.reward, f"{path}/reward", haven.name))


def _with_paths(path: str, tables: Sequence[T]) -> list[tuple[str, T]]:
    return [(f"{path}/{index}", table) for index, table in enumerate(tables)]


def _of_both(field: str, base: Sequence[T], tomb: Sequence[T]) -> list[tuple[str, T]]:
    return _with_paths(f"base/{field}", base) + _with_paths(f"reptile-tomb/{field}", tomb)


def _ability_face(ability: pack.Ability) -> AbilityFace:
    text = ability_text(ability.price, ability.use, ability.uses)
    return AbilityFace(ability.name, text, short_price(ability.price), ability.price.terror, ability.uses)


def _also(program: Program, gains: tuple[tuple[str, int], ...] = ()) -> str:
    for step in reversed(program):
        if step.per or (step.verb, step.amount) not in gains:
            return _also(step.branches[0]) if step.when else step.verb
    return ""


def _sure_gains(program: Program) -> tuple[tuple[str, int], ...]:
    return tuple((step.verb, step.amount) for step in program if step.verb in GAINS and step.amount and not step.per)


def _hears_play_all(ongoing: Program) -> bool:
    return any(step.verb in DURING_PLAY_ALL for step in ongoing)


def _rank(verbs: set[str]) -> int:
    if verbs & NEEDS_HAND:
        return 1
    if verbs & NEEDS_TABLE or any(verb.startswith("count_") for verb in verbs - READS_HEALTH):
        return 3
    return 0 if verbs & {"draw", "recover", *READS_HEALTH} else 2


@lru_cache(maxsize=32)
def compiled(base: pack.TerrorsPack, tomb: pack.TerrorsPack) -> Cards:
    return Cards(base, tomb)


def alone(one: pack.TerrorsPack) -> Cards:
    """To be looked at: an expansion cannot be played so."""
    return compiled(one, NO_SET) if one.replaces == "base" else compiled(NO_SET, one)
