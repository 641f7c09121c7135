"""What the buttons and menus of a lobby do, and those that open one."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import cast

from bot.tables import lobby
from bot.tables.service import NoTable
from bot.tables.table import Table
from cogs.common.input.answers import Answer, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.input.opening import open_table
from cogs.common.input.people import as_player, made_by
from cogs.common.screens.lobby import LEVELS
from rules.computer.tactics import Level
from rules.game import Refusal
from rules.text import Text


def _quietly(edit: Callable[[Click, Table], None]) -> Action:
    """A change that the table's own message shows."""

    async def action(click: Click) -> Answer:
        await click.change(partial(edit, click))
        return Answer()

    return action


def _join(click: Click, table: Table) -> None:
    lobby.join(table, click.user, as_player(click.interaction.user).name)


def _set_level(click: Click, table: Table) -> None:
    if click.value not in LEVELS:
        raise Refusal("level", Text("There is no such level."))
    lobby.set_level(table, click.user, cast(Level, click.value))


def _enlarge(click: Click, table: Table) -> None:
    larger = click.screens(table).larger(table.game)
    if larger is None:
        raise Refusal("outdated", Text("The table is already as large as it can be."))
    lobby.change_options(table, click.user, larger[1])


async def _rematch(click: Click) -> Answer:
    """The first to press it opens a lobby, and the others join that."""
    table = await click.load()
    setup, tables = table.record.setup, click.bot.tables
    if waiting := await click.bot.store.tables.in_channel(*click.table_id[:2]):
        with suppress(NoTable):
            record = (await tables.load(waiting)).record
            if record.phase == "lobby" and record.setup.game == setup.game:
                await tables.change(
                    waiting, click.interaction.id, made_by(click.interaction.user, partial(_join, click))
                )
                return reply("You have a seat in the new game.")
    return await open_table(click.bot, click.interaction, click.screens(table), setup)


async def _open_in_thread(click: Click) -> Answer:
    setup = await click.bot.store.drafts.take(click.interaction.guild_id or 0, click.control.argument)
    if setup is None:
        raise Refusal(
            "outdated", Text("That offer was used or has run out. Start the game again, with the option thread.")
        )
    return await open_table(click.bot, click.interaction, click.games[setup.game], setup, thread=True)


ACTIONS: dict[str, Action] = {
    "join": _quietly(_join),
    "stand": _quietly(lambda click, table: lobby.leave(table, click.user)),
    "add-computer": _quietly(lambda click, table: lobby.add_computer(table, click.user)),
    "remove": _quietly(lambda click, table: lobby.remove(table, click.user, click.value)),
    "begin": _quietly(lambda click, table: lobby.begin(table, click.user)),
    "level": _quietly(_set_level),
    "enlarge": _quietly(_enlarge),
    "rematch": _rematch,
    "thread": _open_in_thread,
}
SLOW_ACTIONS = frozenset({"thread"})
