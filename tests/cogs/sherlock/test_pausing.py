"""A race stops only between rounds, and says truly that it has."""

import re

import pytest

from tests.cogs.sherlock.racing import begin, flip_until_solved, public_view, scores_of, wait_for, win_round, wrong
from tests.cogs.sherlock.reading import answers
from tests.harness import labels_of, text_of


async def is_paused(room):
    return (await room.loaded()).record.paused


def assert_shows_a_pause(room):
    message = room.table()
    assert "Paused" in message.content and labels_of(message) == ["Details", "Resume"] and not message.reactions
    assert not re.search("next round|shortly|about to start", message.content)


async def test_a_race_pauses_when_its_open_round_ends_and_goes_on_when_anyone_resumes(room):
    ada, bram, cora = people = room.people(3)
    await begin(room, people)
    (right,), message = await flip_until_solved(room), room.table()
    for person in (ada, bram):
        await person.slash(room.channel, "sherlock pause")
    assert text_of(room.table()) == message.content and not await is_paused(room)
    await cora.react(message, right)
    await room.skip(2)
    assert_shows_a_pause(room)
    assert "**Cora** caught" in text_of(room.table()) and all("Resume" in labels_of(room.dm(one)) for one in people)
    await room.skip(3600)
    assert (await public_view(room)).phase == "verdict"

    await room.click(cora, room.dm(cora), "Resume")
    assert "**Cora** resumed" in text_of(room.dm(ada)) and "next round" in text_of(room.table())
    await room.skip(25)
    assert (await public_view(room)).phase == "verdict", "the others get time to come back"
    await win_round(room, ada)
    assert await scores_of(room, people) == [1, 0, 1]


async def test_a_verdict_can_be_paused_by_tapping(room):
    ada, _ = people = room.people(2)
    await begin(room, people)
    await win_round(room, ada)
    for person in people:
        assert not await is_paused(room)
        await person.click((await person.click(room.table(), label="Details")).response, label="Pause")
    assert_shows_a_pause(room)


async def test_a_race_that_is_paused_before_it_begins_takes_no_ready_until_it_is_resumed(room):
    (ada,) = room.people(1)
    await room.begin("sherlock", [ada], computers=2)
    await ada.slash(room.channel, "sherlock pause")
    await room.skip(600)
    assert_shows_a_pause(room)
    await ada.click(room.table(), label="Resume")
    await room.skip(1)
    await ada.click(room.table(), label="Ready")
    assert (await public_view(room)).phase == "study"


@pytest.mark.parametrize(("people", "computers"), [(2, 0), (1, 2)])
async def test_three_rounds_without_a_persons_tap_pause_the_race(room, people, computers):
    people = room.people(people)
    await begin(room, people, computers)
    for number in (1, 2, 3):
        assert not await is_paused(room)
        await wait_for(room, "study")
        await wait_for(room, "verdict")
        assert (await public_view(room)).round == number
    assert_shows_a_pause(room)
    assert all("Nobody tapped for 3 rounds" in text_of(room.dm(person)) for person in people)
    await people[0].click(room.table(), label="Resume")
    await wait_for(room, "study")
    await wait_for(room, "verdict")
    assert not await is_paused(room)


async def test_even_a_wrong_tap_starts_the_count_of_silent_rounds_again(room):
    ada, _ = people = room.people(2)
    await begin(room, people)
    while not await is_paused(room):
        await wait_for(room, "flipping")
        if (await public_view(room)).round == 3:
            await ada.react(room.table(), wrong(answers(room.table())))
        await wait_for(room, "verdict")
    assert (await public_view(room)).round == 6


async def test_a_pause_outlasts_a_restart(room):
    ada, bram = people = room.people(2)
    await begin(room, people)
    await win_round(room, ada)
    for person in people:
        await person.slash(room.channel, "sherlock pause")
    paused = room.table()
    await room.restart()
    await room.skip(600)
    assert (room.table().id, text_of(room.table())) == (paused.id, paused.content)
    await bram.click(room.table(), label="Resume")
    await win_round(room, bram)
    assert await scores_of(room, people) == [1, 1] and "void" not in await room.events()


async def test_a_restart_ends_the_round_that_a_pause_was_waiting_for(room):
    people = room.people(2)
    await begin(room, people)
    await wait_for(room, "flipping")
    for person in people:
        await person.slash(room.channel, "sherlock pause")
    await room.restart()
    await wait_for(room, "verdict")
    assert_shows_a_pause(room)
