"""What the sandbox adds to simcord's Discord."""

import pytest

from bot.sandbox import RefusedError, backend, files, inputs
from bot.sandbox.world import Upload
from tests.bot.sandbox.scripted import button, menu, picture, rows

SHOWS_TABLE = [{"image": {"url": "attachment://table.jpg"}}]


def code_of(action, *arguments, **keywords):
    with pytest.raises(RefusedError) as refusal:
        action(*arguments, **keywords)
    return refusal.value.code


async def test_a_repeated_nonce_gives_the_earlier_message_until_that_is_deleted(sandbox, bot, channel):
    first = bot.send(channel, "one", nonce="n", enforce_nonce=True)
    assert bot.send(channel, "two", nonce="n", enforce_nonce=True) == first
    assert channel.messages == [first]
    sandbox.delete(first)
    assert code_of(bot.send, channel, "three", nonce="n", enforce_nonce=True) == 10008
    assert code_of(bot.send, channel, "four", nonce="n" * 26, enforce_nonce=True) == 50035


async def test_an_edit_keeps_replaces_or_clears_the_picture(bot, channel):
    message = bot.send(channel, embeds=SHOWS_TABLE, uploads=[picture()])
    assert bot.edit(message, embeds=SHOWS_TABLE).picture == message.picture
    assert bot.edit(message, attachments=[{"id": message.payload["attachments"][0]["id"]}]).picture == message.picture
    replaced = bot.edit(message, attachments=[{"id": 0}], uploads=[picture()])
    assert replaced.files == [replaced.picture] != message.files
    assert bot.edit(message, attachments=[]).picture is None


async def test_closed_dms_refuse_new_messages_until_they_are_opened(bot, ada):
    ada.close_dms()
    assert code_of(bot.send, ada.dm, "Psst") == 50007
    ada.open_dms()
    assert bot.send(ada.dm, "Psst") == ada.find(ada.dm)


@pytest.mark.parametrize(
    ("permission", "code"),
    [("view_channel", 50001), ("send_messages", 50013), ("attach_files", 50013), ("embed_links", 50013)],
)
async def test_a_permission_can_be_removed_and_restored(bot, channel, permission, code):
    channel.deny(permission)
    assert code_of(bot.send, channel, embeds=SHOWS_TABLE, uploads=[picture()]) == code
    channel.restore()
    assert bot.send(channel, embeds=SHOWS_TABLE, uploads=[picture()]).picture


async def test_an_archived_thread_is_reopened_by_sending_unless_it_is_locked(bot, channel, ada):
    thread = channel.add_thread("table")
    message = bot.send(thread, "one")
    thread.archive()
    assert code_of(bot.edit, message, content="two") == code_of(ada.react, message, "🔔") == 50083
    bot.send(thread, "three")
    assert bot.edit(message, content="two").text == "two"
    thread.archive(locked=True)
    assert code_of(bot.send, thread, "four") == 160005


async def test_a_message_takes_only_one_thread(bot, server, channel):
    head = bot.send(channel, "Table 1")
    call = ("POST", f"/channels/{channel.id}/messages/{head.id}/threads", {"name": "Table 1"})
    bot.call(*call)
    assert code_of(bot.call, *call) == 160004
    assert [thread.id for thread in server.threads] == [head.id]


async def test_a_deleted_channel_takes_its_threads_with_it(bot, server, channel):
    thread, other = channel.add_thread("table"), server.add_channel("other")
    channel.delete()
    assert code_of(bot.send, channel, "one") == code_of(bot.send, thread, "one") == 10003
    assert server.channels == [other]
    server.remove_bot()
    assert not other.exists


async def test_an_expired_token_makes_no_follow_up(sandbox, bot, channel, ada):
    action = await ada.click(bot.send(channel, components=rows(button("Press"))), "Press")
    path = f"/webhooks/{sandbox.world.application_id}/simcord_interaction_{action.id}"
    bot.call("POST", path, {"content": "Late", "flags": 64})
    assert (await action.reply()).only_for == ada.id
    sandbox.expire_tokens()
    assert code_of(bot.call, "POST", path, {"content": "Too late"}) == 10015


async def test_a_click_on_an_old_snapshot_reaches_the_bot_as_a_stale_one(bot, channel, ada):
    old = bot.send(channel, components=rows(button("Press", "turn-1")))
    bot.edit(old, components=rows(button("Press", "turn-2")))
    await ada.click(old, "Press")
    assert bot.heard[0]["custom_id"] == "turn-1"


async def test_users_cannot_do_what_discords_app_would_not_let_them(sandbox, bot, channel, ada):
    games = {"type": 4, "name": "games", "description": "-", "min_value": 1, "max_value": 4}
    bot.sync({"name": "toy", "description": "-", "options": [games]})
    message = bot.send(channel, components=rows(button("Off") | {"disabled": True}, menu("Drink", "d", "Tea")))
    stranger = sandbox.add_server().add_user("Bram")
    for attempt in (
        lambda: ada.slash(channel, "nothing"),
        lambda: ada.slash(channel, "toy", games=5),
        lambda: ada.slash(channel, "toy", colour="red"),
        lambda: ada.click(message, "Off"),
        lambda: ada.select(message, "gin"),
        lambda: stranger.select(message, "tea"),
        lambda: stranger.react(message, "🔔"),
    ):
        with pytest.raises(RefusedError):
            attempt()
    assert sandbox.record.interactions == 0


async def test_reactions_come_and_go_and_watchers_see_every_version(sandbox, bot, channel, ada):
    seen = []
    sandbox.watch(lambda message: seen.append(message.text))
    message = bot.edit(bot.send(channel, "one"), content="two")
    ada.react(message, "🔔")
    assert sandbox.refresh(message).reactions == {"🔔": (ada.id,)}
    ada.unreact(message, "🔔")
    assert (sandbox.refresh(message).reactions, seen) == ({}, ["one", "two"])


async def test_old_replies_and_tokens_are_forgotten_but_never_push_out_the_table(bot, channel, ada, monkeypatch):
    monkeypatch.setattr(backend, "MESSAGES_KEPT", 5)
    monkeypatch.setattr(inputs, "TOKENS_KEPT", 3)
    bot.respond = lambda interaction: {"type": 4, "data": {"content": "Yours", "flags": 64}}
    table = bot.send(channel, "Table", components=rows(button("Hand")))
    actions = [await ada.click(table, "Hand") for _ in range(12)]
    assert [message.text for message in ada.messages(channel)] == ["Table"] + ["Yours"] * 5
    assert sum(bool(action.replies) for action in actions) == 3


async def test_replaced_files_are_forgotten_before_those_still_shown(sandbox, bot, channel, monkeypatch):
    monkeypatch.setattr(files, "BUDGET", 1000)
    still_shown = bot.send(channel, uploads=[Upload("a.txt", b"a" * 100)])
    changing = bot.send(channel, uploads=[Upload("b.txt", b"b" * 100)])
    for _ in range(30):
        bot.edit(changing, attachments=[{"id": 0}], uploads=[Upload("b.txt", b"b" * 100)])
    assert sandbox.world.files.size <= 1000
    assert (sandbox.read(still_shown.files[0]), sandbox.read(changing.files[0])) == (b"a" * 100, None)
