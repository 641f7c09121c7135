from collections import Counter
from random import Random

import pytest

from bot.store.preferences import PackChoice, Preferences, ServerSettings
from bot.store.records import TableId
from cogs.common.input.router import Router
from cogs.common.screens import public
from cogs.parlour.tournaments.context import TournamentContext
from cogs.parlour.tournaments.screens import live_screen
from rules.lam2 import GAME
from rules.packs import read_pack
from tests.rules.properties import random_step
from tests.stored.snapshots import FOLDER, restore

PLAYING = {"lam2 playing": 1, "sherlock playing": 1, "terrors playing": 1}
TABLES = {
    "format-1": {**PLAYING, "lam2 closed": 1, "lam2 lobby": 1},
    "format-2": {**PLAYING, "lam2 closed": 2, "lam2 lobby": 2, "terrors playing": 2, "terrors closed": 1},
}


async def names(room, kind):
    return [key.decode().rpartition(":")[2] for key in await room.bot.store.database.redis.keys(f"parlour:*:{kind}:*")]


async def opened(room, snapshot):
    """The id of the snapshot's server."""
    await restore(room.bot.store.database.redis, FOLDER / f"{snapshot}.json")
    return TableId.parse((await names(room, "table"))[0]).guild


@pytest.mark.parametrize("snapshot", TABLES)
async def test_tables_logs_packs_and_drafts_open_whole(room, snapshot):
    guild = await opened(room, snapshot)
    loaded = [await room.bot.tables.load(TableId.parse(name)) for name in await names(room, "table")]
    assert Counter(f"{table.game.name} {table.record.phase}" for table in loaded) == TABLES[snapshot]
    for table in loaded:
        game, rng = table.game, Random(1)
        _, screen = public.table_screen(Router.of(room.bot).games[game.name], table)
        assert screen.content and "table" in table.stored.posted
        if table.record.state is not None:
            assert (await room.bot.store.tables.log(table.stored.id))[0].events
            while game.outcome(table.state) is None:
                game.apply(table.state, *random_step(game, table.state, rng))

    pack = await room.bot.store.packs.get(guild, "lam2", "Ours")
    assert pack.open(GAME) == read_pack(pack.source.encode(), GAME.pack_type)
    assert (await room.bot.store.drafts.take(guild, *await names(room, "draft"))).game == "terrors"
    assert guild in await room.bot.store.servers.all()


async def test_the_statistics_of_format_1_are_the_first_season(room):
    guild, store = await opened(room, "format-1"), room.bot.store
    standings = await store.standings.best(guild, "lam2", 10)
    assert [(ranked.standing.games, ranked.standing.rated_games) for ranked in standings] == [(1, 1), (1, 1)]
    assert await store.seasons.end(guild, 1, ["lam2"], now=1)
    assert await store.standings.best(guild, "lam2", 10, season=1) == standings
    assert await store.standings.best(guild, "lam2", 10) == []
    for rank, user, standing in standings:
        assert await store.standings.lifetime(guild, "lam2", user) == standing
        assert len(await store.titles.of(guild, user)) == (rank == 1)


async def test_seasons_titles_and_choices_of_format_2_open_whole(room):
    guild, store = await opened(room, "format-2"), room.bot.store
    bram, ada = await store.standings.best(guild, "lam2", 10, season=1)
    assert [one.standing.name for one in await store.standings.best(guild, "lam2", 10)] == ["Bram"], "Ada is struck"
    assert (await store.standings.lifetime(guild, "lam2", ada.user)).games == await store.seasons.current(guild) == 2
    assert [(title.game, title.season) for title in await store.titles.of(guild, bram.user)] == [("lam2", 1)]
    assert await store.preferences.get(ada.user) == Preferences(hints=False, language="fr")
    chosen = ServerSettings(pictures=False, language="de", packs={"lam2": PackChoice(own=["Ours"])})
    assert await store.server_settings.get(guild) == chosen


async def test_a_tournament_of_format_2_opens_in_mid_round(room):
    await opened(room, "format-2")
    tournament = await room.bot.tournaments.load(TableId.parse(*await names(room, "tournament")))
    record = tournament.record
    assert [[pairing.places for pairing in pairings] for pairings in record.rounds] == [[[1, 2], [1]], [None, [1]]]
    table = await room.bot.tables.load(record.pairings[0].table)
    assert table.record.tournament.round == 2 and [player.name for player in table.players] == ["Cora", "Bram"]
    screen = live_screen(TournamentContext(Router.of(room.bot).games["terrors"], tournament))
    assert all(word in screen.content for word in ("Friday", "Ada", "Bram", "Cora"))


async def test_a_step_stored_in_format_2_can_be_undone(room):
    await opened(room, "format-2")
    loaded = [await room.bot.tables.load(TableId.parse(name)) for name in await names(room, "table")]
    with_steps = [table for table in loaded if table.record.undo]
    assert {table.game.name for table in with_steps} == {"lam2", "terrors"}
    for table in with_steps:
        (seat,), steps = table.actors, table.record.steps
        offered = table.game.legal_moves(table.state, seat)
        assert table.can_undo(seat)
        table.take_back()
        assert table.record.steps == steps - 1 and table.game.legal_moves(table.state, seat) != offered
