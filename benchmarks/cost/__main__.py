"""What the bot costs, beside an earlier commit in the same run. Exits with 1 if an aim is missed. Linux only."""

import argparse
import asyncio
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from subprocess import CalledProcessError
from typing import Any

from benchmarks.aims import Aims
from benchmarks.cost.versions import Figures, Trial, exported, in_turns
from benchmarks.load.rig import ROOT

RELEASE = "be072f3"
MOST_KILOBYTES = 100
LEAST_SPEED = {"pictures": 2, "text": 1.2}
LEAST_ENGINE_SPEED = 0.9
MOST_CALLS = {"lam2": 2.3, "terrors": 3}
MOST_IDLE_COMMANDS = 3
CALLS_A_SECOND = 50
TURN_SECONDS = {"lam2": 20, "terrors": 40}
"""Our guess at the pace of people."""


@dataclass(frozen=True)
class Size:
    tables: int
    rounds: int
    games: int
    idle_seconds: float
    engine_seconds: float


SIZES = {"full": Size(96, 8, 12, 60, 0.5), "small": Size(48, 5, 6, 30, 0.25), "tiny": Size(2, 1, 1, 1, 0.01)}


class Report(Aims):
    def __init__(self, size: Size, commit: str, earlier: Path, games: list[str]) -> None:
        super().__init__()
        self.size = size
        self.commit = commit
        self.earlier = earlier
        self.games = games

    async def pictures(self) -> None:
        await self._moves("pictures")

    async def text(self) -> None:
        await self._moves("text")

    async def calls(self) -> None:
        for game, players in self._tables(lam2=6):
            common = {"game": game, "players": players, "games": self.size.games}
            trials = {self.commit: Trial(self.earlier, common | {"quick": False})}
            found = await in_turns("whole_games", trials | {"today": Trial(ROOT, common | {"quick": True})})
            _heading(f"{game}, {players} players, {self.size.games} whole games with quick clicks")
            for name, one in found.items():
                seconds, turns = one["turns"] * TURN_SECONDS[game], one["turns"]
                # A step that is made slowly costs at most one edit of the table.
                quick, slow = (CALLS_A_SECOND * seconds / (one["calls"] + more) for more in (0, one["steps"]))
                print(
                    f"  {name}: {turns / self.size.games:.1f} turns and {one['calls'] / self.size.games:.0f} calls a "
                    f"game; a turn has {one['moves'] / turns:.2f} moves, {one['steps'] / turns:.2f} steps that can "
                    f"wait and {self._calls_a_turn(one):.2f} calls; {quick:.0f} live tables, or {slow:.0f} if slow"
                )
            calls, most = self._calls_a_turn(found["today"]), MOST_CALLS[game]
            self.check(f"calls a turn: {calls:.2f}", f"{most} or less", calls <= most)

    async def races(self) -> None:
        found = await in_turns("whole_races", self._both(games=self.size.games))
        _heading(f"sherlock, 4 players, {self.size.games} whole games")
        for name, one in found.items():
            tables = CALLS_A_SECOND * one["seconds"] / one["calls"]
            print(f"  {name}: {one['calls']:.0f} calls in {one['seconds']:.0f} s; {tables:.0f} live tables")

    async def idle(self) -> None:
        found = await in_turns("idle", self._both(seconds=self.size.idle_seconds))
        then, now = (one["commands"] / one["seconds"] for one in found.values())
        _heading("Idle")
        figure = f"Redis commands a second: {now:.2f}, and {then:.2f} at {self.commit}"
        self.check(figure, f"{MOST_IDLE_COMMANDS} or less", now <= MOST_IDLE_COMMANDS)

    async def engines(self) -> None:
        for game in self.games:
            found = await in_turns("engine", self._both(game=game, seconds=self.size.engine_seconds), rounds=9)
            then, now = map(_speed, found.values())
            _heading(f"{game}, the rules alone")
            figure = f"moves per CPU-second: {now:,.0f}, and {then:,.0f} at {self.commit}, {now / then:.2f}x"
            self.check(figure, f"{LEAST_ENGINE_SPEED}x or more", now / then >= LEAST_ENGINE_SPEED)

    async def _moves(self, mode: str) -> None:
        size, least = self.size, LEAST_SPEED[mode]
        for game, players in self._tables(lam2=4):
            common = {"game": game, "players": players, "tables": size.tables, "rounds": size.rounds}
            common |= {"pictures": mode == "pictures", "quick": False}
            trials = {self.commit: Trial(self.earlier, common), "slow clicks": Trial(ROOT, common)}
            trials["quick clicks"] = Trial(ROOT, common | {"quick": True})
            found = await in_turns("moves", trials, size.rounds)
            _heading(f"{game}, {players} players, {mode}")
            for name, one in found.items():
                print(
                    f"  {name}: {one['moves']} moves, {_speed(one):.0f} per CPU-second, each with "
                    f"{one['calls'] / one['moves']:.2f} calls and {_kilobytes(one):.0f} KB of pictures"
                )
            then = found.pop(self.commit)
            for name, one in found.items():
                ratio, kilobytes = _speed(one) / _speed(then), _kilobytes(one)
                self.check(f"{name}: {ratio:.2f}x the moves per CPU-second", f"{least}x or more", ratio >= least)
                if mode == "pictures":
                    self.check(f"{name}: {kilobytes:.0f} KB", f"{MOST_KILOBYTES} or less", kilobytes <= MOST_KILOBYTES)

    def _tables(self, lam2: int) -> list[tuple[str, int]]:
        return [(game, lam2 if game == "lam2" else 2) for game in self.games]

    def _both(self, **arguments: Any) -> dict[str, Trial]:
        return {self.commit: Trial(self.earlier, arguments), "today": Trial(ROOT, arguments)}

    def _calls_a_turn(self, figures: Figures) -> float:
        return figures["calls of turns"] / (figures["turns"] - self.size.games)


def _speed(figures: Figures) -> float:
    return figures["moves"] / figures["cpu"]


def _kilobytes(figures: Figures) -> float:
    return figures["bytes"] / figures["moves"] / 1000


def _heading(title: str) -> None:
    print(f"\n{title}; load average {os.getloadavg()[0]:.1f}")


def main() -> int:
    parts = (Report.pictures, Report.text, Report.calls, Report.races, Report.idle, Report.engines)
    by_name = {part.__name__: part for part in parts}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.cost", description=__doc__)
    parser.add_argument(
        "--beside", default=RELEASE, metavar="COMMIT", help=f"what to compare with (default: {RELEASE})"
    )
    parser.add_argument("--only", choices=by_name, action="append", help="run one part; may be repeated")
    parser.add_argument("--game", choices=TURN_SECONDS, action="append", help="of the two card games, only this one")
    parser.add_argument("--size", choices=SIZES, default="full", help="tiny only shows that the benchmark runs")
    arguments = parser.parse_args()
    if sys.platform != "linux":
        parser.error("the benchmark reads other processes' CPU time in a way that only Linux has")
    try:
        with exported(arguments.beside) as earlier:
            report = Report(SIZES[arguments.size], arguments.beside, earlier, arguments.game or list(TURN_SECONDS))
            for name in arguments.only or by_name:
                asyncio.run(by_name[name](report))
                sys.stdout.flush()
    except CalledProcessError:
        parser.error(f"git could not export {arguments.beside}")
    print(f"\nAims missed: {report.missed}")
    return int(report.missed > 0)


if __name__ == "__main__":
    sys.exit(main())
