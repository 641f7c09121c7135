"""What tables and tournaments share in the store: a version, a deadline, messages, and indexes that list them."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from bot.store.database import Database
from bot.store.deadlines import DueKey
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import Edited, Posted, SyncStatus
from bot.store.records import TableId


@dataclass(slots=True)
class Synced(ABC):
    id: TableId
    _: KW_ONLY
    version: int = 0
    sync: SyncStatus = field(default_factory=SyncStatus)
    posted: dict[str, Posted] = field(default_factory=dict)
    overlaps: list[Edited] = field(default_factory=list)
    """Edits that were in flight while it changed."""
    passes: bytes | None = None
    """Changes whenever a sync is saved. A table's write expects it, so what was committed is all that is stored."""

    @property
    def seating(self) -> str:
        """Names who sits where, if some of its slots belong to seats."""
        return ""

    @property
    @abstractmethod
    def key(self) -> str: ...

    @property
    @abstractmethod
    def due_key(self) -> DueKey: ...


def read_synced(fields: Mapping[bytes, bytes]) -> dict[str, Any]:
    """The keyword arguments of a `Synced`."""
    if not fields.get(b"version", b"").isdigit():
        raise Unreadable("a record has no version")
    return {
        "version": int(fields[b"version"]),
        "sync": SyncStatus.decode(fields.get(b"painting", b"{}")),
        "posted": {name[1:].decode(): Posted.decode(one) for name, one in fields.items() if name[:1] == b"@" and one},
        "overlaps": [_edited(name, value) for name, value in fields.items() if name[:1] == b"?"],
        "passes": fields.get(b"passes"),
    }


async def listed_in(database: Database, index: str, only_open: bool = False) -> list[TableId]:
    return _ids(await database.call(*_listing(index, only_open)))


async def listed_in_any(database: Database, indexes: Iterable[str], only_open: bool = False) -> list[TableId]:
    found = await database.call_each([_listing(index, only_open) for index in indexes])
    if any(isinstance(members, Exception) for members in found):
        raise StoreDown("a partition did not answer")
    return [one for members in found for one in _ids(members)]


def _listing(index: str, only_open: bool) -> tuple[str, ...]:
    """An index scores each member by when it expires, which an open one never does."""
    return "ZRANGEBYSCORE", index, "+inf" if only_open else "-inf", "+inf"


def _ids(members: Sequence[bytes]) -> list[TableId]:
    return [TableId.parse(member.decode()) for member in members]


def _edited(name: bytes, value: bytes) -> Edited:
    channel, _, key = value.decode(errors="replace").partition(":")
    slot, _, message = name[1:].decode(errors="replace").partition(":")
    if not (message.isdecimal() and channel.isdecimal()):
        raise Unreadable("a note of an edit is corrupt")
    return Edited(slot, int(channel), int(message), key)
