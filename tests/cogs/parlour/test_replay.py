import re
from itertools import groupby

import pytest

from bot.store import keys
from bot.store.log import UNDO, Entry
from bot.store.records import TableId
from bot.store.tables import KEEP_DAYS
from cogs.common.screens.controls import control
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Screen
from cogs.common.sync.calls import DiscordCalls
from cogs.parlour.turns import ROUND, turns_of
from rules import catalog
from rules.game import GAME_OVER, TABLE, Event
from rules.text import WHO, Text
from tests.cogs.parlour.helpers import concede, control_of, enabled, fast_forward, in_bot, pages_from
from tests.harness import controls_of, labels_of, reply_of, text_of
from tests.stored.snapshots import FOLDER, restore

PLAY, DEAL = Event("play", Text("Played.")), Event("deal", Text("A secret."), 1)
OVER, LINE_UP = Event(GAME_OVER, Text("Over.")), Event(ROUND, Text("A round."))


def entry(seat, *events, scores=None, move=("move",)):
    return Entry("", seat, move, list(events), scores)


def outline(log, closed=True):
    return [(turn.game, turn.number, turn.events, turn.scores) for turn in turns_of(log, closed)]


def heading_of(message):
    return text_of(message).split("\n")[1].strip("*")


async def button_in(room, channel, custom_id):
    """A message of the bot's with any button on it."""
    screen = Screen(("A button",), rows=((Button("Press", custom_id),),))
    await in_bot(room, DiscordCalls(room.bot).post(channel.id, screen, custom_id, True))
    return channel.history()[-1]


@pytest.mark.slow
@pytest.mark.parametrize("game", catalog.NAMES)
async def test_an_onlooker_steps_privately_through_every_turn_and_its_score(room, game):
    *players, onlooker = room.people(3)
    await room.begin(game, players)
    await fast_forward(room)
    table = await room.loaded()
    log, names = await room.bot.store.tables.log(table.stored.id), Names(table.players)
    calls = len(room.limited_calls())
    opened = await onlooker.click(room.table(), label="Replay")
    assert opened.response.ephemeral
    pages = [text for text, _ in await pages_from(room, onlooker, opened.response)]
    rest = "\n".join(pages)
    for event in (event for entry in log for event in entry.events):
        _, found, rest = rest.partition(("🔒 " if event.to is not None else "\n") + names.say(event.text))
        assert found
    scores = [
        tuple(map(int, re.findall(r"\u00a0\*\*(-?\d+)", page.partition("📊")[2]))) for page in pages if "📊" in page
    ]
    logged = [entry.scores for entry in log if entry.scores]
    assert logged and [each for each, _ in groupby(scores)] == [each for each, _ in groupby(logged)]
    assert len(room.limited_calls()) == calls


def test_a_turn_holds_its_moves_and_its_score_and_nothing_that_was_undone():
    undone = Event("play", Text("Played in error."))
    log = [entry(TABLE, DEAL), entry(0, undone), entry(0, PLAY, move=UNDO), entry(0, PLAY), entry(1, PLAY)]
    log += [entry(0, scores=(1, 0)), entry(0, PLAY, OVER, scores=(2, 0))]
    assert outline(log) == [(1, 0, [DEAL], None), (1, 1, [PLAY, PLAY], (1, 0)), (1, 2, [PLAY, OVER], (2, 0))]


def test_a_round_begins_with_its_line_up_though_the_last_rounds_move_dealt_it():
    log = [entry(TABLE, LINE_UP), entry(0, PLAY), entry(1, PLAY, LINE_UP, scores=(0, 1)), entry(0, OVER, scores=(1, 1))]
    assert outline(log) == [(1, 1, [LINE_UP, PLAY, PLAY], (0, 1)), (1, 2, [LINE_UP, OVER], (1, 1))]


def test_a_round_keeps_the_score_of_a_verdict_that_comes_before_the_next_line_up():
    log = [entry(TABLE, DEAL), entry(0, LINE_UP), entry(1, PLAY, scores=(0, 1)), entry(TABLE, LINE_UP)]
    assert outline(log) == [(1, 0, [DEAL], None), (1, 1, [LINE_UP, PLAY], (0, 1)), (1, 2, [LINE_UP], None)]


def test_the_score_that_comes_with_the_next_deal_is_kept_from_a_running_match():
    log = [entry(TABLE, DEAL), entry(0, PLAY, OVER, DEAL, scores=(7, 1)), entry(1, PLAY, scores=(7, 2))]
    first_game = [(1, 0, [DEAL], None), (1, 1, [PLAY, OVER], None)]
    assert outline(log, closed=False) == first_game
    assert outline(log) == [*first_game, (2, 0, [DEAL], (7, 1)), (2, 1, [PLAY], (7, 2))]
    assert outline(log[:1], closed=False) == []


async def test_logs_of_format_1_go_by_turns_and_rounds(room):
    database, tables = room.bot.store.database, room.bot.store.tables
    await restore(database.redis, FOLDER / "format-1.json")
    seen = set()
    for key in await database.redis.keys("parlour:*:log:*"):
        table_id = TableId.parse(key.decode().rpartition(":")[2])
        game, log = (await tables.load(table_id)).record.setup.game, await tables.log(table_id)
        turns = turns_of(log, closed=True)
        seen.add(game)
        assert [event for turn in turns for event in turn.events] == [event for one in log for event in one.events]
        assert 1 < len(turns) < len(log) and not any(turn.scores for turn in turns)
        if game == "sherlock":
            assert [turn.events[0].kind for turn in turns] == [ROUND, ROUND]
        elif game == "lam2":
            assert {turn.events[0].kind for turn in turns if turn.number} == {"play", "draw"}
    assert seen == set(catalog.NAMES)


async def test_a_secret_says_whose_it_was(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    table = await room.loaded()
    secrets = [Event("peek", Text("{who} saw it.", who=WHO[seat]), 0) for seat in range(2)]
    await room.bot.store.database.call("RPUSH", keys.log(table.stored.id), entry(0, *secrets).encode())
    pages = await pages_from(room, ada, (await ada.click(room.table(), label="Replay")).response)
    first, second = Names(table.players).bold
    assert f"🔒 {first} saw it.\n🔒 {second} saw it. (seen by {first})" in pages[-1][0]


async def test_buttons_and_the_menu_jump_within_the_game(room):
    ada, *_ = people = room.people(4)
    await room.begin("lam2", people)
    await fast_forward(room)
    message = (await ada.click(room.table(), label="Replay")).response
    assert enabled(message) == ["+10", "End", "Next"]
    for label, turn in [("+10", 10), ("+10", 20), ("−10", 10), ("Back", 9)]:
        answer = (await ada.click(message, label=label)).response
        assert answer.id == message.id and heading_of(answer).startswith(f"Turn {turn} of")
        message = answer
    message = (await ada.click(message, label="End")).response
    assert enabled(message) == ["Start", "−10", "Back"]
    stop = control_of(message, "replay-turn")["options"][12]
    assert heading_of((await room.pick(ada, message, "replay-turn", stop["value"])).response).startswith(stop["label"])


async def test_a_button_of_the_first_release_opens_the_turn_of_its_move(room):
    ada, _ = people = room.people(2)
    await room.begin("lam2", people)
    await fast_forward(room)
    table_id = (await room.loaded()).stored.id
    for move, heading in [(0, "The start"), (1, "Turn 1 of")]:
        old = await button_in(room, room.channel, control("replay-at", table_id, f"{move}.next"))
        assert heading_of((await ada.click(old, label="Press")).response).startswith(heading)


async def test_from_a_result_dm_the_replay_leaves_the_result_and_opens_only_for_players(room):
    ada, bram, cora = room.people(3)
    await concede(room, ada, bram)
    result = room.dm(ada)
    opened = (await room.click(ada, result, "Replay")).response
    assert opened.id != result.id and "Rematch" in labels_of(room.dm(ada))
    assert (await room.click(ada, opened, "Next")).response.id == opened.id
    copy = await button_in(room, cora.user.dm_channel, control_of(result, "replay")["custom_id"])
    assert await room.refusal(room.click(cora, copy, "Press")) == "not-seated"


async def test_a_running_match_shows_its_finished_games_and_nothing_of_the_next(room):
    ada, _ = people = room.people(2)
    await room.begin("lam2", people, games=2)
    assert "Replay" not in labels_of(room.table())
    await fast_forward(room, until=lambda table: table.state.finished and sum(table.state.turns_taken) > 3)
    opened = (await ada.click(room.table(), label="Replay")).response
    end = (await ada.click(opened, label="End")).response
    assert heading_of(end).startswith("Game 1") and "Next" not in enabled(end)
    assert "Game 2" not in text_of(end) + str(controls_of(end))

    await fast_forward(room)
    stops = control_of((await ada.click(room.table(), label="Replay")).response, "replay-turn")["options"]
    assert len(stops) <= 25 and "Game 2 · The start" in [stop["label"] for stop in stops]


async def test_a_replay_outlives_a_restart_and_a_state_that_the_rules_can_no_longer_read(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    stored = (await room.loaded()).stored
    stored.record.state = "{}"
    await room.bot.store.database.call("HSET", keys.table(stored.id), "table", stored.record.encode())
    await room.restart()
    pages = await pages_from(room, ada, (await ada.click(room.table(), label="Replay")).response)
    assert Names(stored.record.players).say(stored.record.closing) in pages[-1][0]


async def test_a_replay_lasts_as_long_as_it_says(room):
    ada, bram = room.people(2)
    await concede(room, ada, bram)
    stored = (await room.loaded()).stored
    seconds = await room.bot.store.database.call("TTL", keys.log(stored.id))
    assert seconds == pytest.approx(KEEP_DAYS * 86400, abs=60)
    until = int(stored.record.changed_at + KEEP_DAYS * 86400)
    assert f"<t:{until}:f>" in reply_of(await ada.click(room.table(), label="Replay"))
    await room.bot.store.database.call("DEL", keys.table(stored.id), keys.log(stored.id))
    assert await room.refusal(ada.click(room.table(), label="Replay")) == "no-table"
