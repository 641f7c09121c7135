from pathlib import Path

import pytest

from bot.store.drafts import DRAFT_SECONDS
from bot.store.servers import REMOVED_DAYS
from bot.store.tables import KEEP_DAYS
from cogs.common.input.router import Router
from rules import catalog
from tests.harness import labels_of, reply_of, text_of


@pytest.mark.parametrize("game", catalog.NAMES)
async def test_the_help_teaches_each_game_and_opens_its_lobby(room, game):
    ada, title = room.person("Ada"), Router.of(room.bot).games[game].title
    shown = await ada.slash(room.channel, "parlour help")
    assert f"/{game} start" in reply_of(shown)
    assert reply_of(await room.pick(ada, shown.response, "teach", game)).startswith(title)

    assert "you are its host" in reply_of(await ada.click(shown.response, label=f"Play {title}"))
    assert title in text_of(room.table()) and "Join" in labels_of(room.table())
    from_button = (await room.loaded()).record.setup
    other = room.guild.create_text_channel("other")
    await ada.slash(other, f"{game} start")
    assert from_button == (await room.loaded(other)).record.setup


async def test_the_help_counts_the_seats_of_the_largest_table(room):
    assert "2–10 players · `/lam2 start`" in reply_of(await room.person("Ada").slash(room.channel, "parlour help"))


async def test_the_bot_and_the_privacy_page_state_the_times_that_are_kept_to(room):
    ada = room.person("Ada")
    shown = await ada.slash(room.channel, "parlour help")
    page = (Path(__file__).parents[3] / "docs" / "privacy.md").read_text(encoding="utf-8")
    for statement in (reply_of(await ada.click(shown.response, label="Privacy")), page):
        assert f"{KEEP_DAYS} days after" in statement and f"{REMOVED_DAYS} days after" in statement
    assert f"{DRAFT_SECONDS // 60} minutes" in page
