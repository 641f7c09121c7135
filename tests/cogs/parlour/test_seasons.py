"""Seasons, titles, and leaderboards that page and are posted."""

import re

import discord
import pytest

from bot.players.erasure import Erasure
from bot.store.database import Database, Transaction
from bot.store.standings import Standing, StandingsUpdate
from bot.store.titles import Title
from tests.cogs.parlour.helpers import (
    award,
    concede,
    enabled,
    end_season,
    finish,
    in_bot,
    keys_holding,
    pages_from,
    standing,
)
from tests.harness import labels_of, reply_of, text_of


@pytest.fixture
async def club(room):
    """Ada has beaten Bram twice, and Mod may do anything."""
    ada, bram = room.people(2)
    for _ in range(2):
        await concede(room, ada, bram)
    return ada, bram, room.person("Mod", moderator=True)


async def fill(room, standings, game="lam2"):
    transaction = Transaction()
    StandingsUpdate(room.guild.id, game, standings, dict.fromkeys(standings)).add_to(transaction)
    assert await room.bot.store.database.commit(transaction)


def rated(name, mu):
    return Standing(name=name, games=1, rated_games=1, mu=mu)


async def board(room, person, **options):
    return reply_of(await person.slash(room.channel, "parlour leaderboard", game="lam2", **options))


def rows(text):
    return [(int(rank), name) for rank, name in re.findall(r"(?m)^(\d+)\\\. (?:🏆 )?\*+([^*]+)", text)]


async def titles(room, person):
    return [(title.season, title.game) for title in await room.bot.store.titles.of(room.guild.id, person.id)]


def posts(room, word):
    return [message for message in room.public() if word in text_of(message) and not message.flags.ephemeral]


async def forget(room, person):
    await person.click((await person.slash(room.channel, "parlour forget")).response, label="Delete my data")


async def test_ending_a_season_names_champions_keeps_standings_and_starts_afresh(room, club):
    ada, bram, mod = club
    await concede(room, bram, ada, game="terrors")
    final = rows(await board(room, mod))
    asked = await mod.slash(room.channel, "parlour season end")
    assert "**Ada**" in reply_of(asked) and rows(await board(room, mod)) == final == [(1, "Ada"), (2, "Bram")]
    await room.restart()
    await mod.click(asked.response, label="End the season")
    (announcement,) = posts(room, "Season 1")
    assert re.findall(r"🏆 \*\*(\w+)", text_of(announcement)) == ["Ada", "Bram"] and not announcement.mentions
    assert (await titles(room, ada), await titles(room, bram)) == ([(1, "lam2")], [(1, "terrors")])
    assert rows(await board(room, mod)) == [] and rows(await board(room, mod, season=1)) == final
    assert await room.bot.store.standings.ratings(room.guild.id, "lam2", [ada.id, bram.id]) == {}
    assert "🏆 **Ada**" in reply_of(await bram.click(announcement, label="Final standings"))
    assert "**Season 1" in text_of(posts(room, "Season 1")[0])


async def test_ratings_start_afresh_while_lifetime_statistics_run_on(room, club):
    ada, bram, mod = club
    cora, dorian = room.person("Cora"), room.person("Dorian")
    await end_season(room, mod)
    assert "2 of 2" in reply_of(await ada.slash(room.channel, "parlour stats"))
    await room.begin("lam2", [ada, bram])
    assert not any(player.novice for player in (await room.loaded()).players)
    await finish(room, {"Ada": 1})
    await concede(room, cora, dorian)
    assert (await standing(room, ada)).rating == (await standing(room, cora)).rating
    await end_season(room, mod)
    await concede(room, bram, ada)
    shown = reply_of(await bram.slash(room.channel, "parlour stats", member=ada))
    assert "0 of 1" in shown and "3 of 4 (75%) · streak 0 · best 3" in shown and shown.count("🏆") == 2
    assert await titles(room, cora) == [(2, "lam2")]


async def test_who_may_end_a_season_and_when(room, club):
    ada, _, mod = club
    assert await room.refusal(ada.slash(room.channel, "parlour season end")) == "not-manager"
    await mod.click((await mod.slash(room.channel, "parlour season end")).response, label="Not now")
    asked = await mod.slash(room.channel, "parlour season end")
    roles = room.env.backend.get_guild(room.guild.id).members[mod.id].role_ids
    held = roles.pop()
    assert await room.refusal(mod.click(asked.response, label="End the season")) == "not-manager"
    roles.append(held)
    assert await room.bot.store.seasons.current(room.guild.id) == 1
    await end_season(room, mod)
    assert await room.refusal(mod.slash(room.channel, "parlour season end")) == "empty-season"
    assert await room.refusal(ada.slash(room.channel, "parlour leaderboard", season=3)) == "no-season"


async def test_a_second_press_ends_nothing_more(room, club):
    ada, bram, mod = club
    first, second = [(await mod.slash(room.channel, "parlour season end")).response for _ in range(2)]
    await mod.click(first, label="End the season")
    await concede(room, bram, ada)
    await mod.click(second, label="End the season")
    assert await room.bot.store.seasons.current(room.guild.id) == 2 and len(posts(room, "has ended")) == 1
    ending = [room.bot.store.seasons.end(room.guild.id, 2, ["lam2"], 0) for _ in range(3)]
    assert sorted(await in_bot(room, *ending)) == [False, False, True] and await titles(room, bram) == [(2, "lam2")]


@pytest.mark.parametrize("first", ["game", "season"])
async def test_a_game_that_ends_with_the_season_counts_once_and_the_title_agrees(room, monkeypatch, first):
    """The one that comes `first` is written after the other has read all that it needs."""
    ada, bram = people = room.people(2)
    await fill(room, {ada.id: rated("Ada", 25.1), bram.id: rated("Bram", 25)})
    await room.begin("lam2", people)
    table, store, commit = await room.loaded(), room.bot.store, Database.commit
    places = tuple(1 if player.user == bram.id else 2 for player in table.players)
    steps = {
        "game": lambda: room.bot.tables.change(table.stored.id, "end", lambda latest: latest.close(result=places)),
        "season": lambda: store.seasons.end(room.guild.id, 1, ["lam2"], 1),
    }
    cutting_in = [steps.pop(first)]

    async def overtaken(database, transaction):
        if cutting_in and any(":seasons:" in key for key in transaction.keys):
            await cutting_in.pop()()
        return await commit(database, transaction)

    monkeypatch.setattr(Database, "commit", overtaken)
    await in_bot(room, steps.popitem()[1]())
    champion = bram if first == "game" else ada
    assert not cutting_in and rows(await board(room, ada, season=1))[0] == (1, champion.name)
    assert [person for person in people if await titles(room, person)] == [champion]
    assert bool(await standing(room, bram)) == (first == "season")
    assert (await store.standings.lifetime(room.guild.id, "lam2", bram.id)).games == 2


async def test_equal_ratings_share_a_title_and_beating_computers_wins_none(room):
    mod = room.person("Mod", moderator=True)
    await fill(room, {user: rated(f"Equal {user}", 30) for user in range(1, 6)})
    await fill(room, {mod.id: Standing(name="Mod", games=9, wins=9)}, "terrors")
    await end_season(room, mod)
    assert "2 more" in text_of(posts(room, "Season 1")[0]) and (await board(room, mod, season=1)).count("🏆") == 5
    assert all([await room.bot.store.titles.of(room.guild.id, user) for user in range(1, 6)])
    assert await titles(room, mod) == []
    assert "🏆" not in reply_of(await mod.slash(room.channel, "parlour leaderboard", game="terrors", season=1))


async def test_a_season_ends_even_where_the_bot_cannot_post(room, club):
    mod = club[2]
    room.env.inject_error("POST", f"/channels/{room.channel.id}/messages", status=403, code=50013)
    ended = (await end_season(room, mod)).response
    assert "**Ada**" in text_of(ended) and "not allowed" in text_of(ended) and not posts(room, "Season 1")
    await mod.click(ended, label="Post here")
    assert len(posts(room, "Season 1")) == 1


async def test_past_seasons_are_a_tap_away(room, club):
    ada, _, mod = club
    await end_season(room, mod)
    message = (await ada.slash(room.channel, "parlour leaderboard")).response
    message = (await ada.click(message, label="Season 1")).response
    message = (await room.pick(ada, message, "leaderboard-of", "lam2")).response
    assert rows(text_of(message)) == [(1, "Ada"), (2, "Bram")] and "won 2 of 2" in text_of(message)
    message = (await ada.click(message, label="All games")).response
    assert rows(text_of((await ada.click(message, label="Season 2")).response)) == []


@pytest.mark.parametrize("width", [0, 28])
async def test_a_board_pages_to_its_end_and_back_with_ties_across_pages(room, width):
    ada = room.person("Ada")
    await fill(room, {user: rated(f"N{user}{'W' * width}", 50 - user // 4) for user in range(4, 39)})
    message = (await ada.slash(room.channel, "parlour leaderboard", game="lam2")).response
    pages = [text for text, _ in await pages_from(room, ada, message)]
    assert [rank for page in pages for rank, _ in rows(page)] == [at // 4 * 4 + 1 for at in range(35)]
    assert len({name for page in pages for _, name in rows(page)}) == 35
    message = room.channel.history(viewer=ada)[-1]
    for page in reversed(pages[:-1]):
        message = (await ada.click(message, label="Back")).response
        assert text_of(message) == page
    assert "Back" not in enabled(message)


async def test_a_posted_board_pings_nobody_and_stays_as_it_is(room):
    ada, bram = room.people(2)
    names = {user: rated(f"@everyone <@{bram.id}>"[:32], user) for user in range(1, 25)}
    await fill(room, names | {ada.id: rated("Ada", 0)})
    message = (await ada.slash(room.channel, "parlour leaderboard", game="lam2")).response
    message = (await ada.click(message, label="Next")).response
    seen = [rank for rank, _ in rows(text_of(message))]
    assert "Posted" in labels_of((await ada.click(message, label="Post here")).response)
    (posted,) = posts(room, "Leaderboard")
    assert [rank for rank, _ in rows(text_of(posted))] == seen[:-1] and "(you)" not in text_of(posted)
    assert not posted.mentions and not posted.mention_everyone and posted.flags.silent
    assert "Leaderboard" in reply_of(await bram.click(posted, label="See more"))
    assert labels_of(posts(room, "Leaderboard")[0]) == ["See more"]


async def test_someone_who_cannot_send_messages_cannot_post_through_the_bot(room, club):
    ada = club[0]
    quiet = room.guild.create_text_channel("news", overwrites={ada: discord.PermissionOverwrite(send_messages=False)})
    message = (await ada.slash(quiet, "parlour leaderboard")).response
    assert await room.refusal(ada.click(message, label="Post here")) == "read-only"


async def test_a_struck_member_plays_on_unranked_and_can_be_put_back(room, club):
    ada, bram, mod = club
    assert await room.refusal(bram.slash(room.channel, "parlour season strike", member=ada)) == "not-moderator"
    assert await room.refusal(mod.slash(room.channel, "parlour season strike", member=mod)) == "no-results"
    await mod.slash(room.channel, "parlour season strike", member=ada)
    for game in ("lam2", "terrors"):
        await concede(room, ada, bram, game=game)
    assert "Ada" not in reply_of(await ada.slash(room.channel, "parlour leaderboard"))
    shown = reply_of(await ada.slash(room.channel, "parlour stats"))
    assert "Struck" in shown and "3 of 3" in shown and rows(await board(room, ada)) == [(1, "Bram")]
    again = await mod.slash(room.channel, "parlour season strike", member=ada)
    await mod.click(again.response, label="Put back")
    assert rows(reply_of(await ada.slash(room.channel, "parlour leaderboard"))) == [(1, "Ada"), (2, "Bram")] * 2


async def test_a_right_in_one_channel_does_not_let_someone_strike(room, club):
    ada, bram, _ = club
    own = room.guild.create_text_channel("den", overwrites={bram: discord.PermissionOverwrite(manage_messages=True)})
    assert await room.refusal(bram.slash(own, "parlour season strike", member=ada)) == "not-moderator"


async def test_a_strike_costs_the_title_of_that_season_alone(room, club):
    ada, bram, mod = club
    await mod.slash(room.channel, "parlour season strike", member=ada)
    await end_season(room, mod)
    await concede(room, ada, bram)
    await end_season(room, mod)
    assert (await titles(room, ada), await titles(room, bram)) == ([(2, "lam2")], [(1, "lam2")])
    struck = await mod.slash(room.channel, "parlour season strike", member=ada, season=2)
    assert await titles(room, ada) == [] and len(await titles(room, bram)) == 2
    await mod.click(struck.response, label="Put back")
    assert (await titles(room, ada), await titles(room, bram)) == ([(2, "lam2")], [(1, "lam2")])


async def test_forgetting_leaves_no_trace_in_any_season_and_moves_nobody_up(room, club):
    ada, bram, mod = club
    for _ in range(2):
        await end_season(room, mod)
        await concede(room, ada, bram)
    await mod.slash(room.channel, "parlour season strike", member=ada, season=2)
    await forget(room, ada)
    assert await keys_holding(room, ada.id, "Ada") == []
    assert rows(await board(room, bram, season=1)) == [(1, "A forgotten player"), (2, "Bram")]
    assert rows(await board(room, bram)) == [(1, "Bram")] and await titles(room, bram) == [(2, "lam2")]


@pytest.mark.parametrize("forgotten", [0, 2])
async def test_a_servers_erasure_leaves_nothing_of_its_seasons(room, club, forgotten):
    ada, bram, mod = club
    await end_season(room, mod)
    await concede(room, ada, bram, game="terrors")
    await mod.slash(room.channel, "parlour season strike", member=bram)
    await end_season(room, mod)
    for person in club[:forgotten]:
        await forget(room, person)
    await in_bot(room, Erasure(room.bot.store, room.bot.tournaments).server(room.guild.id))
    assert await keys_holding(room, room.guild.id) == []


async def test_stats_pages_through_titles_of_both_kinds_whose_names_stay_text(room, club):
    ada, bram, mod = club
    await end_season(room, mod)
    for number in range(20):
        name = f"@everyone\n# Cup **{number}" if number else ""
        title = Title(id=str(number), kind="tournament", game="terrors", name=name, won_at=number)
        await award(room, room.guild.id, ada.id, title)
    message = (await bram.slash(room.channel, "parlour stats", member=ada)).response
    pages = [text for text, _ in await pages_from(room, bram, message)]
    assert sum(page.count("🏆") for page in pages) == 21 and all("**Ada**" in page for page in pages)
    assert not any("@everyone" in page or "\n#" in page for page in pages)
