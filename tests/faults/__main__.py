import asyncio
import tempfile
from pathlib import Path

import typer

from tests.faults.run import Run


def main(
    games: int = 100, kills: int = 12, seed: int = 1, at_once: int = 40, tournaments: int = 3, keep: Path | None = None
):
    """Play all three games on loopback while bots, Redis and Discord fail. --keep names a folder for the logs."""

    def progress(finished):
        if finished % 10 == 0:
            print(f"{finished} of {games} games are over", flush=True)

    with tempfile.TemporaryDirectory() as scratch:
        folder = (keep or Path(scratch)).resolve()
        folder.mkdir(exist_ok=True)
        report = asyncio.run(Run(folder, games, kills, seed, at_once, tournaments, progress=progress)())
    print("Faults:", ", ".join(f"{name} {times}" for name, times in sorted(report.faults.items())))
    for (game, ending), times in sorted(report.endings.items()):
        print(f"{game}: {ending}: {times}")
    print("Counts:", ", ".join(f"{name} {times}" for name, times in sorted(report.counts.items())))
    print(*report.findings, f"{len(report.findings)} findings", sep="\n")
    raise typer.Exit(bool(report.findings))


typer.run(main)
