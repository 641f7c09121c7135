"""The protections around a pass: answers and passes that overlap, slow passes, other shards and word filters."""

import asyncio

import pytest

from bot import clock
from bot.runtime.shards import Shards
from bot.store.deadlines import LEASE
from bot.store.messages import UNKNOWN, SyncPass
from bot.tables.timers import TAKEOVER
from cogs.common.input.router import Router
from cogs.common.screens import buttons
from cogs.common.screens.screen import Screen
from cogs.common.sync import wanted
from cogs.common.sync.calls import SLOW_SECONDS, DiscordCalls
from cogs.common.sync.reconciler import SWEEP_AFTER, Observation, _Work
from cogs.sherlock.symbols import REACTIONS
from tests.cogs.parlour.helpers import in_bot
from tests.harness import labels_of, moves_of, text_of


@pytest.fixture
async def game(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="1h")
    return ada, bram, await room.loaded(), Router.of(room.bot).reconciler


async def finished(reconciler):
    """simcord does not wait for work that the test itself began."""
    while len(reconciler._workers):
        await asyncio.sleep(0.005)


def edits_of(room, message):
    return [call for call in room.limited_calls() if call.method == "PATCH" and call.path.endswith(str(message.id))]


@pytest.mark.parametrize(("answers", "edits"), [(1, 0), (2, 1)])
async def test_a_dm_is_edited_again_only_if_two_answers_to_it_overlapped(room, game, answers, edits):
    ada, _, table, reconciler = game
    dm, shown = room.dm(ada), Observation(wanted.browsing(table), "")
    answering = [reconciler.answering(table.stored.id, dm.id) for _ in range(answers)]
    for answer in [one.__enter__() for one in answering]:
        answer.observation = shown
    for one in answering:
        one.__exit__(None, None, None)
    await finished(reconciler)
    assert len(edits_of(room, dm)) == edits


async def test_a_dm_is_edited_again_if_an_answer_overlapped_an_edit(room, game, monkeypatch):
    ada, _, table, reconciler = game
    dm, edit = room.dm(ada), DiscordCalls.edit

    async def answered_meanwhile(*arguments):
        monkeypatch.setattr(DiscordCalls, "edit", edit)
        with reconciler.answering(table.stored.id, dm.id) as answer:
            answer.observation = Observation(wanted.browsing(table), "")
        await edit(*arguments)

    monkeypatch.setattr(DiscordCalls, "edit", answered_meanwhile)
    reconciler.observe(table.stored.id, [dm.id], Observation())
    await finished(reconciler)
    assert len(edits_of(room, dm)) == 2


async def test_a_pass_that_skipped_a_message_leaves_the_table_due(room, game, monkeypatch):
    _, bram, table, reconciler = game
    answering, edit = reconciler.answering(table.stored.id, room.dm(bram).id), DiscordCalls.edit

    async def clicked_meanwhile(*arguments):
        monkeypatch.setattr(DiscordCalls, "edit", edit)
        answering.__enter__()
        await edit(*arguments)

    monkeypatch.setattr(DiscordCalls, "edit", clicked_meanwhile)
    reconciler.observe(table.stored.id, [room.table().id], Observation())
    await finished(reconciler)
    # If this process died now, another would have to finish the work.
    assert await room.bot.store.deadlines.due(clock.now() + LEASE)
    answering.__exit__(None, None, None)
    await finished(reconciler)
    assert not await room.bot.store.deadlines.due(clock.now() + LEASE)


async def test_a_slow_pass_does_not_put_back_a_message_that_was_replaced(room, game):
    _, bram, before, _ = game
    await bram.slash(room.channel, "lam2 table")
    assert room.table().id > before.stored.posted["table"].message
    await room.bot.store.tables.save_sync(before.stored, SyncPass(posted=before.stored.posted), None, clock.now())
    assert (await room.loaded()).stored.posted["table"].message == room.table().id


async def test_a_slow_pass_that_another_has_overtaken_puts_no_old_screen_back(room, game):
    ada, _, before, reconciler = game
    await room.click(ada, room.dm(ada), "Draw")
    await room.skip(SLOW_SECONDS + 1)
    shown = text_of(room.table()), text_of(room.dm(ada))
    for posted in before.stored.posted.values():
        posted.shows = UNKNOWN
    # This one pass alone, as if its process then died.
    assert await in_bot(room, reconciler._pass(before, _Work())) == [True]
    assert (text_of(room.table()), text_of(room.dm(ada))) == shown


async def test_another_shards_table_is_taken_over_once_it_is_overdue(room, monkeypatch):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="30")
    monkeypatch.setattr(Shards, "owns", lambda shards, guild: False)
    warning_due = 45
    await room.skip(warning_due + TAKEOVER - 2)
    assert len(room.dms(ada)) == 1
    await room.skip(4)
    assert len(room.dms(ada)) == 2


@pytest.mark.parametrize("code", [200000, 240000])
async def test_when_the_word_filter_refuses_a_name_the_table_goes_without_names(room, game, code):
    ada, bram, *_ = game
    room.env.inject_error("PATCH", f"/channels/{room.channel.id}/*", status=400, code=code)
    await room.click(ada, room.dm(ada), "Draw")
    assert "Player " in text_of(room.table()) and "Ada" not in text_of(room.table())
    assert not (await room.loaded()).stored.sync.failures and moves_of(room.dm(bram))


async def test_a_dm_that_was_open_when_dms_were_closed_is_folded(room, game):
    ada, bram, *_ = game
    await ada.click((await ada.click(room.table(), label="My hand")).response, label="Draw")
    await room.click(bram, room.dm(bram), "Draw")
    dm = room.dm(ada)
    room.env.inject_error("PATCH", f"/channels/{dm.channel.id}/*", status=403, code=50007)
    await ada.click((await ada.click(room.table(), label="My hand")).response, label="Draw")
    assert not moves_of(room.dm(ada))


@pytest.mark.parametrize("restarted", [True, False])
async def test_a_table_that_saw_a_restart_is_swept_after_it_closes(room, game, restarted):
    ada, bram, table, _ = game
    screens = Router.of(room.bot).games["lam2"]
    turn, live = (wanted.wanted_in(slot, screens, table).draft.make() for slot in (str(table.actors[0]), "table"))
    if restarted:
        await room.restart()
        await room.skip(3)
    await bram.slash(room.channel, "lam2 leave")
    result, calls = text_of(room.table()), DiscordCalls(room.bot)
    await in_bot(
        room,
        calls.post(ada.user.dm_channel.id, turn, "a post that a crash hid", True),
        calls.post(room.channel.id, Screen(("Another's",), rows=((buttons.how_to_play(screens),),)), "unrelated", True),
        calls.edit(room.channel.id, room.table().id, live, None),
    )
    await room.skip(SWEEP_AFTER + 2)
    assert any(moves_of(dm) for dm in room.dms(ada)) != restarted
    assert (result in map(text_of, room.public())) == restarted
    assert "Another's" in map(text_of, room.public()) and any("Rematch" in labels_of(dm) for dm in room.dms(ada))
    assert not await room.bot.store.deadlines.due(float("inf"))


@pytest.mark.parametrize("reactions", [0, 3, len(REACTIONS)])
@pytest.mark.parametrize("language", ["en", "de"])
async def test_the_sweep_removes_a_round_that_a_rollback_left_open(room, reactions, language):
    ada, bram = room.people(2)
    room.locale = language
    await room.begin("sherlock", [ada, bram])
    await room.restart()
    await room.skip(3)
    for person in (ada, bram):
        await person.click(room.table(), label=room.word("Ready"))
    calls, screen = DiscordCalls(room.bot), Screen((room.public()[-1].content,))
    assert "👀" in screen.content and ("Study the suspects" in screen.content) == (language == "en")
    lost, verdict = await in_bot(
        room,
        calls.post(room.channel.id, screen, "lost", True),
        calls.post(room.channel.id, Screen(("A verdict",)), "verdict", True),
    )
    await in_bot(
        room,
        calls.react(room.channel.id, lost.message, REACTIONS[:reactions]),
        calls.react(room.channel.id, verdict.message, REACTIONS),
    )
    await bram.slash(room.channel, "sherlock leave")
    assert lost.message in [message.id for message in room.public()]
    await room.skip(SWEEP_AFTER + 2)
    left = [message.id for message in room.public()]
    assert lost.message not in left and verdict.message in left


async def test_the_sweep_removes_a_result_that_a_rollback_undid(room, game):
    ada, bram, table, _ = game
    await room.restart()
    await room.skip(3)
    calls, dms, replay = DiscordCalls(room.bot), ada.user.dm_channel.id, buttons.replay(table.stored.id)
    await in_bot(
        room,
        calls.post(dms, Screen(("A game of the match",), rows=((replay,),)), "earlier", True),
        calls.post(dms, Screen(("Undone",), rows=((replay, buttons.after_game(table)),)), "undone", True),
    )
    await bram.slash(room.channel, "lam2 leave")
    await room.skip(SWEEP_AFTER + 2)
    left = list(map(text_of, room.dms(ada)))
    assert "Undone" not in left and "A game of the match" in left
    assert sum("Rematch" in labels_of(dm) for dm in room.dms(ada)) == 1
