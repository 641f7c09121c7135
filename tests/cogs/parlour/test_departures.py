import pytest
from simcord.backend.serializers import guild_create_payload

from bot.clock import DAY, HOUR
from bot.store.servers import REMOVED_DAYS
from tests.cogs.parlour.helpers import another_server, concede, in_bot, keys_holding, pack_file, standing
from tests.harness import open_room

LONG_ENOUGH = REMOVED_DAYS * DAY + 60


@pytest.fixture
async def ada(room, quick_checks):
    """Has won a game in a server with a pack."""
    ada = room.person("Ada", moderator=True)
    await concede(room, ada, room.person("Bram"))
    await ada.slash(room.channel, "parlour pack add", file=pack_file())
    return ada


async def wait(room, seconds):
    """Only the last hour passes in full, and without the tables' timers, which tick four times a second."""
    await room.bot.timers.stop()
    room.skipped += seconds - HOUR
    await room.env.advance_time(HOUR)


async def gateway_says(room, *events):
    async def dispatch():
        for event in events:
            room.bot.dispatch(event, 0)

    await in_bot(room, dispatch())


async def remove_bot(room):
    room.env.backend.remove_guild(room.guild.id)
    await room.env.settle()


def unnoticed(room):
    """Remove the bot with no event, as when it is off."""
    del room.env.backend.guilds[room.guild.id]


async def test_a_server_goes_at_the_stated_time_and_takes_nothing_of_another(room, ada):
    cora = room.person("Cora")
    guild, channel, ada_there, cora_there = another_server(room, ada, cora)
    await concede(room, ada_there, cora_there, channel)
    await room.begin("lam2", [ada, cora], pack="Our Box")
    await remove_bot(room)
    await wait(room, (REMOVED_DAYS - 1) * DAY)
    assert await standing(room, ada) and await keys_holding(room, "Our Box")
    await wait(room, DAY + 60)
    assert await keys_holding(room, room.guild.id, room.channel.id, "Our Box", "Bram") == []
    assert (await standing(room, ada, guild=guild)).wins == 1


async def test_a_removal_while_the_bot_was_off_counts_from_its_next_start(room, ada):
    unnoticed(room)
    await room.skip(LONG_ENOUGH)
    await room.restart()
    assert await standing(room, ada)
    await room.skip(LONG_ENOUGH)
    await room.restart()
    assert await keys_holding(room, room.guild.id) == []


async def test_a_removal_between_two_gateway_sessions_is_noticed_though_the_cache_keeps_the_server(room, ada):
    unnoticed(room)
    await gateway_says(room, "shard_disconnect", "shard_connect", "shard_ready")
    assert room.bot.get_guild(room.guild.id) is not None
    await wait(room, LONG_ENOUGH)
    assert await keys_holding(room, room.guild.id) == []


@pytest.mark.parametrize("bot_was_on", [True, False])
async def test_a_server_that_invites_the_bot_back_keeps_its_data_and_gets_the_whole_time_again(room, ada, bot_was_on):
    guild = room.env.backend.guilds[room.guild.id]
    await remove_bot(room)
    await wait(room, (REMOVED_DAYS - 1) * DAY)
    guild.channel_ids.clear()
    room.env.backend.guilds[guild.id] = guild
    if bot_was_on:
        room.env.backend.emit("GUILD_CREATE", {**guild_create_payload(room.env.backend, guild), "unavailable": None})
        await room.env.settle()
    else:
        await room.restart()
    unnoticed(room)
    await room.restart()
    await wait(room, 2 * DAY)
    assert await standing(room, ada) and await keys_holding(room, "Our Box")


async def server_goes_down(room):
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id), "unavailable": True})


async def server_is_down_when_a_session_begins(room):
    await gateway_says(room, "shard_disconnect")
    room.bot._connection._add_guild_from_data({"id": room.guild.id, "unavailable": True})
    await gateway_says(room, "shard_connect", "shard_ready")


async def servers_never_arrive(room):
    await gateway_says(room, "shard_disconnect", "shard_connect")


async def gateway_is_lost_while_they_arrive(room):
    await gateway_says(room, "shard_disconnect", "shard_connect", "shard_disconnect", "shard_ready")


@pytest.mark.parametrize(
    "outage",
    [server_goes_down, server_is_down_when_a_session_begins, servers_never_arrive, gateway_is_lost_while_they_arrive],
)
async def test_no_outage_deletes_anything(room, ada, outage):
    # Even if Discord's API denies knowing the server meanwhile.
    unnoticed(room)
    await outage(room)
    await wait(room, HOUR)
    await wait(room, LONG_ENOUGH)
    assert await standing(room, ada) and await keys_holding(room, "Our Box")


async def test_nothing_goes_until_discord_confirms_the_removal(room, ada):
    await remove_bot(room)
    room.env.inject_error("GET", f"/guilds/{room.guild.id}", status=503, times=1)
    await wait(room, LONG_ENOUGH)
    assert await standing(room, ada)
    await wait(room, HOUR)
    assert await standing(room, ada) is None


async def test_a_server_that_only_the_gateway_has_lost_is_kept(room, ada):
    room.env.backend.emit("GUILD_DELETE", {"id": str(room.guild.id)})
    await room.env.settle()
    await wait(room, LONG_ENOUGH)
    assert room.bot.get_guild(room.guild.id) is None and await standing(room, ada)


async def test_a_process_leaves_the_servers_of_other_shards_alone(fake_redis, monkeypatch):
    async with open_room(monkeypatch, shard_count=2) as room:
        ada, bram = room.people(2)
        guild, channel, *members = another_server(room, ada, bram, shard_id=1)
        await concede(room, *members, channel)
        del room.env.backend.guilds[guild.id]
        room.settings = room.settings.model_copy(update={"shard_ids": (0,)})
        await room.restart()
        await wait(room, HOUR)
        await wait(room, LONG_ENOUGH)
        assert room.bot.get_guild(guild.id) is None and await standing(room, ada, guild=guild)
