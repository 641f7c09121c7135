"""`/parlour check`."""

import pytest

from tests.harness import reply_of


def marks(result):
    return "".join(line[0] for line in reply_of(result).split("\n") if line[0] in "✅❌➖")


def left_behind(room):
    """Discord's own line about the thread is not ours to delete."""
    return [message for message in room.public() if not message.is_system()]


async def test_all_works_and_nothing_is_left_but_an_archived_thread(room):
    moderator = room.person("Mod", moderator=True)
    assert marks(await moderator.slash(room.channel, "parlour check")) == "✅" * 6
    (thread,) = room.env.backend.get_guild(room.guild.id).thread_ids
    assert room.env.backend.get_channel(thread).thread_metadata.archived
    assert not left_behind(room) and not room.dms(moderator) and not room.env.backend.messages.get(thread)
    assert sum(call.method == "GET" and "/messages/" in call.path for call in room.limited_calls()) == 6


@pytest.mark.parametrize(
    ("method", "path", "code", "found", "remedy"),
    [
        ("POST", "/channels/{here}/messages", 50001, "❌➖➖➖✅✅", "mention me"),
        ("PUT", "/channels/{here}/*", 50013, "✅✅✅❌✅✅", "Add Reactions"),
        ("POST", "/channels/{here}/threads", 50013, "✅✅✅✅❌✅", "Create Public Threads"),
        ("POST", "/channels/{dm}/messages", 50007, "✅✅✅✅✅❌", "Privacy Settings"),
        ("POST", "/channels/{dm}/messages", 20026, "✅✅✅✅✅❌", "quarantined"),
    ],
)
async def test_what_fails_is_named_with_its_remedy(room, method, path, code, found, remedy):
    moderator = room.person("Mod", moderator=True)
    path = path.format(here=room.channel.id, dm=moderator.user.dm_channel.id)
    room.env.inject_error(method, path, status=403, code=code, times=None)
    result = await moderator.slash(room.channel, "parlour check")
    assert marks(result) == found and remedy in reply_of(result) and not left_behind(room)


async def test_it_takes_manage_server(room):
    assert await room.refusal(room.person("Ada").slash(room.channel, "parlour check")) == "not-manager"
    assert not left_behind(room)
