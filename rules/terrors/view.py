"""All that one seat, or the public, knows. `text.moves.describe` puts its moves into words."""

from dataclasses import dataclass
from typing import Literal

from rules.game import Move, Outcome, Seat
from rules.terrors.cards.faces import CardFace, HavenFace, OverlordFace
from rules.terrors.state import Pending, Phase
from rules.text import CardName, Listing, Text


@dataclass(frozen=True, slots=True)
class PlayedView:
    card: CardFace
    haunting: bool
    """It will stay in play, and work again on its owner's next turn."""
    returned: bool
    """It stayed from the last turn, and so cannot Haunt again."""
    waiting: bool
    """It stayed from the last turn and has yet to work again."""
    fired: bool
    """Its Horde ability has been used this turn."""
    doomed: bool
    """It has been destroyed: it does nothing more, and leaves the table at Clean-Up."""


@dataclass(frozen=True, slots=True)
class RelicView:
    card: CardFace
    used: bool


@dataclass(frozen=True, slots=True)
class SideView:
    overlord: OverlordFace | None
    """None until picked."""
    ready: bool
    """Has chosen Influence cards."""
    health: int
    armor: int
    terror: int
    power: int
    coin: int
    must_discard: int
    """Cards to discard as this side's next turn starts."""
    relics: tuple[RelicView, ...]
    play: tuple[PlayedView, ...]
    hordes: tuple[tuple[int, ...], ...]
    """Each chain from left to right, as positions in `play`."""
    hand_size: int
    deck_size: int
    discard: tuple[CardFace, ...]
    """The top card is last."""
    deck_top: tuple[CardFace, ...]
    """Cards that everyone saw go on top of the deck; the topmost is last."""
    unseen: tuple[CardFace, ...]
    """Hand and deck together, unordered, less any Influence card that has never been shown."""


@dataclass(frozen=True, slots=True)
class SlotView:
    card: CardFace | None
    price: int | None
    """The cost after any discount."""
    haven: HavenFace | None
    """None without the Haven variant; `faces.ABBEY` in the last slot."""
    rewarded: bool
    """Buying this card gives the Haven's reward."""


@dataclass(frozen=True, slots=True)
class TurnReport:
    seat: Seat
    played: tuple[CardFace, ...]
    gained: tuple[CardFace, ...]
    destroyed: tuple[CardFace, ...]
    """Cards removed from the game."""
    broken: tuple[CardFace, ...]
    """The foe's Relics that were destroyed."""
    links: int
    """Horde actions."""
    damage: int
    blocked: int
    restored: int
    blows: tuple[tuple[str, int], ...]
    """The Power made and health taken, by the name of their source. Horde bonuses share the empty name."""
    healers: tuple[str, ...]
    """The names of the cards and abilities that restored health."""


@dataclass(frozen=True, slots=True)
class Decision:
    """What the active seat must settle before anything else."""

    kind: str
    """The verb of the step that asks, such as "haunt"."""
    source: CardName | Text
    """The card, ability or rule that asks."""
    prompt: Text
    options: tuple[Text | Listing, ...]
    """The label of each `("option", n)` move."""


@dataclass(frozen=True, slots=True)
class Waste:
    kind: Literal["play", "horde", "use", "buy", "break"]
    warning: Text


@dataclass(frozen=True, slots=True)
class Bookkeeping:
    """Public facts that screens have no use for, but a guessed state needs."""

    turn: int
    pending: tuple[Pending, ...]
    used_relics: tuple[int, ...]
    triggers: int
    havens: tuple[int, ...]
    market: tuple[int, ...]
    acolytes: tuple[int, ...]
    secret: tuple[int, ...]
    """The viewer's own Influence cards that have never been shown."""


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat | None
    moves: tuple[Move, ...]
    phase: Phase
    active: Seat
    """Whose turn or overlord pick it is. While Influence is chosen, see each side's `ready`."""
    first: Seat
    round: int
    """From 1; 0 while overlords and Influence are picked."""
    stalemate: bool
    """Restore does nothing, and both sides lose health at the end of each round."""
    outcome: Outcome | None
    overlords: tuple[OverlordFace, ...]
    """All in the box, picked or not."""
    sides: tuple[SideView, ...]
    """By seat."""
    hand: tuple[CardFace, ...]
    """The viewer's own, like `deck` and `influence`. Empty for the public."""
    deck: tuple[CardFace, ...]
    """Unordered."""
    influence: tuple[CardFace, ...]
    havens: bool
    street: tuple[SlotView, ...]
    """Five slots, from the Market to the Abbey."""
    market_size: int
    acolytes_left: int
    acolyte_cost: int
    acolyte_text: Text
    """What an Acolyte may turn out to be."""
    destroyed: tuple[CardFace, ...]
    uses: tuple[int, ...]
    """How often the active overlord has used each ability this turn."""
    discount: int
    """Off the next Street card bought this turn."""
    next_hand: int
    """How many cards the active seat will draw as its turn ends."""
    delivery: Literal["discard", "deck", "hand"]
    """Where the next monster bought this turn goes."""
    decision: Decision | None
    this_turn: TurnReport | None
    last_turn: TurnReport | None
    waste: tuple[Waste, ...]
    """For the active seat: what ending the turn now would waste. Empty means no need to ask."""
    bare_links: tuple[Move, ...]
    """The links among `moves` that lengthen a Horde but give no bonus now."""
    books: Bookkeeping
