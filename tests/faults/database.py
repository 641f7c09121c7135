"""The bots' Redis, at an address that follows the primary. It can lose replies, fail over and be restored."""

import asyncio
import shutil
import time
from collections import defaultdict
from contextlib import suppress
from itertools import count
from typing import NamedTuple

from bot.store.log import Entry, unbundled
from bot.store.records import TableId, TableRecord
from bot.store.store import Store
from tests.servers import RedisServer, wait_until


class Branch(NamedTuple):
    """How a game went, for good or until a rollback. Seats are drawn anew if the deal was lost."""

    players: list
    log: list
    kept: int = 0


class Database:
    def __init__(self, folder):
        self._folders = (folder / f"redis-{number}" for number in count())
        self._servers = []
        self.rollbacks = 0
        self.copied_at = None
        """Set while there is a copy that will replace the primary."""
        self.lost_times = []
        """From each such copy to its rollback."""
        self.forgotten = set()
        """Tables and tournaments that were opened after such a copy was taken."""
        self.cut_short = defaultdict(list)
        """By table, the branches that rollbacks ended."""

    async def __aenter__(self):
        self.server = self._new_server().start()
        self.wire = await LossyWire(self.server.port).__aenter__()
        self.store = await Store.open(self.server.url)
        """For looking behind the bots' backs."""
        return self

    async def __aexit__(self, *exception):
        await self.store.close()
        await self.wire.__aexit__()
        for server in self._servers:
            server.kill()

    def _new_server(self, **options):
        self._servers.append(RedisServer(next(self._folders), repl_diskless_sync_delay=0, **options))
        return self._servers[-1]

    async def back_up(self):
        """Gives a server that has loaded the backup, in the way that docs/hosts/operating.md describes."""
        self.copied_at, copy = time.time(), self._new_server()
        await _tell(self.server, "SAVE")
        copy.folder.mkdir()
        shutil.copy(self.server.folder / "dump.rdb", copy.folder / "appendonly.aof")
        return await asyncio.to_thread(copy.start)

    async def restore(self, copy):
        replaced = await self._switch_to(copy)
        replaced.kill()

    async def replicate(self):
        self.copied_at, replica = time.time(), await asyncio.to_thread(self._new_server().start)
        await _tell(replica, "REPLICAOF", "127.0.0.1", self.server.port)
        with replica.client() as client:
            await asyncio.to_thread(wait_until, lambda: client.info("replication")["master_link_status"] == "up")
        return replica

    async def fail_over(self, replica, lag):
        """The replica misses the last `lag` seconds. The old primary keeps its clients, and refuses their writes."""
        await _tell(replica, "REPLICAOF", "NO", "ONE")
        await asyncio.sleep(lag)
        demoted = await self._switch_to(replica)
        await _tell(demoted, "REPLICAOF", "127.0.0.1", replica.port)
        await _tell(demoted, "CLIENT", "UNPAUSE")

    async def _switch_to(self, successor):
        """Writes are held for a moment, so that what is lost is known exactly."""
        old, old_store, new_store = self.server, self.store, await Store.open(successor.url)
        kept = await asyncio.to_thread(_tables, successor)
        await _tell(old, "CLIENT", "PAUSE", 60_000, "WRITE")
        self.forgotten |= _tournaments(old) - _tournaments(successor)
        for table_id, (record, lines) in (await asyncio.to_thread(_tables, old)).items():
            if table_id not in kept:
                self.forgotten.add(table_id)
            if len(lines) > (length := len(kept[table_id][1]) if table_id in kept else 0):
                branch = Branch(TableRecord.decode(record).players, [*map(Entry.decode, lines)], length)
                self.cut_short[table_id].append(branch)
        self.server, self.store, self.wire.redis_port = successor, new_store, successor.port
        self.lost_times.append((self.copied_at, time.time()))
        self.rollbacks, self.copied_at = self.rollbacks + 1, None
        await old_store.close()
        for server in self._servers[:-2]:
            server.kill()
        return old


async def _tell(server, *command):
    with server.client() as client:
        await asyncio.to_thread(client.execute_command, *command)


def _tournaments(server):
    with server.client() as client:
        return {TableId.parse(key.decode().rpartition(":")[2]) for key in client.keys("parlour:*:tournament:*")}


def _tables(server):
    """Each table's record and the lines of its log, as stored."""
    with server.client() as client:
        names = [key.decode() for key in client.keys("parlour:*:table:*")]
        reading = client.pipeline(transaction=False)
        for name in names:
            reading.hget(name, "table").lrange(name.replace(":table:", ":log:"), 0, -1)
        replies = iter(reading.execute())
        return {TableId.parse(name.rpartition(":")[2]): (next(replies), [*unbundled(next(replies))]) for name in names}


class LossyWire:
    """Passes Redis's traffic on. While `to_lose` is above zero, a script runs but its caller is cut off."""

    def __init__(self, redis_port):
        self.redis_port = redis_port
        self.to_lose = 0
        self.lost = 0
        self._serving = set()
        """asyncio lets go of a connection's task when its client hangs up."""

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *exception):
        self._server.close()

    async def _serve(self, from_bot, to_bot):
        doomed, task = False, asyncio.current_task()
        self._serving.add(task)
        task.add_done_callback(self._serving.discard)

        async def requests(to_redis):
            nonlocal doomed
            with suppress(OSError):
                while data := await from_bot.read(1 << 16):
                    if self.to_lose and b"RPUSH" in data:
                        self.to_lose -= 1
                        doomed = True
                    to_redis.write(data)
            to_redis.close()

        with suppress(OSError):
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self.redis_port)
            forwarding = asyncio.create_task(requests(to_redis))
            try:
                while (data := await from_redis.read(1 << 16)) and not doomed:
                    to_bot.write(data)
                self.lost += doomed
            finally:
                forwarding.cancel()
                to_redis.close()
        to_bot.close()
