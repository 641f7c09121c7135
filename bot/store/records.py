"""The stored form of a table. Records of an earlier format must always open: see docs/storage.md."""

from __future__ import annotations

from base64 import urlsafe_b64encode
from hashlib import blake2b
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import from_json, to_json

from bot.store import migrations
from bot.store.errors import Unreadable
from rules.computer.tactics import Level
from rules.game import Move, Seat
from rules.text import Text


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


class Record(Data):
    """Stored by itself, with a format. A default may never change, since a field that has it is not written."""

    kind: ClassVar[str]
    """Its name in `migrations.STEPS`."""

    def encode(self) -> str:
        """Without defaults, so that a new field locks an older version out only of the records that use it."""
        fields = self.model_dump(mode="json", exclude_defaults=True)
        return to_json({"format": migrations.current_format(self.kind), **fields}).decode()

    @classmethod
    def decode(cls, stored: bytes) -> Self:
        try:
            fields = from_json(stored)
            if isinstance(fields, dict):
                migrations.upgrade(cls.kind, fields.pop("format", 1), fields)
            return cls.model_validate(fields)
        except ValueError as error:
            # The error's own text quotes the input, which may hold a hand.
            problems = error.errors() if isinstance(error, ValidationError) else []
            names = ", ".join(sorted({str(problem["loc"][0]) for problem in problems if problem["loc"]})) or "format"
            raise Unreadable(f"a {cls.kind} is corrupt or from a newer version ({names})") from None


class Setup(Record):
    """All that was chosen for a table before anyone sat down."""

    kind = "draft"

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
    kind = "table"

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
    closing: Text | None = None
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
