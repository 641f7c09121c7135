"""The one path for a change, against a real Redis."""

import asyncio
from functools import partial

import pytest
from redis.crc import key_slot

from bot import clock
from bot.runtime.outages import Outages
from bot.runtime.shards import Shards
from bot.store import keys
from bot.store.connection import connect
from bot.store.database import Database
from bot.store.deadlines import LEASE
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import SyncPass
from bot.store.records import Player, Setup
from bot.store.store import Store
from bot.tables import lobby, votes
from bot.tables.service import ChannelTaken, Tables
from rules.game import Event
from rules.lam2 import GAME
from rules.text import Verbatim

# Larger than a Lua number can hold exactly.
GUILD, CHANNEL, ADA, BRAM = (1_456_074_443_980_800_001 + offset for offset in range(4))


@pytest.fixture
async def database(real_redis):
    redis = await connect(real_redis.url)
    yield Database(redis)
    await redis.aclose()


def process(database):
    tables = Tables(Store(database), Shards(1, [0]), computer_pause=0)
    tables.games.register(GAME)
    return tables


def connected(shards, shard):
    shards.connect(shard)
    return shards


async def open_lobby(tables, request=1):
    host, setup = Player(user=ADA, name="Ada"), Setup(game="lam2", timer=90, computers=1)
    return (await tables.open(GUILD, CHANNEL, request, host, setup, (), True)).stored


async def test_a_repeated_request_applies_once_even_from_two_processes(database):
    one, two = process(database), process(database)
    first, again = await asyncio.gather(open_lobby(one), open_lobby(two))
    assert first.id == again.id
    add = partial(lobby.add_computer, user=ADA)
    await asyncio.gather(*(tables.change(first.id, "click", add) for tables in (one, two, one)))
    assert len((await two.load(first.id)).players) == 3


async def test_changes_from_two_processes_are_all_kept(database):
    both = process(database), process(database)
    table_id = (await open_lobby(both[0])).id
    joins = (partial(lobby.join, player=Player(user=BRAM + n, name=f"P{n}")) for n in range(4))
    await asyncio.gather(*(both[n % 2].change(table_id, n, join) for n, join in enumerate(joins)))
    assert {player.user for player in (await both[0].load(table_id)).players} == {None, ADA, *range(BRAM, BRAM + 4)}


async def test_a_script_that_runs_twice_because_its_reply_was_lost_applies_once(database, monkeypatch):
    tables = process(database)
    table_id = (await open_lobby(tables)).id
    commit = database.commit

    async def retried(transaction):
        await commit(transaction)
        return await commit(transaction)

    monkeypatch.setattr(database, "commit", retried)
    await tables.change(table_id, "begin", partial(lobby.begin, user=ADA))
    assert len(await Store(database).tables.log(table_id)) == 1


async def test_a_channel_has_one_table_until_it_closes(database):
    tables = process(database)
    table_id = (await open_lobby(tables)).id
    with pytest.raises(ChannelTaken):
        await open_lobby(tables, request=2)
    await tables.change(table_id, 3, partial(votes.ask_to_end, user=ADA, moderator=False))
    assert (await open_lobby(tables, request=4)).id != table_id


async def test_a_commit_leaves_the_table_due_and_only_one_process_gets_the_lease(database):
    store = Store(database).deadlines
    stored, soon = await open_lobby(process(database)), clock.now() + LEASE + 1
    assert [due_key for due_key, _ in await store.due(soon)] == [stored.due_key]
    assert [await store.lease(stored.due_key, soon) for _ in range(2)] == [True, False]
    assert await store.due(soon + LEASE)


async def test_keys_share_a_slot_and_expire_only_once_the_table_closes(database, real_redis):
    tables, redis = process(database), real_redis.client()
    table_id = (await open_lobby(tables)).id
    await tables.change(table_id, 2, partial(lobby.begin, user=ADA))
    assert len({key_slot(key) for key in redis.scan_iter()}) == 1
    assert {redis.ttl(key) for key in redis.scan_iter()} == {-1}
    assert await Store(database).tables.of_user(ADA) == [table_id]

    stored = (await tables.change(table_id, 3, partial(votes.ask_to_end, user=ADA, moderator=False))).stored
    await Store(database).tables.save_sync(stored, SyncPass(), None, clock.now())
    assert all(6 * clock.DAY < redis.ttl(key) <= 7 * clock.DAY + 1 for key in redis.scan_iter())
    await Store(database).tables.erase(stored, clock.now())
    assert not redis.keys()


async def test_a_table_keeps_the_cards_that_it_opened_with(database, monkeypatch):
    table_id = (await open_lobby(process(database))).id
    original = GAME.house_pack("sherlock-in-hell")
    monkeypatch.setattr(GAME, "house_pack", lambda name: original.model_copy(update={"name": "Upgraded"}))
    assert (await process(database).load(table_id)).game.packs["sherlock-in-hell"] == original


async def test_an_unreachable_redis_is_one_kind_of_error(database, real_redis):
    real_redis.kill()
    with pytest.raises(StoreDown):
        await database.call("GET", keys.whole_bot("anything"))


async def test_outages_of_the_servers_shard_and_of_dms_are_counted_once(database):
    guild = 1 << 22
    dms, server = (Outages(Store(database).processes, connected(Shards(3, [shard]), shard)) for shard in (0, 1))
    for second in range(100):
        if not 10 < second < 30:
            await dms.heartbeat(second)
        if not 20 < second < 50:
            await server.heartbeat(second)
    assert await server.time_lost(guild, since=0, now=99) == 40
    assert await server.time_lost(guild, since=45, now=99) == 5
    assert await dms.time_lost(0, since=0, now=99) == 20
    assert await server.time_lost(guild, since=60, now=109) == 10


async def test_a_long_log_is_bundled_and_reads_back_whole(database):
    both = process(database), process(database)
    table_id = (await open_lobby(both[0])).id
    await both[0].change(table_id, "begin", partial(lobby.begin, user=ADA))
    notes = [f"Note {number}\n\u2028é" for number in range(100)]
    await asyncio.gather(
        *(
            both[n % 2].change(table_id, n, lambda table, note=note: table.note(Event("note", Verbatim(note))))
            for n, note in enumerate(notes)
        )
    )
    _, *log = await Store(database).tables.log(table_id)
    texts = [str(entry.events[0].text) for entry in log]
    assert sorted(texts) == sorted(notes)
    assert [text for text in texts if text in notes[::2]] == notes[::2]
    assert await database.call("LLEN", keys.log(table_id)) < 10
    await database.call("LSET", keys.log(table_id), 0, "zdamaged")
    with pytest.raises(Unreadable):
        await Store(database).tables.log(table_id)
