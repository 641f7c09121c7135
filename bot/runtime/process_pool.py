"""Work that would stall the event loop, done in worker processes."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Any, TypeVar

T = TypeVar("T")

LONGEST_JOB = 20
"""Seconds of a worker's own time, so that no pack can keep one busy."""


class ProcessPool:
    def __init__(self, workers: int, niceness: int = 10) -> None:
        self._niceness = niceness
        self._workers = workers
        self._pool: ProcessPoolExecutor | None = None
        self._queued = 0

    @property
    def backlog(self) -> float:
        """Jobs under way or waiting, for each worker."""
        return self._queued / self._workers

    async def run(self, function: Callable[..., T], *arguments: Any) -> T:
        """The function, its arguments and its result must pickle. Raises `TimeoutError` past `LONGEST_JOB`."""
        if self._pool is None:
            self._pool = ProcessPoolExecutor(
                self._workers, multiprocessing.get_context("spawn"), _prepare_worker, (self._niceness,)
            )
        pool = self._pool
        self._queued += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, _within_limit, function, *arguments)
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise
        finally:
            self._queued -= 1

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)


def _within_limit(function: Callable[..., T], *arguments: Any) -> T:
    if not hasattr(signal, "setitimer"):
        return function(*arguments)
    signal.signal(signal.SIGPROF, _give_up)
    signal.setitimer(signal.ITIMER_PROF, LONGEST_JOB)
    try:
        return function(*arguments)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _give_up(number: int, frame: object) -> None:
    raise TimeoutError(f"the work took more than {LONGEST_JOB} seconds")


def _prepare_worker(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """A bot that is killed outright cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)
