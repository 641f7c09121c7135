"""`/parlour games`: a person's open tables."""

from collections.abc import Mapping

from bot.client import Parlour
from bot.store.messages import TABLE_SLOT
from bot.tables.table import Table
from cogs.common.input import finding
from cogs.common.input.answers import Answer, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import long_lists, table_list, words
from cogs.common.screens.controls import address, control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Button, Screen
from rules.text import Command, Text


async def show(bot: Parlour, games: Mapping[str, AnyScreens], user: int, page: str = "") -> Answer:
    tables = await finding.open_tables(bot, user)
    if not tables:
        return reply(Text("You have no open table. {help} opens one, in a server.", help=Command("parlour help")))
    pages = table_list.pages_of(tables, user)
    at = long_lists.page_number(page, pages)
    heading = Text("**Your tables**, as they were at {time}", time=words.moment(tables[0].now, 0))
    entries = (table_list.entry(games, number, table, user) for number, table in pages[at])
    rows = (
        tuple(_button(number, table, user) for number, table in pages[at]),
        *long_lists.page_buttons(at, pages, lambda to: control("games", argument=to)),
        (Button(words.label(Text("Refresh")), control("games", argument=f"{at}:again")),),
    )
    return Answer(Screen((words.say(heading), *entries), rows=rows))


def _button(number: int, table: Table, user: int) -> Button:
    """A lobby and a race are played on the table's own message."""
    record, table_id = table.record, table.stored.id
    racing = table.game.real_time and not record.paused and table.players[table.require_seat(user)].present
    if record.phase == "lobby" or racing:
        posted = table.stored.posted.get(TABLE_SLOT)
        link = address(table_id, posted.message if posted else None)
        return Button(words.label(Text("Go to {number}", number=number)), link, "link")
    if table_list.waits_on(table, user):
        return Button(words.label(Text("Play {number}", number=number)), control("hand", table_id), "primary")
    return Button(words.label(Text("See {number}", number=number)), control("hand", table_id))


async def _turn_page(click: Click) -> Answer:
    answer = await show(click.bot, click.games, click.user, click.control.argument.partition(":")[0])
    return Answer(answer.screen, in_place=True)


ACTIONS: dict[str, Action] = {"games": _turn_page}
