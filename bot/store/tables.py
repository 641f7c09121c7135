"""Reading and writing tables, their logs and their deadlines."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot import clock
from bot.clock import DAY, MINUTE
from bot.store import bundles, keys
from bot.store.database import Database, StoreDown, Transaction, Value
from bot.store.records import Entry, Posted, Setup, SyncStatus, TableId, TableRecord, Unreadable

KEEP_DAYS = 7
"""How long a closed table is kept, for its replay."""
LEASE = 10
"""Seconds after which unfinished work on a table falls due again, for any process."""
DRAFT_SECONDS = 15 * MINUTE
MOVE_SECONDS = 20
DUE_AT_ONCE = 500
BUNDLE_EVERY = 32
"""Versions of a table between two compressions of its log."""

_LEASE = """
local due = redis.call('ZSCORE', KEYS[1], ARGV[1])
if not due or tonumber(due) > tonumber(ARGV[2]) then return 0 end
redis.call('ZADD', KEYS[1], ARGV[3], ARGV[1])
return 1
"""

# Messages ("@slot") are noted whatever the version, since they exist, with two exceptions. An emptied slot belongs to
# someone who asked to be forgotten, and a slow pass must not put back a message that has since been replaced.
# If the table has moved, it stays due, and each edit ("?slot:message") may have landed on top of a newer one.
# The same goes if another process painted meanwhile, but then one of them looks again later, not both at once.
# Message ids are compared as text, being too long for Lua's numbers.
_NOTE_PAINTING = """
local function message(posted)
  local id = string.match(posted, '"message":(%d+)') or ''
  return string.rep('0', 20 - #id) .. id
end
local version, due = redis.call('HGET', KEYS[1], 'version'), ARGV[3]
if not version then return 1 end
local crossed = redis.call('HINCRBY', KEYS[1], 'passes', 1) ~= tonumber(ARGV[6]) + 1
for at = 7, #ARGV, 2 do
  local field, value = ARGV[at], ARGV[at + 1]
  if value == '' then
    redis.call('HDEL', KEYS[1], field)
  elseif string.sub(field, 1, 1) == '?' then
    if crossed or version ~= ARGV[1] then redis.call('HSET', KEYS[1], field, value) end
  else
    local noted = redis.call('HGET', KEYS[1], field)
    if not noted or noted ~= '' and message(noted) <= message(value) then redis.call('HSET', KEYS[1], field, value) end
  end
end
if version ~= ARGV[1] then
  redis.call('ZADD', KEYS[2], ARGV[4], ARGV[2])
  return 0
end
redis.call('HSET', KEYS[1], 'painting', ARGV[5])
if crossed and (due == '' or tonumber(due) > tonumber(ARGV[4])) then due = ARGV[4] end
if due == '' then redis.call('ZREM', KEYS[2], ARGV[2]) else redis.call('ZADD', KEYS[2], due, ARGV[2]) end
return 1
"""


class DueKey(NamedTuple):
    """A table's place among the deadlines. It names the game, so a process can tell whether it may serve it."""

    table: TableId
    game: str

    def __str__(self) -> str:
        return f"{self.table}:{self.game}"


class Edited(NamedTuple):
    slot: str
    channel: int
    message: int
    sheet: str = ""
    """Of the table's message, so that it can be shrunk again."""

    @classmethod
    def of(cls, slot: str, posted: Posted) -> "Edited":
        return cls(slot, posted.channel, posted.message, posted.sheet)

    @property
    def field(self) -> str:
        return f"?{self.slot}:{self.message}"


@dataclass(slots=True)
class Stored:
    id: TableId
    record: TableRecord
    version: int = 0
    painting: SyncStatus = field(default_factory=SyncStatus)
    posted: dict[str, Posted] = field(default_factory=dict)
    doubts: list[Edited] = field(default_factory=list)
    """Edits that were in flight while the table moved."""
    passes: bytes | None = None
    """Changes whenever painting is noted. A write expects it, so what was just committed is all that is stored."""

    @property
    def due_key(self) -> DueKey:
        return DueKey(self.id, self.record.setup.game)


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def load(self, table_id: TableId) -> Stored | None:
        fields: dict[bytes, bytes] = await self._database.call("HGETALL", keys.table(table_id))
        if not fields:
            return None
        if not fields.get(b"version", b"").isdigit():
            raise Unreadable("a table has no version")
        return Stored(
            table_id,
            TableRecord.decode(fields.get(b"table", b"")),
            int(fields[b"version"]),
            SyncStatus.decode(fields.get(b"painting", b"{}")),
            {name[1:].decode(): Posted.decode(value) for name, value in fields.items() if name[:1] == b"@" and value},
            [_edited(name, value) for name, value in fields.items() if name[:1] == b"?"],
            fields.get(b"passes"),
        )

    async def log(self, table_id: TableId) -> list[Entry]:
        items = await self._database.call("LRANGE", keys.log(table_id), 0, -1)
        return [Entry.decode(line) for line in bundles.unbundled(items)]

    async def in_channel(self, guild: int, channel: int) -> TableId | None:
        found = await self._database.call("HGET", keys.channel(guild, channel), "table")
        return TableId.parse(found.decode()) if found else None

    async def in_guild(self, guild: int) -> list[TableId]:
        """Open tables, and closed ones that are still kept."""
        return _ids(await self._database.call("ZRANGE", keys.guild_tables(guild), 0, -1))

    async def of_user(self, user: int) -> list[TableId]:
        """Every table that holds this user's id, in any server."""
        found = await self._database.call_each(
            [("ZRANGE", keys.user_tables(partition, user), 0, -1) for partition in keys.PARTITIONS]
        )
        if any(isinstance(members, Exception) for members in found):
            raise StoreDown("a partition did not answer")
        return [table_id for members in found for table_id in _ids(members)]

    async def pack(self, guild: int, content_hash: str) -> bytes:
        content: bytes | None = await self._database.call("GET", keys.pack(guild, content_hash))
        if content is None:
            raise Unreadable("a table's cards are missing")
        return content

    def opening(self, stored: Stored, packs: Mapping[str, str], replaces: TableId | None, now: float) -> Transaction:
        """Claim the channel for a new table. `packs` are contents by hash; `replaces` is a table that is gone."""
        table_id, guild = stored.id, stored.id.guild
        transaction = self.saving(stored, [], set(), now)
        transaction.expect(keys.channel(guild, table_id.channel), "table", replaces and str(replaces))
        transaction.write("HSET", keys.channel(guild, table_id.channel), "table", str(table_id))
        for content_hash, content in packs.items():
            transaction.write("SET", keys.pack(guild, content_hash), content, "NX")
        _list_table(transaction, stored, math.inf, now)
        return transaction

    def saving(
        self, stored: Stored, entries: Sequence[Entry], users_before: set[int], now: float, paint: bool = True
    ) -> Transaction:
        """Write the next version. It falls due shortly, so that it is painted even if this process dies."""
        table_id, record = stored.id, stored.record
        partition = keys.partition_of(table_id.guild)
        transaction = Transaction()
        transaction.expect(keys.table(table_id), "version", stored.version or None)
        transaction.expect(keys.table(table_id), "passes", stored.passes)
        transaction.write(
            "HSET", keys.table(table_id), "version", stored.version + 1, "table", record.model_dump_json()
        )
        if entries:
            transaction.write("RPUSH", keys.log(table_id), *(entry.encode() for entry in entries))
        if paint:
            transaction.write("ZADD", keys.deadlines(partition), now + LEASE, str(stored.due_key))
        users = record.users()
        if users_before - users and record.state is not None:
            for seat in (seat for seat, player in enumerate(record.players) if player.user is None):
                transaction.write("HSET", keys.table(table_id), f"@{seat}", "")
        for user in users ^ users_before:
            transaction.index(keys.user_tables(partition, user), str(table_id), _kept_until(record, user in users), now)
        return transaction

    async def add_bundling(self, transaction: Transaction, stored: Stored, entries: Sequence[Entry]) -> None:
        """Now and then, compress the log's loose lines together with the `entries` that `saving` adds."""
        if stored.version % BUNDLE_EVERY or stored.record.phase != "playing":
            return
        key = keys.log(stored.id)
        # If another write comes after this read, the transaction's check of the version fails.
        lines = bundles.loose(await self._database.call("LRANGE", key, 0, -1))
        if lines := lines + [entry.encode().encode() for entry in entries]:
            transaction.write("LTRIM", key, 0, -len(lines) - 1)
            transaction.write("RPUSH", key, bundles.bundle(lines))

    def add_closing(self, transaction: Transaction, stored: Stored, now: float) -> None:
        """Free the channel, and let everything about the table expire."""
        transaction.write("DEL", keys.channel(stored.id.guild, stored.id.channel))
        _expire(transaction, stored, KEEP_DAYS * DAY, now)

    async def erase(self, stored: Stored, now: float) -> None:
        """Delete a closed table at once."""
        transaction = Transaction()
        _expire(transaction, stored, 0, now)
        transaction.write("ZREM", keys.deadlines(keys.partition_of(stored.id.guild)), str(stored.due_key))
        await self._database.commit(transaction)

    async def note_painting(
        self,
        stored: Stored,
        posted: Mapping[str, Posted],
        due: float | None,
        now: float,
        edits: Sequence[Edited] = (),
        settled: Sequence[Edited] = (),
    ) -> bool:
        """Store what Discord shows. False if the table has moved on, and so still needs painting."""
        arguments: list[Value] = [stored.version, str(stored.due_key), "" if due is None else due, now + LEASE]
        arguments += [stored.painting.model_dump_json(exclude_defaults=True), stored.passes or 0]
        for slot, message in posted.items():
            arguments += [f"@{slot}", message.model_dump_json(exclude_defaults=True)]
        for edit in settled:
            arguments += [edit.field, ""]
        for edit in edits:
            arguments += [edit.field, f"{edit.channel}:{edit.sheet}"]
        both = [keys.table(stored.id), keys.deadlines(keys.partition_of(stored.id.guild))]
        return bool(await self._database.run(_NOTE_PAINTING, both, arguments))

    async def due(self, now: float) -> list[tuple[DueKey, float]]:
        replies = await self._database.call_each(
            [
                ("ZRANGEBYSCORE", keys.deadlines(partition), "-inf", now, "WITHSCORES", "LIMIT", 0, DUE_AT_ONCE)
                for partition in keys.PARTITIONS
            ]
        )
        found = []
        # One Cluster node that is down must not stop the tables on the others.
        for reply in (reply for reply in replies if not isinstance(reply, Exception)):
            pairs = zip(reply[::2], reply[1::2], strict=True) if reply and isinstance(reply[0], bytes) else reply
            for member, score in pairs:
                table_id, game = member.decode().split(":")
                found.append((DueKey(TableId.parse(table_id), game), float(score)))
        return found

    async def lease(self, due_key: DueKey, now: float, seconds: float = LEASE) -> bool:
        """Put off a deadline that is due. Only one of several processes that try succeeds."""
        deadlines = keys.deadlines(keys.partition_of(due_key.table.guild))
        return bool(await self._database.run(_LEASE, [deadlines], [str(due_key), now, now + seconds]))

    async def drop(self, due_key: DueKey) -> None:
        await self._database.call("ZREM", keys.deadlines(keys.partition_of(due_key.table.guild)), str(due_key))

    async def save_draft(self, guild: int, name: str, setup: Setup) -> None:
        """Keep a set-up that is too long for a control's id, for a little while."""
        key, now, transaction = keys.draft(guild, name), clock.now(), Transaction()
        transaction.write("SET", key, setup.model_dump_json(), "EX", DRAFT_SECONDS)
        if setup.first is not None:
            transaction.index(keys.user_drafts(keys.partition_of(guild), setup.first), key, now + DRAFT_SECONDS, now)
        await self._database.commit(transaction)

    async def take_draft(self, guild: int, name: str) -> Setup | None:
        """Only the first taker gets it."""
        stored = await self._database.call("GET", keys.draft(guild, name))
        return Setup.decode(stored) if stored and await self._database.call("DEL", keys.draft(guild, name)) else None

    async def may_move_message(self, table_id: TableId) -> bool:
        """Once in a while only, since anyone can ask and it costs calls to Discord."""
        key = keys.beside(table_id.guild, "moved", table_id)
        return bool(await self._database.call("SET", key, 1, "NX", "EX", MOVE_SECONDS))


def _edited(name: bytes, value: bytes) -> Edited:
    channel, _, sheet = value.decode(errors="replace").partition(":")
    slot, _, message = name[1:].decode(errors="replace").partition(":")
    if not (message.isdecimal() and channel.isdecimal()):
        raise Unreadable("a table's note of an edit is corrupt")
    return Edited(slot, int(channel), int(message), sheet)


def _ids(members: Sequence[bytes]) -> list[TableId]:
    return [TableId.parse(member.decode()) for member in members]


def _kept_until(record: TableRecord, listed: bool) -> float:
    if not listed:
        return 0
    return record.changed_at + KEEP_DAYS * DAY if record.phase == "closed" else math.inf


def _list_table(transaction: Transaction, stored: Stored, until: float, now: float) -> None:
    guild, name = stored.id.guild, str(stored.id)
    transaction.index(keys.guild_tables(guild), name, until, now)
    for content_hash in stored.record.packs.values():
        transaction.index(keys.pack_tables(guild, content_hash), name, until, now, keys.pack(guild, content_hash))


def _expire(transaction: Transaction, stored: Stored, seconds: int, now: float) -> None:
    transaction.write("EXPIRE", keys.table(stored.id), seconds)
    transaction.write("EXPIRE", keys.log(stored.id), seconds)
    _list_table(transaction, stored, now + seconds, now)
    for user in stored.record.users():
        index = keys.user_tables(keys.partition_of(stored.id.guild), user)
        transaction.index(index, str(stored.id), now + seconds, now)
