"""What one seat, or the public, may know. A screen needs no rule beyond what is here and in a forecast."""

from dataclasses import dataclass
from typing import NamedTuple

from rules.game import Move, Seat
from rules.lam2.cards.faces import CardFace, Faction
from rules.lam2.state import Claim, Pending
from rules.text import Text


@dataclass(frozen=True, slots=True)
class Player:
    neighborhood: tuple[CardFace, ...]
    hand_size: int
    known_hand: tuple[CardFace, ...]
    """The cards that the viewer knows to be in this hand."""
    faction: Faction | None
    """The viewer's own, one peeked at, or any once the match is over."""
    white: int
    black: int
    neutral: int
    total: int
    """Points from the finished games of the match."""
    skips: int
    """Turns that this player has yet to miss."""


class HandCard(NamedTuple):
    face: CardFace
    worth: int
    """What laying it now would add to the holder's score, with the bonus and without its skill."""
    bonus: bool
    """It is one of the holder's bonus characters."""


class ScoreLine(NamedTuple):
    reason: Text
    """Such as "4 hero icons" or "bonus for Dr. Watson"."""
    points: int


@dataclass(frozen=True, slots=True)
class Score:
    faction: Faction
    neighborhood: tuple[CardFace, ...]
    lines: tuple[ScoreLine, ...]
    points: int


@dataclass(frozen=True, slots=True)
class Result:
    """One finished game."""

    scores: tuple[Score, ...]
    places: tuple[int, ...]
    winner: Seat
    tie_break: bool
    """The best score was shared, and the winner is the one who took a turn last."""
    last: Seat
    """Whose turn ended the game."""
    recency: tuple[int, ...]
    """By seat: the higher, the later its last turn."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice inside a skill. That it is being made is public; its options are in `moves`."""

    card: CardFace
    """Whose skill it is."""
    prompt: Text
    """Addressed to the one who decides."""
    action: Text | None
    """What happens to a chosen card or player, such as "Discard"."""
    options: tuple[Text, ...] = ()
    """The texts of a choose-one skill."""
    verb: str = ""
    other: Seat | None = None
    """The other player in the effect, once chosen."""
    reactor: Seat | None = None
    """Whose card it is, if it is reacting rather than being played."""


@dataclass(frozen=True, slots=True)
class Record:
    """Public bookkeeping that only computer players need."""

    first: Seat
    turn: int
    turns_taken: tuple[int, ...]
    recency: tuple[int, ...]
    earlier_turns: int
    played: tuple[tuple[int, ...], ...]
    leanings: tuple[int, ...]
    pending: tuple[Pending, ...]
    active: tuple[str, Seat, int] | None
    may_decline: bool
    same: Seat | None
    claims: tuple[Claim, ...]
    """The position of a card in a hand is -1, unless the viewer chose it."""
    waiting: tuple[tuple[tuple[str, Seat, int], Seat, Seat | None], ...]
    """As in a state, but with where each card lies."""
    reactor: Seat | None
    reactions: int
    starting: bool
    extra_turns: int
    unseen: tuple[CardFace, ...]
    """The cards that the viewer cannot place, in the order of the packs."""


@dataclass(frozen=True, slots=True)
class View:
    seat: Seat | None
    moves: tuple[Move, ...]
    players: tuple[Player, ...]
    current: Seat
    """Whose turn it is."""
    actor: Seat | None
    """Who must decide now: a skill can ask another player. None when the match is over."""
    decision: Decision | None
    prompt: Text | None
    """What the viewer is asked to do, if anything."""
    deck_size: int
    known_deck: tuple[tuple[int, CardFace], ...]
    """Cards that the viewer knows in the deck, by depth: 0 is the top."""
    discards: tuple[CardFace, ...]
    """Oldest first."""
    hand: tuple[HandCard, ...]
    score: Score | None
    """The viewer's faction and present score. None for the public."""
    game: int
    """The game in play, from 1."""
    games: int
    results: tuple[Result, ...]
    """The finished games. The next game of a match is dealt as soon as one ends."""
    places: tuple[int, ...]
    """By seat, once the match is over; empty until then."""
    match_tie_break: Text | None
    """What settled a match tied on points, such as "most games won"."""
    record: Record

    @property
    def over(self) -> bool:
        return self.actor is None

    @property
    def winner(self) -> Seat | None:
        return self.places.index(1) if self.places else None

    @property
    def faction(self) -> Faction | None:
        return self.score.faction if self.score else None
