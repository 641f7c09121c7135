from random import Random

import pytest

from bot.store.records import TableId
from cogs.common.input.router import Router
from cogs.common.screens import public
from rules.lam2 import GAME
from rules.packs import read_pack
from tests.rules.properties import random_step
from tests.stored.snapshots import FOLDER, restore


@pytest.mark.parametrize("path", [FOLDER / "format-1.json"], ids=lambda path: path.stem)
async def test_every_kind_of_record_opens_whole(room, path):
    database, tables = room.bot.store.database, room.bot.tables
    await restore(database.redis, path)

    async def names(kind):
        return [key.decode().rpartition(":")[2] for key in await database.redis.keys(f"parlour:*:{kind}:*")]

    loaded = [await tables.load(TableId.parse(name)) for name in await names("table")]
    assert sorted((table.game.name, table.record.phase) for table in loaded) == [
        *(("lam2", "closed"), ("lam2", "lobby"), ("lam2", "playing"), ("sherlock", "playing"), ("terrors", "playing"))
    ]
    for table in loaded:
        game, rng = table.game, Random(1)
        _, screen = public.table_screen(Router.of(room.bot).games[game.name], table)
        assert screen.content and "table" in table.stored.posted
        if table.record.state is not None:
            assert (await room.bot.store.tables.log(table.stored.id))[0].events
            while game.outcome(table.state) is None:
                game.apply(table.state, *random_step(game, table.state, rng))

    guild = loaded[0].stored.id.guild
    pack = await room.bot.store.packs.get(guild, "lam2", "Ours")
    assert pack.open(GAME) == read_pack(pack.source.encode(), GAME.pack_type)
    standings = await room.bot.store.standings.best(guild, "lam2", 10)
    assert [(ranked.standing.games, ranked.standing.rated_games) for ranked in standings] == [(1, 1), (1, 1)]
    await assert_they_are_the_first_season(room.bot.store, guild, standings)
    assert (await room.bot.store.drafts.take(guild, *await names("draft"))).game == "terrors"
    assert guild in await room.bot.store.servers.all()


async def assert_they_are_the_first_season(store, guild, standings):
    assert await store.seasons.end(guild, 1, ["lam2"], now=1)
    assert await store.standings.best(guild, "lam2", 10, season=1) == standings
    assert await store.standings.best(guild, "lam2", 10) == []
    for rank, user, standing in standings:
        assert await store.standings.lifetime(guild, "lam2", user) == standing
        assert len(await store.titles.of(guild, user)) == (rank == 1)
