"""A Terrors of London pack: all that is printed in one box."""

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING, Annotated, Any, Literal, NamedTuple, Self, get_args

from pydantic import ConfigDict, Field, model_validator

from rules.packs import Name, Pack, PackError, Part, Wording
from rules.packs.emblems import Emblem
from rules.terrors.cards.faces import Faction, Link
from rules.terrors.cards.vocabulary import FREE, Amount, Cost, Effect, Filter, Ongoing, Ongoings

if TYPE_CHECKING:
    from rules.packs.phrases.phrasebook import Phrasebook

MOST_MARKET_CARDS = 400
MOST_STARTERS = 30
MOST_REPEATS = 3

Copies = Annotated[int, Field(ge=1, le=20, description="How many of this card there are.")]
Price = Annotated[Amount, Field(description="Its price in Coin.")]


class Printed(Part):
    name: Name = Field(description="The name on it.")
    emblem: Emblem = Field("skull", description="The drawing on it.")
    wording: Wording = Field("", description="The printed wording, shown beside the generated text.")


class Influence(Printed):
    """One of the cards from which an overlord chooses two."""

    play: Effect = Field((), description="What playing it does.")


class Follower(Influence):
    """A starting card or an Acolyte."""

    copies: Copies = 1


class Monster(Follower):
    faction: Faction = Field(description="Its faction.")
    cost: Price
    left: Link | None = Field(None, description="The icon on its left edge. Leave it out for a blank edge.")
    right: Link | None = Field(None, description="The icon on its right edge. Leave it out for a blank edge.")
    horde: Effect = Field((), description="Its Horde ability.")
    ongoing: Ongoings = Field((), description="What holds while it is in play.")


class Relic(Printed):
    model_config = ConfigDict(json_schema_extra=lambda schema: schema["required"].remove("use"))

    copies: Copies = 1
    faction: Faction | None = Field(None, description="Its faction, if it has one.")
    cost: Price
    defence: int = Field(ge=1, le=30, description="The Power that destroys it.")
    price: Cost = Field(FREE, description="What each use costs.")
    use: Effect = Field(description="What using it does, once a turn. It may be left out if there is an ongoing.")
    ongoing: Ongoings = Field((), description="What holds while it is in play.")

    @model_validator(mode="before")
    @classmethod
    def _ongoing_is_enough(cls, table: Any) -> Any:
        return {"use": (), **table} if isinstance(table, dict) and table.get("ongoing") else table


class Ability(Part):
    """An Overlord Action."""

    name: Name = Field(description="The ability's name.")
    price: Cost = Field(FREE, description="What each use costs.")
    uses: int = Field(1, ge=1, le=20, description="How often it may be used in a turn.")
    use: Effect = Field(description="What using it does.")


class Overlord(Printed):
    faction: Faction = Field(description="Its faction.")
    opposed: Faction | None = Field(None, description="The faction that it opposes. Shown, but no rule.")
    style: Wording = Field("", description="How it plays, in a line, for those who pick it.")
    health: int = Field(45, ge=1, le=200, description="Its health at the start, and the most that it can have.")
    trigger: Effect = Field((), description="What happens as each of its Action Phases starts.")
    ongoing: Ongoings = Field((), description="What holds for the whole game.")
    abilities: tuple[Ability, ...] = Field((), max_length=5, description="Its Overlord Actions.")
    influence: tuple[Influence, ...] = Field(min_length=2, max_length=6, description="The cards to choose two from.")
    starters: tuple[Follower, ...] = Field((), max_length=10, description="Its own starting deck, if not the usual.")


class Haven(Printed):
    faction: Faction = Field(description="The faction whose monsters it rewards.")
    reward: Effect = Field(description="What buying such a monster from it gives.")


class Placed(NamedTuple):
    """An effect, with where to find it."""

    where: str
    owner: Printed
    effect: Effect
    price: Cost = FREE


class TerrorsPack(Pack):
    game: Literal["terrors"] = Field(description="The game that the pack is for.")
    replaces: Literal["base", "reptile-tomb"] = Field(description="The house set that the pack stands in for.")
    guests: tuple[Name, ...] = Field(
        (), max_length=30, description="Cards that this pack's effects name but that only your other pack has."
    )
    starters: tuple[Follower, ...] = Field((), max_length=10, description="Base set: each player's starting cards.")
    acolytes: tuple[Follower, ...] = Field((), max_length=10, description="Base set: the face-down Acolyte pile.")
    acolyte_cost: Amount = Field(2, description="Base set: the price of an Acolyte.")
    havens: tuple[Haven, ...] = Field((), max_length=4, description="Reptile Tomb: one Haven for each faction.")
    overlords: tuple[Overlord, ...] = Field(min_length=1, max_length=12, description="The overlords.")
    monsters: tuple[Monster, ...] = Field((), max_length=200, description="The Market's monsters.")
    relics: tuple[Relic, ...] = Field((), max_length=60, description="The Market's Relics.")

    @classmethod
    def phrasebook(cls) -> "Phrasebook":
        from rules.terrors.cards.phrases.columns import PHRASEBOOK

        return PHRASEBOOK

    def cards(self) -> list[Influence | Relic]:
        own = [card for overlord in self.overlords for card in (*overlord.influence, *overlord.starters)]
        return [*self.starters, *self.acolytes, *self.monsters, *self.relics, *own]

    def effects(self) -> Iterator[Placed]:
        for card in self.cards():
            if isinstance(card, Relic):
                yield Placed(f'"{card.name}", use', card, card.use, card.price)
            else:
                yield Placed(f'"{card.name}", play', card, card.play)
            if isinstance(card, Monster):
                yield Placed(f'"{card.name}", horde', card, card.horde)
        for overlord in self.overlords:
            yield Placed(f'"{overlord.name}", trigger', overlord, overlord.trigger)
            for ability in overlord.abilities:
                yield Placed(f'"{overlord.name}", ability "{ability.name}"', overlord, ability.use, ability.price)
        for haven in self.havens:
            yield Placed(f'"{haven.name}", reward', haven, haven.reward)
        for where, owner, ongoing in self.ongoing():
            yield Placed(where, owner, ongoing.then)

    def ongoing(self) -> Iterator[tuple[str, Printed, Ongoing]]:
        owners: list[Monster | Relic | Overlord] = [*self.monsters, *self.relics, *self.overlords]
        return ((f'"{owner.name}", ongoing', owner, each) for owner in owners for each in owner.ongoing)

    def filters(self) -> Iterator[tuple[str, Filter | None]]:
        for where, _, effect, _ in self.effects():
            for clause in (clause for sentence in effect for clause in sentence.clauses()):
                yield from ((where, part) for part in (clause.when, clause.per, clause.only))
        yield from ((where, ongoing.only) for where, _, ongoing in self.ongoing())

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if problems := [*self._missing_parts(), *self._too_many(), *self._misplaced_words()]:
            raise PackError(problems)
        return self

    def _missing_parts(self) -> Iterator[str]:
        if self.replaces == "base":
            if not self.starters:
                yield "starters: a base set needs a starting deck. Add its cards."
            if self.havens:
                yield 'havens: these belong in a pack that replaces "reptile-tomb".'
            return
        for field in ("starters", "acolytes", "acolyte_cost"):
            if getattr(self, field) != TerrorsPack.model_fields[field].default:
                yield f'{field}: this belongs in a pack that replaces "base".'
        for faction in get_args(Faction):
            if all(haven.faction != faction for haven in self.havens):
                yield f'havens: each faction needs one. Add a Haven with the faction "{faction}".'

    def _too_many(self) -> Iterator[str]:
        market = sum(card.copies for card in self.monsters) + sum(card.copies for card in self.relics)
        if market > MOST_MARKET_CARDS:
            yield f"copies: the Market has {market} cards, and {MOST_MARKET_CARDS} is the most."
        decks = {"starters": self.starters, **{f'"{each.name}", starters': each.starters for each in self.overlords}}
        for where, deck in decks.items():
            if (size := sum(card.copies for card in deck)) > MOST_STARTERS:
                yield f"{where}: the starting deck has {size} cards, and {MOST_STARTERS} is the most."
        groups: list[Sequence[Printed]] = [[*self.monsters, *self.relics], self.overlords]
        for group in groups:
            for name, times in Counter(each.name for each in group).items():
                if times > 1:
                    yield f'"{name}", name: it is used {times} times. Rename one, or use copies.'

    def _misplaced_words(self) -> Iterator[str]:
        for where, owner, effect, price in self.effects():
            clauses = [clause for sentence in effect for clause in sentence.clauses()]
            if sum(clause.repeat for clause in clauses) > MOST_REPEATS:
                yield f"{where}: repeat adds up to more than {MOST_REPEATS}, the most for one effect."
            if not isinstance(owner, Monster) and any(clause.haunt_this for clause in clauses):
                yield f"{where}: haunt_this is only for monsters. Did you mean haunt = 1?"
            destroys = price.destroy_this or any(
                each.destroy_this or (each.pay or FREE).destroy_this for each in clauses
            )
            if isinstance(owner, Overlord | Haven) and destroys:
                yield f"{where}: destroy_this is only for cards. Did you mean destroy = 1?"
        for where, owner, ongoing in self.ongoing():
            if isinstance(owner, Overlord) and ongoing.whenever == "turn-starts":
                yield f"{where}: what an overlord does as its turn starts belongs in trigger."


def unknown_names(packs: Sequence[TerrorsPack]) -> Iterator[str]:
    """An effect may name a card of either set, so names are checked once both are known."""
    names = sorted({card.name for pack in packs for card in pack.cards()}.union(*(pack.guests for pack in packs)))
    known = {name.casefold() for name in names}
    used = ((where, part.named) for pack in packs for where, part in pack.filters() if part and part.named)
    for where, named in dict.fromkeys(used):
        if named.casefold() not in known:
            hint = "".join(f' Did you mean "{close}"?' for close in get_close_matches(named, names, 1))
            hint = hint or " If it is in your other pack, add it to guests."
            yield f'{where}, named: no card is called "{named}".{hint}'
