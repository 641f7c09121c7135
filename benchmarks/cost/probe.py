"""One experiment on one version of the bot. Each line that it is sent asks for a round, whose figures it prints.

It is run as a script inside that version's folder, so it may use only what every version's benchmarks have.
"""

import asyncio
import json
import os
import sys
from collections import Counter
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from typing import Any

from benchmarks import speed
from benchmarks.load import crowd as crowds
from benchmarks.load import races
from benchmarks.load.crowd import DIFFERENT_GAMES, Click, Crowd
from benchmarks.load.moves import measure
from benchmarks.load.rig import Rig, new_rig
from benchmarks.load.stage import Kind, course
from rules.catalog import game_type

Rounds = AsyncGenerator[dict[str, float], None]

WHOLE_GAME = 10**6
START_UP_SECONDS = 5
CLICKS_AT_ONCE = 4
"""Few, so that a bot with a small share of a busy machine still answers each in time."""


async def moves(game: str, players: int, tables: int, rounds: int, pictures: bool, quick: bool) -> Rounds:
    """In a round, each table gets a click, or a run of quick ones, and all that follows from it is waited for."""
    async with new_rig() as rig, rig.running("bot", "run") as bot:
        crowd, traffic = _crowd(rig, quick), _meter(rig)
        await crowd.seat(Kind(game, game, players), tables, tables * rounds, pictures=pictures)
        await rig.stage.settled()
        while True:
            traffic.clear()
            run = await measure(rig, bot, crowd, tables)
            yield {"moves": _count_moves(run.clicks), "cpu": run.usage.bot, **traffic}


async def whole_games(game: str, players: int, games: int, quick: bool) -> Rounds:
    kind, clicks = Kind(game, game, players), []
    async with new_rig() as rig, rig.running("bot", "run") as bot:
        crowd, traffic = _crowd(rig, quick), _meter(rig)
        await crowd.seat(kind, games, WHOLE_GAME, pictures=False)
        await rig.stage.settled()
        playing = games
        while playing:
            made = (await measure(rig, bot, crowd, playing)).clicks
            playing = len({click.party for click in made if click.party.script and not click.failed})
            clicks += made
    # A game's last click brings the result, so it and its turn are left out of the calls of turns.
    last_clicks = {click.party: click for click in clicks}.values()
    yield {
        "moves": _count_moves(clicks),
        "turns": sum(_turns(kind, number % DIFFERENT_GAMES) for number in range(games)),
        "calls of turns": sum(click.limited_calls for click in clicks) - sum(one.limited_calls for one in last_clicks),
        "steps": sum(click.is_step for click in clicks) if quick else 0,
        **traffic,
    }


async def whole_races(games: int) -> Rounds:
    async with new_rig() as rig:
        calls, seconds = await races.calls_and_seconds(rig.stage, games)
    yield {"calls": calls, "seconds": seconds}


async def idle(seconds: float) -> Rounds:
    async with new_rig() as rig, rig.running("bot", "run") as bot:
        await asyncio.sleep(START_UP_SECONDS)
        before = await rig.usage(bot)
        await asyncio.sleep(seconds)
        usage = (await rig.usage(bot)).since(before)
    # The meter's own INFO is one of the commands.
    yield {"commands": usage.commands - 1, "seconds": usage.wall}


async def engine(game: str, seconds: float) -> Rounds:
    one_game = speed.ours(game)
    while True:
        yield {"moves": speed.moves_a_second(one_game, seconds) * seconds, "cpu": seconds}


def _crowd(rig: Rig, quick: bool) -> Crowd:
    crowds.CLICKS_AT_ONCE = CLICKS_AT_ONCE
    return Crowd(rig, quick=True) if quick else Crowd(rig)


def _meter(rig: Rig) -> Counter[str]:
    """Counts from now on the bytes of all uploads, and the calls that are no answer to a click."""
    traffic: Counter[str] = Counter()
    request = rig.sandbox.world.request

    def counted(method: str, path: str, body: Any, query: dict[str, str], uploads: list[Any]) -> Any:
        limited = not path.startswith(("/interactions/", "/webhooks/"))
        traffic.update(calls=int(limited), bytes=sum(len(upload.data) for upload in uploads))
        return request(method, path, body, query, uploads)

    rig.sandbox.world.request = counted  # type: ignore[method-assign]
    return traffic


def _count_moves(clicks: list[Click]) -> int:
    if any(click.failed for click in clicks):
        raise RuntimeError("a click was refused, or was not answered in time")
    return sum(click.control.startswith("move:") for click in clicks)


def _turns(kind: Kind, seed: int) -> int:
    game, turns = game_type(kind.game)(), set()
    state, _ = game.setup(kind.players, seed)
    for seat, move in course(kind, seed):
        turns.add(game.turn(state))
        game.apply(state, seat, move)
    return len(turns)


EXPERIMENTS: dict[str, Callable[..., Rounds]] = {
    experiment.__name__: experiment for experiment in (moves, whole_games, whole_races, idle, engine)
}


async def main(experiment: str, arguments: str) -> None:
    with os.fdopen(os.dup(1), "w") as figures:
        os.dup2(2, 1)  # Whatever the bot prints is no figure.
        async with aclosing(EXPERIMENTS[experiment](**json.loads(arguments))) as rounds:
            while await asyncio.to_thread(sys.stdin.readline):
                print(json.dumps(await anext(rounds)), file=figures, flush=True)


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
