"""The sandbox, a durable Redis and bot processes, with meters on each."""

import asyncio
import os
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from benchmarks.load.stage import Stage
from bot.sandbox import Sandbox
from bot.store.connection import connect
from bot.store.database import Database
from bot.store.private_redis import private_redis

ROOT = Path(__file__).parents[2]
START_SECONDS = 120


@dataclass(frozen=True)
class Process:
    pid: int

    @property
    def cpu_seconds(self) -> float:
        """Of all its threads, by the clock that `clock_getcpuclockid` names on Linux."""
        return time.clock_gettime(~self.pid << 3 | 2)

    @property
    def resident_bytes(self) -> int:
        return int(Path(f"/proc/{self.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


class Usage(NamedTuple):
    """Times are in seconds. `driver` is this process: the sandbox and the players."""

    wall: float
    bot: float
    driver: float
    redis: float
    round_trips: float
    commands: float

    def since(self, earlier: "Usage") -> "Usage":
        return Usage(*(now - then for now, then in zip(self, earlier, strict=True)))


@dataclass
class Rig:
    folder: Path
    sandbox: Sandbox
    redis_url: str
    stage: Stage

    async def usage(self, bot: Process) -> Usage:
        info = await self.stage.database.call("INFO")
        redis = info["used_cpu_sys"] + info["used_cpu_user"]
        counts = info["total_reads_processed"], info["total_commands_processed"]
        return Usage(time.monotonic(), bot.cpu_seconds, time.process_time(), redis, *counts)

    @asynccontextmanager
    async def running(self, *module_and_arguments: str, rate_limit: int = 0) -> AsyncIterator[Process]:
        """A bot on the sandbox. It takes no setting from this shell, nor from a `.env` in the checkout."""
        environment = {name: value for name, value in os.environ.items() if not name.upper().startswith("PARLOUR_")}
        environment |= self.sandbox.environment | {"REDIS_URL": self.redis_url, "PYTHONPATH": str(ROOT)}
        environment |= {"PARLOUR_RATE_LIMIT": str(rate_limit), "PARLOUR_LOG_LEVEL": "warning"}
        command = (sys.executable, "-m", *module_and_arguments)
        process = await asyncio.create_subprocess_exec(*command, cwd=self.folder, env=environment)
        try:
            async with asyncio.timeout(START_SECONDS):
                while not self.sandbox.gateway.shards:
                    if process.returncode is not None:
                        raise RuntimeError(f"{module_and_arguments[0]} stopped as it started")
                    await asyncio.sleep(0.1)
            yield Process(process.pid)
        finally:
            with suppress(ProcessLookupError):
                process.terminate()
            await process.wait()
            self.sandbox.gateway.drop(resumable=False)


@asynccontextmanager
async def new_rig() -> AsyncIterator[Rig]:
    """The Redis is the one that `parlour run` starts by default, which syncs every write to disk."""
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-load-")))
        url = await stack.enter_async_context(private_redis(folder))
        connection = await connect(url)
        stack.push_async_callback(connection.aclose)
        yield Rig(folder, await stack.enter_async_context(Sandbox()), url, Stage(Database(connection)))
