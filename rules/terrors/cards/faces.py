"""What is printed on cards, overlords and Havens. Every text is generated from the effect."""

from dataclasses import dataclass
from typing import Literal

from rules.packs.emblems import Emblem
from rules.text import Listing, Text

Faction = Literal["beast", "undead", "mortal", "spirit"]
Link = Literal["beast", "undead", "mortal", "spirit", "any"]
Kind = Literal["monster", "relic", "starter", "acolyte", "influence"]


@dataclass(frozen=True, slots=True)
class CardFace:
    id: int
    """The card's number in a state. Copies share one, except those of a Relic."""
    name: str
    kind: Kind
    emblem: Emblem
    text: Text
    """What playing it does, or for a Relic what using it does."""
    wording: str = ""
    """The printed wording, if the pack gives it."""
    copies: int = 1
    faction: Faction | None = None
    cost: int | None = None
    left: Link | None = None
    right: Link | None = None
    horde: Text | None = None
    """The Horde ability."""
    defence: int | None = None
    gains: tuple[tuple[str, int], ...] = ()
    """What its text always gives, such as `("coin", 2)`."""
    also: str = ""
    """The verb of the last thing that its text says beyond `gains`, such as "draw"."""
    printed_name: str = ""
    """What effects know it by. `name` has a number too, if a different card has the same name."""
    ongoing: Text | None = None
    """What holds while it is in play."""
    only_ongoing: bool = False
    """It has `ongoing` in place of `text`."""

    @property
    def full_text(self) -> Text:
        text = self.text
        if self.ongoing and self.only_ongoing:
            text = self.ongoing
        elif self.ongoing and self.kind == "relic":
            text = Text("Once a turn: {effect} {ongoing}", effect=text, ongoing=self.ongoing)
        elif self.ongoing:
            text = Text("{effect} {ongoing}", effect=text, ongoing=self.ongoing)
        return Text("{effect} Horde: {horde}", effect=text, horde=self.horde) if self.horde else text


@dataclass(frozen=True, slots=True)
class AbilityFace:
    name: str
    text: Text
    """Price, effect and limit, such as "Pay 2 Terror: Draw a card. Twice a turn."."""
    price: Listing | None
    """For a button, such as "2 Terror". None if nothing is paid but cards."""
    terror: int
    uses: int


@dataclass(frozen=True, slots=True)
class OverlordFace:
    id: int
    name: str
    faction: Faction
    opposed: Faction | None
    health: int
    emblem: Emblem
    trigger: Text | None
    """What happens as each of its turns starts."""
    abilities: tuple[AbilityFace, ...]
    influence: tuple[CardFace, ...]
    uses_terror: bool
    """False if it has no source of Terror Tokens, and so cannot use Westminster Abbey."""
    intricacy: int
    """How much there is to learn: its abilities, their prices, and its effects that ask or draw."""
    style: str
    """How it plays, in a line; or empty."""
    wording: str
    ongoing: Text | None = None


@dataclass(frozen=True, slots=True)
class HavenFace:
    name: str
    faction: Faction | None
    """None for Westminster Abbey."""
    emblem: Emblem
    text: Text
    wording: str = ""


ABBEY = HavenFace(
    "Westminster Abbey", None, "church", Text("Pay 1 Terror: Destroy the card here; the Street slides along.")
)
