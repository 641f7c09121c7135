import asyncio
from random import Random
from types import SimpleNamespace

import pytest

from bot import clock
from bot.runtime.rate_limit import RateLimit
from bot.store import keys
from bot.store.messages import UNKNOWN, Edited, SyncPass
from cogs.common.input.router import Router
from cogs.common.screens.public import table_screen
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls, Overdue
from tests.harness import labels_of, moves_of, open_room, reply_of, text_of


async def table_is_true(room):
    table = await room.loaded()
    return text_of(room.table()) == table_screen(Router.of(room.bot).games["lam2"], table)[1].content


async def mid_skill(room, people, rng):
    """Play on until somebody faces a decision inside a skill, in new games if need be."""
    while True:
        await room.begin("lam2", people)
        while person := room.to_move(people):
            if (await room.loaded()).record.steps:
                return person
            await room.move(person, room.dm(person), rng.choice(moves_of(room.dm(person))))


@pytest.mark.parametrize("how", ["idle", "leave"])
async def test_an_idler_or_leaver_mid_skill_does_not_stop_the_game(room, how):
    people, rng = room.people(3), Random(5)
    person = await mid_skill(room, people, rng)
    await (room.skip(181) if how == "idle" else person.slash(room.channel, "lam2 leave"))
    await room.play_out(people, rng)
    assert (await room.loaded()).record.places


async def test_everyone_who_presses_rematch_is_seated(room):
    ada, bram = room.people(2)
    await room.begin("terrors", [ada, bram])
    await ada.slash(room.channel, "terrors leave")
    finished = room.table()
    for person in (ada, bram):
        await person.click(finished, label="Rematch")
    assert [player.name for player in (await room.loaded()).players] == ["Ada", "Bram"]


async def test_a_deleted_table_is_posted_again_silently(room):
    await room.begin("lam2", room.people(2))
    old = room.table()
    await room.person("Mod", moderator=True).delete(old)
    assert room.table().id != old.id and text_of(room.table()) == text_of(old)
    assert room.table().flags.silent


async def test_table_brings_the_message_down_and_so_does_old_age(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="1d")
    first = room.table().id
    await bram.slash(room.channel, "lam2 table")
    second = room.table().id
    assert str(second) in reply_of(await bram.slash(room.channel, "lam2 table")) and room.table().id == second
    await room.skip(56 * 60)
    await room.click(ada, room.dm(ada), "Draw")
    assert first < second < room.table().id and len(room.public()) == 1


@pytest.mark.parametrize("event", ["channel", "guild"])
async def test_a_deleted_channel_or_the_bots_removal_frees_the_table(room, event):
    people = room.people(2)
    await room.begin("lam2", people)
    table_id = (await room.loaded()).stored.id
    if event == "channel":
        room.env.backend.delete_channel(room.channel.id)
    else:
        room.env.backend.remove_guild(room.guild.id)
    await room.env.settle()
    assert (await room.bot.tables.load(table_id)).record.phase == "closed"
    assert await room.bot.store.tables.in_channel(room.guild.id, room.channel.id) is None
    assert all("Rematch" in labels_of(room.dm(person)) for person in people)
    assert not await room.bot.store.deadlines.due(10**10)


async def test_failed_syncing_backs_off_and_nobody_is_timed_out_meanwhile(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="10")
    room.env.inject_error("*", "/channels/*", status=503, times=None)
    await room.click(ada, room.dm(ada), "Draw")
    before = len(room.limited_calls())
    await room.env.advance_time(60)
    assert len(room.limited_calls()) - before <= 2 * 6
    room.env.backend.faults.clear()
    await room.skip(10)
    assert await table_is_true(room) and "timed-out" not in await room.events()
    assert moves_of(room.dm(bram))


async def test_a_dm_whose_sending_was_never_confirmed_is_found_again_and_folded(room, monkeypatch):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    post, first_answers = DiscordCalls.post, {}

    async def answer_lost_once(calls, channel, screen, purpose, silent):
        if purpose in first_answers:
            return first_answers[purpose]._replace(is_new=False)
        first_answers[purpose] = await post(calls, channel, screen, purpose, silent)
        raise TimeoutError

    monkeypatch.setattr(DiscordCalls, "post", answer_lost_once)
    await room.click(ada, room.dm(ada), "Draw")
    assert moves_of(room.dm(bram))
    await bram.click((await bram.click(room.table(), label="My hand")).response, label="Draw")
    assert len(room.dms(bram)) == 2 and not moves_of(room.dm(bram))


async def test_a_call_that_takes_too_long_is_not_cancelled(monkeypatch):
    """discord.py never reopens its gate if a request is cancelled during a global rate limit."""
    monkeypatch.setattr(failures, "CALL_SECONDS", 0.01)
    answered = asyncio.Event()
    with pytest.raises(Overdue) as overdue:
        await DiscordCalls(SimpleNamespace(rate_limit=RateLimit(0, 1))).call(answered.wait)
    answered.set()
    assert await overdue.value.call is True


@pytest.mark.parametrize("crossed", [False, True])
async def test_an_edit_that_lands_after_its_turn_is_over_is_edited_again(room, crossed):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    old, before = room.dm(ada), await room.loaded()
    live = room.env.backend.get_message(old.channel.id, old.id).components
    for person in (ada, bram):
        await room.click(person, room.dm(person), "Draw")
    # Another process's slow edit arrives, and that process notes it against the version that it had loaded.
    room.env.backend.get_message(old.channel.id, old.id).components = live
    edit = Edited(str(before.record.seat_of(ada.id)), old.channel.id, old.id)
    store, current = room.bot.store.tables, await room.loaded()
    assert not await store.save_sync(before.stored, SyncPass(edits=(edit,)), None, 0)
    if crossed:
        # A pass that began before that note ends after it, and believes that all is done.
        await store.save_sync(current.stored, SyncPass(), None, 0)
    await room.skip(10)
    assert [bool(moves_of(dm)) for dm in room.dms(ada)] == [False, True]
    assert not (await room.loaded()).stored.overlaps


@pytest.mark.parametrize("saved_first", [0, 1])
async def test_when_two_processes_each_post_a_message_for_one_slot_the_older_is_removed(room, saved_first):
    await room.begin("lam2", room.people(2))
    store, backend = room.bot.store.tables, room.env.backend
    older, stored = room.table().id, (await room.loaded()).stored
    newer = backend.create_message(room.channel.id, backend.bot_user.id, content="The other process's table").id
    rivals = [stored.posted["table"].model_copy(update={"message": id, "shows": UNKNOWN}) for id in (older, newer)]
    for posted in (rivals[saved_first], rivals[1 - saved_first]):
        await store.save_sync(stored, SyncPass(posted={"table": posted}), None, clock.now())
    await room.skip(12)
    assert [message.id for message in room.public()] == [newer]


async def test_days_without_a_network_close_no_table(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    room.env.inject_error("*", "/channels/*", status=503, times=None)
    await room.click(ada, room.dm(ada), "Draw")
    await room.jump(3 * 86_400)
    room.env.backend.faults.clear()
    await room.skip(10)
    assert room.to_move([ada, bram]) is bram


async def test_nobody_is_timed_out_behind_a_connection_that_died_unnoticed(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="10")
    room.env.inject_error("GET", "*", status=503, times=None)
    await room.skip(21)
    room.env.backend.faults.clear()
    await room.skip(50)
    assert room.to_move([ada, bram]) is ada
    await room.skip(15)
    assert room.to_move([ada, bram]) is bram


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (400, 40003), (503, 0)])
async def test_one_players_failing_dm_does_not_stop_the_clock(room, status, code):
    ada, bram, _ = people = room.people(3)
    room.env.inject_error("POST", f"/channels/{bram.user.dm_channel.id}/*", status=status, code=code, times=None)
    await room.begin("lam2", people, first=ada, timer="10")
    await room.skip(21)
    assert "timed-out" in await room.events()


async def test_a_dm_says_so_when_the_table_may_not_be_updated(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    room.env.inject_error("*", f"/channels/{room.channel.id}/*", status=403, code=50001, times=None)
    await room.click(ada, room.dm(ada), "Draw")
    assert "I may not update the table" in text_of(room.dm(bram))
    room.env.backend.faults.clear()
    await room.skip(5)
    assert "I may not" not in text_of(room.dm(bram)) and await table_is_true(room)


async def test_a_table_that_is_deleted_again_and_again_closes(room):
    await room.begin("lam2", room.people(2))
    moderator = room.person("Mod", moderator=True)
    for _ in range(10):
        await moderator.delete(room.table())
    assert (await room.events())[-1] == "deleted"


async def test_a_restart_before_every_move_loses_nothing(room):
    people, rng = room.people(6), Random(6)
    await room.open("lam2", people)
    await room.restart()
    await people[0].click(room.table(), label="Begin")
    for _ in range(8):
        person = room.to_move(people)
        dm = room.dm(person)
        await room.restart()
        await room.move(person, dm, rng.choice(moves_of(dm)))
    assert sum(player.moves for player in (await room.loaded()).players) == 8


async def test_time_that_the_bot_slept_through_is_given_back(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="30")
    await room.env.advance_time(20)
    await room.jump(3600)
    await room.env.advance_time(35)
    assert room.to_move([ada, bram]) is ada
    await room.env.advance_time(10)
    assert room.to_move([ada, bram]) is bram


async def test_with_redis_down_a_click_is_told_so_and_play_resumes(real_redis, monkeypatch):
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        ada, bram = room.people(2)
        await room.begin("lam2", [ada, bram], first=ada)
        real_redis.kill()
        assert await room.refusal(room.click(ada, room.dm(ada), "Draw")) == "store-down"
        real_redis.start()
        await room.click(ada, room.dm(ada), "Draw")
        assert room.to_move([ada, bram]) is bram


@pytest.mark.parametrize(
    "damage",
    [lambda record: b"{broken", lambda record: record.replace(b'{"format":2', b'{"format":3', 1)],
    ids=["corrupt", "newer"],
)
async def test_an_unreadable_table_is_left_untouched_and_affects_no_other(room, caplog, damage):
    ada, bram = room.people(2)
    other = room.guild.create_text_channel("other")
    await room.begin("lam2", [ada], computers=1, first=ada)
    key, redis = keys.table((await room.loaded()).stored.id), room.bot.store.database.redis
    await redis.hset(key, "table", damage(await redis.hget(key, "table")))
    damaged = await redis.hgetall(key)

    assert await room.refusal(room.click(ada, room.dm(ada), "Draw")) == "unreadable"
    await room.skip(200)
    await room.begin("lam2", [bram], computers=1, first=bram, channel=other)
    await room.click(bram, room.dm(bram), "Draw")
    assert "draw" in await room.events(other)
    assert await room.refusal(ada.slash(room.channel, "lam2 start")) is None
    assert "Join" in labels_of(room.table())
    assert await redis.hgetall(key) == damaged
    assert "corrupt or from a newer version" in caplog.text
    caplog.clear()


async def test_a_dm_that_was_never_confirmed_goes_when_its_reader_closes_their_dms(room, monkeypatch):
    ada, bram = people = room.people(2)
    await room.begin("lam2", people, first=ada)
    inbox, post = bram.user.dm_channel, DiscordCalls.post
    earlier = [dm.id for dm in room.dms(bram)]

    async def answer_lost(calls, channel, screen, purpose, silent):
        sent = await post(calls, channel, screen, purpose, silent)
        if channel == inbox.id:
            raise OSError
        return sent

    monkeypatch.setattr(DiscordCalls, "post", answer_lost)
    await room.take_turn(ada)
    assert moves_of(room.dm(bram))
    room.env.inject_error("POST", f"/channels/{inbox.id}/messages", status=403, code=50007, times=None)
    await room.skip(5)
    assert f"<@{bram.id}>" in text_of(room.public()[-1])
    assert [dm.id for dm in room.dms(bram)] == earlier and not moves_of(room.dm(bram))


async def test_an_older_dm_never_offers_moves_again(room):
    ada, bram = people = room.people(2)
    await room.begin("lam2", people, first=ada)
    await room.take_turn(ada)
    older = room.dms(bram)[0]
    assert moves_of(room.dm(bram)) and older.id != room.dm(bram).id
    hand = (await room.click(bram, older, "Refresh")).response
    assert hand.ephemeral and moves_of(hand) and not moves_of(room.dms(bram)[0])


async def test_a_move_on_an_older_dm_leaves_the_turn_on_the_newest(room):
    ada, bram = people = room.people(2)
    await room.begin("terrors", people, first=ada, timer="60")
    while "Play all" not in labels_of(room.dm(ada)):
        person = room.to_move(people)
        await room.move(person, room.dm(person))
    older = room.env.backend.get_message(room.dm(ada).channel.id, room.dm(ada).id)
    live = older.components
    await bram.slash(room.channel, "terrors pause")
    older.components = live  # As on a phone that has yet to hear that it was folded.
    await room.click(ada, room.dms(ada)[-2], "Play all")
    assert moves_of(room.dm(ada))
