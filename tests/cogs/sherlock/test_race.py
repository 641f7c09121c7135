"""Ready, the rounds and their verdicts, through the cogs."""

import re

import pytest
from rich.cells import cell_len

from cogs.sherlock.round import PHASES
from cogs.sherlock.symbols import FEATURE_SYMBOLS, REACTIONS
from rules.computer.tactics import tactics_for
from rules.sherlock.cards import Suspect
from rules.sherlock.state import Flip
from rules.sherlock.text.cards import CLEARANCES
from rules.sherlock.text.verdicts import why_wrong
from tests.cogs.sherlock.racing import (
    begin,
    flip_until_solved,
    is_over,
    public_view,
    react_back_to_back,
    reactions_on,
    scores_of,
    seats_of,
    wait_for,
    win_round,
    wrong,
)
from tests.cogs.sherlock.reading import MORIARTY, answers
from tests.harness import controls_of, labels_of, open_room, text_of
from tests.rules.sherlock.scenes import LINEUP


@pytest.mark.parametrize("variant", ["classic", "accusing-alibis"])
async def test_a_whole_game_is_won_by_reacting_and_leaves_a_line_for_each_round(room, variant):
    ada, bram = room.people(2)
    await begin(room, [ada, bram], variant=variant)
    while not is_over(room):
        right, message = await flip_until_solved(room), room.table()
        await react_back_to_back(room, message, list(zip([ada, ada, bram, bram], right, strict=False)))
        await room.skip(2)
    view, (*earlier, result) = await public_view(room), room.public()
    assert list(view.winners) == await seats_of(room, [ada])
    assert [message.content.partition(":")[0] for message in earlier] == [f"-# Round {n}" for n in range(1, view.round)]
    assert not any(message.reactions or message.components or message.attachments for message in earlier)
    why = "**Ada** was the first to 5 cards" if variant == "classic" else "The pile ran out"
    assert why in result.content and f"verdict** · Round {view.round}" in result.content and not result.reactions
    (dm,), (won, lost) = room.dms(bram), await scores_of(room, [ada, bram])
    assert all(part in dm.content for part in (why, f"You won {lost} card", f"**Ada** · {won} cards"))
    assert ("You were the first" if variant == "classic" else "you had the most") in room.dm(ada).content
    log = await room.bot.store.tables.log((await room.loaded()).stored.id)
    running = [entry.scores for entry in log if entry.scores]
    assert len(running) == view.round and running[-1] == view.scores


async def test_ready_is_a_new_message_that_pings_the_people_and_waits_for_them_all(room):
    ada, bram, onlooker = room.people(3)
    await room.open("sherlock", [ada, bram], computers=1)
    lobby = room.table()
    await ada.click(lobby, label="Begin")
    await room.skip(1)
    ready = room.table()
    pinged = room.env.backend.get_message(room.channel.id, ready.id).ping_user_ids
    assert room.public() == [ready] != [lobby] and sorted(pinged) == sorted([ada.id, bram.id])
    assert labels_of(ready) == ["Ready", "Details", "How to play"] and not ready.reactions
    await ada.click(ready, label="Ready")
    assert re.search(rf"✅\s<@{ada.id}>", text_of(room.table())) and text_of(room.table()).count("⏳") == 1
    assert await room.refusal(ada.click(room.table(), label="Ready")) == "ready-already"
    assert await room.refusal(onlooker.click(room.table(), label="Ready")) == "not-seated"
    await bram.click(room.table(), label="Ready")
    (study,) = room.public()
    assert reactions_on(study) == list(REACTIONS) and "<@" not in study.content
    assert [player.turns for player in (await room.loaded()).players] == [0, 0, 0]


async def test_the_race_goes_on_by_itself_and_flips_wait_for_the_study_pause(room):
    await room.begin("sherlock", room.people(2))
    await room.skip(29)
    assert (await public_view(room)).phase == "ready"
    await room.skip(1.25)
    await room.env.advance_time(7.5)
    assert str(PHASES["study"]) in text_of(room.table())
    await room.env.advance_time(1)
    (flip,) = (await public_view(room)).flips
    assert f"> {FEATURE_SYMBOLS[flip.alibi]} **{CLEARANCES[flip.alibi]}**" in text_of(room.table())


async def test_the_variant_tells_of_the_two_touches_before_and_during_the_race(room):
    await room.begin("sherlock", room.people(2), variant="accusing-alibis")
    for phase in ("ready", "study", "flipping"):
        await wait_for(room, phase)
        assert re.search("two touches.+a late one uses one up", text_of(room.table()))


@pytest.mark.parametrize("variant", ["classic", "accusing-alibis"])
async def test_a_round_keeps_its_lines_and_its_picture(fake_redis, monkeypatch, variant):
    async with open_room(monkeypatch, pictures=True) as room:
        people = [room.person(f"{number}{'漢' * 31}") for number in range(6)]
        await begin(room, people, variant=variant)
        first = room.table()
        await room.skip(8)
        for person in people[:5]:
            await person.react(first, wrong(answers(room.table())))
        await wait_for(room, "last-call")
        last = room.table()
        assert last.id == first.id and not any(line.startswith(REACTIONS) for line in last.content.split("\n"))
        assert [file.id for file in last.attachments] == [file.id for file in first.attachments] != []
        edits = [call.json["content"] for call in room.limited_calls() if call.path.endswith(str(first.id))]
        assert len(edits) >= 7
        for edit in edits:
            lines = zip(edit.split("\n"), first.content.split("\n"), strict=True)
            assert all(cell_len(re.sub(r"[*\\]", "", line)) <= 34 for line, was in lines if line != was), edit


async def test_nothing_gives_away_an_answer_before_the_last_call(room):
    await begin(room, room.people(2))
    await flip_until_solved(room)
    solved = text_of(room.table())
    await room.env.advance_time(3.5)
    assert text_of(room.table()) == solved
    await room.env.advance_time(1)
    assert "Tap when one or none" in solved and "tap now" in text_of(room.table())
    assert str(PHASES["flipping"]) in solved and str(PHASES["last-call"]) in text_of(room.table())


async def test_a_caught_suspects_replacement_is_announced(room):
    ada, _ = people = room.people(2)
    await begin(room, people)
    caught = REACTIONS[-1]
    while caught == REACTIONS[-1]:
        (caught,) = await flip_until_solved(room)
        await ada.react(room.table(), caught)
        await room.skip(2)
        assert (f"replaces {caught}" in text_of(room.table())) == (caught != REACTIONS[-1])
        await wait_for(room, "study")
    assert f"Suspect {caught} is new" in text_of(room.table())


async def test_the_verdict_can_be_checked_and_is_seen_before_the_next_round(room):
    ada, bram, cora, _ = people = room.people(4)
    await begin(room, people)
    (right,), message = await flip_until_solved(room), room.table()
    await ada.react(message, wrong([right]))
    while_open = text_of(room.table())
    await bram.react(message, right)
    await room.env.advance_time(1)
    await cora.react(message, right)
    assert "Out: Ada" in while_open and text_of(room.table()) == while_open
    await room.env.advance_time(1)
    (shown,), (verdict,) = room.public(), (await public_view(room)).verdicts
    reason = str(why_wrong(verdict.mistakes[0].flaw))
    assert reason not in while_open and not shown.reactions and labels_of(shown) == ["Details", "How to play"]
    for part in (
        f"**Bram** caught {right}",
        f"**Cora** had {right} right, but second",
        f"**Ada** tapped {wrong([right])}: {reason}",
    ):
        assert part in shown.content
    findings = re.findall(r"^\d\S+ (.+)\n-# (\w+): (.+)", shown.content, re.MULTILINE)
    assert len(findings) == 6
    for emoji, (features, finding, alibi) in zip(REACTIONS, findings, strict=False):
        cleared = finding == "Cleared" and alibi in features and str(CLEARANCES[alibi]) in while_open
        assert finding == "Guilty" if emoji == right else cleared
    await room.skip(9)
    assert room.table().id == shown.id
    await room.skip(2)
    line, study = room.public()
    assert line.content.startswith("-# Round 1: **Bram** caught") and str(PHASES["study"]) in study.content


async def test_a_scrambles_verdict_gives_a_line_to_each_thing_that_people_did(room):
    ada, bram, cora, dorian, edith = people = room.people(5)
    await begin(room, people, variant="accusing-alibis")

    def two_tigers_twice(table):
        table.state.lineup = [*LINEUP[:2], *LINEUP[3:], Suspect("owl", "library", "monocle")]
        table.state.flips, table.state.phase = [Flip(0, "tiger")] * 2, "flipping"
        table.record.state = table.game.dump(table.state)

    await room.change(two_tigers_twice)
    one, two, three = REACTIONS[:3]
    assert answers(room.table()) == [one, two]
    taps = [(ada, one), (ada, two), (bram, two), (cora, two), (dorian, three), (edith, three)]
    await react_back_to_back(room, room.table(), taps)
    await room.skip(2)
    assert text_of(room.table()).split("\n")[1:5] == [
        f"> It was {one} and {two}: “tiger” came twice.",
        f"✅ **Ada** caught {one} and {two}, and wins 2 cards.",
        f"🥈 **Bram** and **Cora** had {two} right, but later.",
        f"❌ **Dorian** and **Edith** tapped {three}: did not match the repeated tiger alibi.",
    ]


async def test_details_give_the_scores_and_a_recent_verdict_but_not_the_next_line_up(room):
    ada, bram, onlooker = room.people(3)
    await begin(room, [ada, bram])
    await win_round(room, ada)
    details = (await onlooker.click(room.table(), label="Details")).response
    assert "**Ada** · 1 card\n**Bram** · 0 cards" in details.content and REACTIONS[0] not in details.content
    again = (await onlooker.click(details, label="Round 1")).response
    assert again.content.partition("\n")[2] in text_of(room.table()) and "Back" in labels_of(again)


async def test_a_round_takes_eleven_calls_and_one_for_each_flip(room):
    ada, _ = people = room.people(2)
    await begin(room, people)
    await win_round(room, ada)
    before = len(room.limited_calls())
    await win_round(room, ada)
    assert len(room.limited_calls()) - before == 11 + len((await public_view(room)).verdicts[-1].flips)


async def test_reactions_on_a_verdict_or_on_what_is_left_of_one_cost_nothing(room):
    ada, bram = room.people(2)
    await begin(room, [ada, bram])
    await win_round(room, ada)
    verdict = room.table()
    await bram.react(verdict, REACTIONS[0])
    await wait_for(room, "flipping")
    await bram.react(verdict, REACTIONS[1])
    assert not (await room.loaded()).state.accusations and await scores_of(room, [ada, bram]) == [1, 0]


async def test_other_emoji_and_spectators_change_nothing(room):
    ada, bram, spectator = room.people(3)
    await begin(room, [ada, bram])
    right, message = await flip_until_solved(room), room.table()
    await react_back_to_back(room, message, [(spectator, right[0]), (ada, "🎉"), (ada, "7️⃣")])
    assert text_of(room.table()) == text_of(message)


async def test_a_reaction_counts_whatever_its_variation_selector_and_only_once(room):
    ada, bram = room.people(2)
    await begin(room, [ada, bram])
    (right,), message = await flip_until_solved(room), room.table()
    other_form = right + "🏽" if right == MORIARTY else right.replace("\ufe0f", "")
    await react_back_to_back(room, message, [(ada, other_form), (bram, right), (ada, right)])
    assert await scores_of(room, [ada, bram]) == [1, 0]
    assert re.search(r"Ada\s\*\*1\*\* · Bram\s\*\*0", text_of(room.table()))


async def test_an_early_reaction_is_ignored_taking_it_off_never_accuses_and_putting_it_on_again_does(room):
    ada, bram = room.people(2)
    await begin(room, [ada, bram])
    await react_back_to_back(room, room.table(), [(ada, emoji) for emoji in REACTIONS])
    (right,), message = await flip_until_solved(room), room.table()
    for emoji in (wrong([right]), right):
        await ada.unreact(message, emoji)
    assert not (await room.loaded()).state.accusations
    await ada.react(message, right)
    await room.skip(2)
    assert await scores_of(room, [ada, bram]) == [1, 0]


async def test_computers_race_and_take_over_a_leavers_seat(room):
    ada, bram = room.people(2)
    await begin(room, [ada, bram], computers=1)
    await bram.slash(room.channel, "sherlock leave")
    await wait_for(room, "verdict")
    assert "The computer plays for **Bram**" in text_of(room.table())
    await bram.click((await bram.click(room.table(), label="Details")).response, label="I'm back")
    assert "The computer plays" not in text_of(room.table())
    await bram.slash(room.channel, "sherlock leave")
    while not is_over(room):
        await wait_for(room, "flipping")
        await ada.react(room.table(), wrong(answers(room.table())))
        while (await public_view(room)).phase not in ("verdict", "over"):
            await room.skip(2)
    assert (await public_view(room)).winners and await scores_of(room, [ada]) == [0]


async def test_a_leavers_seat_races_at_normal(room, monkeypatch):
    ada, bram = room.people(2)
    await room.open("sherlock", [ada, bram], computers=1)
    menu = next(c["custom_id"] for c in controls_of(room.table()) if c["custom_id"].startswith("level"))
    await room.pick(ada, room.table(), menu, "hard")
    await room.click(ada, room.table(), "Begin")
    await wait_for(room, "study")
    tactics, levels = type(tactics_for((await room.loaded()).game)), set()
    monkeypatch.setattr(tactics, "react", lambda self, view, level, rng: levels.add(level))
    await bram.slash(room.channel, "sherlock leave")
    await wait_for(room, "flipping")
    assert levels == {"normal", "hard"}


@pytest.mark.parametrize("phase", ["ready", "flipping", "verdict"])
async def test_a_race_that_is_ended_early_leaves_nothing_live(room, phase):
    await room.begin("sherlock", room.people(2))
    await wait_for(room, phase)
    await room.person("Mod", moderator=True).slash(room.channel, "sherlock end")
    *earlier, result = room.public()
    assert is_over(room) and "**Ada** · 0 cards" in result.content and "next round" not in result.content
    assert len(earlier) == (phase == "verdict") and not any(message.components for message in earlier)
