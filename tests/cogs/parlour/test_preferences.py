import discord
import pytest

from bot.players.erasure import Erasure
from bot.store.preferences import Preferences, ServerSettings
from tests.cogs.parlour.helpers import control_of, in_bot, keys_holding
from tests.harness import moves_of, open_room, text_of

ALL_OFF = Preferences(by_dm=False, pictures=False, hints=False, invitations=False)


@pytest.fixture
def manager(room):
    return room.person("Mod", moderator=True)


async def settings_of(room):
    return await room.bot.store.server_settings.get(room.guild.id)


async def press(room, person, message, start):
    return (await room.click(person, message, custom_id=control_of(message, start)["custom_id"])).response


async def test_each_preference_is_an_option_and_a_control_and_outlives_a_restart(room):
    ada = room.person("Ada")
    shown = (
        await ada.user.slash("parlour me", turns="channel", pictures=False, hints=False, invitations=False)
    ).response
    await room.restart()
    assert await room.bot.store.preferences.get(ada.id) == ALL_OFF
    for name in (name for name, default in Preferences() if default is True):
        assert not getattr(await room.bot.store.preferences.get(ada.id), name)
        shown = await press(room, ada, shown, f"me::{name}")
        assert getattr(await room.bot.store.preferences.get(ada.id), name)
    assert await keys_holding(room, ada.id) == []


async def test_a_turn_moves_between_the_dm_and_the_channel_at_an_open_table(room):
    ada, _ = people = room.people(2)
    await room.begin("lam2", people, first=ada)
    await ada.slash(room.channel, "parlour me", turns="channel")
    assert not any(map(moves_of, room.dms(ada))) and f"<@{ada.id}>" in text_of(room.public()[-1])
    await ada.slash(room.channel, "parlour me", turns="dm")
    assert moves_of(room.dm(ada)) and not any(f"<@{ada.id}>" in text_of(message) for message in room.public())


async def test_pictures_and_hints_change_at_an_open_table_for_that_person_alone(fake_redis, monkeypatch):
    async with open_room(monkeypatch, pictures=True) as room:
        ada, _ = people = room.people(2)
        await room.begin("lam2", people, first=ada)
        assert room.dm(ada).attachments
        await ada.user.slash("parlour me", pictures=False, hints=False)
        assert moves_of(room.dm(ada)) and not room.dm(ada).attachments and room.table().attachments
        assert {player.name: player.hints for player in (await room.loaded()).players} == {"Ada": False, "Bram": True}


async def test_settings_take_manage_server_also_on_a_control(room):
    role = room.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
    ada, bram = room.guild.add_member(room.env.create_user("Ada"), roles=[role]), room.person("Bram")
    assert await room.refusal(bram.slash(room.channel, "parlour settings", threads=True)) == "not-manager"
    shown = (await ada.slash(room.channel, "parlour settings")).response
    room.env.backend.get_guild(room.guild.id).roles[role.id].permissions = 0
    assert await room.refusal(press(room, ada, shown, "settings::threads")) == "not-manager"
    assert await settings_of(room) == ServerSettings()


async def test_each_setting_is_an_option_and_a_control(room, manager):
    role = room.guild.create_role("Players")
    options = {"timer": "1h", "threads": True, "pictures": False, "role": role}
    shown = (await manager.slash(room.channel, "parlour settings", **options)).response
    chosen = ServerSettings(timers={"lam2": 3600, "terrors": 3600}, threads=True, pictures=False, role=role.id)
    assert await settings_of(room) == chosen

    shown = await press(room, manager, await press(room, manager, shown, "settings::threads"), "settings::pictures")
    for menu, value in [("timer", "lam2.default"), ("timer", "terrors.off"), ("role", "0")]:
        shown = (await room.pick(manager, shown, f"settings::{menu}", value)).response
    assert await settings_of(room) == ServerSettings(timers={"terrors": 0})
    for choice in control_of(shown, "settings::timer")["options"]:
        assert await room.refusal(room.pick(manager, shown, "settings::timer", choice["value"])) is None


async def test_the_next_table_opens_as_the_settings_say(fake_redis, monkeypatch):
    async with open_room(monkeypatch, pictures=True) as room:
        manager = room.person("Mod", moderator=True)
        await manager.slash(room.channel, "parlour settings", timer="1h30m", game="lam2", threads=True, pictures=False)
        await manager.click((await manager.slash(room.channel, "parlour help")).response, custom_id="play::lam2")
        record = (await room.loaded(room.channel.threads[-1])).record
        assert (record.setup.timer, record.pictures) == (5400, False)


async def test_someone_who_switched_invitations_off_cannot_be_invited(room):
    ada, bram = room.people(2)
    await bram.user.slash("parlour me", invitations=False)
    assert await room.refusal(ada.slash(room.channel, "lam2 start", invite=bram)) == "no-invitations"
    assert room.public() == []


async def test_a_bad_setting_changes_none_of_the_others(room, manager):
    tries = [("timer", {"timer": "soon"}), ("timer", {"game": "lam2"}), ("everyone", {"role": room.guild.default_role})]
    for reason, options in tries:
        assert await room.refusal(manager.slash(room.channel, "parlour settings", threads=True, **options)) == reason
    assert await settings_of(room) == ServerSettings()


async def test_any_of_many_roles_can_be_picked(room, manager):
    wanted, *_ = [room.guild.create_role(f"Role {number}") for number in range(30)]
    shown = (await manager.slash(room.channel, "parlour settings")).response
    for _ in range(2):
        values = [choice["value"] for choice in control_of(shown, "settings::role")["options"]]
        value = str(wanted.id) if str(wanted.id) in values else values[-1]
        shown = (await room.pick(manager, shown, "settings::role", value)).response
    assert (await settings_of(room)).role == wanted.id


async def test_a_servers_erasure_takes_its_settings(room, manager):
    await manager.slash(room.channel, "parlour settings", threads=True)
    assert room.guild.id in await room.bot.store.servers.all()
    await in_bot(room, Erasure(room.bot.store, room.bot.tournaments).server(room.guild.id))
    assert await keys_holding(room, room.guild.id) == []
