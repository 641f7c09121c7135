"""`parlour` as a real process. conftest.py has already pointed the environment away from Discord."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager
from pathlib import Path

ROOT = Path(__file__).parents[2]
PATIENCE = 60


class Parlour:
    def __init__(self, process, log_file):
        self.process = process
        self._log_file = log_file

    @property
    def log(self):
        return self._log_file.read_text("utf-8")

    async def says(self, text):
        async with asyncio.timeout(PATIENCE):
            while text not in self.log:
                assert self.process.returncode is None, self.log
                await asyncio.sleep(0.05)

    async def exit_status(self):
        return await asyncio.wait_for(self.process.wait(), PATIENCE)

    async def stop(self):
        self.process.terminate()
        return await self.exit_status()


@asynccontextmanager
async def parlour(*arguments, command=(sys.executable, "-m", "bot"), **variables):
    """Runs in the current folder, which is the test's own, as the leader of a process group."""
    log_file = Path(f"parlour-{len(list(Path().glob('parlour-*.log')))}.log").absolute()
    with log_file.open("wb") as log:
        process = await asyncio.create_subprocess_exec(
            *command,
            *arguments,
            env=os.environ | {"PYTHONPATH": str(ROOT), "PARLOUR_COMPUTER_PAUSE": "0"} | variables,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
    running = Parlour(process, log_file)
    try:
        yield running
    finally:
        if process.returncode is None:
            try:
                await running.stop()
            except TimeoutError:
                process.kill()
                raise
        print(running.log)  # pytest shows it if the test fails.
