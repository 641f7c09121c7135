"""Each table opens once and each result counts once, whatever fails."""

import pytest

from bot.clock import DAY
from bot.store.errors import StoreDown
from bot.tables import limits
from bot.tournaments import standings, tables
from tests.cogs.parlour.tournaments.night import Night
from tests.harness import controls_of, labels_of, open_room


async def everything_stored(room):
    redis, found = room.bot.store.database.redis, []
    for key in await redis.keys():
        found += [key, await redis.dump(key)]
    return b" ".join(found)


async def test_a_crash_between_a_thread_and_its_table_opens_each_once(room, monkeypatch):
    night, opened, real = Night(room, 6), [], tables.open_table

    async def crashing(*arguments):
        opened.append(arguments[3])
        if len(opened) == 2:
            raise StoreDown("the process died")
        return await real(*arguments)

    monkeypatch.setattr(tables, "open_table", crashing)
    await night.begin()
    await room.skip(30)
    assert opened == [1, 2, 2, 3]
    threads = {table.stored.id.channel for table in await night.tables()}
    assert len(threads) == len(await room.bot.store.tables.in_guild(room.guild.id)) == 3
    await night.finish()
    assert sum(standings.points(await night.record())) == 300


@pytest.mark.parametrize("has_table", [False, True])
async def test_a_kill_as_a_round_opens_leaves_one_thread_for_each_table(room, monkeypatch, has_table):
    night, real = Night(room, 3), tables.open_table

    async def dying(*arguments):
        if has_table:
            await real(*arguments)
        raise StoreDown("the process died")

    await night.gather("lam2", rounds=2)
    await night.organiser.click(night.live(), label="Begin")
    monkeypatch.setattr(tables, "open_table", dying)
    await night.next_round()
    monkeypatch.setattr(tables, "open_table", real)
    await room.restart()
    await room.skip(30)
    record = await night.finish_all()
    assert [thread.id for thread in room.channel.threads] == [pairing.table.channel for (pairing,) in record.rounds]


async def test_races_open_in_waves_within_the_servers_limit(room, monkeypatch):
    monkeypatch.setattr(limits, "RACES_FOR_A_SERVER", 1)
    night = await Night(room, 7).begin("sherlock", rounds=1)
    assert len(await night.tables()) == len(room.channel.threads) == 1
    await night.finish()
    assert [table.record.phase for table in await night.tables()] == ["closed", "playing"]


async def test_without_the_right_to_open_threads_it_says_so_and_goes_on_once_it_has(room):
    night = Night(room, 3)
    await night.gather()
    room.env.inject_error("POST", "*/threads", status=403, code=50013, times=2)
    await night.organiser.click(night.live(), label="Begin")
    await night.next_round()
    assert "Create Public Threads" in night.live().content
    for _ in range(3):
        await room.skip(5)
    assert len(await night.tables()) == 1 and "Create Public Threads" not in night.live().content


async def test_a_deleted_message_comes_back_and_a_deleted_channel_ends_it(room):
    night = await Night(room, 3).begin()
    await night.organiser.delete(first := night.live())
    assert night.live().id != first.id
    room.env.backend.delete_channel(room.channel.id)
    await room.env.settle()
    assert (await night.record()).ending == "channel-gone"
    assert [table.record.phase for table in await night.tables()] == ["closed"]


async def test_after_a_rollback_its_messages_show_the_stored_state(room):
    night = Night(room, 4)
    await night.gather()
    redis = room.bot.store.database.redis
    backup = {key: await redis.dump(key) for key in await redis.keys()}
    await night.organiser.click(night.live(), label="Begin")
    await night.next_round()
    await redis.flushall()
    for key, value in backup.items():
        await redis.restore(key, 0, value)
    await room.restart()
    for _ in range(3):
        await room.skip(1)
    (only,) = (message for message in room.public() if controls_of(message))
    assert "Begin" in labels_of(only)


async def test_a_table_in_its_channel_does_not_take_its_messages_for_its_own(room):
    night = Night(room, 3)
    await room.begin("lam2", night.people[:2])
    await night.begin("lam2")
    before = [message.id for message in room.public()]
    await room.restart()
    for _ in range(5):
        await room.skip(1)
    assert [message.id for message in room.public()] == before


@pytest.mark.parametrize("over", [False, True])
async def test_forget_takes_a_player_and_the_organiser_out_of_it(room, over):
    night = await Night(room, 3).begin("lam2", rounds=1)
    if over:
        await night.finish()
    champions = (await night.record()).champions or [0]
    user = (await night.record()).entrants[champions[0]].player.user
    for person in (next(one for one in night.people if one.id == user), night.organiser):
        await night.press(person, "Delete my data", on=(await person.slash(room.channel, "parlour forget")).response)
        stored = await everything_stored(room)
        assert str(person.id).encode() not in stored and person.name.encode() not in stored
        assert person.name not in night.live().content and str(person.id) not in night.live().content
    assert (await night.finish_all()).ending == "finished"


async def test_all_of_it_expires_once_it_is_over(room):
    night = await Night(room, 3).begin(rounds=1)
    await night.finish_all()
    redis = room.bot.store.database.redis
    lives = {key: await redis.ttl(key) for key in await redis.keys("*tournament*")}
    assert len(lives) == 6 and all(0 < seconds <= 7 * DAY + 1 for seconds in lives.values())


@pytest.mark.parametrize(("format", "pictures"), [("rounds", False), ("knockout", True)])
async def test_the_screens_of_64_stay_within_discords_limits_and_name_everyone(
    fake_redis, monkeypatch, lettered, format, pictures
):
    async with open_room(monkeypatch, pictures=pictures) as room:
        night = Night(room, 0)
        night.people = [room.person(f"{at:02}" + "_" * 30) for at in range(65)]
        extra = night.people.pop()
        await night.open(format=format)
        await night.enter_all()
        assert await room.refusal(extra.click(night.live(), label="Join")) == "full"
        await night.organiser.click(night.live(), label="Begin")
        await night.next_round()
        page, text = await night.press(extra, "Details", "Tables"), ""
        while not any(one.get("disabled") and one["label"] == "Next" for one in controls_of(page)):
            text, page = text + page.content, await night.press(extra, "Next", on=page)
        assert all(f"/{thread.id})" in text + page.content for thread in room.channel.threads)
        assert len(room.channel.threads) == 32 and bool(night.live().attachments) == pictures
        assert min((size for size, _ in lettered), default=22) >= 22
        manage = await night.pick(night.organiser, await night.press(night.organiser, "Manage"), "More…")
        assert [len(menu["options"]) for menu in controls_of(manage) if "options" in menu] == [25, 25]
