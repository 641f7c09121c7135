"""The bot under load on loopback, beside a stateless baseline. Exits with 1 if an aim is missed. Linux only."""

import argparse
import asyncio
import os
import platform
import sys
from dataclasses import dataclass
from statistics import mean, median, quantiles

from benchmarks.aims import Aims
from benchmarks.load import moves, scale, storage
from benchmarks.load.rig import new_rig
from benchmarks.load.stage import LAM2, TERRORS
from bot.store.private_redis import PrivateRedisError

MOST_GROWTH = 1.2
MOST_KILOBYTES = {"lam2": 20, "terrors": 60}
IDLE_TOLERANCE = 1.3
"""A window may hold one poll more than another."""


@dataclass(frozen=True)
class Size:
    tables: int
    clicks: int
    open_tables: int
    idle_seconds: float
    games: int


SIZES = {"full": Size(200, 1000, 1000, 60, 20), "small": Size(60, 240, 300, 30, 6), "tiny": Size(4, 12, 5, 1, 1)}


class Report(Aims):
    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size = size

    async def moves(self) -> None:
        for kind in (LAM2, TERRORS):
            for mode in ("text", "pictures"):
                found = await moves.compare(kind, self.size.tables, self.size.clicks, pictures=mode == "pictures")
                print(f"\n{kind.label}, {mode}; load average {os.getloadavg()[0]:.1f}")
                print(f"{'':46}{'bot':>10}{'baseline':>10}")
                ours, theirs = _figures(found.ours), _figures(found.baseline)
                for name in ours:
                    print(f"  {name:44}{ours[name]:>10}{theirs[name]:>10}")
                peak = found.ours.peak
                trips, redis = peak.usage.round_trips / len(peak.clicks), peak.usage.redis / len(peak.clicks)
                print(f"  Redis, a move: {trips:.1f} round trips, {redis * 1000:.2f} ms of its own CPU")
                ratio = peak.moves_per_cpu_second / found.baseline.peak.moves_per_cpu_second
                print(f"  moves per CPU-second: {ratio:.2f}x the baseline")
                missed = sum(click.late or click.failed for click in found.ours.half.clicks)
                self.check(f"late or failed, beside {found.hard_moves} hard moves: {missed}", "0", not missed)

    async def scale(self) -> None:
        size = self.size
        few, many = await scale.grow(size.open_tables, size.tables, size.clicks, size.idle_seconds)
        print(f"\nFrom {few.tables:,} to {many.tables:,} open tables; load average {os.getloadavg()[0]:.1f}")
        before, after = _costs(few), _costs(many)
        limits = {"bot's CPU a move, ms": MOST_GROWTH, "bot's memory, MB": MOST_GROWTH}
        limits["idle: Redis commands a second"] = IDLE_TOLERANCE
        for name in before:
            growth = after[name] / before[name]
            figure = f"{name}: {before[name]:.2f} to {after[name]:.2f}, {growth:.2f}x"
            if name in limits:
                self.check(figure, f"{limits[name]}x or less", growth <= limits[name])
            else:
                print(f"  {figure}")

    async def storage(self) -> None:
        print(f"\nA table in Redis at its largest, over {self.size.games} games")
        async with new_rig() as rig:
            for kind in storage.KINDS:
                found = await storage.footprint(rig.stage, kind, self.size.games)
                usual, most, limit = median(found.sizes) / 1000, max(found.sizes) / 1000, MOST_KILOBYTES[kind.game]
                figure = f"{kind.label}: {mean(found.moves):.0f} moves, median {usual:.1f} KB, most {most:.1f} KB"
                if kind == storage.MATCH:
                    print(f"  {figure}")  # It keeps the log of every game, however many there are.
                else:
                    self.check(figure, f"{limit} KB or less", most <= limit)
            total, lasting = await storage.lasting_keys(rig.stage)
            self.check(
                f"keys that never expire: {len(lasting)} of {total} {' '.join(lasting)}".strip(), "0", not lasting
            )


def _figures(runs: moves.Runs) -> dict[str, str]:
    peak, half = runs.peak, runs.half
    figures = {
        "moves per CPU-second": f"{peak.moves_per_cpu_second:.0f}",
        "peak: moves a second": f"{peak.rate:.0f}",
        "  cores used by the bot": f"{peak.usage.bot / peak.seconds:.2f}",
        "  cores used by the sandbox": f"{peak.usage.driver / peak.seconds:.2f}",
        "  failed": f"{sum(click.failed for click in peak.clicks)}",
        "half our peak: moves a second": f"{half.rate:.0f}",
    }
    waits = {
        "first response": [click.answered_at - click.due_at for click in half.clicks],
        # After a step within a turn, the table's message is late on purpose.
        "every screen": [click.shown_at - click.due_at for click in half.clicks if not click.is_step],
    }
    for name, seconds in waits.items():
        figures[f"  click to {name}: median, ms"] = f"{median(seconds) * 1000:.0f}"
        slow = quantiles(seconds, n=100, method="inclusive")[-1]
        figures[f"  click to {name}: 99th percentile"] = f"{slow * 1000:.0f}"
    return figures | {"  late or failed": f"{sum(click.late or click.failed for click in half.clicks)}"}


def _costs(step: scale.Step) -> dict[str, float]:
    usage, clicks, idle = step.run.usage, len(step.run.clicks), step.idle
    return {
        "bot's CPU a move, ms": usage.bot / clicks * 1000,
        "Redis's CPU a move, ms": usage.redis / clicks * 1000,
        "elapsed a move, ms": usage.wall / clicks * 1000,
        "bot's memory, MB": step.resident_bytes / 10**6,
        "idle: Redis commands a second": idle.commands / idle.wall,
        "idle: bot's CPU, ms a second": idle.bot / idle.wall * 1000,
    }


def main() -> int:
    parts = {"moves": Report.moves, "scale": Report.scale, "storage": Report.storage}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--only", choices=parts, action="append", help="run one part; may be repeated")
    parser.add_argument("--size", choices=SIZES, default="full", help="tiny only shows that the benchmark runs")
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark reads other processes' CPU time and memory in ways that only Linux has")
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    report = Report(SIZES[arguments.size])
    try:
        for name in arguments.only or parts:
            asyncio.run(parts[name](report))
            sys.stdout.flush()
    except PrivateRedisError as error:
        parser.error(str(error))
    print(f"\nAims missed: {report.missed}")
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
