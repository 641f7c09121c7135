"""`python -m tests.stored.snapshots NAME` adds a snapshot of every kind of record, as this version writes them."""

import asyncio
import json
import sys
from pathlib import Path
from random import Random

import pytest

from tests.cogs.parlour.helpers import concede, end_season, pack_file
from tests.cogs.parlour.tournaments.night import Night
from tests.harness import open_room

FOLDER = Path(__file__).parent
READERS = {
    "string": lambda redis, key: redis.get(key),
    "hash": lambda redis, key: redis.hgetall(key),
    "list": lambda redis, key: redis.lrange(key, 0, -1),
    "set": lambda redis, key: redis.smembers(key),
    "zset": lambda redis, key: redis.zrange(key, 0, -1, withscores=True),
}


async def restore(redis, path):
    for key, (kind, value) in json.loads(path.read_text("utf-8")).items():
        if kind == "string":
            await redis.set(key, value)
        elif kind == "hash":
            await redis.hset(key, mapping=value)
        elif kind == "zset":
            await redis.zadd(key, {member: float(score) for member, score in value})
        else:
            await (redis.rpush if kind == "list" else redis.sadd)(key, *value)


def plain(value):
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple | set):
        return [plain(item) for item in value]
    return value.decode() if isinstance(value, bytes) else str(value)


async def fill(room):
    ada, bram = people = room.people(2)
    rng, moderator = Random(1), room.person("Mod", moderator=True)

    async def play(game, moves, **options):
        room.channel = room.guild.create_text_channel(game)
        await room.begin(game, people, **options)
        steps = iter(range(moves + 1))
        await room.play_out(people, rng, until=lambda: next(steps) == moves)

    await moderator.slash(room.channel, "parlour pack add", file=pack_file("Ours"))
    await room.open("lam2", people, computers=1, pack="Ours")
    await bram.slash(room.channel, "terrors start", first=ada)
    await play("lam2", 1000, computers=4)
    await end_season(room, moderator)
    await concede(room, bram, ada)
    await moderator.slash(room.channel, "parlour season strike", member=ada)
    people[:] = room.people(2)
    await play("lam2", 12, computers=1, deck="combined", games=2, timer="1d")
    people[:] = room.people(2)
    await play("terrors", 30, havens=True)
    people[:] = room.people(2)
    await play("sherlock", 15, computers=1, variant="accusing-alibis")
    await people[0].slash(room.channel, "sherlock pause")

    room.channel = room.guild.create_text_channel("night")
    night = await Night(room, 3).begin("terrors", name="Friday", rounds=2)
    await night.finish()
    await night.next_round()

    await ada.slash(room.channel, "parlour me", language="fr", hints=False)
    await moderator.slash(room.channel, "parlour pack default", game="lam2", pack="Ours")
    await moderator.slash(room.channel, "parlour settings", language="de", pictures=False)
    await bram.slash(room.channel, "lam2 start", invite=ada)


async def main(name):
    with pytest.MonkeyPatch.context() as monkeypatch:
        async with open_room(monkeypatch) as room:
            await fill(room)
            redis, snapshot = room.bot.store.database.redis, {}
            for key in sorted(await redis.keys("parlour:{p*")):
                kind = (await redis.type(key)).decode()
                snapshot[key.decode()] = [kind, plain(await READERS[kind](redis, key))]
    with (FOLDER / f"{name}.json").open("x", encoding="utf-8") as file:
        json.dump(snapshot, file, ensure_ascii=False, indent=1)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
