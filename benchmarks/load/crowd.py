"""Players who click, and a record of the calls to Discord that each click led to."""

import asyncio
import time
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, NamedTuple

from benchmarks.load.rig import Rig
from benchmarks.load.stage import Kind, course
from bot.sandbox import Control, Message, User
from bot.sandbox.messages import BUTTON
from bot.sandbox.people import DEADLINE
from bot.sandbox.world import Upload
from bot.store.records import Player
from cogs.common.screens.controls import control, encode_move

CLICKS_AT_ONCE = 32
DIFFERENT_GAMES = 24
PATIENCE = 60
QUICK_SECONDS = 0.3
"""From the answer to a quick step to the next click. The bot has dealt with the step by then."""
NEW_MESSAGE, DEFERRAL = 4, 6
"""Types of first response. A new message in answer to a move is a refusal or an apology."""


class Call(NamedTuple):
    method: str
    path: str
    body: Any
    files: list[tuple[str, int, str | None]]
    """Names, sizes and alt texts."""

    @property
    def is_answer(self) -> bool:
        return not self.path.startswith("/channels/")


@dataclass
class Click:
    party: "Party"
    user: User
    control: str
    needs_dm: bool = False
    """The user's turn has just begun, so they must first be sent a DM."""
    is_step: bool = False
    """The same person's turn goes on, so the table's message can wait."""
    expects: int = 1
    """The calls to wait for before the table's next click."""
    message: Message | None = None
    calls: list[Call] = field(default_factory=list)
    due_at: float = 0
    answered_at: float = float("inf")
    shown_at: float = float("inf")
    updated: bool = False
    failed: bool = False

    @property
    def limited_calls(self) -> int:
        return sum(not call.is_answer for call in self.calls)

    @property
    def late(self) -> bool:
        return self.answered_at - self.due_at > DEADLINE


@dataclass(eq=False)
class Party:
    """The people at one table. They click one at a time, so each call belongs to their latest click."""

    script: deque[Click] = field(default_factory=deque)
    latest: Click | None = None
    unread_dms: set[int] = field(default_factory=set)
    free: asyncio.Event = field(default_factory=asyncio.Event)

    def hear(self, call: Call) -> None:
        if (click := self.latest) is None:
            return
        click.calls.append(call)
        click.shown_at = time.monotonic()
        if call.path.endswith("/callback"):
            click.answered_at, click.failed = click.shown_at, call.body["type"] == NEW_MESSAGE
        if call.is_answer:
            click.updated = call.body.get("type") != DEFERRAL
        elif call.method == "POST":
            self.unread_dms.add(int(call.path.split("/")[2]))
        waiting = self.script and self.script[0].needs_dm and self.script[0].user.dm.id not in self.unread_dms
        if click.failed or (click.updated and len(click.calls) >= click.expects and not waiting):
            self.free.set()


class Crowd:
    def __init__(self, rig: Rig, quick: bool = False) -> None:
        """`quick` people follow a step within their turn with their next click, before any other table has its go."""
        self._rig = rig
        self._quick = quick
        self._rng = Random(1)
        self._parties: deque[Party] = deque()
        self._by_address: dict[str, Party] = {}
        """By the ids of channels and interactions, and by interactions' tokens."""
        self._request = rig.sandbox.world.request
        rig.sandbox.world.request = self._overhear  # type: ignore[method-assign]

    async def seat(self, kind: Kind, tables: int, clicks: int, *, pictures: bool) -> None:
        """Open tables, each in a server of its own and at a random point of its game, for this many goes in all."""
        length = clicks // tables + 2
        for number in range(tables):
            party, server, seed = Party(), self._rig.sandbox.add_server(), number % DIFFERENT_GAMES
            channel = server.add_channel()
            users = [server.add_user(f"Guest {number}-{seat}") for seat in range(kind.players)]
            players, moves = [Player(user=user.id, name=user.name) for user in users], course(kind, seed)
            starts = [at for at in range(len(moves)) if not (self._quick and at and moves[at][0] == moves[at - 1][0])]
            start = self._rng.choice(starts[: max(1, len(starts) - length + 1)])
            place = server.id, channel.id
            table = await self._rig.stage.deal(kind, place, players, seed, moves[:start], pictures=pictures)
            await self._rig.stage.save_sync(table, due_now=True)
            read = [player.notices for player in table.players]
            goes = 0
            for seat, move in moves[start:]:
                player, turn = table.players[seat], table.game.turn(table.state)
                button = control("move", table.stored.id, f"{seat}.{player.moves}:{encode_move(move)}")
                needs_dm, read[seat] = player.notices > read[seat], player.notices
                table.move(seat, move)
                party.script.append(Click(party, users[seat], button, needs_dm, table.is_step))
                if table.game.turn(table.state) != turn and table.is_called(seat) and player.notices == read[seat]:
                    # Continue, between two turns of one person.
                    party.script.append(Click(party, users[seat], control("page", table.stored.id, f"{seat}:")))
                goes += not (self._quick and table.is_step)
                if goes == length:
                    break
            self._parties.append(party)
            self._by_address |= {str(channel.id): party for channel in (channel, *(user.dm for user in users))}

    def rehearse(self, clicks: Iterable[Click], first_number: int) -> None:
        """Make these clicks the script again, with a number in each control that tells the baseline what to send."""
        for party in self._by_address.values():
            party.script.clear()
        parties: dict[Party, None] = {}
        for number, click in enumerate(clicks, first_number):
            again = Click(
                click.party, click.user, f"{number}:{click.control}", is_step=click.is_step, message=click.message
            )
            click.party.script.append(replace(again, expects=len(click.calls)))
            parties[click.party] = None
        self._parties = deque(parties)

    async def play(self, clicks: int, rate: float | None = None) -> list[Click]:
        """Click at random moments at this rate a second, or else as fast as the bot goes. Tables take turns."""
        made: list[Click] = []
        ready, due_at = asyncio.Condition(), time.monotonic()
        busy: set[Party] = set()

        async def make(click: Click) -> None:
            await self._make(click)
            while self._quick and click.is_step and not click.failed:
                await asyncio.sleep(QUICK_SECONDS)
                made.append(click := click.party.script.popleft())
                click.due_at = time.monotonic()
                await self._make(click)
            busy.remove(click.party)
            if click.party.script and not click.failed:
                self._parties.append(click.party)
            async with ready:
                ready.notify()

        async with asyncio.TaskGroup() as group:
            for _ in range(clicks):
                if rate is not None:
                    due_at += self._rng.expovariate(rate)
                    await asyncio.sleep(due_at - time.monotonic())
                async with ready:
                    await ready.wait_for(lambda: not busy or (self._parties and (rate or len(busy) < CLICKS_AT_ONCE)))
                if not self._parties:
                    break
                party = self._parties.popleft()
                busy.add(party)
                made.append(click := party.script.popleft())
                # A click that has to wait for its table is timed from when it should have been made.
                click.due_at = time.monotonic() if rate is None else due_at
                group.create_task(make(click))
        return made

    async def _make(self, click: Click) -> None:
        party, user = click.party, click.user
        party.latest = click
        party.free.clear()
        party.unread_dms.discard(user.dm.id)
        click.message = click.message or user.find(user.dm)
        assert click.message is not None
        action = user.click(click.message, Control({"type": BUTTON, "custom_id": click.control}))
        self._by_address[str(action.id)] = party
        try:
            await asyncio.wait_for(party.free.wait(), PATIENCE)
        except TimeoutError:
            click.failed = True

    def _overhear(self, method: str, path: str, body: Any, query: dict[str, str], uploads: list[Upload]) -> Any:
        result = self._request(method, path, body, query, uploads)
        _, area, *names = path.split("/")
        if party := self._by_address.get(names[1] if area == "webhooks" else names[0]):
            if area == "interactions":
                self._by_address[names[1]] = party
            party.hear(Call(method, path, body, [(upload.name, len(upload.data), upload.alt) for upload in uploads]))
        return result
