"""The one protocol that every game follows."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from random import Random
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter
from pydantic_core import from_json

from rules.packs import Pack, read_pack
from rules.text import Text

Seat = int

Move = tuple[str | int, ...]
"""A verb and its arguments, such as `("play", 0)`.

Moves end up in control ids, so they name hand cards by position, never by identity. Their words are lowercase
letters, `-` and `_`, and a whole move is at most 40 characters.
"""

TABLE: Seat = -1
"""The seat of the game itself. It makes the timed moves, and events sent to it are shown only in a replay."""

GAME_OVER = "game-over"
"""The kind of the last event of a game, also within a match: everything up to it may be replayed."""


class Event(NamedTuple):
    """Something that happened. It is stored, so it outlives a change of the rules."""

    kind: str
    text: Text
    to: Seat | None = None
    """The only seat that may see it, or None for everyone."""
    touches: tuple[Seat, ...] = ()
    """The seats, other than the one that moved, that it was done to."""


class Refusal(Exception):
    """A move or request that is not allowed. Nothing has changed."""

    def __init__(self, reason: str, text: Text) -> None:
        super().__init__(reason, text)
        self.reason = reason
        self.text = text

    def __str__(self) -> str:
        return str(self.text)


@dataclass(frozen=True, slots=True)
class TimedMove:
    """A move that falls due by itself. Its clock keeps running for as long as the game reports the same move."""

    move: Move
    seconds: float
    after_shown: bool = False
    """Start the clock once the players can see the state, rather than when it is stored."""


@dataclass(frozen=True, slots=True)
class Outcome:
    places: tuple[int, ...]
    """By seat: 1 for a winner; equal places are a tie. Empty when the game was abandoned."""

    @property
    def winners(self) -> tuple[Seat, ...]:
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)


@dataclass(frozen=True, slots=True)
class Summary:
    """What a simulation counts about a finished game."""

    turns: float
    """Turns per player, or rounds."""
    first: Seat
    sides: tuple[str, ...] = ()
    """By seat: the faction or overlord."""
    cards: tuple[tuple[str, ...], ...] = ()
    """By seat: the cards that it chose to play or buy."""
    notes: tuple[str, ...] = ()
    """Rare turns of events, such as a stalemate."""


class Options(BaseModel):
    """A game's own options, fixed before play. Every field has a default and a description."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class View(Protocol):
    """All that one seat, or the public, may know. Views compare by value and share nothing mutable with a state."""

    @property
    def seat(self) -> Seat | None: ...

    @property
    def moves(self) -> Sequence[Move]: ...


Migration = Callable[[Any, dict[str, Any]], None]
"""Given the game and a state as parsed JSON, changes that in place to the next format."""

S = TypeVar("S")
V = TypeVar("V", bound=View)


class Game(ABC, Generic[S, V]):
    """A game's rules with options and cards chosen. It holds no play: that is all in the state.

    A state is a slotted dataclass of plain data, which refers to cards by their index in the packs.
    """

    name: ClassVar[str]
    """The slash command, and the package in both `rules` and `cogs`."""
    state_type: ClassVar[type]
    migrations: ClassVar[Sequence[Migration]] = ()
    """The first brings a stored state from format 1 to 2, and so on. So their number sets the present format."""
    options_type: ClassVar[type[Options]] = Options
    pack_type: ClassVar[type[Pack] | None] = None
    house_sets: ClassVar[tuple[str, ...]] = ()
    """The files in the game's `cards` folder, without `.toml`. The first is the one to export by default."""
    real_time: ClassVar[bool] = False
    """Players race each other instead of taking turns."""
    turn_seconds: ClassVar[int] = 90
    """The default time for a turn."""
    clock_restarts_each_move: ClassVar[bool] = False
    """The time is for one action, rather than for the whole turn."""

    def __init__(self, options: Options | None = None, packs: Mapping[str, Pack] | None = None) -> None:
        """`packs` stand in for house sets, by set name.

        Subclasses raise `PackError` if they cannot be played, and `Refusal` for options that rule each other out.
        """
        self.options = options or self.options_type()
        given = packs or {}
        self.packs = {name: given.get(name) or self.house_pack(name) for name in self.sets_for(self.options)}

    @cached_property
    def own_names(self) -> frozenset[str]:
        """Those of the packs that are not the house's."""
        own = (pack for name, pack in self.packs.items() if pack != self.house_pack(name))
        return frozenset(name for pack in own for name in pack.names())

    @classmethod
    def house_text(cls, name: str) -> str:
        """A house set's file, comments and all."""
        return (files(f"rules.{cls.name}") / "cards" / f"{name}.toml").read_text(encoding="utf-8")

    @classmethod
    @cache
    def house_pack(cls, name: str) -> Pack:
        assert cls.pack_type is not None
        return read_pack(cls.house_text(name).encode(), cls.pack_type)

    @classmethod
    def sets_for(cls, options: Options) -> tuple[str, ...]:
        """The card sets that these options put on the table."""
        return cls.house_sets

    @classmethod
    def choosing(cls, sets: Sequence[str]) -> dict[str, Any] | None:
        """The values of the options that put just these sets on the table. None if they cannot be played so."""
        return {} if tuple(sets) == cls.house_sets else None

    @classmethod
    def options_with(cls, set_name: str) -> Options:
        """Options that put the whole of this set on the table."""
        return cls.options_type()

    @property
    @abstractmethod
    def seats(self) -> range:
        """The numbers of players that can play."""

    @abstractmethod
    def setup(self, players: int, seed: int, first: Seat | None = None) -> tuple[S, list[Event]]:
        """Deal a new game. Without `first`, chance picks who starts."""

    @abstractmethod
    def actors(self, state: S) -> Sequence[Seat]:
        """The seats that have a legal move now."""

    @abstractmethod
    def legal_moves(self, state: S, seat: Seat) -> Sequence[Move]:
        """Empty when the seat may not act."""

    @abstractmethod
    def apply(self, state: S, seat: Seat, move: Move) -> list[Event]:
        """Change the state in place, or raise `Refusal` and leave it as it was."""

    @abstractmethod
    def view(self, state: S, seat: Seat | None) -> V:
        """What a seat may know, or with None the public."""

    @abstractmethod
    def guess(self, view: V, rng: Random) -> S:
        """A whole state that gives this view, with the hidden parts made up."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """A number that grows with each new turn or round, and stays the same through the steps of one."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """None while play goes on."""

    @abstractmethod
    def summary(self, state: S) -> Summary:
        """Facts about a finished game."""

    def scores(self, state: S) -> tuple[int, ...]:
        """By seat: the figure that shows who is ahead, secret or not. It is logged with each turn, for the replay."""
        return ()

    def own_turn(self, state: S, seat: Seat) -> int | None:
        """A number for the turn or round that a move by this seat would be part of, which differs for each.

        None if the move would not count as playing one: in the set-up, say, or to answer another seat's card.
        """
        return self.turn(state)

    def can_undo(self, before: S, after: S, seat: Seat, move: Move) -> bool:
        """The move used no chance and taught the seat nothing hidden. Asked only if the seat's turn goes on."""
        return False

    def between_rounds(self, state: S) -> bool:
        """Play can stop here with no harm done. In a race that is not so while a round is open."""
        return True

    def time_factor(self, state: S) -> int:
        """How many times the usual time the present turn gets."""
        return 1

    def timed_move(self, state: S) -> TimedMove | None:
        """The next move of `TABLE`, if the game has a clock of its own."""
        return None

    def interruption(self, state: S) -> Move | None:
        """The move of `TABLE` that makes a race fair again after players could not see it or be heard."""
        return None

    def dump(self, state: S) -> str:
        """A field is written only when it is set, so that a new one does not lock an older version out."""
        fields = _adapter(self.state_type).dump_json(state, exclude_defaults=True).decode()
        return f'{{"format":{len(self.migrations) + 1},"state":{fields}}}'

    def load(self, stored: str) -> S:
        """Raises `ValueError` for a state that is corrupt, or has a newer format or an unknown field."""
        match from_json(stored):
            case {"format": int(version), "state": dict(fields), **unknown} if not unknown:
                pass
            case dict(fields):
                version = 1
            case _:
                raise ValueError("not a state")
        if not 1 <= version <= len(self.migrations) + 1:
            raise ValueError(f"unknown format {version}")
        try:
            for migrate in self.migrations[version - 1 :]:
                migrate(self, fields)
        except (AttributeError, LookupError, TypeError) as error:
            raise ValueError(f"not a state of format {version}") from error
        state: S = _adapter(self.state_type).validate_python(fields, extra="forbid")
        return state


AnyGame = Game[Any, Any]


@cache
def _adapter(state_type: type) -> TypeAdapter[Any]:
    return TypeAdapter(state_type)
