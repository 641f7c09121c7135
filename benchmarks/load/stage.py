"""Sets tables up straight through the store, part-way through games that `normal` computers played."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random
from typing import Any, cast

from bot import clock
from bot.runtime.shards import Shards
from bot.store.database import Database
from bot.store.messages import SyncPass
from bot.store.records import Player, Setup
from bot.store.store import Store
from bot.tables import schedule
from bot.tables.service import Tables
from bot.tables.table import Table
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.common.sync.calls import DiscordCalls, Sent
from cogs.common.sync.table_executor import TableExecutor
from cogs.common.sync.wanted import slots
from cogs.lam2.screens import Lam2Screens
from cogs.sherlock.screens import SherlockScreens
from cogs.terrors.screens import TerrorsScreens
from rules.computer.tactics import Level, tactics_for
from rules.game import Move, Seat

SCREENS: dict[str, AnyScreens] = {
    screens.game.name: screens for screens in (Lam2Screens(), SherlockScreens(), TerrorsScreens())
}
SETTLE_SECONDS = 300

Course = Sequence[tuple[Seat, Move]]

_ids = count(1_400_000_000_000_000_000, 2**22)


def new_id() -> int:
    """As long as Discord's, for something that only Redis will hear of."""
    return next(_ids)


def strangers(number: int) -> list[Player]:
    return [Player(user=new_id(), name=f"Ada Lovelace {seat}") for seat in range(number)]


@dataclass(frozen=True)
class Kind:
    label: str
    game: str
    players: int
    options: tuple[tuple[str, Any], ...] = ()


LAM2 = Kind("lam2, 4 players", "lam2", 4)
TERRORS = Kind("terrors", "terrors", 2)


@cache
def course(kind: Kind, seed: int) -> Course:
    """Every move of a game that takes turns."""
    game_type, rng = SCREENS[kind.game].game, Random(seed)
    game = game_type(game_type.options_type.model_validate(dict(kind.options)))
    (state, _), moves = game.setup(kind.players, seed), []
    while game.outcome(state) is None:
        seat = game.actors(state)[0]
        moves.append((seat, tactics_for(game).advise(game.view(state, seat), rng)))
        game.apply(state, *moves[-1])
    return moves


class PaperCalls:
    """Counts the reconciler's calls instead of making them."""

    def __init__(self) -> None:
        self.calls = 0

    async def dm_channel(self, user: int) -> int:
        self.calls += 1
        return new_id()

    async def post(self, channel: int, screen: Screen, purpose: object, silent: bool) -> Sent:
        self.calls += 1
        return Sent(new_id(), is_new=True)

    async def edit(self, channel: int, message: int, screen: Screen, shown_picture: str | None) -> None:
        self.calls += 1

    async def delete(self, channel: int, message: int) -> None:
        self.calls += 1

    async def react(self, channel: int, message: int, reactions: tuple[str, ...]) -> None:
        self.calls += len(reactions)

    async def sync(self, table: Table) -> None:
        executor = TableExecutor(cast(DiscordCalls, self), SCREENS[table.record.setup.game], table)
        for slot in slots(table):
            await executor.sync(slot)
        table.start_clock(table.now)


class Stage:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.store = Store(database)
        self.tables = Tables(self.store, Shards(1, []), computer_pause=0)
        for screens in SCREENS.values():
            self.tables.games.register(screens.game)

    async def deal(
        self,
        kind: Kind,
        place: tuple[int, int],
        players: list[Player],
        seed: int,
        moves: Course = (),
        *,
        pictures: bool = True,
        level: Level = "normal",
    ) -> Table:
        """A table at a server and channel, with these moves made. Its turns are a day long, so none runs out."""
        setup = Setup(game=kind.game, options=dict(kind.options), timer=clock.DAY, level=level)

        def begin(table: Table) -> None:
            table.record.players = players
            table.deal(seed, None)
            for seat, move in moves:
                table.move(seat, move)

        lobby = await self.tables.open(*place, new_id(), players[0], setup, (), pictures)
        return await self.tables.change(lobby.stored.id, "begin", begin)

    async def save_sync(self, table: Table, *, due_now: bool) -> None:
        """Store a table's messages. One that is due now gets a look from the bot within a second."""
        stored, now, due = table.stored, clock.now(), schedule.next_due(table)
        await self.store.tables.save_sync(
            stored, SyncPass(posted=stored.posted), now if due_now else due and due.at, now
        )
        if due_now:
            await self.store.processes.alert(0)

    async def settled(self) -> None:
        """Wait until the bot has synced every table, which includes the edits that it put off."""
        async with asyncio.timeout(SETTLE_SECONDS):
            while await self.store.deadlines.due(clock.now() + clock.MINUTE):  # noqa: ASYNC110 (another process does it)
                await asyncio.sleep(0.05)
