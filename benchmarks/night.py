"""A tournament of 64 within Discord's limits, while another server plays on. Exits with 1 if an aim is missed."""

import argparse
import asyncio
import os
import sys
import time
from bisect import bisect_left
from contextlib import suppress
from itertools import count
from random import Random
from statistics import median, quantiles

from benchmarks.aims import Aims
from benchmarks.load.rig import Rig, new_rig
from benchmarks.load.stage import SCREENS
from bot.sandbox import Message
from bot.sandbox.record import is_answer
from bot.tournaments.tournament import MOST_PLAYERS
from tests.faults.club import Club
from tests.faults.party import Party
from tests.faults.reading import MOVES

CALLS_A_SECOND = 50
NEIGHBOURS = 3
THINKING = 1.0
"""Seconds before each click of a card game, which is far quicker than people play."""


class Night:
    def __init__(self, rig: Rig, game: str, players: int) -> None:
        self._rig, self._sandbox, self._rng = rig, rig.sandbox, Random(1)
        hall, self._next_door = rig.sandbox.add_server(), rig.sandbox.add_server()
        self.club = Club(rig.sandbox, hall.add_channel(), hall, game, players, False, self._rng, self._seat)
        self._neighbours: dict[int, Party] = {}
        self._seen: set[int] = set()
        self.calls: list[float] = []
        self.refused: list[str] = []
        self.waits: list[tuple[float, float]] = []
        """In the other server: when a move was made, and the seconds until the next player had their DM."""
        self.heads: list[float] = []
        self.opened: list[float] = []

    async def play(self, seconds: float) -> None:
        """Until the tournament is over, or for this long."""
        self._sandbox.watch(self._show)
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds) as end, asyncio.TaskGroup() as self._group:
                self._group.create_task(self.club.play())
                for _ in range(NEIGHBOURS):
                    self._group.create_task(self._play_next_door())
                while not self.club.people[0].find(self.club.channel, button="Run it again"):
                    await asyncio.sleep(1)
                    self._take_calls()
                self.club.over = True
                end.reschedule(0)

    def _take_calls(self) -> None:
        calls = self._sandbox.record.calls
        self.calls += [call.at for call in calls if not is_answer(call.path)]
        self.refused += [f"{call.method} {call.path}" for call in calls if call.status == 429]
        calls.clear()

    def _seat(self, party: Party) -> None:
        self.opened.append(time.monotonic())
        self._group.create_task(self._play_out(party))

    async def _play_out(self, party: Party) -> None:
        party.hurry()
        party.thinking = THINKING
        playing = self._group.create_task(party.play())
        while not party.over:
            await asyncio.sleep(1)
            table = party.table_id and await self._rig.stage.tables.load(party.table_id)
            party.over = bool(table) and table.record.phase == "closed"
        await playing

    async def _play_next_door(self) -> None:
        for number in count():
            server = self._next_door
            people = [server.add_user(name) for name in ("Ada", "Bram")]
            party = Party(self._sandbox, server.add_channel(f"table-{number}"), people, "lam2", self._rng)
            self._neighbours |= dict.fromkeys(party.places, party)
            await self._play_out(party)

    def _show(self, message: Message) -> None:
        is_new, now = message.id not in self._seen, time.monotonic()
        self._seen.add(message.id)
        if (party := self._neighbours.get(message.channel_id)) is None:
            self.club.see(message)
            self.heads += [now] * (is_new and message.id in self.club.heads)
            return
        party.see(message)
        if is_new and party.clicks and any(control.id.startswith(MOVES) for control in message.controls):
            clicked = party.clicks[-1][0].sent_at
            self.waits.append((clicked, now - clicked))


async def report(game: str, players: int, minutes: float) -> int:
    aims = Aims()
    async with new_rig() as rig, rig.running("bot", "run", rate_limit=CALLS_A_SECOND):
        await rig.sandbox.ready()
        rig.sandbox.faults.imitate_discord()
        night = Night(rig, game, players)
        await night.play(minutes * 60)
        record = (await rig.stage.store.tournaments.load(night.club.id)).record
    calls, began, tables = sorted(night.calls), night.heads[0], sum(bool(one.number) for one in record.rounds[0])
    busiest = max(bisect_left(calls, at + 1) - number for number, at in enumerate(calls))
    print(f"{game}, {players} players; load average {os.getloadavg()[0]:.1f}")
    print(f"  {len(night.opened)} tables in {calls[-1] - began:.0f} s; round {len(record.rounds)}, {record.phase}")
    print(f"  the first round's {tables} tables opened in {night.opened[:tables][-1] - began:.0f} s")
    print(f"  {len(calls)} rate-limited calls, and {busiest} in the busiest second")
    for label, during in (("before the first round", False), ("from then on", True)):
        waits = [seconds for at, seconds in night.waits if (at >= began) == during]
        slow = quantiles(waits, n=20, method="inclusive")[-1]
        print(
            f"  the other server, from a move to the next DM, {label}: {len(waits)} turns, "
            f"median {median(waits):.2f} s, 95th percentile {slow:.2f} s, most {max(waits):.2f} s"
        )
    aims.check(f"calls refused with 429: {len(night.refused)}", "0", not night.refused)
    for call in night.refused:
        print(f"    {call}")
    return int(aims.missed > 0)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.night", description=__doc__)
    parser.add_argument("--game", choices=SCREENS, default="lam2")
    parser.add_argument("--minutes", type=int, default=20, help="stop after this long, if it is not over (default: 20)")
    arguments = parser.parse_args()
    if arguments.minutes < 3:
        parser.error("--minutes must be at least 3, since the first round comes after a minute's notice")
    return asyncio.run(report(arguments.game, MOST_PLAYERS, arguments.minutes))


if __name__ == "__main__":
    sys.exit(main())
