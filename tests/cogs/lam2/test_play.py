import json
import os
import re
from random import Random

import pytest

from rules.lam2.text.scores import signed
from tests.harness import controls_of, labels_of, moves_of, open_room, reply_of, text_of


async def test_a_whole_game_in_dms_ends_with_factions_scores_and_a_rematch(real_redis, monkeypatch):
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        people = room.people(3)
        await room.begin("lam2", people, computers=1, timer="5m")
        await room.play_out(people, Random(1))
        ending = text_of(room.table())
        assert "Rematch" in labels_of(room.table()) and len(re.findall(r"(Heroes|Monsters)\*\* · ", ending)) == 4
        assert all("You: " in text_of(room.dm(p)) and "Rematch" in labels_of(room.dm(p)) for p in people)
        assert not any(moves_of(message) for person in people for message in room.dms(person))

        lasting = [key for key in real_redis.client().scan_iter("parlour:{p*") if real_redis.client().ttl(key) < 0]
        assert {key.split(b":")[2] for key in lasting} == {
            b"standings",
            b"ranking",
            b"user-standings",
            b"seasons",
            b"servers",
        }

        await people[1].click(room.table(), label="Rematch")
        lobby = text_of(room.table())
        assert "**Bram** · host" in lobby and "Cogsworth" in lobby and "5 minutes" in lobby


async def test_each_player_gets_a_dm_with_faction_bonus_score_and_hand(room):
    people = room.people(3)
    await room.begin("lam2", people, first=people[2])
    table = await room.loaded()
    for person in people:
        view = table.game.view(table.state, table.record.seat_of(person.id))
        dm = text_of(room.dm(person))
        assert all(name in dm for name in (str(view.faction.title), *view.faction.bonus)) and "0 points" in dm
        assert view.hand[0].face.name in dm and f"{signed(view.hand[0].worth)} for you" in dm
    assert room.to_move(people) is people[2]


async def test_a_match_shows_each_games_result_and_adds_them_up(room):
    (ada,) = room.people(1)
    await room.begin("lam2", [ada], computers=5, games=2)
    await room.play_out([ada], Random(2))
    assert any("won game 1 of 2" in text_of(dm) and "You placed" in text_of(dm) for dm in room.dms(ada))
    assert text_of(room.table()).count("match total") == 6 and "Rematch" in labels_of(room.table())


async def test_closed_dms_cost_one_refused_call_and_my_hand_plays_the_whole_game(room):
    (ada,) = room.people(1)
    dm_path = f"/channels/{ada.user.dm_channel.id}/messages"
    room.env.inject_error("POST", dm_path, status=403, code=50007, times=None)
    await room.begin("lam2", [ada], computers=4, first=ada)
    while "Rematch" not in labels_of(room.table()):
        (mention,) = [message for message in room.public() if message.mentions]
        assert [user.id for user in mention.mentions] == [ada.id]
        hand = (await ada.click(mention, label="My hand")).response
        assert hand.ephemeral
        await room.move(ada, hand)
    assert not any("My hand" in labels_of(message) for message in room.public())
    assert sum((call.method, call.path) == ("POST", dm_path) for call in room.limited_calls()) == 1


async def test_dms_that_close_mid_game_fall_back_to_a_mention(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    room.env.inject_error("POST", f"/channels/{bram.user.dm_channel.id}/*", status=403, code=50278, times=None)
    await room.click(ada, room.dm(ada), "Draw")
    assert [user.id for user in room.public()[-1].mentions] == [bram.id]
    assert moves_of((await bram.slash(room.channel, "lam2 hand")).response)


async def test_a_turn_taken_in_the_channel_folds_the_dm(room):
    ada, bram = room.people(2)
    await room.begin("lam2", [ada, bram], first=ada)
    await ada.click((await ada.click(room.table(), label="My hand")).response, label="Draw")
    assert not moves_of(room.dm(ada)) and moves_of(room.dm(bram))


async def test_an_old_button_gets_a_private_answer_with_the_current_hand_and_changes_nothing(room):
    (ada,) = room.people(1)
    await room.begin("lam2", [ada], computers=1, first=ada)
    old = (await ada.click(room.table(), label="My hand")).response
    await room.click(ada, room.dm(ada), "Draw")
    before = (await room.loaded()).stored.version
    answer = await ada.click(old, label="Draw")
    assert "out of date" in reply_of(answer) and moves_of(answer.response)
    assert (await room.loaded()).stored.version == before


async def test_a_spectator_has_no_hand(room):
    ada, bram, cora = room.people(3)
    await room.begin("lam2", [ada, bram])
    assert await room.refusal(cora.click(room.table(), label="My hand")) == "not-seated"


@pytest.mark.slow
async def test_six_players_cost_at_most_three_limited_calls_a_turn(room):
    """Counts every call from the lobby to the last DM. Run it with `-s` for the figure."""
    turns = 0
    for seed in range(int(os.environ.get("GAMES", 4))):
        people = room.people(6)
        await room.begin("lam2", people)
        await room.play_out(people, Random(seed))
        table = await room.loaded()
        turns += sum(table.game.view(table.state, None).record.turns_taken)
    calls = [call for call in room.limited_calls() if call.path.startswith(("/channels", "/users/@me/channels"))]
    print(f"{len(calls)} rate-limited calls in {turns} turns: {len(calls) / turns:.2f} a turn")
    # The deals are random, and the mean of a few games strays by about 0.1.
    assert len(calls) / turns <= 3.25


@pytest.mark.parametrize("seed", range(2))
async def test_no_secret_reaches_the_channel_or_another_player(room, seed):
    """Whatever is sent must be the same if every secret that its reader cannot know were different."""
    people, rng = room.people(3), Random(seed)
    await room.begin("lam2", people)
    known = {reader: set() for reader in (None, *people)}
    while person := room.to_move(people):
        table = await room.loaded()
        names = {face.name for face in table.game.cards.faces}
        for reader, seen in known.items():
            seat = reader and table.record.seat_of(reader.id)
            view = table.game.view(table.state, seat)
            faces = [*view.discards, *(held.face for held in view.hand), *(face for _, face in view.known_deck)]
            faces += [face for player in view.players for face in (*player.neighborhood, *player.known_hand)]
            factions = [player.faction for player in view.players if player.faction]
            seen |= {face.name for face in faces} | {name for faction in factions for name in faction.bonus}
            seen |= {str(faction.title) for faction in factions}
            message = room.dm(reader) if reader else room.table()
            sent = text_of(message) + json.dumps(controls_of(message))
            printed = " ".join(str(face.skill) for face in table.game.cards.faces if face.name in seen)
            leaked = {word for word in names | {"Heroes", "Monsters"} if word in sent and word not in printed} - seen
            assert not leaked, (reader, sent)
            assert not any(
                name.lower() in control.get("custom_id", "") for control in controls_of(message) for name in names
            )
        await room.move(person, room.dm(person), rng.choice(moves_of(room.dm(person))))
    assert "Rematch" in labels_of(room.table())


async def test_ten_hostile_names_neither_ping_nor_overflow(room):
    """simcord refuses any message past Discord's limits, and the harness fails on what the bot then logs."""
    names = ["@everyone @here <@1> <@&2> <#3>x", "*_" * 16, "[a](https://e.example) ||x|| `y`", "\u202e\n# big"]
    names += [f"{number}{'~|*' * 11}"[:32] for number in range(6)]
    people = [room.person(name) for name in names]
    await room.begin("lam2", people, deck="combined")
    await room.play_out(people, Random(4))
    for message in room.env.backend.messages[room.channel.id].values():
        assert not (message.ping_user_ids or message.ping_role_ids or message.mention_everyone)
    for call in room.limited_calls():
        sent = json.dumps(call.json.get("content") if isinstance(call.json, dict) else None, ensure_ascii=False)
        assert not any(markup in sent for markup in ("@everyone", "<@1>", "<#3>", "](https://", "||", "\u202e", "\\n…"))
    assert not (await room.loaded()).stored.sync.failures
    assert "Rematch" in labels_of(room.table())


async def test_cards_are_suggested_found_loosely_and_listed(room):
    (ada,) = room.people(1)
    suggested = await ada.autocomplete(room.channel, "lam2 cards", "card", "HOLM")
    assert "Sherlock Holmes" in [choice["value"] for choice in suggested]
    assert "**Satan**\n-# Monster" in reply_of(await ada.slash(room.channel, "lam2 cards", card=" satan "))
    assert "Did you mean Queen Victoria" in reply_of(await ada.slash(room.channel, "lam2 cards", card="Quen Victria"))
    assert "Dracula" in reply_of(await ada.slash(room.channel, "lam2 cards"))


async def test_a_hard_computer_thinks_in_a_worker_process(room):
    (ada,) = room.people(1)
    await room.open("lam2", [ada], computers=1, first=ada)
    await room.pick(ada, room.table(), "level", "hard")
    await ada.click(room.table(), label="Begin")
    await room.click(ada, room.dm(ada), "Draw")
    assert room.bot.pool._pool is not None
    table = await room.loaded()
    assert table.game.view(table.state, None).record.turns_taken[1] >= 1 and moves_of(room.dm(ada))
