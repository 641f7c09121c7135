from random import Random

import pytest

from bot import clock
from bot.store import keys
from bot.store.messages import SyncPass
from tests.cogs.parlour.helpers import (
    actions_of,
    another_server,
    concede,
    everything,
    keys_holding,
    make_it_count,
    standing,
)
from tests.harness import labels_of, moves_of, reply_of, text_of


async def forget(room, person):
    asked = await person.slash(room.channel, "parlour forget")
    return reply_of(await person.click(asked.response, label="Delete my data"))


def traces_of(person):
    return person.id, person.name, person.user.dm_channel.id


async def test_nothing_is_deleted_without_a_confirmation(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    asked = await ada.slash(room.channel, "parlour forget")
    assert "every server" in reply_of(asked)
    kept = await ada.click(asked.response, label="Keep it")
    assert labels_of(kept.response) == [] and (await standing(room, ada)).wins == 1


async def test_the_question_goes_with_the_data_so_nothing_offers_to_keep_it(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    asked = (await ada.user.slash("parlour forget")).response
    done = (await room.click(ada, asked, "Delete my data")).response
    assert done.id == asked.id and labels_of(done) == [] and await standing(room, ada) is None


@pytest.mark.parametrize("players", [2, 3])
async def test_forgetting_a_player_on_their_turn_folds_their_dm(room, players):
    people = room.people(players)
    await room.begin("lam2", people, first=people[0])
    assert moves_of(room.dm(people[0]))
    await forget(room, people[0])
    await room.skip(30)
    assert [actions_of(dm) for dm in room.dms(people[0])] == [["link"]]
    assert await keys_holding(room, *traces_of(people[0])) == []


async def test_the_mention_that_called_a_forgotten_player_is_deleted(room):
    ada, *_ = people = room.people(3)
    await room.begin("lam2", people, first=ada)
    await ada.slash(room.channel, "parlour me", turns="channel")
    assert any(f"<@{ada.id}>" in text_of(message) for message in room.public())
    await forget(room, ada)
    assert not any(f"<@{ada.id}>" in text_of(message) for message in room.public())


async def test_invitations_sent_and_received_and_a_lobbys_dm_go_too(room):
    zelda, ada, bram = room.person("Zelda Quill"), *room.people(2)
    other = room.guild.create_text_channel("other")
    await room.open("lam2", [zelda, bram], invite=ada)
    await room.open("lam2", [ada], channel=other, invite=zelda)
    assert len([key for key in await keys_holding(room, zelda.id) if ":pings-" in key]) == 2
    assert any(f"<@{zelda.id}>" in text_of(message) for message in room.public(other))
    assert actions_of(room.dm(zelda)) != ["link"]
    await forget(room, zelda)
    await room.skip(30)
    assert await keys_holding(room, *traces_of(zelda)) == []
    shown = "".join(text_of(message) for channel in (room.channel, other) for message in room.public(channel))
    assert "Zelda" not in shown and str(zelda.id) not in shown
    assert all(actions_of(dm) == ["link"] for dm in room.dms(zelda))


async def test_nobody_is_left_waiting_for_someone_who_was_forgotten(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=bram, timer="10")
    await make_it_count(room)
    while not (await room.loaded()).record.absence:
        await room.take_turn(ada)
        await room.skip(11)
    await forget(room, bram)
    assert (await room.loaded()).record.phase == "closed" and (await standing(room, ada)).wins == 1


async def test_no_trace_is_left_anywhere_in_redis(room):
    zelda, ada, bram = people = [room.person("Zelda Quill"), *room.people(2)]
    channels = [room.guild.create_text_channel(f"table-{number}") for number in range(6)]
    await concede(room, zelda, ada, channels[0])
    await room.begin("lam2", people, channel=channels[1], first=zelda)
    await room.open("terrors", [zelda, ada], channel=channels[2])
    await room.open("lam2", [ada, zelda], channel=channels[3])
    await room.pick(ada, (await ada.click(room.table(channels[3]), label="Options")).response, "remove", str(zelda.id))
    await ada.slash(channels[3], "lam2 start", first=zelda)
    await room.begin("sherlock", people, channel=channels[4])
    await room.open("lam2", [zelda], channel=channels[5])
    await zelda.slash(channels[5], "lam2 end")
    await zelda.slash(room.channel, "parlour me", hints=False)
    partitions = {keys.partition_of(room.guild.id)}
    while len(partitions) < 3:
        guild, channel, zelda_there, bram_there = another_server(room, zelda, bram)
        await concede(room, bram_there, zelda_there, channel)
        partitions.add(keys.partition_of(guild.id))
    for trace in traces_of(zelda):
        assert await keys_holding(room, trace)
    assert any(":draft:" in key for key in await keys_holding(room, zelda.id))

    assert "Done" in await forget(room, zelda)
    assert await keys_holding(room, *traces_of(zelda)) == []
    await room.skip(100)
    assert await keys_holding(room, *traces_of(zelda)) == []
    assert (await standing(room, ada)).games == 1 and (await standing(room, bram, guild=guild)).wins == 1
    assert "Zelda" not in reply_of(await ada.slash(room.channel, "parlour leaderboard"))
    assert (await room.loaded(channels[2])).record.host == ada.id


@pytest.mark.slow
async def test_the_others_finish_the_game_with_a_computer_in_the_seat(room):
    people = room.people(3)
    await room.begin("lam2", people)
    leaver = room.to_move(people)
    others = [person for person in people if person is not leaver]
    await forget(room, leaver)
    assert leaver.name not in text_of(room.table()) and "I'm back" not in labels_of(room.table())
    assert await room.refusal(leaver.slash(room.channel, "lam2 hand")) == "not-seated"
    await room.play_out(others, Random(1))
    assert [(await standing(room, person)).rated_games for person in others] == [1, 1]
    assert len(room.dms(leaver)) == 1 and await keys_holding(room, *traces_of(leaver)) == []


async def test_a_game_of_two_is_conceded(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram])
    await make_it_count(room)
    await forget(room, bram)
    assert "**Ada** wins" in text_of(room.table()) and (await standing(room, ada)).wins == 1
    assert await keys_holding(room, *traces_of(bram)) == []


async def test_an_old_table_is_not_posted_again_and_keeps_its_replay_and_its_expiry(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    await room.skip(2 * clock.HOUR)
    calls = len(room.limited_calls())
    await forget(room, bram)
    await room.skip(60)
    assert len(room.limited_calls()) == calls
    replay = reply_of(await ada.click(room.table(), label="Replay"))
    assert "Bram" not in replay and "**Ada** joined" in replay and "🔒 **Player " in replay
    assert await room.bot.store.database.call("TTL", keys.table((await room.loaded()).stored.id)) > 0


async def test_syncing_that_began_earlier_cannot_bring_a_dm_back(room):
    people = room.people(3)
    await room.begin("lam2", people)
    earlier = (await room.loaded()).stored
    await forget(room, people[0])
    await room.bot.store.tables.save_sync(earlier, SyncPass(posted=earlier.posted), None, clock.now())
    assert await keys_holding(room, *traces_of(people[0])) == []


async def test_a_table_that_has_expired_leaves_no_index_behind(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    await room.bot.store.database.call("DEL", keys.table((await room.loaded()).stored.id))
    await forget(room, ada)
    assert await keys_holding(room, ada.id) == []


async def test_an_outage_is_owned_up_to_and_the_button_works_afterwards(room, fake_redis):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    asked = await ada.slash(room.channel, "parlour forget")
    fake_redis.connected = False
    failed = await ada.click(asked.response, label="Delete my data")
    assert "may be left" in reply_of(failed) and actions_of(failed.response) == ["forget"]
    fake_redis.connected = True
    assert "Done" in reply_of(await ada.click(failed.response, label="Delete my data"))
    assert await keys_holding(room, *traces_of(ada)) == []


async def test_a_table_that_cannot_be_read_is_left_and_owned_up_to(room, caplog):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    key = keys.table((await room.loaded()).stored.id)
    await room.bot.store.database.call("HSET", key, "table", '{"format":99}')
    before = (await everything(room))[key]
    assert "except in one table" in await forget(room, ada)
    assert (await everything(room))[key] == before and await standing(room, ada) is None
    assert "Could not be deleted" in caplog.text
    caplog.clear()
