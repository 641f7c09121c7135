"""A race stays fair and playable when its message, its reactions or the bot are disturbed."""

import pytest

from bot.store.messages import Edited, SyncPass
from cogs.common.sync.calls import DiscordCalls
from cogs.common.sync.reconciler import LOST_REACTIONS, Observation
from cogs.sherlock.symbols import REACTIONS
from rules.sherlock.text.verdicts import VOID_REASONS
from tests.cogs.parlour.helpers import in_bot
from tests.cogs.sherlock.racing import (
    begin,
    flip_until_solved,
    public_view,
    reactions_on,
    scores_of,
    wait_for,
    win_round,
)
from tests.harness import reply_of, text_of


async def test_a_flip_that_discord_shows_late_still_gets_its_whole_pause(room, monkeypatch):
    await begin(room, room.people(2))
    edit = DiscordCalls.edit

    async def slow_edit(*arguments):
        room.skipped += 3
        await edit(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(DiscordCalls, "edit", slow_edit)
        await room.env.advance_time(8.25)
    flipped = text_of(room.table())
    await room.env.advance_time(3.5)
    assert len((await public_view(room)).flips) == 1 and text_of(room.table()) == flipped
    await room.env.advance_time(1)
    assert text_of(room.table()) != flipped


@pytest.mark.parametrize("mishap", ["restart", "gateway", "redis", "deletion"])
async def test_a_mishap_voids_only_the_open_round(room, fake_redis, mishap):
    ada, bram = room.people(2)
    await begin(room, [ada, bram])
    await win_round(room, ada)
    (right,) = await flip_until_solved(room)
    if mishap == "restart":
        await room.restart()
    elif mishap == "gateway":
        await room.bot.on_shard_disconnect(0)
        await room.bot.on_shard_resumed(0)
    elif mishap == "redis":
        fake_redis.connected = False
        await ada.react(room.table(), right)
        fake_redis.connected = True
    else:
        await room.person("Mod", moderator=True).delete(room.table())
    await bram.react(room.table(), right)
    view = await public_view(room)
    assert (view.round, view.verdicts[-1].ending, await scores_of(room, [ada, bram])) == (2, "interrupted", [1, 0])
    assert str(VOID_REASONS["interrupted"]) in text_of(room.table()) and len(room.public()) == 2


async def test_a_restart_just_after_the_winning_tap_does_not_take_the_card_away(room):
    ada, bram = room.people(2)
    await begin(room, [ada, bram])
    (right,) = await flip_until_solved(room)
    await ada.react(room.table(), right)
    await room.restart()
    await wait_for(room, "verdict")
    assert await scores_of(room, [ada, bram]) == [1, 0]


@pytest.mark.parametrize("phase", ["study", "flipping"])
@pytest.mark.parametrize("loss", ["ours", "one emoji", "all"])
async def test_reactions_that_go_missing_from_an_open_round_come_back_at_once(room, phase, loss):
    ada, bram = room.people(2)
    await begin(room, [ada, bram])
    await wait_for(room, phase)
    backend, message, before = room.env.backend, room.table(), await public_view(room)
    if loss == "ours":
        backend.remove_reaction(room.channel.id, message.id, REACTIONS[2], room.bot.user.id)
    elif loss == "one emoji":
        backend.clear_reaction(room.channel.id, message.id, REACTIONS[2])
    else:
        backend.clear_reactions(room.channel.id, message.id)
    await room.env.settle()
    assert (room.table().id, sorted(reactions_on(room.table()))) == (message.id, sorted(REACTIONS))
    assert await public_view(room) == before
    await win_round(room, ada)
    assert await scores_of(room, [ada, bram]) == [1, 0]


async def test_reactions_that_are_cleared_while_they_are_being_added_come_back(room, monkeypatch):
    react, cleared = DiscordCalls.react, []

    async def react_and_lose_them(calls, channel, message, *rest):
        await react(calls, channel, message, *rest)
        if not cleared:
            cleared.append(room.env.backend.clear_reactions(channel, message))

    monkeypatch.setattr(DiscordCalls, "react", react_and_lose_them)
    await begin(room, room.people(2))
    assert cleared and reactions_on(room.table()) == list(REACTIONS)


@pytest.mark.parametrize("lost_first", [True, False])
async def test_other_news_of_the_message_does_not_hide_that_it_lost_its_reactions(room, lost_first):
    await begin(room, room.people(2))
    reconciler, table_id = room.bot.get_cog("Router").reconciler, (await room.loaded()).stored.id
    message = room.env.backend.get_message(room.channel.id, room.table().id)
    message.reactions.clear()

    async def observe():
        for lost in (lost_first, not lost_first):
            reconciler.observe(table_id, [message.id], LOST_REACTIONS if lost else Observation())

    await in_bot(room, observe())
    assert reactions_on(room.table()) == list(REACTIONS)


async def test_clearing_the_reactions_of_a_verdict_costs_no_call(room):
    ada, _ = people = room.people(2)
    await begin(room, people)
    await win_round(room, ada)
    before = len(room.limited_calls())
    room.env.backend.clear_reactions(room.channel.id, room.table().id)
    await room.env.settle()
    assert len(room.limited_calls()) == before


async def test_a_round_whose_message_vanished_before_its_reactions_is_posted_again(room):
    room.env.inject_error("PUT", "*/reactions/*", status=503, times=None)
    await begin(room, room.people(2))
    room.env.backend.faults.clear()
    # No event, as when the bot was away.
    del room.env.backend.messages[room.channel.id][room.table().id]
    await room.skip(5)
    assert len(room.table().reactions) == 7


async def test_a_lost_permission_is_shown(room):
    room.env.inject_error("PUT", "*/reactions/*", status=403, code=50013, times=None)
    await begin(room, room.people(2))
    assert "Add Reactions" in text_of(room.table())
    room.env.backend.faults.clear()
    await room.skip(5)
    assert "Add Reactions" not in text_of(room.table())


async def test_a_verdict_that_a_late_edit_reopens_is_shrunk_again(room):
    ada, _ = people = room.people(2)
    await begin(room, people)
    await win_round(room, ada)
    old, before = room.table(), await room.loaded()
    message = room.env.backend.get_message(old.channel.id, old.id)
    in_full = message.content
    await wait_for(room, "study")
    shrunk, message.content = message.content, in_full
    edit = Edited("table", old.channel.id, old.id, "verdict-1")
    await room.bot.store.tables.save_sync(before.stored, SyncPass(edits=(edit,)), None, 0)
    await room.skip(12)
    assert room.env.backend.get_message(old.channel.id, old.id).content == shrunk != in_full


@pytest.mark.parametrize("phase", ["study", "flipping"])
async def test_an_open_round_is_never_moved(room, phase):
    people = room.people(2)
    await begin(room, people)
    await wait_for(room, phase)
    message = room.table()
    assert str(message.id) in reply_of(await people[0].slash(room.channel, "sherlock table"))
    assert room.table().id == message.id
