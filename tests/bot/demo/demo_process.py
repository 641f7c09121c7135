import asyncio
import os
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.servers import free_port

CHECKOUT = Path(__file__).parents[3]


@asynccontextmanager
async def running_demo(command=(sys.executable, "-m", "bot"), folder=CHECKOUT):
    """Gives the address that `parlour demo` prints. It must then stop cleanly, with no error logged."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    process = await asyncio.create_subprocess_exec(
        *(*command, "demo", "--no-browser", "--port", str(free_port())),
        cwd=folder,
        env=environment | {"PARLOUR_COMPUTER_PAUSE": "0.05"},
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        while not (address := re.search(r"http://127\S+", said := await _next_line(process))):
            assert said and "Traceback" not in said, said + (await process.stdout.read()).decode()
        yield address[0]
        process.terminate()
        log = (await asyncio.wait_for(process.communicate(), 20))[0].decode()
        assert process.returncode == 0 and not re.search("Traceback|ERROR", log), log
    finally:
        if process.returncode is None:
            process.kill()
            await process.wait()


async def _next_line(process):
    return (await asyncio.wait_for(process.stdout.readline(), 60)).decode()
