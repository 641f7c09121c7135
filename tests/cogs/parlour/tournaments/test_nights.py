"""Whole tournaments, from the command to the champion."""

from random import Random

import pytest

from bot.clock import DAY, HOUR, MINUTE
from bot.store.database import Transaction
from bot.tournaments import standings
from tests.cogs.parlour.helpers import in_bot
from tests.cogs.parlour.tournaments.night import Night
from tests.harness import labels_of, moves_of, reply_of


async def test_a_night_of_the_fourth_game_is_played_by_taps_to_a_champion_and_offered_again(room):
    night, rng = await Night(room, 5).begin(rounds=2, name="Friday"), Random(1)
    for round_ in (1, 2):
        tables = await night.tables()
        assert len(tables) == 2 and not night.notices()
        assert all(f"/{table.stored.id.channel})" in night.live().content for table in tables)
        assert room.public()[-1].id == night.live().id
        while person := room.to_move(night.people):
            await room.move(person, room.dm(person), rng.choice(moves_of(room.dm(person))))
        assert all(labels_of(room.dm(one))[-1] == "Standings" for table in tables for one in night.at(table))
        if round_ == 1:
            (notice,) = night.notices()
            assert {user.id for user in notice.mentions} == {person.id for person in night.people}
            await room.restart()
            await night.next_round()
    record = await night.record()
    assert sum(standings.points(record)) == 600 and len(room.channel.threads) == 4
    champions = {record.entrants[number].player.user for number in record.champions}
    assert champions and {user.id for user in night.live().mentions} == champions
    for person in night.people:
        titles = await room.bot.store.titles.of(room.guild.id, person.id)
        assert [title.name for title in titles] == ["Friday"] * (person.id in champions)
    played = [await room.bot.store.standings.of(room.guild.id, "matchsticks", one.id) for one in night.people]
    assert sum(ranked.standing.rated_games for ranked in played) == 8

    ended = night.live()
    assert await room.refusal(night.people[0].click(ended, label="Run it again")) == "not-moderator"
    for _ in range(2):
        await night.organiser.click(ended, label="Run it again")
    (again,) = await room.bot.store.tournaments.in_guild(room.guild.id, only_open=True)
    sequel = (await room.bot.store.tournaments.load(again)).record
    assert (sequel.name, sequel.chosen_rounds, sequel.entrants) == ("Friday", 2, []) and "Begin" in labels_of(
        night.live()
    )


@pytest.mark.parametrize(
    ("game", "players", "sizes"), [("lam2", 14, [5, 5, 4]), ("sherlock", 7, [4, 3]), ("terrors", 3, [2])]
)
async def test_each_game_has_a_knockout_with_tables_dealt_in_threads(room, game, players, sizes):
    night = await Night(room, players).begin(game, format="knockout")
    tables = await night.tables()
    assert sorted((len(table.players) for table in tables), reverse=True) == sizes
    for table in tables:
        assert table.record.phase == "playing" and table.record.has_clock
        pinged = {user.id for user in room.table(night.thread(table)).mentions}
        assert all(room.dms(person) or person.id in pinged for person in night.at(table))
    listed = reply_of(await night.at(tables[0])[0].slash(room.channel, "parlour games"))
    assert f"<#{tables[0].stored.id.channel}>" in listed
    record = await night.finish_all()
    assert len(record.rounds) == 2 and record.champions == record.still_in == [standings.winner(record.pairings[0])]


async def test_a_knockout_gives_its_bye_to_the_best_rating(room):
    night = Night(room, 3)
    update = await room.bot.store.standings.update(room.guild.id, "matchsticks", [night.people[1].id])
    for standing in update.standings.values():
        standing.rated_games, standing.mu = 5, 40
    await in_bot(room, room.bot.store.database.commit(_as_transaction(update)))
    await night.begin(format="knockout")
    (table,) = await night.tables()
    assert night.people[1] not in night.at(table)


def _as_transaction(writes):
    writes.add_to(transaction := Transaction())
    return transaction


async def test_one_with_a_starting_time_begins_by_itself_or_waits_if_too_few_came(room):
    night = Night(room, 3)
    await night.open(at="in 20m")
    for person in night.people[:2]:
        await person.click(night.live(), label="Join")
    assert await room.refusal(night.organiser.click(night.live(), label="Begin")) == "too-few"
    await room.skip(19 * MINUTE + 1)
    assert len(night.notices()) == 1
    await night.next_round()
    assert (await night.record()).phase == "signup" and not night.notices()
    await room.skip(7 * DAY + 20)
    assert (await night.record()).ending == "never-begun"

    await night.gather(at=f"<t:{int(room.env.now().timestamp() + room.skipped + 2 * HOUR)}:F>")
    await room.skip(2 * HOUR - MINUTE)
    await night.next_round()
    assert len(await night.tables()) == 1


async def test_a_round_that_fell_due_in_an_outage_gets_a_new_notice(room):
    night = Night(room, 3)
    await night.gather()
    await night.organiser.click(night.live(), label="Begin")
    (first,) = night.notices()
    await room.jump(HOUR)
    (second,) = night.notices()
    assert second.id != first.id and not room.channel.threads
    await night.next_round()
    assert len(await night.tables()) == 1


async def test_the_options_are_the_organisers_and_hold_for_every_table(room):
    night = Night(room, 11)
    await night.gather("lam2", timer="2d")
    assert await room.refusal(night.people[0].click(night.live(), label="Options")) == "not-organiser"
    assert await room.refusal(night.people[0].click(night.live(), label="Begin")) == "not-organiser"
    options = await night.pick(night.organiser, await night.press(night.organiser, "Options"), "Both decks combined")
    assert "No time limit" not in str(options.components)
    await night.organiser.click(night.live(), label="Begin")
    await night.next_round()
    setups = [table.record.setup for table in await night.tables()]
    assert [(setup.options["deck"], setup.timer) for setup in setups] == [("combined", 2 * DAY)] * 2
    assert await room.refusal(night.pick(night.organiser, options, "A match of 2 games")) == "begun"


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"timer": "off"}, "timer"),
        ({"timer": "soon"}, "timer"),
        ({"game": "sherlock", "timer": "1m"}, "timer"),
        ({"format": "knockout", "rounds": 2}, "rounds"),
        *(({"at": at}, "at") for at in ("20", "20:00", "8pm", "tomorrow", "31d", "<t:1000000000:F>")),
    ],
)
async def test_bad_options_are_refused_by_name(room, options, reason):
    assert await room.refusal(Night(room, 0).open(**{"game": "lam2"} | options)) == reason
    assert not room.public()


async def test_only_moderators_open_one_and_a_server_has_three(room):
    night = Night(room, 1)
    assert await room.refusal(night.people[0].slash(room.channel, "parlour tournament start", game="lam2")) == (
        "not-moderator"
    )
    for name in ("@everyone", "**x** <@1>", "Third"):
        await night.open("lam2", name=name)
    assert await room.refusal(night.open("lam2")) == "server-full"
    assert not any(one.mentions or one.mention_everyone or "@everyone" in one.content for one in room.public())
    which = (await night.people[0].slash(room.channel, "parlour tournament show")).response
    page = await night.press(night.people[0], "Third · London After Midnight 2", on=which)
    await night.press(night.people[0], "Join", on=page)
    assert "Ada" in next(one for one in room.public() if "Third" in one.content).content
