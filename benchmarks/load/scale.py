"""What grows when one bot process has ten times as many open tables."""

import asyncio
from dataclasses import dataclass

from benchmarks.load.crowd import Crowd
from benchmarks.load.moves import Run, measure
from benchmarks.load.rig import Rig, Usage, new_rig
from benchmarks.load.stage import LAM2, TERRORS, PaperCalls, course, new_id, strangers

GROWTH = 10
AT_ONCE = 20
MOVES_MADE = 4


@dataclass
class Step:
    tables: int
    run: Run
    idle: Usage
    resident_bytes: int


async def grow(open_tables: int, played: int, clicks: int, idle_seconds: float) -> list[Step]:
    """In text, where a cost that grew would stand out most."""
    steps = []
    async with new_rig() as rig, rig.running("bot", "run") as bot:
        crowd, present = Crowd(rig), played
        await crowd.seat(LAM2, played, 3 * clicks, pictures=False)
        await rig.stage.settled()
        await measure(rig, bot, crowd, clicks)
        for tables in (open_tables, GROWTH * open_tables):
            for start in range(present, tables, AT_ONCE):
                await asyncio.gather(*(_add(rig, number) for number in range(start, min(start + AT_ONCE, tables))))
            present = tables
            await rig.stage.settled()
            run = await measure(rig, bot, crowd, clicks)
            before = await rig.usage(bot)
            await asyncio.sleep(idle_seconds)
            steps.append(Step(tables, run, (await rig.usage(bot)).since(before), bot.resident_bytes))
    return steps


async def _add(rig: Rig, number: int) -> None:
    """A painted table that the bot loads and checks once, so that anything it keeps for a table is counted."""
    kind, seed = (LAM2, TERRORS)[number % 2], number % 8
    moves = course(kind, seed)[:MOVES_MADE]
    table = await rig.stage.deal(kind, (new_id(), new_id()), strangers(kind.players), seed, moves, pictures=False)
    await PaperCalls().sync(table)
    await rig.stage.save_sync(table, due_now=True)
