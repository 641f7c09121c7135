"""The stored form of a table. Records of an earlier format must always open: see docs/architecture.md."""

from __future__ import annotations

import json
from base64 import urlsafe_b64encode
from hashlib import blake2b
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.computer.tactics import Level
from rules.game import Event, Move, Seat
from rules.text import Text, Verbatim, from_stored, to_stored


class Unreadable(Exception):
    """A record is corrupt or from a newer version. It is left as it is."""


def digest(*parts: object, size: int = 6) -> str:
    """A short, stable name for these values: four characters for every three bytes of `size`."""
    return urlsafe_b64encode(blake2b(repr(parts).encode(), digest_size=size).digest()).decode()


class TableId(NamedTuple):
    """Names the server and channel too, so that a click from a DM finds its table with no look-up."""

    guild: int
    channel: int
    serial: int

    def __str__(self) -> str:
        return f"{self.guild:x}-{self.channel:x}-{self.serial:x}"

    @classmethod
    def parse(cls, text: str) -> TableId:
        guild, channel, serial = (int(part, 16) for part in text.split("-"))
        return cls(guild, channel, serial)


class Data(BaseModel):
    # An unknown field means a newer writer. Opening the record and saving it again would drop that field.
    model_config = ConfigDict(extra="forbid")

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        try:
            return cls.model_validate_json(stored)
        except ValidationError as error:
            # The error's own text quotes the input, which may hold a hand.
            fields = sorted({str(problem["loc"][0]) if problem["loc"] else "JSON" for problem in error.errors()})
            raise Unreadable(
                f"{cls.__name__} record is corrupt or from a newer version ({', '.join(fields)})"
            ) from None


class Record(Data):
    format: Literal[1] = 1


class Setup(Record):
    """All that was chosen for a table before anyone sat down."""

    game: str
    options: dict[str, Any] = {}
    pack: str | None = None
    """The name of a server's pack."""
    timer: int
    first: int | None = None
    computers: int = 0
    level: Level = "normal"


class Player(Data):
    user: int | None = None
    """None for a computer."""
    name: str
    moves: int = 0
    """Counts this seat's moves. Controls carry it, so only the seat's own move outdates them."""
    missed: int = 0
    covered: bool = False
    """Time ran out, and the computer is finishing this turn."""
    away: bool = False
    vote_until: float | None = None
    """When their vote to end the game lapses."""
    notices: int = 0
    """Counts the times that the player was called to act. Each is a new DM."""
    in_dm: bool = True
    """False while this turn is being played somewhere other than its DM."""

    @property
    def present(self) -> bool:
        return self.user is not None and not self.away

    @property
    def wants_end(self) -> bool:
        return self.vote_until is not None

    @property
    def in_control(self) -> bool:
        return self.present and not self.covered


class Plan(Data):
    """What a computer means to do in a race, some seconds into the clock."""

    seat: Seat
    move: Move
    after: float


class Countdown(Data):
    """The time for a turn, or the wait for the game's own next move."""

    key: str
    """Names what is being waited for. The countdown runs on while it stays the same."""
    started: float
    seconds: float
    after_shown: bool = True
    move: Move | None = None
    excused: float = 0
    """Seconds of outage that have been given back."""
    reminded: bool = False
    plans: list[Plan] = []


class News(NamedTuple):
    turn: int
    text: Text
    to: Seat | None


class TableRecord(Record):
    setup: Setup
    packs: dict[str, str] = {}
    """The content hash of each card set, as it was when the table opened."""
    pictures: bool = True
    phase: Literal["lobby", "playing", "closed"] = "lobby"
    host: int | None
    players: list[Player]
    removed: list[int] = []
    state: str | None = None
    countdown: Countdown | None = None
    think_at: float | None = None
    news: list[News] = []
    places: tuple[int, ...] = ()
    """The result by seat, 1 for a winner. Empty unless the game was played out or conceded."""
    closing: str = ""
    """Why the table closed, if not by the end of the game."""
    changed_at: float
    operations: list[str] = []
    """The latest writes, so that one that is repeated applies once."""

    def users(self) -> set[int]:
        """Everyone whose id is in this record."""
        ids = [self.host, self.setup.first, *self.removed, *(player.user for player in self.players)]
        return {user for user in ids if user is not None}

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.user == user), None)


class Entry(NamedTuple):
    """One line of a table's log. The first is the deal, whose move is its seed and perhaps the first seat."""

    operation: str
    seat: Seat
    move: Move
    """Empty for a note of the host's, such as a time-out."""
    events: list[Event]

    def encode(self) -> str:
        events = [
            (e.kind, to_stored(e.text if isinstance(e.text, Text) else Verbatim(e.text)), e.to, e.touches)
            for e in self.events
        ]
        return json.dumps([*self[:3], *events], ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def decode(cls, stored: bytes) -> Entry:
        try:
            operation, seat, move, *events = json.loads(stored)
            return cls(
                operation,
                seat,
                tuple(move),
                [Event(e[0], from_stored(e[1]), *e[2:3], *map(tuple, e[3:])) for e in events],
            )
        except (ValueError, TypeError):
            raise Unreadable("a log entry is corrupt") from None


class Posted(Data):
    """A message of ours on Discord, and what it shows."""

    channel: int
    message: int
    sheet: str
    """A message is edited while its sheet stays the same; a new sheet is a new message."""
    digest: str
    picture: str = ""
    at: float
    seeded: bool = True
    """False until its reactions have been added."""
    leftovers: tuple[tuple[int, str], ...] = ()
    """Earlier messages, with their sheets, that have yet to be shrunk or deleted."""
    deletions: int = 0
    """How many of the messages before it were deleted as soon as they were posted."""
    fallback: bool = False
    """It stands in the table's channel for a DM that was refused."""


class SyncStatus(Data):
    """How showing the table on Discord last went."""

    countdown: str = ""
    shown_at: float = 0
    """When the players first saw the state that this countdown belongs to."""
    failures: int = 0
    """Passes in a row in which a call failed."""
    refusals: int = 0
    """Passes in a row in which the bot lacked a permission for the table's message."""
    text_only: bool = False
    nameless: bool = False
    """The server's word filter refused a name."""
