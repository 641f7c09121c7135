"""What one seat, or the public, may know. A screen needs no rule beyond what is here and in `explain`.

Sentences name players as `WHO[seat]`, as events do.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from rules.game import Move, Seat

Side = Literal["hero", "monster", "neutral"]


@dataclass(frozen=True, slots=True)
class Face:
    """A character card. Copies of one card have equal faces."""

    kind: int
    """Its place among the different cards of this game."""
    name: str
    side: Side
    icons: int
    """White for a hero and black for a monster. A neutral card has none, and scores 1 for either side."""
    emblem: str
    skill: str
    """Generated from the effect. Empty when there is nothing to say."""
    wording: str
    """The printed text, if the pack gives it."""
    tags: tuple[str, ...]
    spent: bool
    """Its skill has had its one chance: laid again, it only scores."""


@dataclass(frozen=True, slots=True)
class Faction:
    index: int
    side: Literal["hero", "monster"]
    bonus: tuple[str, ...]
    """Having any of these characters in your neighborhood is worth one point in all."""

    @property
    def title(self) -> str:
        return "Heroes" if self.side == "hero" else "Monsters"


@dataclass(frozen=True, slots=True)
class Player:
    neighborhood: tuple[Face, ...]
    hand_size: int
    known_hand: tuple[Face, ...]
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
    face: Face
    worth: int
    """What laying it now would add to the holder's score, with the bonus and without its skill."""
    bonus: bool
    """It is one of the holder's bonus characters."""


class ScoreLine(NamedTuple):
    reason: str
    """Such as "4 white icons" or "bonus for Dr. Watson"."""
    points: int


@dataclass(frozen=True, slots=True)
class Score:
    faction: Faction
    neighborhood: tuple[Face, ...]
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

    card: Face
    """Whose skill it is."""
    prompt: str
    """Addressed to the one who decides."""
    action: str
    """What happens to a chosen card or player, such as "Discard it"."""
    options: tuple[str, ...] = ()
    """The texts of a choose-one skill."""


class Task(NamedTuple):
    """A step of a skill that is under way or still to come."""

    kind: int
    step: int
    seat: Seat
    assigned: bool = False
    """`seat` is who carries out the step, rather than who hands it to others."""
    other: Seat | None = None
    looked: bool = False
    offered: int | None = None
    """In a swap: where the card to give is, in the seat's neighborhood."""
    done: int = 0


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
    tasks: tuple[Task, ...]
    active: tuple[str, Seat, int] | None
    may_decline: bool
    extra_turns: int
    unseen: tuple[Face, ...]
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
    deck_size: int
    known_deck: tuple[tuple[int, Face], ...]
    """Cards that the viewer knows in the deck, by depth: 0 is the top."""
    discards: tuple[Face, ...]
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
    match_tie_break: str
    """What settled a match tied on points, such as "most games won"; otherwise empty."""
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

    @property
    def prompt(self) -> str:
        """What the viewer is asked to do, or nothing."""
        if not self.moves:
            return ""
        if self.decision:
            return self.decision.prompt
        if not self.hand:
            return "Your hand is empty, so draw a card."
        return "Play a card or draw one." if ("draw",) in self.moves else "Your hand is full, so play a card."
