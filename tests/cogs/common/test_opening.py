import discord
import pytest

from bot.store.errors import StoreDown
from bot.store.preferences import Preferences, ServerSettings
from cogs.common.input import commands
from cogs.common.input.opening import open_table
from tests.harness import reply_of, text_of


def closed_to_the_bot(room, **denied):
    return room.guild.create_text_channel("den", overwrites={room.guild.me: discord.PermissionOverwrite(**denied)})


async def test_embed_links_is_not_needed(room):
    channel = closed_to_the_bot(room, embed_links=False)
    await room.begin("lam2", room.people(2), channel=channel)
    assert (await room.loaded(channel)).record.phase == "playing"


async def test_a_start_goes_to_a_thread_when_the_channels_table_has_no_clock(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada], computers=1, first=ada)
    answer = await bram.slash(room.channel, "terrors start")
    (thread,) = room.channel.threads
    assert f"<#{thread.id}>" in reply_of(answer) and "**Bram** · host" in text_of(room.table(thread))


async def test_without_the_right_to_open_a_thread_it_links_to_the_table(room):
    ada, bram = room.people(2)
    channel = closed_to_the_bot(room, create_public_threads=False)
    await room.begin("lam2", [ada], computers=1, channel=channel, first=ada)
    assert "already" in reply_of(await bram.slash(channel, "terrors start"))
    assert await room.refusal(bram.slash(channel, "terrors start", invite=ada)) == "taken"


@pytest.mark.parametrize(("timer", "minutes"), [("90", 1440), ("2d", 10080), ("off", 10080)])
async def test_a_thread_is_named_for_its_game_and_players_and_outlasts_a_turn(room, timer, minutes):
    ada, bram = room.people(2)
    await ada.slash(room.channel, "terrors start", thread=True, timer=timer)
    (thread,) = room.channel.threads
    assert thread.name == "Ada · Terrors of London"
    assert room.env.backend.get_channel(thread.id).thread_metadata.auto_archive_duration == minutes
    await bram.click(room.table(thread), label="Join")
    await ada.click(room.table(thread), label="Begin")
    assert thread.name in ("Ada and Bram · Terrors of London", "Bram and Ada · Terrors of London")


async def test_a_game_begins_though_its_thread_cannot_be_renamed(room):
    (ada,) = room.people(1)
    await ada.slash(room.channel, "lam2 start", thread=True)
    (thread,) = room.channel.threads
    room.env.inject_error("PATCH", f"/channels/{thread.id}", status=403, code=50013)
    await ada.click(room.table(thread), label="Add computer")
    assert await room.refusal(ada.click(room.table(thread), label="Begin")) is None
    assert (await room.loaded(thread)).record.phase == "playing"


async def test_a_table_that_cannot_be_posted_says_what_to_do_and_leaves_nothing(room):
    ada, bram = room.people(2)
    room.env.inject_error("POST", f"/channels/{room.channel.id}/messages", status=403, code=50001, times=None)
    assert "mention me" in reply_of(await ada.slash(room.channel, "lam2 start", invite=bram))
    await room.skip(30)
    keys = [key async for key in room.bot.store.database.redis.scan_iter("parlour:{p*")]
    assert not [key for key in keys if b":writable" not in key] and not room.public()


@pytest.mark.parametrize("refused", [("GET", "HGET", "SET"), ("SET",)], ids=["down", "read-only"])
async def test_no_thread_is_made_while_redis_is_down(room, monkeypatch, refused):
    call = room.bot.store.database.call

    async def failing(*command):
        if command[0] in refused:
            raise StoreDown("test")
        return await call(*command)

    monkeypatch.setattr(room.bot.store.database, "call", failing)
    assert await room.refusal(room.person("Ada").slash(room.channel, "lam2 start", thread=True)) == "store-down"
    assert not room.channel.threads


async def test_the_servers_defaults_apply_unless_start_says_otherwise(room):
    ada, bram = room.people(2)
    await room.bot.store.server_settings.put(room.guild.id, ServerSettings(timers={"lam2": 0}, threads=True))
    await ada.slash(room.channel, "lam2 start")
    await bram.slash(room.channel, "lam2 start", timer="2m")
    assert [(await room.loaded(thread)).record.setup.timer for thread in room.channel.threads] == [0, 120]
    assert await room.bot.store.tables.in_channel(room.guild.id, room.channel.id) is None


@pytest.mark.parametrize("wanted", [True, False])
async def test_a_server_can_turn_pictures_off(room, monkeypatch, wanted):
    monkeypatch.setattr(room.bot, "settings", room.settings.model_copy(update={"pictures": True}))
    await room.bot.store.server_settings.put(room.guild.id, ServerSettings(pictures=wanted))
    await room.open("lam2", room.people(1))
    assert (await room.loaded()).record.pictures is wanted


async def test_a_seat_takes_its_owners_preferences(room):
    ada, bram = room.people(2)
    await room.bot.store.preferences.put(ada.id, Preferences(by_dm=False))
    await room.bot.store.preferences.put(bram.id, Preferences(pictures=False, hints=False))
    await room.open("lam2", [ada, bram])
    players = (await room.loaded()).players
    assert [(one.by_dm, one.pictures, one.hints) for one in players] == [(False, True, True), (True, False, False)]
    assert not room.dms(ada) and "can begin" in text_of(room.public()[-1])


async def test_someone_is_a_novice_until_they_have_finished_that_game_here(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram])
    for _ in range(4):
        await room.take_turn(room.to_move([ada, bram]))
    await ada.slash(room.channel, "lam2 leave")
    await room.open("lam2", [ada, room.person("Cora")])
    assert [player.novice for player in (await room.loaded()).players] == [False, True]
    await ada.slash(room.channel, "terrors start", thread=True)
    assert (await room.loaded(room.channel.threads[0])).players[0].novice


@pytest.mark.parametrize("game", ["lam2", "sherlock", "terrors"])
async def test_a_game_for_learning_begins_at_once_and_in_a_thread_if_it_must(room, monkeypatch, game):
    ada, bram = room.people(2)
    await room.bot.store.preferences.put(ada.id, Preferences(hints=False))
    await room.open("lam2", [bram])
    monkeypatch.setattr(commands, "open_table", lambda *given, invite: open_table(*given, learning=True))
    await ada.slash(room.channel, f"{game} start")
    table = await room.loaded(room.channel.threads[0])
    record, seat = table.record, table.record.seat_of(ada.id)
    assert (record.phase, record.setup.level, len(record.players), record.has_clock) == ("playing", "easy", 2, False)
    assert record.players[seat].novice and record.players[seat].hints
    assert table.game.real_time or table.actors == (seat,)
    assert await room.events(room.channel.threads[0])
