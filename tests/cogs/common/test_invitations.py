import discord
import pytest

from bot.players.erasure import Erasure
from bot.store import pings
from bot.store.preferences import Preferences, ServerSettings
from tests.harness import controls_of, labels_of, reply_of, text_of


async def seated(room, channel=None):
    return [player.name for player in (await room.loaded(channel)).players]


def pings_of(room, person):
    """The posts in the channel that were allowed to notify them."""
    posts = [call.json for call in room.limited_calls() if call.method == "POST" and call.json]
    return [post for post in posts if str(person.id) in map(str, post.get("allowed_mentions", {}).get("users", ()))]


async def invite(room, host, *guests):
    page = (await host.click(room.table(), label="Invite")).response
    return await host.select(page, list(guests), custom_id=controls_of(page)[0]["custom_id"])


async def finished_duel(room, ada, bram, **options):
    await room.begin("terrors", [ada, bram], **options)
    await ada.slash(room.channel, "terrors leave")
    return room.table()


@pytest.mark.parametrize("game", ["lam2", "sherlock", "terrors"])
async def test_an_invitation_pings_once_and_outlasts_a_restart(room, game):
    ada, bram = room.people(2)
    await ada.slash(room.channel, f"{game} start", invite=bram)
    await room.restart()
    await room.skip(30)
    lobby, ping = room.public()
    assert "A seat is kept for **Bram** until <t:" in text_of(lobby) and len(pings_of(room, bram)) == 1
    await bram.click(ping, label="Join")
    assert await seated(room) == ["Ada", "Bram"] and len(room.public()) == 1
    assert "can begin" in text_of(room.dm(ada)) and not room.dms(bram)


async def test_a_kept_seat_is_nobody_elses_until_its_time_is_up(room):
    ada, bram, cora = room.people(3)
    await ada.slash(room.channel, "terrors start", invite=bram)
    await room.skip(9 * 60)
    assert await room.refusal(cora.click(room.table(), label="Join")) == "kept"
    assert await room.refusal(ada.click(room.table(), label="Add computer")) == "kept"
    await room.skip(61)
    assert len(room.public()) == 1 and "kept" not in text_of(room.table())
    await cora.click(room.table(), label="Join")
    assert await seated(room) == ["Ada", "Cora"]


async def test_an_outage_does_not_cost_a_kept_seat(room):
    ada, bram, cora = room.people(3)
    await ada.slash(room.channel, "terrors start", invite=bram)
    await room.env.advance_time(2)
    await room.jump(700)
    assert await room.refusal(cora.click(room.table(), label="Join")) == "kept"


async def test_declining_frees_the_seat_tells_the_host_and_is_final(room):
    ada, bram, cora = room.people(3)
    await ada.slash(room.channel, "terrors start", invite=bram)
    assert await room.refusal(cora.click(room.public()[-1], label="Decline")) == "not-invited"
    await bram.click(room.public()[-1], label="Decline")
    assert len(room.public()) == 1 and "**Bram** declined" in text_of(room.dm(ada))
    assert "declined already" in reply_of(await invite(room, ada, bram))
    assert len(pings_of(room, bram)) == 1


async def test_the_lobby_invites_several_and_judges_each(room):
    ada, bram, cora, dorian = room.people(4)
    await room.bot.store.preferences.put(cora.id, Preferences(invitations=False))
    await room.open("lam2", [ada])
    assert await room.refusal(bram.click(room.table(), label="Invite")) == "not-seated"
    assert "Cora has turned invitations off" in reply_of(await invite(room, ada, bram, cora, dorian))
    assert "Seats are kept for **Bram** and **Dorian**" in text_of(room.table())
    assert [len(pings_of(room, person)) for person in (bram, cora, dorian)] == [1, 0, 1]
    await bram.click(room.table(), label="Join")
    assert "not all who were invited" in text_of(room.dm(ada))
    await ada.click(room.table(), label="Begin")
    assert not any("invites you" in text_of(message) for message in room.public())


async def test_who_cannot_be_invited(room):
    ada, bram = room.people(2)
    robot = room.guild.add_member(room.env.create_user("Robot", bot=True))
    hidden = room.guild.create_text_channel("den", overwrites={bram: discord.PermissionOverwrite(view_channel=False)})
    for guest, reason in [(ada, "self"), (robot, "bot"), (bram, "cannot-see")]:
        assert await room.refusal(ada.slash(hidden, "lam2 start", invite=guest)) == reason
    assert await room.refusal(ada.slash(hidden, "lam2 start", first=robot)) == "first"
    assert not room.public(hidden)


async def test_a_challenge_asks_which_game_and_finds_room_in_a_thread(room):
    ada, bram, cora = room.people(3)
    await room.open("lam2", [cora])
    question = (await ada.context_menu(room.channel, "Challenge", bram)).response
    await ada.click(question, custom_id=f"challenge::terrors.{bram.id}")
    (thread,) = room.channel.threads
    assert thread.name == "Ada and Bram · Terrors of London"
    await bram.click(room.public(thread)[-1], label="Join")
    assert await seated(room, thread) == ["Ada", "Bram"]


async def test_invitations_and_rematch_notices_share_a_limit_that_joining_clears(room):
    ada, bram = room.people(2)
    result = await finished_duel(room, ada, bram)
    for _ in range(pings.TO_ONE_TARGET):
        await ada.slash(room.channel, "lam2 start", invite=bram)
        await ada.click(room.table(), label="Leave")
    assert await room.refusal(ada.slash(room.channel, "lam2 start", invite=bram)) == "ping-limit"
    before = len(room.dms(bram))
    assert "may not ping Bram" in reply_of(await ada.click(result, label="Rematch"))
    assert len(room.dms(bram)) == before and "kept for **Bram**" in text_of(room.table())
    await bram.click(room.table(), label="Join")
    assert await room.refusal(ada.slash(room.channel, "lam2 start", invite=bram)) is None


async def test_one_person_has_a_limit_too_which_passes_in_an_hour(room, monkeypatch):
    monkeypatch.setattr(pings, "FROM_ONE_PERSON", 2)
    ada, bram, cora, dorian = room.people(4)
    await room.open("lam2", [ada], timer="1d")
    await invite(room, ada, bram)
    assert "already has a seat" in reply_of(await invite(room, ada, bram))
    assert "many invitations" in reply_of(await invite(room, ada, cora, dorian))
    assert pings_of(room, cora) and not pings_of(room, dorian)
    await room.skip(3601)
    await invite(room, ada, dorian)
    assert pings_of(room, dorian)


async def test_a_lobby_pings_the_servers_role_once(room):
    ada, bram = room.people(2)
    role = room.guild.create_role("Card players", mentionable=True)
    await room.open("terrors", [ada])
    assert not labels_of((await ada.click(room.table(), label="Invite")).response)
    await room.bot.store.server_settings.put(room.guild.id, ServerSettings(role=role.id))
    first, second = [(await ada.click(room.table(), label="Invite")).response for _ in range(2)]
    await ada.click(first, label="Ping @Card players")
    assert await room.refusal(ada.click(second, label="Ping @Card players")) == "pinged"
    (post,) = [call.json for call in room.limited_calls() if f"<@&{role.id}>" in str(call.json)]
    assert list(map(int, post["allowed_mentions"]["roles"])) == [role.id]
    await bram.click(room.public()[-1], label="Join")
    assert await seated(room) == ["Ada", "Bram"] and len(room.public()) == 1


async def test_a_role_that_cannot_be_mentioned_is_not_said_to_be_pinged(room):
    (ada,) = room.people(1)
    role = room.guild.create_role("Quiet")
    await room.bot.store.server_settings.put(room.guild.id, ServerSettings(role=role.id))
    overwrites = {room.guild.me: discord.PermissionOverwrite(mention_everyone=False)}
    channel = room.guild.create_text_channel("den", overwrites=overwrites)
    await room.open("lam2", [ada], channel=channel)
    page = (await ada.click(room.table(channel), label="Invite")).response
    assert await room.refusal(ada.click(page, label="Ping @Quiet")) == "unmentionable"


async def test_a_rematch_from_a_dm_keeps_the_seats_and_tells_their_players(room):
    ada, bram, cora = room.people(3)
    result = await finished_duel(room, ada, bram, havens=True)
    assert await room.refusal(cora.click(result, label="Rematch")) == "onlooker"
    answer = await room.click(bram, room.dm(bram), "Rematch")
    assert controls_of(answer.response)[0]["url"].endswith(f"/{room.channel.id}/{room.table().id}")
    await room.restart()
    assert await room.refusal(cora.click(result, label="Rematch")) == "kept"
    assert await room.refusal(cora.click(room.table(), label="Join")) == "kept"
    assert "**Bram** wants a rematch" in text_of(room.dm(ada))
    await room.click(ada, room.dm(ada), "Join")
    assert await seated(room) == ["Bram", "Ada"] and (await room.loaded()).record.setup.options == {"havens": True}
    assert not any("wants a rematch" in text_of(message) for message in room.dms(ada))


async def test_a_rematch_never_joins_a_strangers_lobby(room):
    ada, bram, cora = room.people(3)
    result = await finished_duel(room, ada, bram)
    await room.open("terrors", [cora], havens=True)
    await room.click(bram, room.dm(bram), "Rematch")
    await ada.click(result, label="Rematch")
    (thread,) = room.channel.threads
    assert await seated(room) == ["Cora"] and await seated(room, thread) == ["Bram", "Ada"]


async def test_someone_who_left_the_server_cannot_call_a_rematch(room):
    ada, bram = room.people(2)
    result = await finished_duel(room, ada, bram)
    room.env.backend.remove_member(room.guild.id, bram.id)
    assert await room.refusal(room.click(bram, room.dm(bram), "Rematch")) == "gone"
    assert room.table().id == result.id


async def test_no_seat_is_kept_for_someone_whose_refused_dm_shows_that_they_left(room):
    ada, bram = room.people(2)
    result = await finished_duel(room, ada, bram)
    room.env.backend.remove_member(room.guild.id, bram.id)
    room.env.inject_error("POST", f"/channels/{bram.user.dm_channel.id}/messages", status=403, code=50278, times=None)
    await ada.click(result, label="Rematch")
    assert not (await room.loaded()).record.invitations and room.public()[-1].id == room.table().id


async def everything_stored(room):
    redis, parts = room.bot.store.database.redis, []
    async for key in redis.scan_iter():
        kind = await redis.type(key)
        read = {b"hash": redis.hgetall, b"string": redis.get, b"set": redis.smembers}.get(kind)
        parts += [key, await read(key) if read else await redis.zrange(key, 0, -1) if kind == b"zset" else ""]
    return str(parts)


@pytest.mark.parametrize("part", ["invited", "inviter", "declined", "removed", "expired", "rematch"])
async def test_forgetting_covers_invitations_and_notices(room, part):
    ada, bram, zelda = *room.people(2), room.person("Zelda")
    if part == "rematch":
        await ada.click(await finished_duel(room, ada, zelda), label="Rematch")
    elif part == "inviter":
        await room.open("lam2", [zelda, ada])
        await invite(room, zelda, bram)
    else:
        await ada.slash(room.channel, "lam2 start", invite=zelda)
    if part in ("declined", "removed", "expired"):
        await zelda.click(room.public()[-1], label="Decline" if part == "declined" else "Join")
    if part == "removed":
        await room.pick(ada, (await ada.click(room.table(), label="Options")).response, "remove", str(zelda.id))
    for _ in range(2 if part == "expired" else 0):
        await room.skip(16 * 60)
    assert str(zelda.id) in await everything_stored(room)
    await Erasure(room.bot.store, room.bot.tournaments).user(zelda.id)
    await room.skip(2)
    stored = await everything_stored(room)
    assert not [trace for trace in (str(zelda.id), "Zelda", str(zelda.user.dm_channel.id)) if trace in stored]
    assert not any(zelda.mention in text_of(message) for message in room.public())
