"""The processes under test: two bots, and a Redis behind a wire that can lose its replies."""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHARDS = 2


class Bot:
    def __init__(self, shard, environment, folder, planted):
        self.shard, self._folder = shard, folder
        self._module = ["tests.faults.planted"] if planted else ["bot"]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
        self._environment = inherited | environment | {"PYTHONPATH": str(ROOT)}
        self.process = None

    async def start(self):
        flags = ["run", "--shard-count", str(SHARDS), "--shard-ids", str(self.shard)]
        with (self._folder / f"shard-{self.shard}.log").open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                *self._module,
                *flags,
                env=self._environment,
                cwd=self._folder,
                stdout=log,
                stderr=log,
            )

    @property
    def running(self):
        return self.process is not None and self.process.returncode is None

    def send(self, number):
        if self.running:
            self.process.send_signal(number)

    async def stop(self, number=signal.SIGKILL):
        if self.running:
            self.send(number)
            await self.process.wait()


class LossyWire:
    """Passes Redis's traffic on. While `to_lose` is above zero, a script runs but its caller is cut off."""

    def __init__(self, redis_port):
        self._redis_port = redis_port
        self.to_lose = 0
        self.lost = 0

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"redis://127.0.0.1:{self._server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *exception):
        self._server.close()

    async def _serve(self, from_bot, to_bot):
        doomed = False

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
            from_redis, to_redis = await asyncio.open_connection("127.0.0.1", self._redis_port)
            forwarding = asyncio.create_task(requests(to_redis))
            try:
                while (data := await from_redis.read(1 << 16)) and not doomed:
                    to_bot.write(data)
                self.lost += doomed
            finally:
                forwarding.cancel()
                to_redis.close()
        to_bot.close()
