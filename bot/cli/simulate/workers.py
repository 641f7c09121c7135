"""Spreading a series over processes. Results are tallied in the games' order, so their number changes nothing."""

import os
import signal
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from multiprocessing import get_context
from time import perf_counter
from typing import NamedTuple

import typer
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from bot.cli.simulate.series import Series
from rules.simulation.playing import EndlessGame, Record, play
from rules.simulation.report import Report
from rules.simulation.tally import Tally

LARGEST_BATCH = 100
BATCHES_PER_JOB = 20


class Batch(NamedTuple):
    records: list[Record]
    worker: int
    seconds: float


def run(series: Series, games: int, jobs: int | None, quiet: bool) -> Report:
    tally = Tally()
    busy: defaultdict[int, float] = defaultdict(float)
    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    progress = Progress(*columns, console=console, transient=True, disable=quiet or not console.is_terminal)
    try:
        with _batches(series, games, min(jobs or _cores(), games)) as batches, progress:
            bar = progress.add_task("Playing", total=games)
            for batch in batches:
                for record in batch.records:
                    tally.add(record)
                busy[batch.worker] += batch.seconds
                progress.advance(bar, len(batch.records))
    except EndlessGame as error:
        typer.echo(f"A game could not be finished: {error}.", err=True)
        raise typer.Exit(1) from error
    return Report.of(tally, series.levels, seconds=max(busy.values()))


@contextmanager
def _batches(series: Series, games: int, jobs: int) -> Iterator[Iterator[Batch]]:
    # A game with a searching player takes seconds, and the progress bar should move after each.
    size = 1 if "hard" in series.levels else max(1, min(LARGEST_BATCH, games // (jobs * BATCHES_PER_JOB)))
    numbers = (range(start, min(start + size, games)) for start in range(0, games, size))
    work = partial(_play_batch, series)
    if jobs == 1:
        yield map(work, numbers)
        return
    # Ctrl-C is left to the parent, which ends the pool.
    with get_context("spawn").Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield pool.imap(work, numbers)


def _play_batch(series: Series, numbers: range) -> Batch:
    game = series.game()
    started = perf_counter()
    records = [play(game, series.levels, series.seed, number) for number in numbers]
    return Batch(records, os.getpid(), perf_counter() - started)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
