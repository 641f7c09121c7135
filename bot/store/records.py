"""The stored form of a table. Records of an earlier format must always open: see docs/programmers/storage.md."""

from __future__ import annotations

from base64 import urlsafe_b64encode
from hashlib import blake2b
from typing import Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import from_json, to_json

from bot.store import migrations
from bot.store.errors import Unreadable
from rules.computer.tactics import Level
from rules.game import TABLE, Move, Seat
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
    expansion: str | None = None
    """These two name a server's packs, in either order. The options say which sets are on the table."""
    timer: int
    """Seconds for a turn, or 0 for no clock."""
    first: int | None = None
    computers: int = 0
    level: Level = "normal"

    @property
    def pack_names(self) -> list[str]:
        return [name for name in (self.pack, self.expansion) if name is not None]


class Player(Data):
    user: int | None = None
    """None for a computer."""
    name: str
    username: str = ""
    """Unique on Discord, so it tells apart people of the same name."""
    by_dm: bool = True
    pictures: bool = True
    hints: bool = True
    """These three are the person's own preferences."""
    language: str = ""
    """The one that they were last answered in, which their DMs follow. Empty until that is known."""
    novice: bool = False
    """It is their first game, so it explains its terms."""
    taught: list[str] = []
    """The lessons that they have been shown."""

    moves: int = 0
    """Counts this seat's moves. Controls carry it, so only the seat's own move outdates them."""
    turns: int = 0
    """Turns or rounds that the person played themselves."""
    last_turn: int | None = None
    heard: int = 0
    """The number of the last news before their latest turn ended."""
    missed: int = 0
    covered: bool = False
    """Time ran out, and the computer is finishing this turn."""
    away: bool = False
    gone: bool = False
    """They are away because they are no longer in the server."""
    attendance: Literal["", "late", "here", "out"] = ""
    """In a tournament: they have missed a call without ever moving, have moved, or have left the tournament."""
    vote_until: float | None = None
    pause_until: float | None = None
    """When their requests to end and to pause the game lapse."""
    quiet_until: float | None = None
    """Until then, nothing that they ask sends the others another DM."""

    notices: int = 0
    """Counts the times that the player was called to act or told something. Each is a new DM."""
    notice: Text | None = None
    """What the latest one told them, if it was more than that it is their turn."""
    in_dm: bool = True
    """False while this turn is being played somewhere other than its DM."""

    @property
    def present(self) -> bool:
        return self.user is not None and not self.away

    @property
    def in_control(self) -> bool:
        return self.present and not self.covered


class Invitation(Data):
    """A seat that is being kept."""

    guest: Player
    until: float


NoticeKind = Literal[
    "invited", "rematch", "role", "enough", "ready", "host-silent", "declined", "removed", "expired", "not-first"
]


class Notice(Data):
    """Something that a lobby tells one person or a role. Its place in the table's list names its message."""

    kind: NoticeKind
    user: int | None = None
    role: int | None = None
    by_dm: bool = True
    language: str = ""
    """That of its `user`, who may have no seat."""
    about: int | None = None
    name: str = ""
    """These two are the person whom it names."""
    withdrawn: bool = False


class Plan(Data):
    """What a computer means to do in a race, some seconds into the clock."""

    seat: Seat
    move: Move
    after: float


class Countdown(Data):
    """The time for a turn, the wait for the game's own next move, or the days before an idle table closes."""

    key: str
    """Names what is being waited for. The countdown runs on while it stays the same."""
    started: float
    seconds: float
    after_shown: bool = True
    move: Move | None = None
    idle: bool = False
    excused: float = 0
    """Seconds of outage that have been given back."""
    reminded: bool = False
    checks: int = 0
    """How often it was checked that those who are waited for are still in the server."""
    plans: list[Plan] = []


class News(NamedTuple):
    turn: int
    text: Text
    to: Seat | None
    kind: str = ""
    by: Seat = TABLE
    touches: tuple[Seat, ...] = ()
    number: int = 0
    """It grows with each move, and all the news of one move shares it."""


class Undo(Data):
    """The moves that a seat may still take back, and the state before the first of them."""

    seat: Seat
    state: str
    moves: list[Move] = []


class TournamentLink(Data):
    """What a table knows of its tournament."""

    id: TableId
    round: int
    pauses: int = 0
    places: tuple[int, ...] = ()
    """The result for the tournament, which even a game that is not rated has."""
    outcomes: list[Text] = []
    """By seat: what that result means for them."""


class TableRecord(Record):
    kind = "table"

    setup: Setup
    packs: dict[str, str] = {}
    """The content hash of each card set, as it was when the table opened."""
    pictures: bool = True
    language: str = "en"
    """That of its messages in the channel."""
    phase: Literal["lobby", "playing", "closed"] = "lobby"
    host: int | None
    players: list[Player]
    removed: list[int] = []
    invitations: list[Invitation] = []
    notices: list[Notice] = []
    host_due: float | None = None
    """When a lobby that waits only for its host stops waiting, and `anyone_begins`."""
    anyone_begins: bool = False
    own_thread: bool = False
    """The bot made the thread for this table."""
    lost_deal: bool = False
    """A rollback took it back to its lobby, so even those who join later may have DMs of a game that is gone."""
    tournament: TournamentLink | None = None
    state: str | None = None
    countdown: Countdown | None = None
    think_at: float | None = None
    news: list[News] = []
    undo: Undo | None = None
    steps: int = 0
    """Moves made in this turn and not taken back."""
    furthest: int = 0
    """The most that `steps` has been in this turn."""
    quick_steps_from: float | None = None
    """Set while the latest changes are steps within one person's turn: when that run of them began."""
    pause: Literal["", "after-round", "on"] = ""
    absence: Literal["", "asked", "waiting"] = ""
    """The clock has left one person alone, and the game stands still until they choose to play on."""
    silent_rounds: int = 0
    """Rounds of a race since a person last tapped."""
    finished: int = 0
    """Games that have ended here. Each is told to everyone."""
    places: tuple[int, ...] = ()
    """The result by seat, 1 for a winner. Empty for a game that does not count."""
    closing: Text | None = None
    """Why the table closed, if not by the end of the game."""
    changed_at: float
    operations: list[str] = []
    """The latest writes, so that one that is repeated applies once."""

    @property
    def paused(self) -> bool:
        return self.pause == "on"

    @property
    def result(self) -> tuple[int, ...]:
        """The places to show."""
        return self.places or (self.tournament.places if self.tournament else ())

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.user is not None]

    @property
    def present(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.players) if player.present]

    @property
    def last_to_stay(self) -> Seat | None:
        """The one person still playing, if there were others."""
        present = self.present
        return present[0] if len(present) == 1 and len(self.people) > 1 else None

    @property
    def has_clock(self) -> bool:
        """A clock only protects people who are waiting."""
        return bool(self.setup.timer) and len(self.present) > 1 and not self.paused

    def users(self) -> set[int]:
        """Everyone whose id is in this record."""
        ids = [self.host, self.setup.first, *self.removed, *(player.user for player in self.players)]
        ids += [invitation.guest.user for invitation in self.invitations]
        ids += [user for notice in self.notices for user in (notice.user, notice.about)]
        return {user for user in ids if user is not None}

    def language_of(self, user: int | None) -> str:
        """For a DM to this user, or with None for the channel."""
        people: list[Player | Notice] = [*self.players, *reversed(self.notices)] if user is not None else []
        return next((one.language for one in people if one.user == user and one.language), self.language)

    def invitation_of(self, user: int) -> Invitation | None:
        return next((invitation for invitation in self.invitations if invitation.guest.user == user), None)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.user == user), None)
