import pytest

from bot.players.erasure import Erasure
from bot.store import keys
from bot.store.database import Database, Transaction
from bot.store.errors import StoreDown
from bot.store.standings import FIRST_RATING, Standing, StandingsUpdate
from tests.cogs.parlour.helpers import (
    another_server,
    concede,
    end_season,
    fast_forward,
    finish,
    in_bot,
    keys_holding,
    make_it_count,
    pack_file,
    pages_from,
    standing,
)
from tests.harness import labels_of, open_room, reply_of, text_of
from tests.servers import RedisCluster


async def test_a_game_played_out_counts_for_its_winner(room):
    people = room.people(2)
    await room.begin("lam2", people)
    await fast_forward(room)
    for person in people:
        won = f"**{person.name}** wins" in text_of(room.table())
        shown = reply_of(await person.slash(room.channel, "parlour stats"))
        assert ("1 of 1 (100%)" if won else "0 of 1 (0%)") in shown
        assert f"rank {1 if won else 2} · one rated game" in shown


async def test_a_streak_ends_with_a_loss_and_the_best_is_kept(room):
    ada, bram = room.people(2)
    for winner, loser in [(ada, bram), (ada, bram), (bram, ada), (ada, bram)]:
        await concede(room, winner, loser)
    shown = reply_of(await bram.slash(room.channel, "parlour stats", member=ada))
    assert "**Ada**" in shown and "3 of 4 (75%)" in shown and "streak 1 · best 2" in shown
    assert (await standing(room, ada)).rating > FIRST_RATING > (await standing(room, bram)).rating
    ratings = await room.bot.store.standings.ratings(room.guild.id, "lam2", [ada.id, 1])
    assert ratings == {ada.id: (await standing(room, ada)).rating}


async def test_a_game_against_computers_counts_but_is_not_rated(room):
    ada = room.person("Ada")
    await room.begin("lam2", [ada], computers=2)
    await finish(room, {"Ada": 1})
    shown = reply_of(await ada.slash(room.channel, "parlour stats"))
    assert "Unrated" in shown and "1 of 1" in shown
    board = reply_of(await ada.slash(room.channel, "parlour leaderboard", game="lam2"))
    assert "unrated" in board and "Cogsworth" not in board


async def test_a_computer_between_two_people_does_not_touch_their_ratings(room):
    ada, bram, cora, dorian = room.people(4)
    await room.begin("lam2", [ada, bram], computers=1)
    await finish(room, {"Cogsworth": 1, "Ada": 2, "Bram": 3})
    await concede(room, cora, dorian)
    second, first = await standing(room, ada), await standing(room, cora)
    assert (second.wins, first.wins) == (0, 1) and second.rating == first.rating


async def test_a_seat_left_to_the_computer_loses_even_if_it_comes_first(room):
    ada, bram, cora = people = room.people(3)
    await room.begin("lam2", people)
    await ada.slash(room.channel, "lam2 leave")
    await finish(room, {"Ada": 1, "Bram": 2, "Cora": 3})
    assert ((await standing(room, ada)).games, (await standing(room, ada)).wins) == (1, 0)
    assert (await standing(room, ada)).mu < (await standing(room, cora)).mu < (await standing(room, bram)).mu


async def test_a_shared_win_counts_for_both_and_they_share_a_rank(room):
    people = room.people(3)
    await room.begin("lam2", people)
    await finish(room, {"Ada": 1, "Bram": 1})
    board = reply_of(await people[2].slash(room.channel, "parlour leaderboard", game="lam2"))
    assert "1\\. **Ada**" in board and "1\\. **Bram**" in board and "3\\. **Cora** (you)" in board
    assert board.count("won 1 of 1") == 2


async def test_a_draw_is_rated_but_is_no_win(room):
    people = room.people(2)
    await room.begin("terrors", people)
    await finish(room, {"Ada": 1, "Bram": 1})
    ada, bram = [await standing(room, person, "terrors") for person in people]
    assert (ada.games, ada.wins, bram.wins, ada.rated_games) == (1, 0, 0, 1) and ada.rating == bram.rating


async def test_an_ended_or_abandoned_table_counts_for_nobody(room):
    ada, moderator = room.person("Ada"), room.person("Mod", moderator=True)
    await room.begin("lam2", [ada, moderator])
    await moderator.slash(room.channel, "lam2 end")
    await room.begin("lam2", [ada], computers=1)
    await ada.slash(room.channel, "lam2 leave")
    assert "Rematch" in labels_of(room.table())
    assert await standing(room, ada) is None
    assert "</parlour help:" in reply_of(await ada.slash(room.channel, "parlour stats"))
    assert reply_of(await ada.slash(room.channel, "parlour leaderboard")).count("No games yet") == 3


async def test_statistics_are_kept_by_server_and_by_game(room):
    ada, bram = room.people(2)
    _, channel, ada_there = another_server(room, ada)
    await concede(room, ada, bram, game="sherlock")
    here = reply_of(await ada.slash(room.channel, "parlour stats"))
    assert "Sherlock Express" in here and "London" not in here
    assert "Ada" not in reply_of(await ada.slash(room.channel, "parlour leaderboard", game="lam2"))
    assert "Ada" not in reply_of(await ada_there.slash(channel, "parlour leaderboard"))


async def test_a_long_board_shows_ten_and_the_reader_with_names_as_plain_text(room):
    ada, transaction = room.person("Ada"), Transaction()
    rated = {user: Standing(name=f"@everyone **{user}", games=1, rated_games=1, mu=user) for user in range(1, 31)}
    standings = rated | {ada.id: Standing(name="Ada", games=9, wins=9, streak=9)}
    StandingsUpdate(room.guild.id, "lam2", standings, dict.fromkeys(standings)).add_to(transaction)
    await room.bot.store.database.commit(transaction)
    board = reply_of(await ada.slash(room.channel, "parlour leaderboard", game="lam2"))
    assert board.count("won 0 of 1") == 10 and "\n1\\. **@\u200beveryone \\*\\*30**" in board
    assert "31\\. **Ada** (you) · unrated\n-# won 9 of 9 · 9 in a row" in board


async def test_a_board_of_the_longest_names_is_paged_whole(room):
    ada, transaction = room.person("Ada"), Transaction()
    standings = {user: Standing(name=f"{user}{'W' * 30}", games=1, rated_games=1, mu=user) for user in range(10, 20)}
    StandingsUpdate(room.guild.id, "lam2", standings, dict.fromkeys(standings)).add_to(transaction)
    await room.bot.store.database.commit(transaction)
    pages = await pages_from(room, ada, (await ada.slash(room.channel, "parlour leaderboard", game="lam2")).response)
    assert len(pages) == 2
    assert all(sum(one.name in text for text, _ in pages) == 1 for one in standings.values())


@pytest.mark.parametrize("record", [b"", b'{"format":2}', b'{"mu":NaN}'])
async def test_an_unreadable_record_is_left_and_reported_and_the_table_still_closes(room, caplog, record):
    ada, bram = room.people(2)
    place = keys.beside(room.guild.id, "standings", room.guild.id), f"lam2:{bram.id}"
    await room.bot.store.database.call("HSET", *place, record)
    await concede(room, ada, bram)
    assert "**Ada** wins" in text_of(room.table()) and (await standing(room, ada)).wins == 1
    assert await room.bot.store.database.call("HGET", *place) == record
    assert await room.refusal(bram.slash(room.channel, "parlour stats")) == "unreadable"
    assert "Ada" in reply_of(await ada.slash(room.channel, "parlour leaderboard"))
    assert "Left untouched" in caplog.text
    caplog.clear()


@pytest.mark.slow
@pytest.mark.parametrize("written", [False, True])
async def test_a_result_is_recorded_once_across_a_crash_of_both_bot_and_redis(real_redis, monkeypatch, written):
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        ada, bram = room.people(2)
        await room.begin("lam2", [ada, bram])
        await make_it_count(room)
        commit = Database.commit

        async def cut_short(database, transaction):
            if written:
                await commit(database, transaction)
            raise StoreDown

        with monkeypatch.context() as patch:
            patch.setattr(Database, "commit", cut_short)
            assert "cannot reach" in reply_of(await bram.slash(room.channel, "lam2 leave"))
        real_redis.restart()
        await room.restart()
        assert (await standing(room, ada) is not None) == written
        await bram.slash(room.channel, "lam2 leave")
        await room.skip(30)
        assert "**Ada** wins" in text_of(room.table())
        assert [(await standing(room, person)).games for person in (ada, bram)] == [1, 1]


@pytest.mark.slow
async def test_tables_that_close_together_each_count_once_though_every_script_runs_twice(real_redis, monkeypatch):
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        people, tables = room.people(2), []
        for number in range(5):
            channel = room.guild.create_text_channel(f"table-{number}")
            await room.begin("lam2", people, channel=channel)
            tables.append((await room.loaded(channel)).stored.id)
        commit = Database.commit

        async def reply_lost(database, transaction):
            await commit(database, transaction)
            return await commit(database, transaction)

        def ada_wins(table):
            table.close(result=tuple(1 if player.name == "Ada" else 2 for player in table.players))

        monkeypatch.setattr(Database, "commit", reply_lost)
        await in_bot(room, *(room.bot.tables.change(table, "last move", ada_wins) for table in tables * 2))
        ada, bram = [await standing(room, person) for person in people]
        assert (ada.games, ada.streak, ada.rated_games, bram.games, bram.wins) == (5, 5, 5, 5, 0)


@pytest.mark.slow
async def test_every_script_stays_in_one_slot_of_a_real_cluster(tmp_path, monkeypatch):
    with RedisCluster(tmp_path) as cluster:
        async with open_room(monkeypatch, redis_url=cluster.url) as room:
            ada, bram = room.people(2)
            servers = [another_server(room, ada, bram, moderator=True) for _ in range(4)]
            assert len({keys.partition_of(guild.id) for guild, *_ in servers}) > 1
            for _, channel, one, other in servers:
                await concede(room, one, other, channel)
                await room.begin("lam2", [one, other], channel=channel)
                await other.slash(channel, "lam2 start", first=one)
                assert "1\\. **Ada**" in reply_of(await one.slash(channel, "parlour leaderboard"))
                await end_season(room, one, channel)
                await one.slash(channel, "parlour season strike", member=other, season=1)
                assert "🏆 **Ada**" in reply_of(await one.slash(channel, "parlour leaderboard", season=1))
            assert "Added" in reply_of(await one.slash(channel, "parlour pack add", file=pack_file()))

            asked = await ada.slash(room.channel, "parlour forget")
            assert "Done" in reply_of(await ada.click(asked.response, label="Delete my data"))
            assert await keys_holding(room, ada.id, "Ada") == []
            forgetting = Erasure(room.bot.store, room.bot.tournaments)
            await in_bot(room, *(forgetting.server(guild.id) for guild, *_ in servers))
            # Where to DM a person belongs to no server, and runs out by itself.
            (left,) = await keys_holding(room, bram.id, "Our Box")
            assert ":dm-channel:" in left and await room.bot.store.database.call("TTL", left) > 0
