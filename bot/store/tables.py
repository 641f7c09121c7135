"""Reading and writing tables and their logs."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from bot.clock import DAY
from bot.store import keys, log
from bot.store.database import Database, Transaction, Value, Writes
from bot.store.deadlines import LEASE, DueKey
from bot.store.errors import Unreadable
from bot.store.log import Entry
from bot.store.messages import Edited, SyncPass, notice_slot, result_slot, turn_slot
from bot.store.records import TableId, TableRecord, digest
from bot.store.sequels import Origin, erase_sequels
from bot.store.synced import Synced, listed_in, listed_in_any, read_synced

KEEP_DAYS = 7
"""How long a closed table is kept, for its replay."""
MOVE_SECONDS = 20
BUNDLE_EVERY = 32
"""Versions of a table between two compressions of its log."""

# KEYS are the table and the deadlines. ARGV: the version and the count of passes that this pass began with, whether it
# was complete, the table's name among the deadlines, when it is next due, when to look again, the sync status, the
# seating, and then a step, a field, a value and a message's id for each message and edit.
_SAVE_SYNC = """
local loaded, passes, complete, name, due, soon, status, seating = unpack(ARGV, 1, 8)
local version = redis.call('HGET', KEYS[1], 'version')
if not version then return 1 end
local reseated = (redis.call('HGET', KEYS[1], 'seating') or seating) ~= seating
local current = version == loaded and complete == '1' and not reseated
local crossed = redis.call('HINCRBY', KEYS[1], 'passes', 1) ~= tonumber(passes) + 1
-- Notes a message that has lost its slot, and those that it had yet to tidy, as edits for the next pass to see to.
-- Patterns read the record, since cjson would round its ids.
local function abandon(slot, record)
  local function note(channel, message, key)
    redis.call('HSET', KEYS[1], '?' .. slot .. ':' .. message, channel .. ':' .. key)
  end
  if not (record:find('"shows":["deleted"', 1, true) or record:find('"shows":["folded",""]', 1, true)) then
    note(record:match('"channel":(%d+),"message":(%d+),"key":"([^"]*)"'))
  end
  for channel, message, key in record:gmatch('%[(%d+),(%d+),"([^"]*)"%]') do note(channel, message, key) end
end
for at = 9, #ARGV, 4 do
  local step, field, value, id = unpack(ARGV, at, at + 3)
  if reseated and field:find('^.%d') then
    -- A rollback took this pass's deal away. In the next, the seat's hand would go to this DM, which is another's.
  elseif tonumber(loaded) > tonumber(version) and field:find('^@%d+r$') then
    -- A rollback took this pass's ending away. Its result would be taken for that of the true ending.
  elseif step == 'settled' then
    redis.call('HDEL', KEYS[1], field)
  elseif step == 'edit' then
    -- If the table moved or another process synced meanwhile, this edit may have landed on top of a newer one.
    if crossed or not current then redis.call('HSET', KEYS[1], field, value) end
  else
    -- A message exists, so it is saved whatever the version. But an emptied slot belongs to someone who asked to be
    -- forgotten, and a slow pass must not put back a message that has since been replaced.
    local id_field = 'id' .. field
    local held, held_id = redis.call('HGET', KEYS[1], field), redis.call('HGET', KEYS[1], id_field) or ''
    if held ~= '' then
      if held_id <= id then redis.call('HSET', KEYS[1], field, value, id_field, id) end
      -- Two passes at once may each have posted one.
      if crossed and held and held_id ~= '' and held_id ~= id then
        abandon(field:sub(2), held_id < id and held or value)
      end
    end
  end
end
if not current then
  redis.call('ZADD', KEYS[2], soon, name)
  return 0
end
redis.call('HSET', KEYS[1], 'painting', status)
if crossed and (due == '' or tonumber(due) > tonumber(soon)) then due = soon end
if due == '' then redis.call('ZREM', KEYS[2], name) else redis.call('ZADD', KEYS[2], due, name) end
return 1
"""


@dataclass(slots=True)
class Stored(Synced):
    record: TableRecord

    @property
    def seating(self) -> str:
        return "" if self.record.state is None else digest([player.user for player in self.record.players])

    @property
    def key(self) -> str:
        return keys.table(self.id)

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
        return Stored(table_id, **read_synced(fields), record=TableRecord.decode(fields.get(b"table", b"")))

    async def log(self, table_id: TableId) -> list[Entry]:
        items = await self._database.call("LRANGE", keys.log(table_id), 0, -1)
        return [Entry.decode(line) for line in log.unbundled(items)]

    async def in_channel(self, guild: int, channel: int) -> TableId | None:
        found = await self._database.call("HGET", keys.channel(guild, channel), "table")
        return TableId.parse(found.decode()) if found else None

    async def last_in_channel(self, guild: int, channel: int) -> TableId | None:
        """The table that closed there most recently, for as long as it is kept."""
        found = await self._database.call("GET", keys.last_table(guild, channel))
        return TableId.parse(found.decode()) if found else None

    async def sequel(self, origin: Origin) -> TableId | None:
        found = await self._database.call("GET", origin.key)
        return TableId.parse(found.decode()) if found else None

    async def require_writable(self, guild: int) -> None:
        """A Redis that is full or demoted still answers reads."""
        await self._database.call("SET", keys.beside(guild, "writable"), 1, "PX", 1)

    async def in_guild(self, guild: int, only_open: bool = False) -> list[TableId]:
        """Open tables, and closed ones that are still kept."""
        return await listed_in(self._database, keys.guild_tables(guild), only_open)

    async def of_user(self, user: int, only_open: bool = False) -> list[TableId]:
        """Every table that holds this user's id, in any server."""
        indexes = (keys.user_tables(partition, user) for partition in keys.PARTITIONS)
        return await listed_in_any(self._database, indexes, only_open)

    async def pack(self, guild: int, content_hash: str) -> bytes:
        content: bytes | None = await self._database.call("GET", keys.pack(guild, content_hash))
        if content is None:
            raise Unreadable("a table's cards are missing")
        return content

    async def open(
        self,
        stored: Stored,
        entries: Sequence[Entry],
        packs: Mapping[str, str],
        replaces: TableId | None,
        now: float,
        along: Writes | None = None,
    ) -> bool:
        """Claim the channel for a new table. `packs` are contents by hash; `replaces` is a table that is gone."""
        table_id, guild = stored.id, stored.id.guild
        transaction = _saving(stored, entries, set(), now, sync=True)
        transaction.expect(keys.channel(guild, table_id.channel), "table", replaces and str(replaces))
        transaction.write("HSET", keys.channel(guild, table_id.channel), "table", str(table_id))
        for content_hash, content in packs.items():
            transaction.write("SET", keys.pack(guild, content_hash), content, "NX")
        _list_table(transaction, stored, math.inf, now)
        if along is not None:
            along.add_to(transaction)
        return await self._database.commit(transaction)

    async def save(
        self,
        stored: Stored,
        entries: Sequence[Entry],
        users_before: set[int],
        now: float,
        closing: bool = False,
        along: Sequence[Writes] = (),
        sync: bool = True,
    ) -> bool:
        """Write the next version, and what goes `along` with it. False, with nothing written, if another came first.

        With `sync`, the table falls due shortly, so that it is shown even if this process dies. `closing` frees the
        channel and lets everything about the table expire.
        """
        transaction = _saving(stored, entries, users_before, now, sync)
        await self._add_bundling(transaction, stored, entries)
        if closing:
            transaction.write("DEL", keys.channel(stored.id.guild, stored.id.channel))
            transaction.write("SET", keys.last_table(*stored.id[:2]), str(stored.id), "EX", KEEP_DAYS * DAY)
            _expire(transaction, stored, KEEP_DAYS * DAY, now)
        for writes in along:
            writes.add_to(transaction)
        return await self._database.commit(transaction)

    async def _add_bundling(self, transaction: Transaction, stored: Stored, entries: Sequence[Entry]) -> None:
        """Now and then, compress the log's loose lines together with the new `entries`."""
        if stored.version % BUNDLE_EVERY or stored.record.phase != "playing":
            return
        key = keys.log(stored.id)
        # If another write comes after this read, the transaction's check of the version fails.
        lines = log.loose(await self._database.call("LRANGE", key, 0, -1))
        if lines := lines + [entry.encode() for entry in entries]:
            transaction.write("LTRIM", key, 0, -len(lines) - 1)
            transaction.write("RPUSH", key, log.bundle(lines))

    async def erase(self, stored: Stored, now: float) -> None:
        """Delete a closed table at once."""
        transaction = Transaction()
        _expire(transaction, stored, 0, now)
        erase_sequels(transaction, stored.id)
        transaction.write("DEL", keys.last_table(*stored.id[:2]))
        transaction.write("ZREM", keys.deadlines(keys.partition_of(stored.id.guild)), str(stored.due_key))
        await self._database.commit(transaction)

    async def unlist(self, user: int, table_id: TableId) -> None:
        """Take a table that is gone out of a user's index."""
        await self._database.call("ZREM", keys.user_tables(keys.partition_of(table_id.guild), user), str(table_id))

    async def save_sync(self, stored: Synced, done: SyncPass, due: float | None, now: float) -> bool:
        """Store what Discord shows. False if the table still needs a pass: it moved on, or this one was incomplete."""
        arguments: list[Value] = [stored.version, stored.passes or 0, int(done.complete), str(stored.due_key)]
        arguments += ["" if due is None else due, now + LEASE, stored.sync.encode(), stored.seating]
        for slot, posted in done.posted.items():
            # Padded and compared as text, being too long for Lua's numbers.
            arguments += ["message", f"@{slot}", posted.encode(), f"{posted.message:020}"]
        for edit in done.settled:
            arguments += ["settled", _edit_field(edit), "", ""]
        for edit in done.edits:
            arguments += ["edit", _edit_field(edit), f"{edit.channel}:{edit.key}", ""]
        both = [stored.key, keys.deadlines(keys.partition_of(stored.id.guild))]
        return bool(await self._database.run(_SAVE_SYNC, both, arguments))

    async def is_overtaken(self, stored: Synced) -> bool:
        """Since this copy was read, the table has changed and a pass over it has been saved."""
        version, passes = await self._database.call("HMGET", stored.key, "version", "passes")
        return version is not None and int(version) != stored.version and passes != stored.passes

    async def may_move_message(self, table_id: TableId) -> bool:
        """Once in a while only, since anyone can ask and it costs calls to Discord."""
        key = keys.beside(table_id.guild, "moved", table_id)
        return bool(await self._database.call("SET", key, 1, "NX", "EX", MOVE_SECONDS))


def _saving(stored: Stored, entries: Sequence[Entry], users_before: set[int], now: float, sync: bool) -> Transaction:
    table_id, record = stored.id, stored.record
    key, partition = keys.table(table_id), keys.partition_of(table_id.guild)
    transaction = Transaction()
    transaction.expect(key, "version", stored.version or None)
    transaction.expect(key, "passes", stored.passes)
    transaction.write("HSET", key, "version", stored.version + 1, "table", record.encode(), "seating", stored.seating)
    if entries:
        transaction.write("RPUSH", keys.log(table_id), *(entry.encode() for entry in entries))
    if sync:
        transaction.write("ZADD", keys.deadlines(partition), now + LEASE, str(stored.due_key))
    users = record.users()
    for slot in _ownerless_slots(stored) if users_before - users else ():
        transaction.write("HSET", key, f"@{slot}", "")
        transaction.write("HDEL", key, f"id@{slot}")
    for user in users ^ users_before:
        transaction.index(keys.user_tables(partition, user), str(table_id), _kept_until(record, user in users), now)
    return transaction


def _ownerless_slots(stored: Stored) -> Iterator[str]:
    """Those that may hold the DM of someone who asked to be forgotten."""
    record = stored.record
    for seat, player in enumerate(record.players if record.state is not None else ()):
        if player.user is None:
            yield from (turn_slot(seat), result_slot(seat))
    for number, notice in enumerate(record.notices):
        posted = stored.posted.get(notice_slot(number))
        if notice.user is None and notice.by_dm and (posted is None or posted.channel != stored.id.channel):
            yield notice_slot(number)


def _edit_field(edit: Edited) -> str:
    return f"?{edit.slot}:{edit.message}"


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
