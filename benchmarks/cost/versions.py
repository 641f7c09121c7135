"""Versions of the project, each measured by its own benchmark code in a process of its own."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import ZipFile

from benchmarks.load.rig import ROOT

PROBE = Path(__file__).with_name("probe.py")

Figures = Counter[str]


class Trial(NamedTuple):
    folder: Path
    arguments: dict[str, Any]


@contextmanager
def exported(commit: str) -> Iterator[Path]:
    """A temporary copy of a commit. Raises `CalledProcessError` if git does not know it."""
    command = ["git", "archive", "--format=zip", "--end-of-options", commit]
    archive = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    with tempfile.TemporaryDirectory(prefix="parlour-beside-") as folder:
        ZipFile(BytesIO(archive)).extractall(folder)
        yield Path(folder)


async def in_turns(experiment: str, trials: Mapping[str, Trial], rounds: int = 0) -> dict[str, Figures]:
    """Each trial's figures, summed over the rounds.

    They take turns at a warm-up and then at each round, which spreads a noisy neighbour over all of them. Without
    `rounds`, each runs once and all at the same time.
    """
    async with AsyncExitStack() as stack:
        probes = {name: await stack.enter_async_context(_probe(experiment, trial)) for name, trial in trials.items()}
        if not rounds:
            return dict(zip(probes, await asyncio.gather(*(once() for once in probes.values())), strict=True))
        for warm_up in probes.values():
            await warm_up()
        totals = {name: Figures() for name in probes}
        for _ in range(rounds):
            for name, next_round in probes.items():
                totals[name].update(await next_round())
    return totals


@asynccontextmanager
async def _probe(experiment: str, trial: Trial) -> AsyncIterator[Callable[[], Awaitable[Figures]]]:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", PROBE, experiment, json.dumps(trial.arguments)),
        cwd=trial.folder,
        env=os.environ | {"PYTHONPATH": str(trial.folder)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    requests, answers = process.stdin, process.stdout
    assert requests is not None and answers is not None

    async def next_round() -> Figures:
        requests.write(b"\n")
        if not (line := await answers.readline()):
            raise RuntimeError(f"the experiment '{experiment}' stopped in {trial.folder}")
        return Counter(json.loads(line))

    try:
        yield next_round
    finally:
        requests.close()
        await process.wait()
