"""Nothing in a tournament waits on an absentee."""

from bot.clock import MINUTE
from bot.store.tournaments import FORFEIT
from bot.tournaments import standings
from tests.cogs.parlour.tournaments.night import Night
from tests.harness import controls_of, labels_of, moves_of

TURN = 91


async def duel(room, **options):
    night = await Night(room, 3).begin(**options)
    (table,) = await night.tables()
    return night, night.thread(table), *night.at(table)


async def outcome(night):
    record = await night.record()
    (pairing,) = (one for one in record.rounds[0] if one.number)
    return pairing.places, [record.entrants[number].status for number in pairing.entrants]


async def test_a_no_show_forfeits_and_is_dropped_though_the_game_is_too_short_to_rate_and_can_join_again(room):
    night, thread, absent, present = await duel(room)
    await room.skip(TURN)
    await room.skip(1)
    await room.move(present, room.dm(present))
    await room.skip(TURN)
    assert await outcome(night) == ([FORFEIT, 1], ["dropped", "in"])
    (table,) = await night.tables()
    assert table.record.places == () and table.record.result == (2, 1)
    assert "You win" in room.dm(present).content and "Rematch" not in labels_of(room.table(thread))
    assert absent.id not in {user.id for user in night.notices()[0].mentions}
    await night.press(absent, "Standings", "Join", on=room.dm(absent))
    assert (await night.statuses())[absent.name] == "in"


async def test_a_no_show_does_not_win_by_the_others_concession(room):
    night, thread, _, present = await duel(room)
    await room.skip(TURN)
    await present.slash(thread, "matchsticks leave")
    assert await outcome(night) == ([FORFEIT, 1], ["dropped", "in"])


async def test_conceding_loses_the_table_but_not_ones_place(room):
    night, thread, first, _ = await duel(room)
    await first.slash(thread, "matchsticks leave")
    assert await outcome(night) == ([2, 1], ["in", "in"])


async def test_a_deserted_table_pauses_and_then_everyone_forfeits(room):
    night, thread, *_ = await duel(room, format="knockout")
    for _ in range(2):
        await room.skip(TURN)
        await room.skip(1)
    assert "Resume" in labels_of(room.table(thread))
    await room.skip(5 * MINUTE + 1)
    assert await outcome(night) == ([FORFEIT, FORFEIT], ["dropped", "dropped"])
    # The one with the bye never moved.
    record = await night.record()
    assert (record.ending, record.champions) == ("finished", [])


async def test_a_table_has_two_pauses_which_end_by_themselves_and_no_vote_to_end(room):
    night, thread, *people = await duel(room)
    assert await room.refusal(people[0].slash(thread, "matchsticks end")) == "tournament"
    for _ in range(2):
        for person in people:
            await person.slash(thread, "matchsticks pause")
        assert not moves_of(room.dm(people[0]))
        await room.skip(5 * MINUTE + 1)
        assert moves_of(room.dm(people[0]))
    assert await room.refusal(people[0].slash(thread, "matchsticks pause")) == "no-pauses"
    details = await night.press(people[0], "Details", on=room.table(thread))
    assert [one["label"] for one in controls_of(details) if one.get("disabled")] == ["Pause"]
    assert "Vote to end" not in labels_of(details)


async def test_a_race_waits_for_its_players_and_drops_whoever_never_comes(room):
    night = await Night(room, 3).begin("sherlock", rounds=2)
    (table,) = await night.tables()
    thread, (absent, *present) = night.thread(table), night.at(table)
    await room.skip(100)
    for person in present:
        await person.click(room.table(thread), label="Ready")
    await room.skip(25)
    assert "Ready" not in labels_of(room.table(thread))
    await present[0].slash(thread, "sherlock leave")
    await present[1].slash(thread, "sherlock leave")
    assert set((await night.statuses()).values()) == {"dropped"} and not (await night.record()).champions
    assert absent.name in room.table(thread).content


async def test_a_deleted_table_is_a_draw(room):
    night, thread, *_ = await duel(room, format="knockout")
    room.env.backend.delete_channel(thread.id)
    await room.env.settle()
    places, statuses = await outcome(night)
    record = await night.record()
    assert places == [1, 1] and sorted(statuses) == ["beaten", "in"] and record.still_in == [0, 1]


async def test_withdrawing_asks_first_and_forfeits_the_game_in_hand(room):
    night = await Night(room, 3).begin("lam2", rounds=2)
    (table,) = await night.tables()
    leaver, *_ = night.at(table)
    question = await night.press(leaver, "Leave")
    assert (await night.statuses())[leaver.name] == "in"
    await night.press(leaver, "Leave", on=question)
    (table,) = await night.tables()
    assert table.players[0].away and "I'm back" not in labels_of(room.dm(leaver))
    await night.finish()
    record = await night.record()
    assert record.pairings[0].places[0] == FORFEIT and standings.ranking(record)[-1].points == 0
    late = room.person("Zelda")
    night.people.append(late)
    await late.click(night.live(), label="Join")
    await night.next_round()
    (table,) = await night.tables()
    assert late in night.at(table) and leaver not in night.at(table) and "Join" not in labels_of(night.live())


async def test_the_organiser_removes_settles_and_cancels(room):
    night = await Night(room, 6).begin()
    first, second, third = await night.tables()
    organiser, removed = night.organiser, night.at(first)[0]
    assert await room.refusal(removed.click(night.live(), label="Manage")) == "not-organiser"
    question = await night.pick(organiser, await night.press(organiser, "Manage"), removed.name)
    await night.press(organiser, "Remove", on=question)
    assert await room.refusal(removed.click(night.live(), label="Join")) == "removed"

    question = await night.pick(organiser, await night.press(organiser, "Manage"), "Table 2")
    again = await night.pick(organiser, await night.press(organiser, "Manage"), "Table 2")
    await night.pick(organiser, question, f"{night.at(second)[1].name} wins")
    assert await room.refusal(night.pick(organiser, again, "A draw")) == "settled"
    assert [one.places for one in (await night.record()).pairings] == [[FORFEIT, 1], [2, 1], None]
    assert (await night.tables())[1].record.result == (2, 1)

    await night.press(organiser, "Manage", "Cancel the tournament", "Yes, cancel it")
    third = (await night.tables())[2]
    assert (third.record.phase, third.record.result, (await night.record()).champions) == ("closed", (), [])
    assert labels_of(night.live()) == ["Run it again", "Details"]
