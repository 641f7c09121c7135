"""What the bot's messages on Discord are known to show."""

from enum import StrEnum
from typing import NamedTuple

from bot.store.records import Record

TABLE_SLOT = "table"
"""A slot holds one message at a time. This is the public one."""


def turn_slot(seat: int) -> str:
    return str(seat)


def result_slot(seat: int) -> str:
    return f"{seat}r"


def notice_slot(number: int) -> str:
    return f"n{number}"


class Showing(StrEnum):
    SCREEN = "screen"
    """Exactly the screen whose digest is the detail."""
    FOLDED = "folded"
    """A DM with no moves in it. Its detail names the buttons that will not be right for ever, if it has any."""
    BROWSING = "browsing"
    """A page that the player's own click brought up, at the table's version in the detail."""
    UNKNOWN = "unknown"
    """An edit failed or overlapped another, so it may show anything."""
    MISPLACED = "misplaced"
    """It must make way for a new message: someone asked for that, or its thread is archived."""
    DELETED = "deleted"


class Content(NamedTuple):
    kind: Showing
    detail: str = ""


UNKNOWN = Content(Showing.UNKNOWN)
MISPLACED = Content(Showing.MISPLACED)
DELETED = Content(Showing.DELETED)
FOLDED = Content(Showing.FOLDED)


class Leftover(NamedTuple):
    """A message that another has replaced, and that has yet to be shrunk or deleted."""

    channel: int
    message: int
    key: str


class Posted(Record):
    """The latest message of a slot."""

    kind = "message"

    channel: int
    message: int
    key: str
    """What it is about, such as a round. A message is edited while its key stays the same; a new key is a new one."""
    shows: Content
    picture: str | None = ""
    """The name of its picture: empty for none, and None if unknown."""
    at: float
    has_reactions: bool = True
    """False until those that it needs have been added."""
    leftovers: tuple[Leftover, ...] = ()
    deletions: int = 0
    """How many of the messages before it were deleted as soon as they were posted."""
    fallback: bool = False
    """It stands in the table's channel, because its reader's DMs are closed."""

    @property
    def as_leftover(self) -> Leftover:
        return Leftover(self.channel, self.message, self.key)


class Edited(NamedTuple):
    """An edit of a slot's message. One that overlapped a change of the table may have landed on top of a newer one."""

    slot: str
    channel: int
    message: int
    key: str = ""

    @classmethod
    def of(cls, slot: str, posted: Posted) -> "Edited":
        return cls(slot, *posted.as_leftover)


class SyncStatus(Record):
    """How showing the table on Discord last went."""

    kind = "sync status"

    countdown: str = ""
    shown_at: float = 0
    """When the players first saw the state that this countdown belongs to."""
    failures: int = 0
    """Passes in a row in which a call failed."""
    refusals: int = 0
    """Passes in a row in which the bot lacked a permission for the table's message."""
    put_off: int = 0
    """Passes in a row that left the table's message for later, because its server's calls were queueing."""
    text_only: bool = False
    nameless: bool = False
    """The server's word filter refused a name."""
    disturbed: bool = False
    """It has been through a restart or a failed call, so some message of it may be missing from the record."""


class SyncPass(NamedTuple):
    """What one pass over a table's messages did."""

    complete: bool = True
    """False if it left a message alone that it might have had to change."""
    posted: dict[str, Posted] = {}  # noqa: RUF012 (never changed)
    """The slots that changed."""
    edits: tuple[Edited, ...] = ()
    settled: tuple[Edited, ...] = ()
    """Earlier overlapping edits that it has made good."""
