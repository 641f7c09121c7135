"""A clock only protects people who are waiting, nobody gains by walking away, and the table and statistics agree."""

from random import Random

import pytest

from bot.clock import DAY, HOUR
from bot.tables import presence
from tests.harness import controls_of, labels_of, moves_of, text_of

TIMER = 60


async def begin(room, count, computers=0, rounds=0, timer=TIMER):
    """Ada goes first, and everyone has played `rounds` turns when it is hers again."""
    people = room.people(count)
    await room.begin("lam2", people, computers, first=people[0], timer=str(timer))
    for _ in range(count * rounds):
        await room.take_turn(await next_person(room, people))
    return people


async def next_person(room, people):
    for _ in range(10):
        if person := room.to_move(people):
            return person
        await room.skip(2)
    raise AssertionError("nobody was called")


async def player(room, person):
    table = await room.loaded()
    return table.players[table.require_seat(person.id)]


async def lose_seat(room, absent, people):
    """The others play on while one person lets two turns run out."""
    while not (await player(room, absent)).away:
        person = await next_person(room, people)
        await (room.skip(2 * TIMER + 1) if person is absent else room.take_turn(person))


async def places(room):
    """By name, and checked against the statistics."""
    table = await room.loaded()
    assert table.record.phase == "closed"
    found = dict(zip((one.name for one in table.players), table.record.places, strict=False))
    for one in (one for one in table.players if one.user is not None):
        ranked = await room.bot.store.standings.of(room.guild.id, "lam2", one.user)
        assert (ranked and (ranked.standing.games, ranked.standing.wins)) == (
            (1, found[one.name] == 1) if found else None
        )
        assert (f"**{one.name}** wins!" in text_of(room.table())) == (
            list(found.values()).count(1) == 1 == found.get(one.name)
        )
    return found


async def tap(room, person, *labels):
    """In the person's latest DM, page after page."""
    for label in labels:
        result = await room.click(person, room.dm(person), label)
    return result


async def test_a_turn_shows_its_deadline_gets_one_warning_and_is_then_taken_by_the_computer(room):
    ada, bram = await begin(room, 2)
    assert ":T>" in text_of(room.dm(ada)) and ":R>" in text_of(room.dm(ada))
    for _ in range(23):
        await room.skip(5)
    assert [bool(moves_of(dm)) for dm in room.dms(ada)] == [False, True] and not room.dm(ada).flags.silent
    assert "timed-out" not in await room.events()
    await room.skip(6)
    assert "time ran out" in text_of(room.dm(ada)) and "nearly" not in text_of(room.dm(ada))
    assert "timed-out" in await room.events() and await next_person(room, [ada, bram]) is bram


async def test_a_move_wipes_out_a_missed_turn(room):
    ada, _ = people = await begin(room, 2)
    for _ in range(2):
        await room.skip(2 * TIMER + 1)
        while (person := await next_person(room, people)) is not ada or (await player(room, ada)).missed:
            await room.take_turn(person)
    assert (await room.events()).count("timed-out") == 2 and not (await player(room, ada)).away


async def test_one_person_with_computers_has_no_clock_and_the_table_waits_a_week(room):
    (ada,) = await begin(room, 1, computers=2, timer=10)
    assert "<t:" not in text_of(room.dm(ada)) + text_of(room.table())
    await room.skip(6 * DAY - 10)
    assert len(room.dms(ada)) == 1 and "timed-out" not in await room.events()
    await room.skip(20)
    assert len(room.dms(ada)) == 2 and moves_of(room.dm(ada))
    await room.skip(DAY)
    assert (await room.events())[-1] == "idle" and await places(room) == {}
    assert "Rematch" in labels_of(room.dm(ada))


async def test_a_pause_takes_most_of_the_people_survives_a_restart_and_gives_the_turn_its_whole_time(room):
    ada, bram, cora = people = await begin(room, 3, rounds=1)
    await room.skip(TIMER / 2)
    await bram.slash(room.channel, "lam2 pause")
    assert not (await room.loaded()).record.paused
    assert await room.refusal(bram.slash(room.channel, "lam2 pause")) == "voted"
    live = room.dm(ada)
    await tap(room, cora, "Pause")
    assert (await room.loaded()).record.paused and not room.to_move(people)
    assert all("Resume" in labels_of(message) for message in [room.table(), *map(room.dm, people)])
    await room.restart()
    await room.skip(HOUR)
    assert "timed-out" not in await room.events()
    counts = [len(room.dms(person)) for person in people]
    await tap(room, bram, "Resume")
    assert [len(room.dms(person)) for person in people] == [counts[0] + 1, counts[1], counts[2] + 1]
    assert not any("Resume" in labels_of(dm) for person in people for dm in room.dms(person))
    await room.skip(TIMER - 2)
    assert room.to_move(people) is ada and room.dm(ada).id != live.id and "timed-out" not in await room.events()


async def test_a_move_on_an_old_screen_is_refused_during_a_pause(room):
    ada, bram = await begin(room, 2)
    hand = (await ada.click(room.table(), label="My hand")).response
    for person in (ada, bram):
        await person.slash(room.channel, "lam2 pause")
    assert await room.refusal(room.move(ada, hand)) == "paused"


@pytest.mark.parametrize("request_", ["pause", "end"])
async def test_a_request_leaves_the_screens_when_it_lapses(room, request_):
    ada, bram = await begin(room, 2, timer=600)
    before = text_of(room.table())
    await bram.slash(room.channel, f"lam2 {request_}")
    assert text_of(room.table()) != before
    await room.skip(601)
    assert text_of(room.table()) == before and "Pause" not in labels_of(room.dm(ada))
    await ada.slash(room.channel, f"lam2 {request_}")
    assert (await room.loaded()).actors


async def test_when_everyone_has_timed_out_the_table_pauses_and_says_so_by_dm(room):
    people = await begin(room, 2)
    for _ in people:
        await next_person(room, people)
        await room.skip(2 * TIMER + 1)
    assert (await room.events())[-1] == "all-idle" and (await room.loaded()).record.paused
    assert all("Resume" in labels_of(room.dm(person)) and not room.dm(person).flags.silent for person in people)
    await room.skip(7 * DAY + 1)
    assert await places(room) == {}


async def test_a_table_with_no_timer_that_stands_for_a_week_is_lost_by_the_one_it_waited_on(room):
    people = await begin(room, 3, rounds=2, timer="off")
    waited_on = await next_person(room, people)
    await room.skip(7 * DAY + 1)
    assert {name for name, place in (await places(room)).items() if place > 1} == {waited_on.user.name}


async def test_the_last_person_is_asked_and_the_game_waits_for_the_answer(room):
    ada, bram = people = await begin(room, 2, rounds=2)
    await lose_seat(room, ada, people)
    assert {"Claim the win", "Wait", "Play on"} <= set(labels_of(room.dm(bram))) and not room.dm(bram).flags.silent
    assert ["I'm back" in labels_of(message) for message in (room.dm(ada), room.dm(bram), room.table())] == [
        True,
        False,
        False,
    ]
    state = (await room.loaded()).record.state
    await room.skip(HOUR)
    assert (await room.loaded()).record.state == state


@pytest.mark.parametrize("choice", ["claim", "leave", "end", "wait", "play on", "pause"])
async def test_whatever_the_last_person_chooses_the_absent_one_has_lost(room, choice):
    ada, bram = people = await begin(room, 2, rounds=2)
    await lose_seat(room, ada, people)
    if choice == "claim":
        await tap(room, bram, "Claim the win", "Claim the win")
    elif choice == "play on":
        await tap(room, bram, "Play on")
        await room.play_out([bram], Random(1))
    else:
        await (tap(room, bram, "Wait") if choice == "wait" else bram.slash(room.channel, f"lam2 {choice}"))
        await room.skip(7 * DAY + 1)
    assert await places(room) == {"Bram": 1, "Ada": 2}


async def test_coming_back_first_takes_up_the_game_again(room):
    ada, bram = people = await begin(room, 2, rounds=2)
    await lose_seat(room, ada, people)
    asked = room.dm(bram)
    claim = next(control["custom_id"] for control in controls_of(asked) if control["label"] == "Claim the win")
    await tap(room, bram, "Wait")
    await tap(room, ada, "I'm back")
    assert room.to_move(people) is ada and room.dm(bram).id != asked.id
    assert not any(claim in str(controls_of(dm)) for dm in room.dms(bram))
    assert (await room.loaded()).record.has_clock


async def test_an_absent_seat_ranks_behind_everyone_who_stayed_computers_too(room):
    ada, *others = await begin(room, 3, computers=1)
    await ada.slash(room.channel, "lam2 leave")
    await room.play_out(others, Random(1))
    found = await places(room)
    assert found["Ada"] == 4 and sorted(found.values()) == [1, 2, 3, 4]


@pytest.mark.parametrize(("rounds", "result"), [(0, {}), (1, {}), (2, {"Bram": 1, "Ada": 2})])
async def test_a_concession_counts_only_once_both_have_played_two_turns(room, rounds, result):
    ada, bram = await begin(room, 2, rounds=rounds)
    await tap(room, ada, "Details", "Concede")
    assert (await room.loaded()).actors and ("too early" in text_of(room.dm(ada))) == (not result)
    await tap(room, ada, "Concede")
    assert await places(room) == result
    assert all(("not counted" in text_of(message)) == (not result) for message in (room.table(), room.dm(bram)))


async def test_someone_who_never_moved_is_not_crowned(room):
    ada, bram = people = await begin(room, 2)
    await lose_seat(room, ada, people)
    assert "too early" in text_of(room.dm(bram))
    await tap(room, bram, "Claim the win")
    assert "too early" in text_of(room.dm(bram)) and (await room.loaded()).record.phase == "playing"
    await tap(room, bram, "Claim the win")
    assert await places(room) == {}


async def test_only_people_still_playing_vote(room):
    ada, bram, cora = await begin(room, 3)
    await bram.slash(room.channel, "lam2 end")
    for leaver in (bram, cora):
        await leaver.slash(room.channel, "lam2 leave")
        assert await room.refusal(leaver.slash(room.channel, "lam2 end")) == "away"
    assert await room.refusal(room.person("Spoiler").slash(room.channel, "lam2 end")) == "not-seated"
    assert (await room.loaded()).record.phase == "playing" and await next_person(room, [ada])


async def test_most_of_the_people_end_a_game_by_tapping_and_a_moderator_alone(room):
    ada, bram, _ = people = await begin(room, 3, rounds=2)
    await tap(room, ada, "Details", "Vote to end")
    assert "vote" not in await room.events()
    await tap(room, ada, "Vote to end")
    await tap(room, bram, "Details", "Vote to end", "Vote to end")
    assert (await room.events())[-1] == "ended" and await places(room) == {}
    await room.begin("lam2", people)
    await room.person("Mod", moderator=True).slash(room.channel, "lam2 end")
    assert (await room.events())[-1] == "ended-by-moderator"


async def test_one_person_who_leaves_computers_closes_the_table(room):
    (ada,) = await begin(room, 1, computers=2)
    await tap(room, ada, "Details", "Leave", "Leave")
    assert (await room.events())[-1] == "deserted" and await places(room) == {}


def look_ups(room):
    return [call for call in room.limited_calls() if "/members/" in call.path]


async def test_a_banned_member_who_plays_on_through_an_old_dm_comes_last(room):
    ada, *_ = people = await begin(room, 3)
    room.guild.remove_member(ada)
    await room.play_out(people, Random(2))
    assert (await places(room))["Ada"] == 3
    assert len(look_ups(room)) == 3


async def test_a_refused_dm_is_cause_to_look_and_then_nothing_waits_on_someone_who_is_gone(room):
    ada, *others = people = await begin(room, 3, timer="1d")
    await room.take_turn(ada)
    room.guild.remove_member(ada)
    room.env.inject_error("POST", f"/channels/{ada.user.dm_channel.id}/*", status=403, code=50278, times=None)
    await room.play_out(others, Random(1))
    assert "gone" in await room.events() and "timed-out" not in await room.events()
    assert (await places(room))["Ada"] == len(people)


async def test_a_long_wait_is_cause_to_look(room):
    ada, bram = await begin(room, 2, rounds=2, timer="1d")
    await room.skip(HOUR)
    assert len(look_ups(room)) == 1 and room.to_move([ada, bram]) is ada
    room.guild.remove_member(ada)
    await room.skip(12 * HOUR)
    assert await places(room) == {"Bram": 1, "Ada": 2}


async def test_a_dm_refused_for_a_passing_reason_is_tried_again_next_turn(room):
    ada, bram = await begin(room, 2)
    room.env.inject_error("POST", f"/channels/{bram.user.dm_channel.id}/*", status=400, code=40003)
    await room.take_turn(ada)
    mention = room.public()[-1]
    assert f"<@{bram.id}>" in mention.content and not moves_of(room.dm(bram))
    await bram.click((await bram.click(mention, label="My hand")).response, label="Draw")
    await room.take_turn(ada)
    assert moves_of(room.dm(bram)) and room.public() == [room.table()]


async def test_timing_out_and_resuming_cannot_hold_up_the_game(room):
    ada, bram = people = await begin(room, 2, rounds=1)
    for _ in people:
        await next_person(room, people)
        await room.skip(TIMER + 1)
    await tap(room, bram, "Resume")
    await room.skip(TIMER + 1)
    assert (await room.events()).count("all-idle") == 1 and await next_person(room, people) is ada


async def test_leaving_coming_back_and_asking_again_cannot_pester(room):
    ada, bram = await begin(room, 2, computers=1, timer="1d")
    before = len(room.dms(ada))
    for _ in range(3):
        for command in ("pause", "end", "leave"):
            await bram.slash(room.channel, f"lam2 {command}")
        assert "asked to" not in text_of(room.dm(ada))
        await tap(room, bram, "I'm back")
    assert len(room.dms(ada)) == before + 1


async def test_the_others_hear_of_a_vote_to_end_and_can_join_it_from_that_dm(room):
    ada, bram, cora = await begin(room, 3, timer="1d")
    before = len(room.dms(cora))
    await bram.slash(room.channel, "lam2 end")
    assert len(room.dms(cora)) == before + 1 and not room.dm(cora).flags.silent
    assert text_of(room.dm(ada)).count("end the game") == 1 and "Vote to end" in labels_of(room.dm(ada))
    await tap(room, cora, "Vote to end", "Vote to end")
    assert (await room.events())[-1] == "ended"


@pytest.mark.parametrize("request_", ["pause", "end"])
async def test_a_request_leaves_the_others_dms_with_the_one_who_made_it(room, request_):
    _, bram, cora = await begin(room, 3)
    await bram.slash(room.channel, f"lam2 {request_}")
    assert "asked to" in text_of(room.dm(cora))
    await bram.slash(room.channel, "lam2 leave")
    assert "asked to" not in text_of(room.dm(cora)) and labels_of(room.dm(cora))[0] == "Details"


async def test_the_last_reminder_warns_the_one_who_would_lose(room):
    people = await begin(room, 2, rounds=2, timer="off")
    waited_on = await next_person(room, people)
    await room.skip(6 * DAY + 1)
    assert [person for person in people if "you lose" in text_of(room.dm(person))] == [waited_on]


async def test_a_mention_explains_an_absence_as_a_dm_does(room):
    ada, bram = people = await begin(room, 2, rounds=2)
    await room.skip(TIMER + 1)
    while await next_person(room, people) is not ada:
        await room.take_turn(bram)
    for person in people:
        channel = person.user.dm_channel.id
        room.env.inject_error("POST", f"/channels/{channel}/*", status=403, code=50007, times=None)
    await room.skip(TIMER + 1)
    to_ada, to_bram = (next(m for m in room.public() if f"<@{person.id}>" in m.content) for person in people)
    assert "come last" in to_ada.content and "They lose unless" in to_bram.content
    question = (await bram.click(to_bram, label="Claim the win")).response
    await bram.click(question, label="Claim the win")
    assert await places(room) == {"Bram": 1, "Ada": 2}


async def test_the_last_person_stops_waiting_for_someone_who_is_gone(room):
    ada, bram = people = await begin(room, 2, computers=1)
    await lose_seat(room, ada, people)
    await tap(room, bram, "Wait")
    await room.change(lambda table: presence.remove_gone(table, [ada.id]))
    assert await next_person(room, people) is bram and "waiting" not in text_of(room.table())


async def test_the_one_who_waits_is_told_of_a_return_whoever_it_is(room):
    ada, bram, cora = people = await begin(room, 3, timer=10)
    await cora.slash(room.channel, "lam2 pause")
    await cora.slash(room.channel, "lam2 leave")
    while not (await player(room, ada)).away:
        await (room.skip(21) if await next_person(room, people) is ada else room.take_turn(bram))
    assert (await player(room, cora)).quiet_until > (await room.loaded()).now
    await tap(room, bram, "Wait")
    waiting = room.dm(bram)
    await tap(room, cora, "I'm back")
    assert room.dm(bram).id != waiting.id


async def test_a_pause_leaves_the_mention_by_which_an_absent_player_comes_back(room):
    ada, bram = people = await begin(room, 2, rounds=2)
    await ada.slash(room.channel, "parlour me", turns="channel")
    while not (await player(room, ada)).away:
        await (room.take_turn(bram) if room.to_move(people) else room.skip(TIMER + 1))
    await bram.slash(room.channel, "lam2 pause")
    (mention,) = (message for message in room.public() if "I'm back" in labels_of(message))
    await ada.click(mention, label="I'm back")
    assert (await player(room, ada)).present


async def test_the_last_reminder_reaches_the_absent_one_and_promises_no_further_week(room):
    ada, bram = people = await begin(room, 2, rounds=2)
    await lose_seat(room, ada, people)
    await bram.slash(room.channel, "lam2 pause")
    await room.skip(6 * DAY + 1)
    assert "you lose" in text_of(room.dm(ada)) and "I'm back" in labels_of(room.dm(ada))
    assert "six days" in text_of(room.dm(bram)) and "week" not in text_of(room.dm(bram))


async def test_a_vote_to_end_a_paused_race_reaches_the_others(room):
    ada, bram = people = room.people(2)
    await room.begin("sherlock", people)
    for person in people:
        await person.slash(room.channel, "sherlock pause")
    await ada.slash(room.channel, "sherlock end")
    await tap(room, bram, "Vote to end", "Vote to end")
    assert (await room.events())[-1] == "ended"
