"""The cost and speed of moves, for the bot and then for the baseline on the same clicks."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

from benchmarks.load.crowd import Click, Crowd
from benchmarks.load.rig import Process, Rig, Usage, new_rig
from benchmarks.load.stage import LAM2, TERRORS, Kind
from bot.cli.hosting import OBJECTS_BETWEEN_COLLECTIONS
from bot.store.records import Player
from bot.tables.table import Table
from rules.game import Refusal

HARD_TABLES = 8


@dataclass
class Run:
    clicks: list[Click]
    usage: Usage
    """Until the last edit that was put off."""
    seconds: float
    """Until the last click."""

    @property
    def rate(self) -> float:
        return len(self.clicks) / self.seconds

    @property
    def moves_per_cpu_second(self) -> float:
        return len(self.clicks) / self.usage.bot


@dataclass
class Runs:
    peak: Run
    half: Run


@dataclass
class Comparison:
    ours: Runs
    baseline: Runs
    hard_moves: int
    """Made by `hard` computers during our run at half the peak."""


async def measure(rig: Rig, bot: Process, crowd: Crowd, clicks: int, rate: float | None = None) -> Run:
    before = await rig.usage(bot)
    made = await crowd.play(clicks, rate)
    seconds = time.monotonic() - before.wall
    if rate is None:
        await rig.stage.settled()
    return Run(made, (await rig.usage(bot)).since(before), seconds)


async def compare(kind: Kind, tables: int, clicks: int, *, pictures: bool) -> Comparison:
    async with new_rig() as rig:
        crowd, warm_up = Crowd(rig), clicks // 3
        async with rig.running("bot", "run") as bot:
            await crowd.seat(kind, tables, warm_up + 2 * clicks, pictures=pictures)
            await rig.stage.settled()
            first = await measure(rig, bot, crowd, warm_up)
            peak = await measure(rig, bot, crowd, clicks)
            async with _hard_tables(rig, pictures) as hard_moves:
                half = await measure(rig, bot, crowd, clicks, peak.rate / 2)
            await rig.stage.settled()

        recording = rig.folder / "recording.json"
        recording.write_text(json.dumps([click.calls for run in (first, peak, half) for click in run.clicks]))
        replays: list[Run] = []
        async with rig.running(
            "benchmarks.load.baseline", str(recording), str(OBJECTS_BETWEEN_COLLECTIONS)
        ) as baseline:
            number = 0
            for run, rate in ((first, None), (peak, None), (half, peak.rate / 2)):
                crowd.rehearse(run.clicks, number)
                number += len(run.clicks)
                replays.append(await measure(rig, baseline, crowd, len(run.clicks), rate))
        return Comparison(Runs(peak, half), Runs(*replays[1:]), sum(hard_moves))


@asynccontextmanager
async def _hard_tables(rig: Rig, pictures: bool) -> AsyncIterator[list[int]]:
    """Tables at which `hard` computers play each other. The list is filled with their moves at the end."""
    server, stage, tables = rig.sandbox.add_server(), rig.stage, []
    for seed in range(HARD_TABLES):
        kind = (LAM2, TERRORS)[seed % 2]
        computers = [Player(name=f"Automaton {seat}") for seat in range(kind.players)]
        place = server.id, server.add_channel().id
        table = await stage.deal(kind, place, computers, seed, pictures=pictures, level="hard")
        await stage.save_sync(table, due_now=True)
        tables.append(table.stored.id)

    async def moves() -> int:
        return sum([player.moves for table in tables for player in (await stage.tables.load(table)).players])

    async with asyncio.timeout(60):
        while not (before := await moves()):  # noqa: ASYNC110 (another process does it)
            await asyncio.sleep(0.1)
    made: list[int] = []
    yield made
    made.append(await moves() - before)
    for table in tables:
        with suppress(Refusal):
            await stage.tables.change(table, "close", Table.close)
