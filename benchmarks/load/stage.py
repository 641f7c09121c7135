"""Sets tables up straight through the store, part-way through games that `normal` computers played."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random
from typing import Any, cast

from bot import clock
from bot.runtime.outages import Uptime
from bot.store.database import Database
from bot.store.records import Player, Posted, Setup
from bot.tables import schedule
from bot.tables.service import Tables
from bot.tables.table import Table
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Screen
from cogs.common.sync import messages
from cogs.common.sync.calls import DiscordCalls
from cogs.common.sync.executor import Canvas
from cogs.lam2.screens import Lam2Screens
from cogs.sherlock.screens import SherlockScreens
from cogs.terrors.screens import TerrorsScreens
from rules.computer.tactics import Level, tactics_for
from rules.game import Move, Seat

FACES: dict[str, AnyScreens] = {face.game.name: face for face in (Lam2Screens(), SherlockScreens(), TerrorsScreens())}
SETTLE_SECONDS = 120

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
    game_type, rng = FACES[kind.game].game, Random(seed)
    game = game_type(game_type.options_type.model_validate(dict(kind.options)))
    (state, _), moves = game.setup(kind.players, seed), []
    while game.outcome(state) is None:
        seat = game.actors(state)[0]
        moves.append((seat, tactics_for(game).advise(game.view(state, seat), rng)))
        game.apply(state, *moves[-1])
    return moves


class PaperCourier:
    """Counts the reconciler's calls instead of making them."""

    def __init__(self) -> None:
        self.calls = 0

    async def dm_channel(self, user: int) -> int:
        self.calls += 1
        return new_id()

    async def post(self, channel: int, screen: Screen, sheet: str, mark: str, purpose: object, silent: bool) -> Posted:
        posted = Posted(channel=channel, message=new_id(), sheet=sheet, digest="", at=clock.now())
        posted.seeded = not screen.reactions
        await self.edit(posted, screen, mark)
        return posted

    async def edit(self, posted: Posted, screen: Screen, mark: str) -> None:
        self.calls += 1
        posted.digest, posted.picture = mark, messages.picture_name(screen.picture)

    async def delete(self, channel: int, message: int) -> bool:
        self.calls += 1
        return True

    async def seed(self, posted: Posted, reactions: tuple[str, ...]) -> None:
        self.calls += len(reactions)
        posted.seeded = True

    async def paint(self, table: Table) -> None:
        canvas = Canvas(cast(DiscordCalls, self), FACES[table.record.setup.game], table)
        await canvas.paint_table()
        for seat in canvas.seats():
            await canvas.paint_seat(seat)
        painting = table.stored.painting
        if painting.countdown != table.countdown_name:
            painting.countdown, painting.shown_at = table.countdown_name, table.now


class Stage:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.tables = Tables(database, Uptime(database, 1, []), computer_pause=0)
        for face in FACES.values():
            self.tables.games.register(face.game)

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

        lobby = await self.tables.open(*place, new_id(), players[0], setup, None, pictures)
        return await self.tables.change(lobby.stored.id, "begin", begin)

    async def note_painted(self, table: Table, *, due_now: bool) -> None:
        """Store a table's messages. One that is due now gets a look from the bot within a second."""
        stored, now, due = table.stored, clock.now(), schedule.next_due(table)
        await self.tables.store.note_painting(stored, stored.posted, now if due_now else due and due.at, now)

    async def settled(self) -> None:
        """Wait until the bot has painted every table."""
        async with asyncio.timeout(SETTLE_SECONDS):
            while await self.tables.store.due(clock.now() + clock.HOUR):  # noqa: ASYNC110 (another process does it)
                await asyncio.sleep(0.05)
