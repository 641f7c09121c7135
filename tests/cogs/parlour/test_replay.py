import pytest

from bot.store import keys
from bot.store.log import Entry
from bot.store.tables import KEEP_DAYS
from cogs.common.screens.names import Names
from cogs.parlour.replay import MOST_EVENTS, steps_of
from rules import catalog
from rules.game import GAME_OVER, Event
from tests.cogs.parlour.helpers import concede, fast_forward
from tests.harness import controls_of, labels_of, reply_of, text_of


def move_shown(message):
    """The heading and lines of the present move."""
    fields = message.embeds[0].fields
    start = next(at for at, field in enumerate(fields) if field.name.startswith("Move "))
    return fields[start].name, [line for field in fields[start:] for line in field.value.split("\n")]


def enabled(message):
    return [control["label"] for control in controls_of(message) if "label" in control and not control.get("disabled")]


async def read_through(person, message):
    lines = move_shown(message)[1]
    while "Next" in enabled(message):
        message = (await person.click(message, label="Next")).response
        lines += move_shown(message)[1]
    return lines


@pytest.mark.slow
@pytest.mark.parametrize("game", catalog.NAMES)
async def test_an_onlooker_steps_privately_through_every_event(room, game):
    *players, onlooker = room.people(3)
    await room.begin(game, players)
    await fast_forward(room)
    table = await room.loaded()
    events = [event for entry in await room.bot.store.tables.log(table.stored.id) for event in entry.events]
    calls = len(room.limited_calls())
    opened = await onlooker.click(room.table(), label="Replay")
    assert opened.response.ephemeral
    lines, names = await read_through(onlooker, opened.response), Names(table.players)
    for line, event in zip(lines, events, strict=True):
        assert names.say(event.text) in line
        assert line.startswith("🔒") == (event.to is not None)
    assert len(room.limited_calls()) == calls


async def test_a_secret_says_whose_it_was(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    _, lines = move_shown((await ada.click(room.table(), label="Replay")).response)
    assert any(line.startswith("🔒 **Bram** joined") and line.endswith("(seen by Bram)") for line in lines)


async def test_buttons_and_the_menu_jump_within_the_game(room):
    ada, _ = people = room.people(2)
    await room.begin("lam2", people)
    await fast_forward(room)
    message = (await ada.click(room.table(), label="Replay")).response
    last = int(move_shown(message)[0].split()[-1])
    assert enabled(message) == ["Next", "+10", "End"]
    for label, move in [("+10", 11), ("Back", 10), ("−10", 1), ("End", last), ("Back", last - 1), ("+10", last)]:
        answer = (await ada.click(message, label=label)).response
        assert answer.id == message.id and move_shown(answer)[0] == f"Move {move} of {last}"
        message = answer
    assert enabled(message) == ["Back", "Start", "−10"] and "won the game" in text_of(message)
    stop = controls_of(message)[-1]["options"][12]
    jumped = await ada.select(message, [stop["value"]], custom_id=controls_of(message)[-1]["custom_id"])
    assert move_shown(jumped.response)[0] == f"{stop['label']} of {last}"


async def test_a_running_match_shows_its_finished_games_and_nothing_of_the_next(room):
    ada, _ = people = room.people(2)
    await room.begin("lam2", people, games=2)
    assert "Replay" not in labels_of(room.table())
    await fast_forward(room, until=lambda table: table.state.finished and sum(table.state.turns_taken) > 3)
    opened = (await ada.click(room.table(), label="Replay")).response
    end = (await ada.click(opened, label="End")).response
    assert "won game 1" in move_shown(end)[1][-1] and "Next" not in enabled(end)
    assert "Game 2" not in text_of(end) + str(controls_of(end))

    await fast_forward(room)
    stops = controls_of((await ada.click(room.table(), label="Replay")).response)[-1]["options"]
    assert len(stops) <= 25 and any(stop["description"].startswith("Game 2 of 2 began") for stop in stops)


def test_steps_end_with_each_game_and_are_never_too_long_to_show():
    play, over, deal = Event("play", "Played."), Event(GAME_OVER, "Over."), Event("deal", "A secret.", 1)
    log = [Entry("", 0, (), events) for events in ([play] * (MOST_EVENTS + 1), [], [play, over, deal], [play])]
    assert steps_of(log, closed=True) == [[play] * MOST_EVENTS, [play], [play, over], [deal], [play]]
    assert steps_of(log, closed=False) == [[play] * MOST_EVENTS, [play], [play, over]]
    assert steps_of(log[:2], closed=False) == []


async def test_a_replay_outlives_a_restart_and_a_state_that_the_rules_can_no_longer_read(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    stored = (await room.loaded()).stored
    stored.record.state = "{}"
    await room.bot.store.database.call("HSET", keys.table(stored.id), "table", stored.record.encode())
    await room.restart()
    lines = await read_through(ada, (await ada.click(room.table(), label="Replay")).response)
    assert lines[-1] == "**Bram** left and conceded."


async def test_a_replay_lasts_as_long_as_it_says(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    stored = (await room.loaded()).stored
    seconds = await room.bot.store.database.call("TTL", keys.log(stored.id))
    assert seconds == pytest.approx(KEEP_DAYS * 86400, abs=60)
    until = int(stored.record.changed_at + KEEP_DAYS * 86400)
    assert f"deleted <t:{until}:R>" in reply_of(await ada.click(room.table(), label="Replay"))
    await room.bot.store.database.call("DEL", keys.table(stored.id), keys.log(stored.id))
    assert f"kept for {KEEP_DAYS} days" in reply_of(await ada.click(room.table(), label="Replay"))
