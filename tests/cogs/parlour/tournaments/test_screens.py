"""A crowd's lists: full pages, within a message, that open where the reader is."""

import re

import pytest

from cogs.common.input.router import Router
from cogs.common.screens import paging
from cogs.parlour.tournaments.context import TournamentContext
from cogs.parlour.tournaments.pages import page_screen
from tests.cogs.parlour.tournaments.night import Night
from tests.harness import open_room


@pytest.mark.parametrize("pictures", [True, False])
async def test_details_open_at_the_readers_own_page(fake_redis, monkeypatch, pictures):
    async with open_room(monkeypatch, pictures=pictures) as room:
        night = await crowd(room, 20)
        tournament = await room.bot.tournaments.load(night.id)
        context, pages = TournamentContext(Router.of(room.bot).games["matchsticks"], tournament), set()
        for person in night.people:
            screen = page_screen(context, person.id, "")
            shown = screen.picture.alt if pictures else "\n".join(screen.lines)
            assert re.search(rf"{person.name}\b", shown.replace("\N{INVISIBLE SEPARATOR}", "")) and "**1**" not in shown
            pages.add(screen.rows[0][1].label)
        assert len(pages) > 1


async def test_links_to_tables_fill_a_page_and_never_overfill_a_message(fake_redis, monkeypatch):
    async with open_room(monkeypatch, pictures=False) as room:
        night = await crowd(room, 24)
        live, page = night.live(), await night.press(night.people[0], "Details", "Tables")
        assert page.content.count("playing:") >= 6 and live.content.count("playing:") >= 4
        assert max(paging.length(one.content) for one in (live, page)) <= 2000


async def test_standings_in_text_say_where_each_plays(fake_redis, monkeypatch):
    async with open_room(monkeypatch, pictures=False) as room:
        night = await Night(room, 4).begin()
        assert night.live().content.count(", at table ") == 4


async def crowd(room, players):
    night = Night(room, players)
    await night.open(format="knockout")
    await night.enter_all()
    await night.organiser.click(night.live(), label="Begin")
    await night.next_round()
    return night
