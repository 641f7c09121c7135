"""The end of a game: a new DM for everyone, and the result at the foot of the channel."""

from random import Random

from tests.harness import labels_of, moves_of, text_of


async def test_everyone_gets_a_new_dm_and_the_result_comes_to_the_foot_of_the_channel(room):
    people = room.people(3)
    await room.begin("lam2", people)
    chat = await people[0].send(room.channel, "Good luck")
    await room.play_out(people, Random(1))
    assert room.channel.history()[-1].id == room.table().id > chat.id and len(room.public()) == 1
    for person in people:
        assert "Rematch" in labels_of(room.dm(person)) and not room.dm(person).flags.silent
        assert not any(map(moves_of, room.dms(person)))
    assert sum("You win" in text_of(room.dm(person)) for person in people) == 1


async def test_table_finds_the_result_afterwards(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram])
    await ada.slash(room.channel, "lam2 leave")
    result, dms = room.table(), len(room.dms(bram))
    await room.skip(3600)
    await bram.slash(room.channel, "lam2 table")
    assert room.table().id > result.id and text_of(room.table()) == text_of(result)
    assert len(room.public()) == 1 and len(room.dms(bram)) == dms


async def test_each_game_of_a_match_ends_with_a_dm_that_stays(room):
    people = room.people(5)
    await room.begin("lam2", people, games=2)
    await room.play_out(people, Random(1))
    for person in people:
        results = [labels_of(dm) for dm in room.dms(person) if "Replay" in labels_of(dm)]
        assert ["Rematch" in labels for labels in results] == [False, True]


async def test_with_closed_dms_the_end_is_a_mention_above_the_result(room):
    ada, bram = room.people(2)
    room.env.inject_error("POST", f"/channels/{bram.user.dm_channel.id}/*", status=403, code=50007, times=None)
    await room.begin("lam2", [ada, bram], first=ada)
    await ada.slash(room.channel, "lam2 leave")
    mention, result = room.public()
    assert f"<@{bram.id}>" in mention.content and result.id == room.table().id
    assert [call.method for call in room.limited_calls() if str(bram.user.dm_channel.id) in call.path] == [
        "POST",
        "GET",
    ]


async def test_a_hand_that_cannot_be_edited_later_names_no_turn_and_no_clock(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    assert "Your turn" in text_of(room.dm(ada)).split("\n")[0]
    hands = [(await person.click(room.table(), label="My hand")).response for person in (ada, bram)]
    for message in (*hands, room.dm(bram)):
        assert not any(words in text_of(message) for words in (":R>", "Your turn", " to play"))
    assert [bool(moves_of(hand)) for hand in hands] == [True, False]


async def test_details_and_back_keep_the_turn_and_an_onlooker_gets_the_public_details(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    before = text_of(room.dm(ada)), moves_of(room.dm(ada))
    await room.click(ada, room.dm(ada), "Details")
    await room.skip(2)
    assert {"How to play", "Table", "Pause"} <= set(labels_of(room.dm(ada)))
    await room.click(ada, room.dm(ada), "Back")
    assert (text_of(room.dm(ada)), moves_of(room.dm(ada))) == before
    seen = (await room.person("Onlooker").click(room.table(), label="Details")).response
    assert seen.ephemeral and "Pause" not in labels_of(seen) and "🔒" not in text_of(seen)
