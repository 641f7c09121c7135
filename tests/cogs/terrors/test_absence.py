"""Slow games, idle players and leavers."""

import pytest

from bot.clock import HOUR
from tests.harness import labels_of, moves_of, reply_of, text_of

PHASES = ["overlords", "influence", "action", "decision"]


async def reach(duel, phase):
    await duel.begin("action" if phase == "decision" else phase)
    if phase == "decision":
        await duel.arrange(hand=["Fence"])
        await duel.press("Play all")


async def test_a_one_day_timer_gives_exactly_one_reminder(room, duel):
    await duel.begin(timer="1d")
    before = len(room.dms(duel.ada)), len(room.dms(duel.bram))
    await room.skip(12 * HOUR)
    assert len(room.dms(duel.ada)) == before[0]
    for _ in range(11):
        await room.skip(HOUR)
    assert (len(room.dms(duel.ada)), len(room.dms(duel.bram))) == (before[0] + 1, before[1])
    assert "nearly up" in duel.hand.content and "Play all" in labels_of(duel.hand)
    await room.skip(HOUR + 60)
    assert len(room.dms(duel.ada)) == before[0] + 1 and await duel.waits_for(duel.bram)


async def test_a_turn_that_left_its_dm_is_brought_back_before_it_times_out_even_if_the_warning_is_late(room, duel):
    await duel.begin()
    await duel.arrange(hand=["Cudgel"])
    opened = await duel.ada.click(room.table(), label="My hand")
    await room.click(duel.ada, opened.response, "Play all")
    assert "End turn" not in labels_of(room.dm(duel.ada))
    await room.skip(HOUR)
    assert await duel.waits_for(duel.ada)
    assert "nearly up" in duel.hand.content and "End turn" in labels_of(duel.hand)
    await room.skip(20)
    assert await duel.waits_for(duel.bram)


async def test_each_action_restarts_the_clock(room, duel):
    await duel.begin()
    await duel.arrange(hand=["Cudgel"])
    await room.skip(170)
    await duel.press("Play all")
    await room.skip(170)
    assert await duel.waits_for(duel.ada) and "End turn" in labels_of(duel.hand)


@pytest.mark.parametrize("phase", PHASES)
async def test_the_computer_plays_a_turn_that_runs_out_of_time(room, duel, phase):
    await reach(duel, phase)
    if phase == "influence":
        await duel.keep("Toad", "Hex", duel.bram)
    await room.skip(185)
    if phase == "influence":
        assert "Round 1" in duel.table and "Play all" in labels_of(duel.hand), "her first turn is her own again"
    else:
        assert "timed-out" in await room.events()
        assert await duel.waits_for(duel.bram) and moves_of(room.dm(duel.bram)) and not moves_of(duel.hand)


@pytest.mark.slow
async def test_a_table_that_both_players_forget_is_paused(room, duel):
    await duel.begin("influence")
    for _ in range(8):
        await room.skip(185)
    assert "all-idle" in await room.events() and "Resume" in labels_of(room.table())


@pytest.mark.parametrize("phase", PHASES)
async def test_leaving_ends_the_game_and_names_nobody_to_move(room, duel, phase):
    await reach(duel, phase)
    assert "conceded" in reply_of(await duel.ada.slash(room.channel, "terrors leave"))
    assert "conceded" in await room.events() and "Rematch" in labels_of(room.table())
    assert not [words for words in ("to play", "keeps two", "is open", "picks an") if words in duel.table]
    for person in duel.people:
        assert "Game over" in text_of(room.dm(person)) and not moves_of(room.dm(person))


async def test_ending_takes_both_players(room, duel):
    await duel.begin()
    await duel.ada.slash(room.channel, "terrors end")
    assert "voted to end the game" in duel.table and moves_of(duel.hand)
    await duel.bram.slash(room.channel, "terrors end")
    assert "ended" in await room.events() and "There is no winner." in duel.table
