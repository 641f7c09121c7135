"""The words in which a pack writes effects. No effect can hold itself, so none can loop."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from rules.packs import Name, Part
from rules.terrors.cards.faces import Faction, Kind

Amount = Annotated[int, Field(ge=0, le=30)]
Few = Annotated[int, Field(ge=0, le=10)]
Total = Annotated[int, Field(ge=0, le=200)]
Zone = Literal["hand", "discard", "play"]
CountedCards = Literal["play", "relics", "foe-relics", "haunted", "horde", "hand", "discard", "gained", "destroyed"]
CountedNumber = Literal["factions", "terror", "armor", "health", "foe-health", "deficit"]
Occasion = Literal["buy", "play", "destroy", "turn-starts"]

USUAL_ZONES: tuple[Zone, ...] = ("hand", "discard")
GAINS = ("power", "coin", "armor", "terror", "restore")
SCALED = (*GAINS, "damage", "draw")
DESTROYS = ("destroy", "destroy_street", "destroy_relic")
PICKS = (*DESTROYS, "recover", "recover_top", "take", "haunt", "repeat")
COUNTABLE = ("discard", "cycle", *DESTROYS, "recover", "recover_top", "take", "haunt")
"""The words whose cards `that_many` can count."""
# fmt: off
VERBS = (
    *SCALED, "lose_health", "foe_terror", "foe_discard", "discount", "deliver", "acolyte", "discard", "cycle", "sift",
    *PICKS, "haunt_this", "destroy_this",
)
"""In the order in which one table's words resolve."""
# fmt: on


class Filter(Part):
    """Which cards are meant. A card must match every word."""

    faction: Faction | None = Field(None, description="Only cards of this faction.")
    kind: Kind | None = Field(None, description="Only cards of this kind.")
    named: Name | None = Field(None, description="Only cards with this name.")
    max_cost: Amount | None = Field(None, description="Only cards that cost this much or less. No cost counts as 0.")


class Count(Filter):
    """A number read from the table."""

    of: CountedCards | CountedNumber = Field("play", description="What to count: by default, your cards in play.")
    other: bool = Field(False, description="Leave out the card that has the effect.")
    every: int = Field(1, ge=1, le=50, description="Count one for every so many, rounding down.")

    @model_validator(mode="after")
    def _filters_cards(self) -> Self:
        filtered = self.faction or self.kind or self.named or self.max_cost is not None or self.other
        if filtered and self.of in ("factions", "terror", "armor", "health", "foe-health", "deficit"):
            raise ValueError(f'of = "{self.of}" is a number, not cards: remove the words that pick cards')
        if self.kind == "relic" and self.of in ("play", "haunted", "horde"):
            raise ValueError('Relics are counted apart from other cards in play. Did you mean of = "relics"?')
        return self


class Condition(Count):
    """A count within bounds. With neither bound it must be at least 1."""

    at_least: Total | None = Field(None, description="The count must be this or more.")
    at_most: Total | None = Field(None, description="The count must be this or less.")

    @model_validator(mode="after")
    def _can_hold(self) -> Self:
        if self.at_most is not None and (self.at_least or 0) > self.at_most:
            raise ValueError("at_least is above at_most, so this can never hold: swap them")
        if self.every != 1:
            raise ValueError("every belongs in per: use at_least here")
        return self


class Cost(Part):
    """What must be paid in full before an effect."""

    terror: int = Field(0, ge=0, le=6, description="Terror Tokens.")
    coin: Amount = Field(0, description="Coin.")
    power: Amount = Field(0, description="Power.")
    health: Amount = Field(0, description="Health. You must have more than this.")
    discard: Few = Field(0, description="Cards to discard from your hand.")
    destroy: Few = Field(0, description="Cards to destroy from your hand.")
    destroy_this: bool = Field(False, description="Destroy the card that has the effect.")


FREE = Cost()


class Clause(Part):
    """Things that happen together, in a fixed order."""

    when: Condition | None = Field(None, description="It happens only if this holds.")
    pay: Cost | None = Field(None, description="You may pay this. It happens only if you do.")
    per: Count | None = Field(None, description="Multiplies power, coin, armor, terror, restore, damage and draw.")
    only: Filter | None = Field(None, description="Limits the cards to destroy, recover, take, haunt or repeat.")
    zones: tuple[Zone, ...] = Field(
        USUAL_ZONES, min_length=1, max_length=3, description="Where destroy may pick your cards from."
    )
    must: bool = Field(False, description="Makes destroy, destroy_street and destroy_relic compulsory.")

    power: Amount = Field(0, description="Gain Power.")
    coin: Amount = Field(0, description="Gain Coin.")
    armor: Amount = Field(0, description="Gain Armor until your next turn.")
    terror: Few = Field(0, description="Gain Terror Tokens, up to six.")
    restore: Amount = Field(0, description="Regain health, up to your starting health.")
    damage: Amount = Field(0, description="The foe loses health at once, whatever their Armor.")
    draw: Few = Field(0, description="Draw cards.")
    lose_health: Amount = Field(0, description="You lose health.")
    foe_terror: Few = Field(0, description="The foe loses Terror Tokens.")
    foe_discard: Few = Field(0, description="The foe discards cards of their choice as their next turn starts.")
    discount: Amount = Field(0, description="The next Street card that you buy this turn costs less.")
    deliver: Literal["deck", "hand"] | None = Field(
        None, description="The next monster that you buy this turn goes on top of your deck, or into your hand."
    )
    acolyte: Few = Field(0, description="Gain Acolytes without paying.")
    discard: Few = Field(0, description="You must discard cards.")
    cycle: Few = Field(0, description="You may discard a card to draw a card, so many times.")
    sift: Few = Field(0, description="Reveal your top card, then keep, discard or destroy it, so many times.")
    destroy: Few = Field(0, description="You may destroy cards of your own, from zones.")
    destroy_street: Few = Field(0, description="You may destroy cards in the Street.")
    destroy_relic: Few = Field(0, description="You may destroy Relics of the foe's.")
    recover: Few = Field(0, description="You may take cards from your discard pile into your hand.")
    recover_top: Few = Field(0, description="You may put cards from your discard pile on top of your deck.")
    take: Few = Field(0, description="You may gain Street cards without buying them.")
    haunt: Few = Field(0, description="You may Haunt monsters of yours in play.")
    repeat: Few = Field(0, description="Repeat the main effect of a card of yours in play, so many times.")
    haunt_this: bool = Field(False, description="Haunt the monster that has the effect.")
    destroy_this: bool = Field(False, description="Destroy the card that has the effect.")

    def does_something(self) -> bool:
        return any(getattr(self, verb) for verb in VERBS)

    @model_validator(mode="after")
    def _every_word_counts(self) -> Self:
        if not self.does_something():
            raise ValueError("this does nothing: add an effect, such as power = 2")
        if self.per and not any(getattr(self, verb) for verb in SCALED):
            raise ValueError(f"per has nothing to multiply: add one of {', '.join(SCALED)}")
        if self.only and not any(getattr(self, verb) for verb in PICKS):
            raise ValueError(f"only has nothing to limit: add one of {', '.join(PICKS)}, or use when")
        if self.pay == FREE:
            raise ValueError("pay names no price: add one, such as coin = 1")
        if self.zones != USUAL_ZONES and not self.destroy:
            raise ValueError("zones is only for destroy: add destroy = 1, or remove it")
        if self.must and not any(getattr(self, verb) for verb in DESTROYS):
            raise ValueError(f"must has nothing to make compulsory: add one of {', '.join(DESTROYS)}")
        if len(set(self.zones)) < len(self.zones):
            raise ValueError("zones names a zone twice: remove one")
        return self


class Sentence(Clause):
    """A clause that may also offer a choice, or an alternative."""

    choose: tuple[Clause, ...] = Field((), max_length=5, description="Choose one of two to five effects.")
    otherwise: Clause | None = Field(None, description="Happens instead if when does not hold.")
    that_many: bool = Field(False, description="Multiplies as per does, by the cards that the word before it picked.")

    def does_something(self) -> bool:
        return bool(self.choose) or super().does_something()

    @model_validator(mode="after")
    def _branches(self) -> Self:
        if len(self.choose) == 1:
            raise ValueError("choose needs at least two effects: add one")
        if self.otherwise and not self.when:
            raise ValueError("otherwise needs a when beside it")
        if self.that_many and not any(getattr(self, verb) for verb in SCALED):
            raise ValueError(f"that_many has nothing to multiply: add one of {', '.join(SCALED)}")
        if self.that_many and (self.per or self.when or self.pay):
            raise ValueError("that_many cannot share a table with per, when or pay: move those to the table before")
        return self

    def last_word(self) -> str | None:
        """None if that depends on a choice or a condition."""
        if self.choose or self.otherwise:
            return None
        return next(verb for verb in reversed(VERBS) if getattr(self, verb))

    def clauses(self) -> list[Clause]:
        return [self, *self.choose, *([self.otherwise] if self.otherwise else [])]


def _listed(effect: Any) -> Any:
    return [effect] if isinstance(effect, dict) else effect


def _has_cards_to_count(effect: tuple[Sentence, ...]) -> tuple[Sentence, ...]:
    for place, sentence in enumerate(effect):
        if sentence.that_many and not (place and effect[place - 1].last_word() in COUNTABLE):
            raise ValueError(f"that_many has nothing to count: end the table before it with {', '.join(COUNTABLE)}")
    return effect


Effect = Annotated[
    tuple[Sentence, ...],
    Field(max_length=6),
    BeforeValidator(_listed, json_schema_input_type=Sentence | Annotated[list[Sentence], Field(max_length=6)]),
    AfterValidator(_has_cards_to_count),
]
"""One table, or a list of them that resolve in turn."""


class Ongoing(Part):
    """One thing that holds for as long as its card is in play: a trigger, cheaper, or extra_draw."""

    whenever: Occasion | None = Field(None, description="What you do to set it off, or the start of your turn.")
    only: Filter | None = Field(None, description="Limits the cards that set it off, or that are cheaper.")
    then: Effect = Field((), description="What happens each time.")
    cheaper: Amount = Field(0, description="Street cards cost you less.")
    extra_draw: Few = Field(0, description="You draw more cards as your turn ends.")

    @model_validator(mode="after")
    def _says_one_thing(self) -> Self:
        if bool(self.whenever) != bool(self.then):
            raise ValueError('whenever and then go together, as in { whenever = "buy", then = { power = 1 } }')
        if sum(map(bool, (self.whenever, self.cheaper, self.extra_draw))) != 1:
            raise ValueError("each table of ongoing takes exactly one of whenever, cheaper and extra_draw")
        if self.only and (self.extra_draw or self.whenever == "turn-starts"):
            raise ValueError("only has no cards to limit here: remove it")
        return self


Ongoings = Annotated[
    tuple[Ongoing, ...],
    Field(max_length=3),
    BeforeValidator(_listed, json_schema_input_type=Ongoing | Annotated[list[Ongoing], Field(max_length=3)]),
]
"""One table, or a list of them."""
