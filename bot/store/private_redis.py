"""The system's Redis or Valkey, run as our own child: on a Unix socket only, with every write synced to disk."""

import asyncio
import logging
import os
import shutil
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from redis.exceptions import RedisError

from bot.store import disk
from bot.store.connection import connect
from bot.store.durability import DURABLE_SETTINGS
from bot.store.errors import Unusable
from bot.store.inspection import Inspection, inspect

log = logging.getLogger(__name__)

SOCKET = "redis.sock"
LONGEST_SOCKET_PATH = 103  # macOS's limit; Linux allows 107 bytes.
PATIENCE_SECONDS = 10
POLL_SECONDS = 0.05
OPTIONS = {
    "port": "0",
    "unixsocket": SOCKET,  # Relative, like its data, so the folder's name and length do not matter to the server.
    "unixsocketperm": "600",
    "save": "",
    "repl-diskless-sync-delay": "0",  # Or a backup would first wait five seconds for other replicas.
    "aof-load-truncated": "no",
    **DURABLE_SETTINGS,
}
TRIAL_OPTIONS = OPTIONS | {"unixsocket": "trial.sock", "aof-load-truncated": "yes"}
TORN_WRITE = "Unexpected end of file"
MOST_CUTS = 2
ENVIRONMENT = {"LC_ALL": "C"}  # Redis refuses to start in a locale that is not installed.


class PrivateRedisError(Exception):
    """Says what stopped the private server, and what to do about it."""


def find_program() -> str:
    if sys.platform == "win32":
        raise PrivateRedisError(
            "Redis does not run on Windows itself.\n"
            "Set REDIS_URL, use WSL or Docker (docs/hosts/hosting.md), or try the bot with --memory."
        )
    if program := shutil.which("redis-server") or shutil.which("valkey-server"):
        return program
    raise PrivateRedisError(
        "REDIS_URL is not set, and neither redis-server nor valkey-server is on PATH.\n"
        "Install one (apt install redis-server, dnf install valkey, brew install redis), or set REDIS_URL.\n"
        "To try the bot without keeping anything, use --memory."
    )


@asynccontextmanager
async def private_redis(data_dir: Path) -> AsyncIterator[str]:
    """Run a server on `data_dir` for as long as the block does, restarting it if it dies. Gives its URL."""
    program = find_program()
    folder = data_dir / "redis"
    with ExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            bot_lock = stack.enter_context(_opened(folder / "bot.lock"))
            server_lock = stack.enter_context(_opened(folder / "server.lock"))
            url = stack.enter_context(_socket_url(folder))
        except OSError as error:
            raise PrivateRedisError(
                disk.shortage(data_dir)
                or f"Cannot keep games in {data_dir}: {error.strerror}.\n"
                "Set PARLOUR_DATA_DIR to a folder that you can write to."
            ) from error
        if not _take(bot_lock):
            raise PrivateRedisError(
                f"Another `parlour run` is using {data_dir}.\n"
                "Stop it first. For a second bot, set PARLOUR_DATA_DIR; to share games between processes, REDIS_URL."
            )
        if shortage := disk.shortage(folder):
            log.error("%s", shortage.replace("\n", " "))
        server = _Server(program, folder, url, server_lock)
        try:
            await server.start()
            log.info("Games are kept in %s, by a private %s", data_dir, Path(program).name)
            keeper = asyncio.create_task(server.keep_alive())
            try:
                yield url
            finally:
                # Before Python 3.12, redis-py's waits can swallow a cancellation, and the keeper would restart it.
                while not keeper.done():
                    keeper.cancel()
                    await asyncio.wait([keeper], timeout=POLL_SECONDS)
        finally:
            await server.stop()


async def inspect_running(data_dir: Path) -> Inspection | None:
    """None if no bot's server answers there."""
    with suppress(Unusable, OSError), _socket_url(data_dir / "redis") as url:
        return await inspect(url)
    return None


async def refusal_of_files(data_dir: Path) -> str:
    """Redis's own words if it would not load the games, or else nothing. It is given a copy of them."""
    with tempfile.TemporaryDirectory(prefix="parlour-") as copy:
        for path in await asyncio.to_thread(list, (data_dir / "redis").glob("appendonly*")):
            await asyncio.to_thread(shutil.copytree if path.is_dir() else shutil.copy, path, Path(copy, path.name))
        return await _load_and_stop(find_program(), Path(copy))


async def _load_and_stop(program: str, folder: Path, lock: Sequence[int] = ()) -> str:
    """Load the files in a server that no client uses, cutting off a torn end. Gives its last words if it fails."""
    process = await asyncio.create_subprocess_exec(
        program,
        *_flags(TRIAL_OPTIONS),
        cwd=folder,
        env=ENVIRONMENT,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        pass_fds=lock,
    )
    assert process.stdout is not None
    line = b""
    try:
        async for line in process.stdout:
            if b"ready to accept connections" in line.lower():
                return ""
        return line.decode(errors="replace").strip() or "It stopped without a word."
    finally:
        if not process.stdout.at_eof():
            process.terminate()
        await process.communicate()


def _flags(options: Mapping[str, str]) -> list[str]:
    return [part for name, value in options.items() for part in (f"--{name}", value)]


class _Server:
    def __init__(self, program: str, folder: Path, url: str, lock: int) -> None:
        self._program = program
        self._folder = folder
        self._url = url
        self._lock = lock  # The server inherits it, so it stays held for as long as the server lives.
        self._log_file = folder / "redis.log"
        self._process: asyncio.subprocess.Process | None = None

    async def start(self) -> None:
        await self._dismiss_orphan()
        cuts = 0
        while not await self._launch():
            said = self._log_file.read_text(errors="replace")
            if TORN_WRITE not in said or cuts == MOST_CUTS:
                last_words = "\n".join(said.splitlines()[-3:])
                raise PrivateRedisError(
                    disk.shortage(self._folder)
                    or f"{Path(self._program).name} stopped as it started. {self._log_file} ends:\n{last_words}\n"
                    "If its files are damaged, see Restore in docs/hosts/operating.md."
                )
            # Redis first cuts only the torn command, and the rest of its transaction at the next load. A write in
            # between would make that half of a move count, so nobody is served until the files load as they are.
            if not cuts:
                log.warning("The last write to Redis's file was cut short, so it is dropped")
            await _load_and_stop(self._program, self._folder, [self._lock])
            cuts += 1

    async def _launch(self) -> bool:
        """False if it stopped as it started."""
        with self._log_file.open("wb") as output:
            self._process = await asyncio.create_subprocess_exec(
                self._program,
                *_flags(OPTIONS),
                cwd=self._folder,
                env=ENVIRONMENT,
                stdin=asyncio.subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=[self._lock],
                start_new_session=True,  # Ctrl-C must not reach it before the bot has finished writing.
            )
        while not await self._send("PING"):
            if self._process.returncode is not None:
                return False
            await asyncio.sleep(POLL_SECONDS)
        return True

    async def keep_alive(self) -> None:
        while self._process is not None:
            status = await self._process.wait()
            if shortage := disk.shortage(self._folder):
                log.error("The private Redis stopped. %s", shortage.replace("\n", " "))
                while disk.shortage(self._folder):  # noqa: ASYNC110 (only the host can end this)
                    await asyncio.sleep(1)
            else:
                log.error("The private Redis stopped with status %s; starting it again", status)
            try:
                await self.start()
            except (PrivateRedisError, OSError) as error:
                log.error("%s", error)
                await asyncio.sleep(PATIENCE_SECONDS)

    async def stop(self) -> None:
        if self._process is None:
            return
        with suppress(ProcessLookupError):
            self._process.terminate()
            try:
                await asyncio.wait_for(self._process.wait(), PATIENCE_SECONDS)
            except TimeoutError:
                self._process.kill()  # Every acknowledged write is already on disk.
                await self._process.wait()

    async def _dismiss_orphan(self) -> None:
        """`kill -9` on the bot leaves its server running, and two servers on one folder would corrupt it."""
        if _take(self._lock):
            return
        log.info("Stopping the Redis that an earlier run left behind")
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while not _take(self._lock):
                    await self._send("SHUTDOWN")
                    await asyncio.sleep(POLL_SECONDS)
        except TimeoutError:
            raise PrivateRedisError(
                f"A Redis left by an earlier run still holds {self._folder}, and does not answer.\n"
                f"Stop it (each line of {self._log_file.name} there starts with its process id), and run again."
            ) from None

    async def _send(self, command: str) -> bool:
        try:
            async with await connect(self._url) as connection:
                await connection.execute_command(command)
        except RedisError:
            return False
        return True


@contextmanager
def _socket_url(folder: Path) -> Iterator[str]:
    """The socket's address, through a short link if its own path is too long to connect to."""
    with ExitStack() as stack:
        if len(os.fsencode(folder / SOCKET)) > LONGEST_SOCKET_PATH:
            # Not TMPDIR, which may be long too. The lock keeps systemd's cleaner of old files away.
            short = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="parlour-", dir="/tmp")))
            _take(stack.enter_context(_opened(short, os.O_RDONLY)))
            (short / "redis").symlink_to(folder)
            folder = short / "redis"
        yield f"unix://{quote(str(folder / SOCKET))}"


@contextmanager
def _opened(path: Path, flags: int = os.O_RDWR | os.O_CREAT) -> Iterator[int]:
    descriptor = os.open(path, flags, 0o600)
    try:
        yield descriptor
    finally:
        os.close(descriptor)


def _take(lock: int) -> bool:
    """Lock an open file, unless another process has. The system lets go when its holders end, however they end."""
    import fcntl  # Not on Windows.

    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True
