"""What is printed on cards, overlords and Havens. Every text is plain, and generated from the effect."""

from dataclasses import dataclass
from typing import Literal

from rules.packs.emblems import Emblem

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
    text: str
    """What playing it does, or for a Relic what using it does."""
    wording: str = ""
    """The printed wording, if the pack gives it."""
    copies: int = 1
    faction: Faction | None = None
    cost: int | None = None
    left: Link | None = None
    right: Link | None = None
    horde: str = ""
    """The Horde ability."""
    defence: int | None = None

    @property
    def full_text(self) -> str:
        return f"{self.text} Horde: {self.horde}" if self.horde else self.text


@dataclass(frozen=True, slots=True)
class AbilityFace:
    name: str
    text: str
    """Price, effect and limit, such as "Pay 2 Terror: Draw a card. Twice a turn."."""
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
    trigger: str
    """What happens as each of its turns starts, as a sentence; or empty."""
    abilities: tuple[AbilityFace, ...]
    influence: tuple[CardFace, ...]
    uses_terror: bool
    """False if it has no source of Terror Tokens, and so cannot use Westminster Abbey."""
    style: str
    """How it plays, in a line; or empty."""
    wording: str


@dataclass(frozen=True, slots=True)
class HavenFace:
    name: str
    faction: Faction | None
    """None for Westminster Abbey."""
    emblem: Emblem
    text: str
    wording: str = ""


ABBEY = HavenFace("Westminster Abbey", None, "church", "Pay 1 Terror: Destroy the card here; the Street slides along.")
