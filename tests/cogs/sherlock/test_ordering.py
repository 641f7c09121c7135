"""The first right tap wins, and the others are ranked as they came."""

import asyncio
import os
import time
from contextlib import nullcontext
from random import Random

import pytest

from bot.runtime.ordering import KeyedLocks
from bot.store.database import Database
from tests.cogs.sherlock.racing import (
    begin,
    flip_until_solved,
    is_over,
    public_view,
    react_back_to_back,
    seats_in,
    seats_of,
    wrong,
)
from tests.harness import open_room


async def misjudged_races(room, monkeypatch, races, stop_at_first=False):
    """Six players tap back to back while each Redis call takes up to 20 ms more. Counts the wrong awards."""
    people, rng, misjudged = room.people(6), Random(1), 0
    jitter = False

    def delayed(call):
        async def wrapper(*arguments):
            # A thread, since simcord would not wait in real time for a timer while it moves the clock.
            if jitter:
                await asyncio.to_thread(time.sleep, rng.uniform(0, 0.02))
            return await call(*arguments)

        return wrapper

    for name in ("call", "run"):
        monkeypatch.setattr(Database, name, delayed(getattr(Database, name)))
    for _ in range(races):
        if not room.public() or is_over(room):
            room.channel = room.guild.create_text_channel("races")
            await begin(room, people)
        right, message = await flip_until_solved(room), room.table()
        order, mistaken = rng.sample(people, 6), rng.randrange(3)
        taps = [(person, wrong(right) if place < mistaken else right[0]) for place, person in enumerate(order)]
        jitter = True
        await react_back_to_back(room, message, taps)
        jitter = False
        verdict, seats = (await public_view(room)).verdicts[-1], await seats_of(room, order)
        judged = [seats_in(taps) for taps in (verdict.mistakes, verdict.catches, verdict.runners_up)]
        misjudged += judged != [seats[:mistaken], [seats[mistaken]], seats[mistaken + 1 :]]
        if misjudged and stop_at_first:
            break
    return misjudged


@pytest.mark.slow
async def test_the_first_correct_click_wins_every_race_however_uneven_redis_is(real_redis, monkeypatch):
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        assert await misjudged_races(room, monkeypatch, int(os.environ.get("RACES", 100))) == 0


async def test_races_are_misjudged_when_the_ordering_is_taken_out(real_redis, monkeypatch):
    monkeypatch.setattr(KeyedLocks, "hold", lambda self, key: nullcontext())
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        assert await misjudged_races(room, monkeypatch, 30, stop_at_first=True)
