"""A real Redis goes back to an earlier state, or the clock is set, while Discord keeps what it was shown."""

import shutil
from datetime import timedelta
from random import SystemRandom

import pytest

from bot import clock
from bot.runtime.shards import Shards
from bot.store.messages import TABLE_SLOT, UNKNOWN, SyncPass, result_slot
from bot.store.records import TableId
from tests.harness import labels_of, moves_of, open_room, text_of
from tests.servers import MovingAddress, RedisServer, wait_until

pytestmark = pytest.mark.usefixtures("no_logged_errors")


@pytest.fixture
async def hosted(real_redis, monkeypatch):
    real_redis.options["aof_load_truncated"] = "no"  # Or the bot has the files rewritten while they are copied.
    real_redis.restart()
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        await room.env.advance_time(2)
        yield room


def back_up(server):
    """Gives the function that restores it."""
    files = server.folder / "appendonlydir"
    copy = shutil.copytree(files, server.folder / "backup")

    def restore():
        server.kill()
        shutil.rmtree(files)
        shutil.copytree(copy, files)
        server.start()

    return restore


def live_dms(room, people):
    return [(person, dm) for person in people for dm in room.dms(person) if moves_of(dm)]


async def timed_out(room):
    return [player.user for player in (await room.loaded()).players if player.missed]


def calls_since(room, count):
    return [call.method for call in room.limited_calls()[count:]]


@pytest.mark.parametrize("restart", [True, False])
@pytest.mark.parametrize("turns", [1, 2, 4])
async def test_after_a_restore_screens_match_the_state_and_the_turn_has_its_time(hosted, real_redis, restart, turns):
    room = hosted
    ada, *_ = people = room.people(3)
    await room.begin("lam2", people, first=ada, timer="60")
    restore, table = back_up(real_redis), text_of(room.table())
    for _ in range(turns):
        await room.take_turn(room.to_move(people))
    await room.skip(50)
    restore()
    if restart:
        await room.restart()
    await room.env.advance_time(12)
    assert [(person, dm.id) for person, dm in live_dms(room, people)] == [(ada, room.dm(ada).id)]
    assert not room.dm(ada).flags.silent
    assert text_of(room.table()).splitlines()[0].split("<t:")[0] == table.splitlines()[0].split("<t:")[0]
    assert (await room.events())[-1] == "restored"
    await room.skip(100)
    assert not await timed_out(room)
    await room.skip(25)
    assert await timed_out(room) == [ada.id]


async def test_a_turn_that_falls_due_before_the_restore_is_noticed_is_not_timed_out(hosted, real_redis):
    room = hosted
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="60")
    await room.skip(115)
    restore = back_up(real_redis)
    await room.take_turn(ada)
    restore()
    await room.env.advance_time(20)
    assert not await timed_out(room) and room.to_move([ada, bram]) is ada


async def test_a_control_made_for_lost_moves_never_becomes_valid(hosted, real_redis):
    room = hosted
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    restore = back_up(real_redis)
    await room.take_turn(ada)
    lost = (await bram.slash(room.channel, "lam2 hand")).response
    restore()
    await room.env.advance_time(12)
    await room.take_turn(ada)
    assert await room.refusal(room.move(bram, lost)) == "outdated"
    assert room.to_move([ada, bram]) is bram


async def test_a_table_message_posted_after_the_backup_is_removed(hosted, real_redis):
    room = hosted
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    restore = back_up(real_redis)
    await ada.slash(room.channel, "lam2 table")
    await room.take_turn(ada)
    restore()
    await room.env.advance_time(12)
    assert [message.id for message in room.public()] == [(await room.loaded()).stored.posted["table"].message]


async def test_a_deal_that_was_lost_leaves_a_lobby_and_no_live_dm(hosted, real_redis):
    room = hosted
    ada, _ = people = room.people(2)
    await room.open("lam2", people)
    restore = back_up(real_redis)
    await ada.click(room.table(), label="Begin")
    restore()
    await room.env.advance_time(12)
    assert "Begin" in labels_of(room.table()) and len(room.public()) == 1 and not live_dms(room, people)


async def test_a_lost_deal_is_noticed_though_the_lobby_was_backed_up_before_it_showed_a_change(hosted, real_redis):
    room = hosted
    (ada,) = people = room.people(1)
    await room.open("lam2", people, computers=1, first=ada)
    with real_redis.client() as client:
        (key,) = client.keys("parlour:*:table:*")
    stored = await room.env.bot.store.tables.load(TableId.parse(key.decode().rpartition(":")[2]))
    stored.posted[TABLE_SLOT].shows = UNKNOWN
    await room.env.bot.store.tables.save_sync(stored, SyncPass(posted=stored.posted), clock.now() + 60, clock.now())
    restore = back_up(real_redis)
    await ada.click(room.table(), label="Begin")
    restore()
    await room.env.advance_time(12)
    assert "Begin" in labels_of(room.table()) and not live_dms(room, people)


@pytest.mark.parametrize("dealt_again", [False, True])
async def test_a_slow_pass_over_a_lost_deal_sends_nobody_anothers_hand(hosted, real_redis, monkeypatch, dealt_again):
    room, tables = hosted, hosted.bot.store.tables
    ada, _ = people = room.people(2)
    await room.open("lam2", people, first=ada)
    restore = back_up(real_redis)
    monkeypatch.setattr(SystemRandom, "shuffle", lambda _, players: None)
    await ada.click(room.table(), label="Begin")
    lost = (await room.loaded()).stored
    restore()
    await room.env.advance_time(12)
    monkeypatch.setattr(SystemRandom, "shuffle", lambda _, players: players.reverse())
    if dealt_again:
        await ada.click(room.table(), label="Begin")
    # As if they had been posted last.
    late = {slot: one.model_copy(update={"message": one.message + 2**40}) for slot, one in lost.posted.items()}
    await tables.save_sync(lost, SyncPass(posted={slot: late[slot] for slot in ("0", "1")}), None, clock.now())
    if not dealt_again:
        await ada.click(room.table(), label="Begin")
    table = await room.loaded()
    for person in people:
        assert table.stored.posted[str(table.record.seat_of(person.id))].channel == person.user.dm_channel.id
    assert [person for person, _ in live_dms(room, people)] == [ada]


@pytest.mark.parametrize("wait", [0, 400])
async def test_a_slow_pass_over_a_lost_ending_does_not_stand_in_for_the_true_result(hosted, real_redis, wait):
    room = hosted
    ada, bram = people = room.people(2)
    await room.begin("lam2", people, first=ada, timer="1h")
    restore = back_up(real_redis)
    await room.take_turn(ada)
    await bram.slash(room.channel, "lam2 leave")
    lost, undone = (await room.loaded()).stored, text_of(room.dm(ada))
    restore()
    await room.env.advance_time(12)
    results = {slot: one for slot, one in lost.posted.items() if slot in map(result_slot, range(2))}
    assert len(results) == 2
    await room.bot.store.tables.save_sync(lost, SyncPass(posted=results), None, clock.now())
    await room.skip(wait)
    await ada.slash(room.channel, "lam2 leave")
    await room.skip(40)
    (result,) = (text_of(dm) for dm in room.dms(ada) if "Rematch" in labels_of(dm))
    assert result != undone


async def test_someone_whose_seat_was_lost_with_a_deal_has_its_dms_removed_at_the_next(hosted, real_redis):
    room = hosted
    ada, bram = people = room.people(2)
    await room.open("lam2", [ada], first=ada)
    restore = back_up(real_redis)
    await bram.click(room.table(), label="Join")
    await ada.click(room.table(), label="Begin")
    await room.take_turn(ada)
    lost = room.dm(bram)
    assert moves_of(lost)
    restore()
    await room.env.advance_time(12)
    await bram.click(room.table(), label="Join")
    await ada.click(room.table(), label="Begin")
    assert lost.id not in [dm.id for dm in room.dms(bram)]
    assert [person for person, _ in live_dms(room, people)] == [ada]


async def test_a_torn_move_does_not_come_back_at_a_later_start_of_the_hosts_own_redis(real_redis, monkeypatch):
    with real_redis.client() as client:
        client.eval("redis.call('HSET', 'table', 'state', 'torn') redis.call('RPUSH', 'log', 'torn')", 0)
        real_redis.kill()
        (journal,) = real_redis.folder.rglob("*.aof")
        journal.write_bytes(journal.read_bytes()[:-20])
        real_redis.start()
        async with open_room(monkeypatch, redis_url=real_redis.url) as room:
            await room.env.advance_time(2)
            await room.open("lam2", room.people(1))
        wait_until(lambda: not client.info()["aof_rewrite_in_progress"])
        real_redis.restart()
        assert not client.exists("table", "log")


async def test_a_failover_to_a_replica_that_lagged_is_noticed(tmp_path, monkeypatch):
    with (
        RedisServer(tmp_path / "old", repl_diskless_sync_delay=0) as old,
        RedisServer(tmp_path / "new") as new,
        MovingAddress(old) as address,
        new.client() as replica,
    ):
        async with open_room(monkeypatch, redis_url=address.url) as room:
            ada, bram = room.people(2)
            await room.begin("lam2", [ada, bram], first=ada, timer="60")
            await room.env.advance_time(3)
            replica.replicaof("127.0.0.1", old.port)
            wait_until(lambda: replica.info()["master_link_status"] == "up")
            replica.replicaof("NO", "ONE")
            await room.take_turn(ada)
            address.fail_over(new)
            await room.env.advance_time(12)
            assert [person for person, _ in live_dms(room, [ada, bram])] == [ada]
            await room.take_turn(ada)
            assert room.to_move([ada, bram]) is bram


@pytest.mark.parametrize("game", ["lam2", "terrors"])
async def test_a_start_that_lost_nothing_only_reads_and_one_table_a_second(room, game):
    people = room.people(2)
    for number in range(6):
        await room.begin(game, people, channel=room.guild.create_text_channel(f"games-{number}"), timer="1d")
    await room.restart()
    before = len(room.limited_calls())
    await room.env.advance_time(2)
    assert 0 < len(calls_since(room, before)) <= 3 * 3
    await room.env.advance_time(20)
    assert set(calls_since(room, before)) == {"GET"} and len(calls_since(room, before)) <= 6 * 3


async def test_nobody_is_timed_out_until_the_messages_could_be_read(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="10")
    room.env.inject_error("GET", "/channels/*", status=503, times=None)
    await room.restart()
    before = len(room.limited_calls())
    await room.env.advance_time(60)
    assert room.to_move([ada, bram]) is ada and len(calls_since(room, before)) < 30
    room.env.backend.faults.clear()
    await room.env.advance_time(30)
    assert await timed_out(room) == [ada.id]


async def test_where_history_may_not_be_read_the_screens_are_drawn_again(hosted, real_redis):
    room = hosted
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    restore = back_up(real_redis)
    await room.take_turn(ada)
    room.env.inject_error("GET", f"/channels/{room.channel.id}/*", status=403, code=50001, times=None)
    restore()
    await room.env.advance_time(12)
    assert [person for person, _ in live_dms(room, [ada, bram])] == [ada]


def set_clock(room, monkeypatch, seconds):
    """The time of day moves, for discord.py too, and the event loop's time does not."""
    clock = room.env.backend.clock
    now = clock.now
    monkeypatch.setattr(clock, "now", lambda: now() + timedelta(seconds=seconds))


@pytest.mark.parametrize("seconds", [-3600, 3600])
@pytest.mark.parametrize("restart", [False, True])
async def test_a_clock_that_is_set_stops_no_computer_and_times_nobody_out(fake_redis, monkeypatch, seconds, restart):
    async with open_room(monkeypatch, computer_pause=5) as room:
        ada, bram = room.people(2)
        other = room.guild.create_text_channel("other")
        cora = room.person("Cora")
        await room.begin("lam2", [ada, bram], first=ada, timer="30")
        await room.begin("terrors", [cora], computers=1, channel=other)
        await room.env.advance_time(2)
        table_id = (await room.loaded(other)).stored.id
        await room.take_turn(cora)
        moves = len(await room.bot.store.tables.log(table_id))
        assert (await room.loaded(other)).record.think_at
        set_clock(room, monkeypatch, seconds)
        if restart:
            await room.restart()
        await room.env.advance_time(10)
        assert len(await room.bot.store.tables.log(table_id)) > moves
        assert not await timed_out(room)
        await room.env.advance_time(60)
        assert await timed_out(room) == [ada.id]


@pytest.mark.parametrize("seconds", [-3600, 3600])
async def test_a_race_goes_on_when_the_clock_is_set(room, monkeypatch, seconds):
    await room.begin("sherlock", room.people(1), computers=2)
    await room.env.advance_time(3)
    table_id = (await room.loaded()).stored.id
    set_clock(room, monkeypatch, seconds)
    await room.env.advance_time(3)
    before = len(await room.bot.store.tables.log(table_id))
    await room.env.advance_time(90)
    assert len(await room.bot.store.tables.log(table_id)) >= before + 2


async def test_an_idle_bot_sends_at_most_three_commands_a_second(hosted, real_redis):
    await hosted.begin("lam2", hosted.people(2), timer="1d")
    await hosted.env.advance_time(20)
    with real_redis.client() as client:
        client.config_resetstat()
        await hosted.env.advance_time(100)
        assert client.info("stats")["total_commands_processed"] <= 300


async def test_a_race_that_another_process_changed_is_picked_up_within_a_second_or_two(room, monkeypatch):
    (ada,) = room.people(1)
    await room.open("sherlock", [ada], computers=1)
    await room.env.advance_time(3)
    polled_at = room.bot.timers._polled_at
    with monkeypatch.context() as elsewhere:
        elsewhere.setattr(Shards, "hears", lambda shards, guild: False)
        await ada.click(room.table(), label="Begin")
    await room.env.advance_time(1.25)
    assert room.bot.timers._polled_at > polled_at


async def test_the_buttons_of_a_deal_that_was_lost_say_that_the_game_has_not_begun(hosted, real_redis):
    room = hosted
    ada, _ = people = room.people(2)
    await room.open("lam2", people, first=ada)
    restore = back_up(real_redis)
    await ada.click(room.table(), label="Begin")
    restore()
    assert await room.refusal(ada.click(room.table(), label="My hand")) == "not-begun"
    assert await room.refusal(room.click(ada, room.dm(ada), "Draw")) == "not-begun"


async def test_a_rollback_is_noticed_before_anything_new_is_posted(hosted, real_redis):
    room = hosted
    ada, *_ = people = room.people(3)
    await room.begin("lam2", people, first=ada)
    restore, hand = back_up(real_redis), (await ada.click(room.table(), label="My hand")).response
    for _ in range(2):
        await room.take_turn(room.to_move(people))
    restore()
    await ada.click(hand, label="Draw")
    assert "restored" in await room.events()
    assert len(live_dms(room, people)) == 1


async def test_a_round_posted_after_the_backup_is_removed_though_it_has_no_buttons(hosted, real_redis):
    room = hosted
    (ada,) = room.people(1)
    await room.begin("sherlock", [ada], computers=1)
    restore = back_up(real_redis)
    await ada.click(room.table(), label="Ready")
    while not room.table().reactions:
        await room.skip(1)
    lost_round = room.table().id
    restore()
    await room.restart()
    await room.env.advance_time(3)
    assert lost_round not in [message.id for message in room.public()]
