import asyncio
import os
import re
import time
from contextlib import nullcontext
from random import Random

import pytest
from rich.cells import cell_len

from bot.runtime.ordering import KeyedLocks
from bot.store.database import Database
from bot.store.messages import Edited, SyncPass
from cogs.sherlock.screens import HEADINGS, PHONE_LINE, REACTIONS
from rules.computer.tactics import tactics_for
from rules.sherlock.text.verdicts import VOID_REASONS, proof, why_wrong
from rules.text import PLAIN
from tests.harness import controls_of, labels_of, open_room, reply_of, text_of

MORIARTY = REACTIONS[6]
FEATURES = "tiger|elephant|owl|library|garden|drawing room|top hat|moustache|monocle"


def answers(message, repeats_convict=False):
    return answers_in(message.embeds[0].description, repeats_convict)


def answers_in(description, repeats_convict=False):
    """The right reactions, worked out from the message alone as a player would. Empty while there is no answer."""
    lines = description.split("\n")
    suspects = {REACTIONS[place]: set(re.findall(FEATURES, line)) for place, line in enumerate(lines[:6])}
    earlier = re.findall(FEATURES, "\n".join(lines[7:10]))
    newest = re.findall(FEATURES, lines[10])
    if repeats_convict and newest and newest[0] in earlier:
        return [emoji for emoji, features in suspects.items() if newest[0] in features] or [MORIARTY]
    standing = [emoji for emoji, features in suspects.items() if features.isdisjoint(earlier + newest)]
    return [] if len(standing) > 1 else standing or [MORIARTY]


async def flip_until_solved(room, repeats_convict=False):
    while not (right := answers(room.table(), repeats_convict)):
        await room.skip(4)
    return right


def wrong(right):
    return next(emoji for emoji in REACTIONS if emoji not in right)


def verdicts(room):
    return [message.content for message in room.public() if not message.embeds]


async def public_view(room):
    table = await room.loaded()
    return table.game.view(table.state, None)


async def seats_of(room, people):
    users = [player.user for player in (await room.loaded()).record.players]
    return [users.index(person.id) for person in people]


async def scores_of(room, people):
    view = await public_view(room)
    return [view.scores[seat] for seat in await seats_of(room, people)]


async def away(room):
    return [player.user for player in (await room.loaded()).record.players if player.away]


def seats_in(accusations):
    return [accusation.seat for accusation in accusations]


async def react_back_to_back(room, message, taps):
    for person, emoji in taps:
        room.env.backend.add_reaction(room.channel.id, message.id, emoji, person.id)
    await room.env.settle()


@pytest.mark.parametrize("variant", ["classic", "accusing-alibis"])
async def test_a_whole_game_is_won_by_reacting(room, variant):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram], variant=variant)
    while "Rematch" not in labels_of(room.table()):
        right, message = await flip_until_solved(room, variant != "classic"), room.table()
        await react_back_to_back(room, message, list(zip([ada, ada, bram, bram], right, strict=False)))
    assert list((await public_view(room)).winners) == await seats_of(room, [ada])
    assert len(verdicts(room)) == 5 if variant == "classic" else len(verdicts(room)) > 5
    assert all("**Ada**" in verdict for verdict in verdicts(room))
    assert not room.dms(ada)


async def test_a_verdict_and_the_result_are_put_into_words(room):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram], pace=1)
    await room.skip(2)
    await ada.react(room.table(), MORIARTY)
    assert "Wrong, so out: Ada\n" in text_of(room.table())
    while not (right := answers(room.table())):
        await room.skip(1)
    await bram.react(room.table(), right[0])
    assert re.fullmatch(
        rf"Round 1: \*\*Bram\*\* caught {right[0]} (the .+|Moriarty)\.\n"
        rf"-# Proof: no.+\. \*\*Ada\*\* accused {MORIARTY}: \d suspects? still had no alibi\.",
        verdicts(room)[0],
    )
    assert "Last round won by: Bram\n" in text_of(room.table())
    while "Rematch" not in labels_of(room.table()):
        await room.skip(10)
    assert verdicts(room)[1].startswith("Round 2: Void: time ran out. Nobody caught ")
    assert "no winner" in text_of(room.table()) and "**Bram** · 1 card\n**Ada** · 0 cards" in text_of(room.table())


async def test_players_are_mentioned_once_and_flips_wait_for_the_study_pause(room):
    people = room.people(3)
    await room.begin("sherlock", people)
    stored = room.env.backend.get_message(room.channel.id, room.table().id)
    assert sorted(stored.ping_user_ids) == sorted(person.id for person in people)
    assert [str(reaction.emoji) for reaction in room.table().reactions] == list(REACTIONS)
    await room.env.advance_time(7.5)
    studied = text_of(room.table())
    assert (await public_view(room)).phase == "study"
    await room.env.advance_time(1)
    assert len((await public_view(room)).flips) == 1 and text_of(room.table()) != studied
    await people[0].react(room.table(), (await flip_until_solved(room))[0])
    assert (await public_view(room)).round == 2 and not room.table().content


async def test_a_round_keeps_its_height_and_its_picture(fake_redis, monkeypatch):
    async with open_room(monkeypatch, pictures=True) as room:
        people = [room.person(f"{number}{'漢' * 31}") for number in range(6)]
        await room.begin("sherlock", people)
        first = room.table()
        await room.skip(8)
        for person in people[:5]:
            await person.react(first, wrong(answers(room.table())))
        await flip_until_solved(room)
        await room.skip(4)
        last = room.table()
        assert (await public_view(room)).phase == "last-call" and last.id == first.id
        assert [file.id for file in last.attachments] == [file.id for file in first.attachments] != []
        edits = [call.json for call in room.limited_calls() if call.path.endswith(str(first.id))]
        for edit in edits:
            lines = edit["embeds"][0]["description"].replace("**", "").replace("\\", "").split("\n")
            assert len(lines) == len(first.embeds[0].description.split("\n"))
            assert all(cell_len(line) <= PHONE_LINE + 2 for line in lines[7:12]), lines


async def test_nothing_gives_away_an_answer_before_the_last_call(room):
    await room.begin("sherlock", room.people(2))
    await flip_until_solved(room)
    solved = text_of(room.table())
    assert HEADINGS["flipping"] in solved
    await room.env.advance_time(3.5)
    assert text_of(room.table()) == solved
    await room.env.advance_time(1)
    assert text_of(room.table()) == solved.replace(HEADINGS["flipping"], HEADINGS["last-call"])


async def test_a_wrong_accuser_is_out_and_is_told_why_only_afterwards(room):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram])
    right, message = await flip_until_solved(room), room.table()
    await ada.react(message, wrong(right))
    while_open = text_of(room.table())
    assert list((await public_view(room)).out) == await seats_of(room, [ada])
    assert while_open.count("Ada") == text_of(message).count("Ada") + 1
    await react_back_to_back(room, message, [(ada, right[0]), (bram, right[0])])
    (verdict,) = (await public_view(room)).verdicts
    assert seats_in(verdict.mistakes + verdict.catches) == await seats_of(room, [ada, bram])
    reason = str(why_wrong(verdict.mistakes[0].flaw))
    assert reason not in while_open
    assert all(part in verdicts(room)[0] for part in ("Ada", wrong(right), reason, "Bram", PLAIN(proof(verdict))))


async def test_late_clicks_and_clicks_on_an_earlier_round_cost_nothing(room):
    ada, bram, cora = room.people(3)
    await room.begin("sherlock", [ada, bram, cora])
    right, message = await flip_until_solved(room), room.table()
    await react_back_to_back(room, message, [(ada, right[0]), (bram, right[0]), (cora, wrong(right))])
    await room.skip(8)
    await bram.react(message, wrong(right))
    await ada.unreact(message, right[0])
    view = await public_view(room)
    assert (view.out, view.verdicts[0].mistakes, await scores_of(room, [ada, bram, cora])) == ((), (), [1, 0, 0])


async def test_other_emoji_and_spectators_change_nothing(room):
    ada, bram, spectator = room.people(3)
    await room.begin("sherlock", [ada, bram])
    right, message = await flip_until_solved(room), room.table()
    await react_back_to_back(room, message, [(spectator, right[0]), (ada, "🎉"), (ada, "7️⃣")])
    assert text_of(room.table()) == text_of(message)


async def test_a_reaction_counts_whatever_its_variation_selector_and_only_once(room):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram])
    (right,), message = await flip_until_solved(room), room.table()
    other_form = right + "🏽" if right == MORIARTY else right.replace("\ufe0f", "")
    await react_back_to_back(room, message, [(ada, other_form), (bram, right), (ada, right)])
    assert await scores_of(room, [ada, bram]) == [1, 0]
    assert "Ada **1**" in text_of(room.table()) and "Bram **0**" in text_of(room.table())


async def test_a_reaction_before_the_first_flip_is_ignored_and_taking_it_off_later_is_the_click(room):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram])
    await react_back_to_back(room, room.table(), [(ada, emoji) for emoji in REACTIONS])
    assert not (await room.loaded()).state.accusations
    (right,) = await flip_until_solved(room)
    await ada.unreact(room.table(), right)
    assert await scores_of(room, [ada, bram]) == [1, 0]


async def test_a_flip_that_discord_shows_late_still_gets_its_whole_pause(room, monkeypatch):
    await room.begin("sherlock", room.people(2))
    calls = room.bot.get_cog("Router").reconciler._calls
    edit = calls.edit

    async def slow_edit(*arguments):
        room.skipped += 3
        await edit(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(calls, "edit", slow_edit)
        await room.env.advance_time(8.25)
    flipped = text_of(room.table())
    await room.env.advance_time(3.5)
    assert len((await public_view(room)).flips) == 1 and text_of(room.table()) == flipped
    await room.env.advance_time(1)
    assert text_of(room.table()) != flipped


@pytest.mark.parametrize("mishap", ["restart", "gateway", "redis", "deletion"])
async def test_a_mishap_voids_only_the_open_round(room, fake_redis, mishap):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram])
    await ada.react(room.table(), (await flip_until_solved(room))[0])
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
    assert (view.round, view.verdicts[-1].ending, await scores_of(room, [ada, bram])) == (3, "interrupted", [1, 0])
    assert str(VOID_REASONS["interrupted"]) in verdicts(room)[-1] and len(verdicts(room)) == 2


async def test_a_round_whose_message_vanished_before_its_reactions_is_posted_again(room):
    room.env.inject_error("PUT", "*/reactions/*", status=503, times=None)
    await room.begin("sherlock", room.people(2))
    room.env.backend.faults.clear()
    # No event, as when the bot was away.
    del room.env.backend.messages[room.channel.id][room.table().id]
    await room.skip(5)
    assert len(room.table().reactions) == 7


async def test_a_lost_permission_and_a_vote_to_end_are_shown(room):
    people = room.people(2)
    room.env.inject_error("PUT", "*/reactions/*", status=403, code=50013, times=None)
    await room.begin("sherlock", people)
    assert "I need Add Reactions" in text_of(room.table())
    room.env.backend.faults.clear()
    await room.skip(5)
    assert "I need" not in text_of(room.table())
    await people[0].slash(room.channel, "sherlock end")
    assert "1 more vote" in text_of(room.table())


async def test_a_finished_round_that_a_late_edit_reopens_is_shrunk_again(room):
    ada, _ = people = room.people(2)
    await room.begin("sherlock", people)
    right, old, before = await flip_until_solved(room), room.table(), await room.loaded()
    message = room.env.backend.get_message(old.channel.id, old.id)
    embeds = message.embeds
    await react_back_to_back(room, old, [(ada, right[0])])
    shrunk = verdicts(room)
    message.embeds = embeds
    edit = Edited("table", old.channel.id, old.id, "1")
    await room.bot.store.tables.save_sync(before.stored, SyncPass(edits=(edit,)), None, 0)
    await room.skip(12)
    assert not room.env.backend.get_message(old.channel.id, old.id).embeds
    assert verdicts(room) == shrunk != []


async def test_an_open_race_is_never_moved(room):
    people = room.people(2)
    await room.begin("sherlock", people)
    message = room.table()
    assert str(message.id) in reply_of(await people[0].slash(room.channel, "sherlock table"))
    assert room.table().id == message.id


async def test_three_silent_rounds_end_the_game(room):
    await room.begin("sherlock", room.people(2), pace=1)
    while "Rematch" not in labels_of(room.table()):
        await room.skip(10)
    assert len(verdicts(room)) == 3 and (await room.loaded()).state.abandoned


async def test_computers_race_and_take_over_a_leavers_seat(room):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram], computers=1)
    await bram.slash(room.channel, "sherlock leave")
    assert "The computer plays for Bram" in text_of(room.table()) and not labels_of(room.table())
    offer = (await bram.slash(room.channel, "sherlock table")).response
    assert await away(room) == [bram.id]
    await bram.click(offer, label="I'm back")
    assert await away(room) == []
    await bram.slash(room.channel, "sherlock leave")
    while "Rematch" not in labels_of(room.table()):
        await room.skip(2)
    assert (await public_view(room)).winners and await scores_of(room, [ada]) == [0]


async def test_a_leavers_seat_races_at_normal_and_does_not_hide_the_goal(room, monkeypatch):
    ada, bram = room.people(2)
    await room.open("sherlock", [ada, bram], computers=1)
    menu = next(c["custom_id"] for c in controls_of(room.table()) if c["custom_id"].startswith("level"))
    await room.pick(ada, room.table(), menu, "hard")
    await room.click(ada, room.table(), "Begin")
    tactics, levels = type(tactics_for((await room.loaded()).game)), set()
    monkeypatch.setattr(tactics, "react", lambda self, view, level, rng: levels.add(level))
    await bram.slash(room.channel, "sherlock leave")
    while (await public_view(room)).phase == "study":
        await room.skip(2)
    assert levels == {"normal", "hard"} and "5 cards win" in text_of(room.table())


async def misjudged_races(room, monkeypatch, races, stop_at_first=False):
    """Six players tap back to back while each Redis call takes up to 20 ms more. Counts the wrong awards."""
    people, rng, misjudged = room.people(6), Random(1), 0
    jitter = False

    def delayed(call):
        async def wrapper(*arguments):
            # A thread, since simcord would not wait in real time for a timer while it moves the clock.
            if jitter:
                await asyncio.to_thread(time.sleep, rng.uniform(0, 0.02))
            return await call(*arguments)

        return wrapper

    for name in ("call", "run"):
        monkeypatch.setattr(Database, name, delayed(getattr(Database, name)))
    for _ in range(races):
        if not room.public() or "Rematch" in labels_of(room.table()):
            room.channel = room.guild.create_text_channel("races")
            await room.begin("sherlock", people)
        right, message = await flip_until_solved(room), room.table()
        order, mistaken = rng.sample(people, 6), rng.randrange(3)
        taps = [(person, wrong(right) if place < mistaken else right[0]) for place, person in enumerate(order)]
        jitter = True
        await react_back_to_back(room, message, taps)
        jitter = False
        verdict, seats = (await public_view(room)).verdicts[-1], await seats_of(room, order)
        misjudged += (seats_in(verdict.mistakes), seats_in(verdict.catches)) != (seats[:mistaken], [seats[mistaken]])
        if misjudged and stop_at_first:
            break
    return misjudged


@pytest.mark.slow
async def test_the_first_correct_click_wins_every_race_however_uneven_redis_is(real_redis, monkeypatch):
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        assert await misjudged_races(room, monkeypatch, int(os.environ.get("RACES", 100))) == 0


async def test_races_are_misjudged_when_the_ordering_is_taken_out(real_redis, monkeypatch):
    monkeypatch.setattr(KeyedLocks, "hold", lambda self, key: nullcontext())
    async with open_room(monkeypatch, redis_url=real_redis.url) as room:
        assert await misjudged_races(room, monkeypatch, 30, stop_at_first=True)
