"""No one person or server can crowd out the others, and quick clicks cost few calls."""

import pytest

from bot.runtime.rate_limit import RateLimit
from bot.tables import limits, quick_steps
from cogs.common.sync.reconciler import MOST_PUT_OFF, PUT_OFF_SECONDS
from tests.harness import moves_of, open_room, text_of

QUIET_SECONDS = quick_steps.QUIET_SECONDS


async def test_a_person_runs_one_race_at_a_time_until_it_pauses(room):
    (ada,) = room.people(1)
    await room.begin("sherlock", [ada], computers=1)
    other = room.guild.create_text_channel("other")
    await room.open("sherlock", [ada], computers=1, channel=other)
    assert await room.refusal(ada.click(room.table(other), label="Begin")) == "already-racing"
    await ada.slash(room.channel, "sherlock pause")
    assert await room.refusal(ada.click(room.table(other), label="Begin")) is None
    assert await room.refusal(ada.click(room.table(), label="Resume")) == "already-racing"


async def test_a_server_runs_only_so_many_races(room, monkeypatch):
    monkeypatch.setattr(limits, "RACES_FOR_A_SERVER", 2)
    reasons = []
    for person in room.people(3):
        channel = room.guild.create_text_channel("race")
        await room.open("sherlock", [person], computers=1, channel=channel)
        reasons.append(await room.refusal(person.click(room.table(channel), label="Begin")))
    assert reasons == [None, None, "server-full"]


@pytest.mark.parametrize(
    ("limit", "reason"), [("TABLES_FOR_A_PERSON", "too-many-tables"), ("TABLES_FOR_A_SERVER", "server-full")]
)
async def test_open_tables_are_limited_and_a_closed_one_does_not_count(room, monkeypatch, limit, reason):
    monkeypatch.setattr(limits, limit, 2)
    (ada,) = room.people(1)
    channels = [room.guild.create_text_channel("games") for _ in range(3)]
    assert [await room.refusal(ada.slash(channel, "lam2 start")) for channel in channels] == [None, None, reason]
    await ada.slash(channels[0], "lam2 end")
    assert await room.refusal(ada.slash(channels[2], "lam2 start")) is None


async def test_under_pressure_the_turn_goes_out_and_the_table_follows_within_a_bound(room, monkeypatch):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada, timer="1h")
    monkeypatch.setattr(RateLimit, "is_backed_up", lambda limit, guild: True)
    before = text_of(room.table())
    await room.take_turn(ada)
    assert moves_of(room.dm(bram)) and text_of(room.table()) == before
    for _ in range(MOST_PUT_OFF):
        await room.skip(PUT_OFF_SECONDS + 1)
    assert text_of(room.table()) != before


async def test_quick_steps_share_one_edit_of_the_table_and_a_turns_end_is_shown_at_once(fake_redis, monkeypatch):
    async with open_room(monkeypatch, quiet_seconds=QUIET_SECONDS) as room:
        people = room.people(2)
        await room.begin("terrors", people)
        while not (table := await room.loaded()).game.view(table.state, None).round:
            await room.move(person := room.to_move(people), room.dm(person))
        person, seat = room.to_move(people), table.actors[0]

        async def step():
            latest = await room.loaded()
            moves = latest.game.legal_moves(latest.state, seat)
            await room.change(lambda table: table.move(seat, next(move for move in moves if move[0] == "play")))

        before = len(room.sent_to(room.channel))
        for _ in range(3):
            await step()
            await room.skip(1)
        assert len(room.sent_to(room.channel)) == before
        await room.skip(QUIET_SECONDS)
        assert len(room.sent_to(room.channel)) == before + 1
        await step()
        await room.change(lambda table: table.move(seat, ("end",)))
        assert len(room.sent_to(room.channel)) == before + 2 and room.to_move(people) is not person


async def test_a_players_dm_channel_is_opened_once(room):
    ada, bram = room.people(2)
    for _ in range(2):
        await room.begin("lam2", [ada, bram])
        await ada.slash(room.channel, "lam2 leave")
        await room.restart()
    assert sum(call.path == "/users/@me/channels" for call in room.limited_calls()) == 2
