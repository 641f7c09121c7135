import re
from pathlib import Path

import pytest

from bot.clock import HOUR
from bot.store import pings
from bot.store.dm_channels import DM_CHANNEL_DAYS
from bot.store.drafts import DRAFT_SECONDS
from bot.store.servers import REMOVED_DAYS
from bot.store.tables import KEEP_DAYS
from cogs.common.input.router import Router
from rules import catalog
from tests.cogs.parlour.helpers import actions_of
from tests.harness import labels_of, reply_of, text_of


@pytest.mark.parametrize("game", catalog.NAMES)
async def test_the_help_teaches_each_game_and_opens_its_lobby(room, game):
    ada, title = room.person("Ada"), Router.of(room.bot).games[game].title
    shown = await ada.slash(room.channel, "parlour help")
    assert f"</{game} start:" in reply_of(shown)
    assert title in reply_of(await room.pick(ada, shown.response, "teach", game))

    await ada.click(shown.response, label=f"Play {title}")
    assert title in text_of(room.table()) and "Join" in labels_of(room.table())
    from_button = (await room.loaded()).record.setup
    other = room.guild.create_text_channel("other")
    await ada.slash(other, f"{game} start")
    assert from_button == (await room.loaded(other)).record.setup


@pytest.mark.parametrize("game", catalog.NAMES)
async def test_learn_to_play_comes_first_and_two_taps_begin_a_game_against_easy_with_no_clock(room, game):
    ada = room.person("Ada")
    shown = (await ada.slash(room.channel, "parlour help")).response
    assert labels_of(shown)[0] == "Learn to play"
    games = (await ada.click(shown, label="Learn to play")).response
    await ada.click(games, custom_id=f"learn::{game}")
    record = (await room.loaded()).record
    assert (record.phase, record.setup.game, record.setup.level, record.has_clock) == ("playing", game, "easy", False)
    assert sorted((player.user is None, player.novice) for player in record.players) == [(False, True), (True, False)]


async def test_in_a_dm_the_help_offers_only_what_works_there(room):
    shown = (await room.person("Ada").user.slash("parlour help")).response
    assert actions_of(shown) == ["teach", "commands", "privacy"]


async def test_the_help_names_only_commands_that_exist(room):
    ada = room.person("Ada")
    shown = await ada.click((await ada.slash(room.channel, "parlour help")).response, label="Commands")
    named = set(re.findall(r"</([a-z0-9 ]+):\d+>", reply_of(shown)))
    assert {"parlour games", "parlour me", "parlour settings"} <= named <= set(ada.available_commands(room.channel))


async def test_the_help_counts_the_seats_of_the_largest_table(room):
    assert "2–10 players · </lam2 start:" in reply_of(await room.person("Ada").slash(room.channel, "parlour help"))


async def test_the_bot_and_the_privacy_page_state_the_times_that_are_kept_to(room):
    ada = room.person("Ada")
    shown = await ada.slash(room.channel, "parlour help")
    page = (Path(__file__).parents[3] / "docs/players/privacy.md").read_text(encoding="utf-8")
    for statement in (reply_of(await ada.click(shown.response, label="Privacy")), page):
        assert all(f"{days} days after" in statement for days in (KEEP_DAYS, REMOVED_DAYS, DM_CHANNEL_DAYS))
        assert "an hour" in statement.lower() and pings.WINDOW == HOUR
    assert f"{DRAFT_SECONDS // 60} minutes" in page
