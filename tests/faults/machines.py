"""The processes under test: the bots."""

import asyncio
import os
import signal
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
SHARDS = 2


class Bot:
    def __init__(self, shard, environment, folder, module):
        self.shard, self._folder = shard, folder
        self._module = module
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PARLOUR_")}
        self._environment = inherited | environment | {"PYTHONPATH": str(ROOT)}
        # Where Python is told to keep no bytecode, every restart would spend seconds compiling the libraries.
        if self._environment.pop("PYTHONDONTWRITEBYTECODE", None):
            self._environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        self.process = None

    async def start(self):
        if self.running:
            return
        flags = ["run", "--shard-count", str(SHARDS), "--shard-ids", str(self.shard)]
        with (self._folder / f"shard-{self.shard}.log").open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                sys.executable,
                "-m",
                self._module,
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
