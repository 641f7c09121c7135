"""Which table a command is about, and asking when it could be several."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

import discord

from bot.client import Parlour
from bot.store.errors import Unreadable
from bot.tables.service import NoTable
from bot.tables.table import Table
from cogs.common.screens import long_lists, paging, table_list, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Choice, Menu, Screen
from rules.text import Text


async def open_tables(bot: Parlour, user: int) -> list[Table]:
    """Those at which the person has a seat, in every server."""
    tables = []
    for table_id in await bot.store.tables.of_user(user, only_open=True):
        # One that cannot be read is in the log, and must not hide the others.
        with suppress(NoTable, Unreadable):
            table = await bot.tables.load(table_id)
            seat = table.record.seat_of(user)
            if table.record.phase != "closed" and seat is not None and not table.players[seat].gone:
                tables.append(table)
    return tables


async def table_here(bot: Parlour, interaction: discord.Interaction, or_last: bool = False) -> Table | None:
    if interaction.guild_id is None:
        return None
    store, place = bot.store.tables, (interaction.guild_id, interaction.channel_id or 0)
    table_id = await store.in_channel(*place) or (await store.last_in_channel(*place) if or_last else None)
    return table_id and await bot.tables.load(table_id)


async def tables_meant(bot: Parlour, interaction: discord.Interaction, game: str, ending: bool = False) -> list[Table]:
    """The person's own table here, or else theirs in this channel's threads, or else anyone's here.

    In a DM, all of their own. A moderator who is `ending` a table may mean either theirs or the one here.
    """
    user, here = interaction.user.id, await table_here(bot, interaction)
    local = [here] if here is not None and here.record.setup.game == game else []
    if local and local[0].record.seat_of(user) is not None:
        return local
    own = [one for one in await open_tables(bot, user) if one.record.setup.game == game and _is_near(interaction, one)]
    return own + local if not own or (ending and local and moderates(interaction, local[0])) else own


def moderates(interaction: discord.Interaction, table: Table) -> bool:
    """Discord tells us a person's rights only for the channel that they are in."""
    return (interaction.guild_id, interaction.channel_id) == table.stored.id[:2] and is_moderator(interaction)


def is_moderator(interaction: discord.Interaction) -> bool:
    rights = interaction.permissions
    return rights.manage_messages or rights.manage_channels or rights.manage_guild


def which_screen(
    games: Mapping[str, AnyScreens], tables: Sequence[Table], user: int, command: str, page: str = ""
) -> Screen:
    """`command` is the game, a dot and what to do. A menu, so that a second tap cannot answer the next question."""
    pages = table_list.pages_of(tables, user)
    at = long_lists.page_number(page, pages)
    heading = Text("**Which table?** This is how they stood at {time}.", time=words.moment(tables[0].now, 0))
    entries = (table_list.entry(games, number, table, user) for number, table in pages[at])
    choices = tuple(_choice(games, number, table, user) for number, table in pages[at])
    return Screen(
        (words.say(heading), *entries),
        rows=(
            Menu(words.label(Text("Choose a table…")), control("at-table", argument=command), choices),
            *long_lists.page_buttons(at, pages, lambda to: control("which-table", argument=f"{command}:{to}")),
        ),
    )


def _choice(games: Mapping[str, AnyScreens], number: int, table: Table, user: int) -> Choice:
    names = Names(table.players, table.stored.sync.nameless)
    company = names.label(table_list.company(table, user, games[table.record.setup.game].title))
    fits = paging.length(company) <= paging.CHOICE_LIMIT
    return Choice(words.label(Text("Table {number}", number=number)), str(table.stored.id), company if fits else "")


def _is_near(interaction: discord.Interaction, table: Table) -> bool:
    if interaction.guild_id is None:
        return True
    if interaction.guild_id != table.stored.id.guild:
        return False
    place = interaction.guild.get_channel_or_thread(table.stored.id.channel) if interaction.guild else None
    # discord.py forgets a thread that has gone quiet, and with it the thread's channel.
    return place is None or (isinstance(place, discord.Thread) and place.parent_id == interaction.channel_id)
