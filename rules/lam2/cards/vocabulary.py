"""The words that skills are made of."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from rules.packs import Name, Part

# fmt: off
Verb = Literal[
    "draw", "take", "discard", "steal", "revive", "place", "give", "pass", "return", "bury", "stack",
    "swap", "swap-hands", "peek", "reveal", "shuffle", "copy", "again", "skip",
]
# fmt: on
OpenZone = Literal["neighborhoods", "your-neighborhood", "other-neighborhoods", "discards"]
Zone = Literal[OpenZone, "your-hand", "other-hand", "deck", "faction"]
Amount = Annotated[int, Field(ge=1, le=10, strict=True)]
Icons = Annotated[int, Field(ge=0, le=9, strict=True)]

TABLE_ZONES: tuple[Zone, ...] = ("neighborhoods", "your-neighborhood", "other-neighborhoods")
HIDDEN_ZONES: tuple[Zone, ...] = ("your-hand", "other-hand", "deck")


class Usage(NamedTuple):
    sources: tuple[Zone, ...] = ()
    """Where it can find cards. The first is the default."""
    destination: str = ""
    """Where it sends them, if it is one of the verbs that simply move cards."""


VERBS: dict[Verb, Usage] = {
    "draw": Usage(("deck",), "your-hand"),
    "take": Usage(("other-hand", "deck", "discards", *TABLE_ZONES), "your-hand"),
    "discard": Usage((*TABLE_ZONES, *HIDDEN_ZONES), "discards"),
    "steal": Usage(("other-neighborhoods", "other-hand"), "your-neighborhood"),
    "revive": Usage(("discards",), "your-neighborhood"),
    "place": Usage(("your-hand", "deck"), "your-neighborhood"),
    "give": Usage(
        ("your-neighborhood", "neighborhoods", "other-neighborhoods", "your-hand", "deck", "discards"),
        "other-neighborhood",
    ),
    "pass": Usage(("your-hand", "your-neighborhood", "deck", "discards"), "other-hand"),
    "return": Usage(TABLE_ZONES, "owner-hand"),
    "bury": Usage((*TABLE_ZONES, *HIDDEN_ZONES, "discards"), "deck-bottom"),
    "stack": Usage((*TABLE_ZONES, "your-hand", "other-hand", "discards"), "deck-top"),
    "swap": Usage(("other-neighborhoods", "discards")),
    "swap-hands": Usage(),
    "peek": Usage(("other-hand", "deck", "faction")),
    "reveal": Usage(("your-hand", "deck")),
    "shuffle": Usage(),
    "copy": Usage((*TABLE_ZONES, "discards")),
    "again": Usage(),
    "skip": Usage(),
}


class Filter(Part):
    """A card must meet every part that is given."""

    card: Literal["any", "hero", "monster", "neutral", "this"] = Field(
        "any", description="Which cards count. Only `this` means the card being played."
    )
    named: tuple[Name, ...] = Field((), max_length=6, description="Only the cards with one of these names.")
    tag: Name | None = Field(None, description="Only the cards with this tag.")
    min_icons: Icons | None = Field(None, description="Only the cards with at least this many icons.")
    max_icons: Icons | None = Field(None, description="Only the cards with at most this many icons.")

    @property
    def narrowed(self) -> bool:
        return bool(self.named or self.tag) or self.min_icons is not None or self.max_icons is not None

    @property
    def selective(self) -> bool:
        return self.card != "any" or self.narrowed


class Condition(Filter):
    """Holds when enough such cards lie face up, not counting the card being played."""

    zone: OpenZone = Field("your-neighborhood", alias="in", description="Where to count.")
    at_least: Amount = Field(1, description="How many there must be.")


class Effect(Filter):
    """One thing that a skill does."""

    do: Verb = Field(description="What happens.")
    zone: Zone | None = Field(None, alias="from", description="Where the cards are. Each verb has a default.")
    count: Amount | Literal["all"] = Field(1, description="How many cards.")
    up_to: bool = Field(False, description="The player may stop after the first card.")
    all_but: Amount | None = Field(
        None, description="In a discard: the player chooses this many cards to stay, and the rest go."
    )
    look: Amount | Literal["all"] | None = Field(
        None, description="See this many cards of the deck, or `all` of another hand, and choose among them."
    )
    random: bool = Field(False, description="Chance picks the cards.")
    offer: Literal["any", "hero", "monster", "neutral", "this"] = Field(
        "any", description="In a swap: the card to give from your neighborhood."
    )
    who: Literal["you", "other", "others", "everyone", "next", "previous", "same"] = Field(
        "you",
        description="Who carries out the effect, as if the card were theirs. You choose an `other`, "
        "and `same` is the player whom the skill has already named.",
    )
    other: Literal["chosen", "next", "previous", "same"] = Field(
        "chosen", description="Who the other player is, in an effect that needs one."
    )
    when: Condition | None = Field(None, description="The effect happens only if this holds.")
    unless: Condition | None = Field(None, description="The effect happens only if this does not hold.")

    @property
    def source(self) -> str:
        """Empty for a verb that touches no particular card."""
        if self.zone:
            return self.zone
        return next(iter(VERBS[self.do].sources), "")

    @property
    def destination(self) -> str:
        return VERBS[self.do].destination

    @property
    def needs_other(self) -> bool:
        return (
            self.source in ("other-hand", "faction")
            or self.destination.startswith("other-")
            or self.do in ("swap-hands", "skip")
            or (self.other != "chosen" and self.source == "other-neighborhoods")
        )

    @property
    def several(self) -> bool:
        return self.count != 1 or self.all_but is not None

    @property
    def together(self) -> bool:
        """Several players hand on cards of their own, so all are chosen before any moves."""
        return self.who in ("everyone", "others") and self.do in ("pass", "give") and self.source.startswith("your-")

    @property
    def refers_back(self) -> bool:
        return "same" in (self.who, self.other)

    @property
    def players_named(self) -> tuple[str, ...]:
        """Whom a later "that same player" could mean: `who`, `other`, a card's `owner`, `next` or `previous`."""
        named: list[str] = []
        if self.who in ("other", "next", "previous"):
            named.append("who" if self.who == "other" else self.who)
        if self.needs_other and self.other != "same":
            named.append("other" if self.other == "chosen" else self.other)
        anywhere = self.source in ("neighborhoods", "other-neighborhoods") and (
            self.other == "chosen" or self.do == "give"
        )
        if anywhere and not self.several and self.card != "this":
            named.append("owner")
        # When several players carry it out, each names their own.
        return tuple(named) * (2 if self.who in ("others", "everyone") else 1)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if problems := self._problems():
            raise ValueError("; ".join(problems))
        return self

    def _problems(self) -> list[str]:
        verb, source, sources = f'"{self.do}"', self.source, VERBS[self.do].sources
        moves, shows = bool(self.destination), self.do in ("peek", "reveal")
        unseen = source in ("deck", "other-hand") and not self.look
        checks = (
            (
                self.zone and self.zone not in sources,
                f"from: {verb} works from {', '.join(sources)}" if sources else f"from: {verb} takes none",
            ),
            (self.selective and (shows or not sources), f"card: {verb} cannot be limited to certain cards"),
            (self.selective and moves and unseen, "card: add `look` to choose among face-down cards"),
            (
                self.card == "this" and not (moves and source in ("neighborhoods", "your-neighborhood")),
                'card: "this" needs a verb that moves cards, from your-neighborhood',
            ),
            (
                self.card == "this" and (self.narrowed or self.several or self.random),
                'card: "this" is one particular card, so remove the other limits',
            ),
            ("this" in (self.card, self.offer) and self.who != "you", 'who: only you can move "this" card'),
            (
                self.count != 1 and not (moves or (shows and source == "deck")),
                f"count: {verb} happens once here, so remove it or repeat the effect",
            ),
            (self.up_to and (not moves or self.count in (1, "all")), "up_to: needs cards to move and a count above 1"),
            (
                self.all_but and (self.do != "discard" or source in ("deck", "other-hand")),
                'all_but: only for "discard", from the table or your-hand',
            ),
            (self.all_but and (self.count != 1 or self.random), "all_but: remove count and random"),
            (self.all_but and source == "your-hand" and self.selective, "all_but: in a hand it counts every card"),
            (self.other == "same" and self.who != "you", 'other: "same" is only for an effect that you carry out'),
            (
                self.look and not (moves and source in ("deck", "other-hand")),
                "look: only for moving cards from deck or other-hand",
            ),
            (source == "other-hand" and self.look not in (None, "all"), 'look: a hand is seen whole, so write "all"'),
            (self.random and (not moves or self.look or source == "deck"), "random: there is nothing to pick here"),
            (self.offer != "any" and self.do != "swap", 'offer: only for "swap"'),
            (self.other != "chosen" and not self.needs_other, "other: this effect involves no other player"),
            (self.who != "you" and self.do in ("copy", "again", "shuffle"), f"who: only you can {verb}"),
            (
                any(condition and condition.card == "this" for condition in (self.when, self.unless)),
                'card: a condition cannot count "this"',
            ),
        )
        return [message for faulty, message in checks if faulty]


class Reaction(Filter):
    """What a card in a neighborhood does for its owner when something happens. The filter is for the card concerned."""

    on: Literal["play", "discard", "turn"] = Field(
        description="Another card is played, a card is discarded from a neighborhood, or a turn starts."
    )
    whose: Literal["yours", "others", "anyone"] = Field("yours", description="Whose play, neighborhood or turn.")
    optional: bool = Field(False, description='It begins with "you can".')
    skill: tuple[Effect, ...] = Field(min_length=1, max_length=2, description="What happens, in order.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        itself = self.card == "this"
        checks = (
            (self.on == "turn" and self.selective, 'card: "turn" concerns no card'),
            (
                itself and (self.on != "discard" or self.whose != "yours" or self.narrowed),
                'card: "this" goes with on = "discard", and with no other limit',
            ),
            (
                itself and any("this" in (effect.card, effect.offer) for effect in self.skill),
                'skill: "this" card is in the discards by then, and cannot be moved',
            ),
            (
                any(effect.do in ("copy", "again") for effect in self.skill),
                'skill: a reaction cannot use "copy" or "again"',
            ),
        )
        problems = [message for faulty, message in checks if faulty]
        if problems := problems + unclear_players(self.skill, int(self.whose != "yours")):
            raise ValueError("; ".join(problems))
        return self


class Lasting(Filter):
    """What holds while a card lies in a neighborhood, for the cards there that meet the filter, itself included."""

    does: Literal["guard", "score"] = Field(description="Skills cannot move those cards, or each scores a point more.")

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.card == "this":
            raise ValueError('card: a lasting effect cannot single out "this". To guard it, set protected')
        return self


def unclear_players(effects: Sequence[Effect], named: int = 0) -> list[str]:
    """Each "that same player" must have exactly one player before it. `named` counts those before the effects."""
    for effect in effects:
        if effect.refers_back and named != 1:
            found = "several are" if named else "none is"
            return [f'skill: "that same player" needs one player to be named before it, and {found}']
        named += len(effect.players_named)
    return []
