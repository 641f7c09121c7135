"""What the buttons and menus of a lobby do, and those that open one."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.tables import lobby
from bot.tables.table import Table
from cogs.common.input import inviting, members, places, sequels
from cogs.common.input.answers import Answer, explain
from cogs.common.input.clicks import Action, Click
from cogs.common.input.opening import open_table
from cogs.common.screens import lobby_pages, words
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.lobby import LEVELS
from rules.game import AnyGame, Options, Refusal
from rules.text import Text


def _changing(edit: Callable[[Click, Table], None]) -> Action:
    """The lobby's own message shows the change, and so does the Options page if it was made there."""

    async def action(click: Click) -> Answer:
        table = await click.change(partial(edit, click))
        if click.in_private:
            return Answer(lobby_pages.options_screen(click.screens(table), table), in_place=True)
        return Answer()

    return action


async def _join(click: Click) -> Answer:
    table, guild = await click.load(), click.table_id.guild
    player = await members.player_for(click.bot, click.interaction, guild, table.record.setup.game)
    try:
        table = await click.change(partial(lobby.join, player=player))
    except lobby.NoRoom as refusal:
        return Answer(lobby_pages.no_room_screen(table, explain(refusal)))
    await click.bot.store.pings.forgive(guild, click.user)
    if not click.in_private:
        return Answer()
    place = words.channel(click.table_id.channel)
    return Answer(lobby_pages.pointing_to(table, Text("You have a seat in the new game, in {place}.", place=place)))


async def _begin(click: Click) -> Answer:
    table = await click.change(partial(lobby.begin, user=click.user))
    await places.rename_thread(click.bot, click.screens(table).title, table)
    if click.in_private and table.game.real_time:
        return Answer(lobby_pages.pointing_to(table, Text("The race is about to start.")))
    return Answer()


async def _options_page(click: Click) -> Answer:
    table = await click.load()
    lobby.require_host(table, click.user, Text("Only the host can change the options."))
    return Answer(lobby_pages.options_screen(click.screens(table), table))


def _set_option(click: Click, table: Table, argument: str | None = None) -> None:
    options = chosen_options(click.screens(table), table.game, argument or click.control.argument, click.value)
    lobby.change_options(table, click.user, options)


def _set_timer(click: Click, table: Table) -> None:
    lobby.set_timer(table, click.user, chosen_timer(lobby_pages.TIMERS, click.value))


def chosen_options(screens: AnyScreens, game: AnyGame, argument: str, picked: str) -> Options:
    """A menu's id names the option, and a button's names the value too."""
    name, _, pressed = argument.partition("=")
    values = [value for value in dict(screens.lobby.options(game)).get(name, {}) if str(value) == (pressed or picked)]
    if not values:
        raise _not_offered()
    return screens.lobby.changed(game.options, name, values[0])


def chosen_timer(offered: Sequence[int], picked: str) -> int:
    if picked not in map(str, offered):
        raise _not_offered()
    return int(picked)


def _set_level(click: Click, table: Table) -> None:
    level = next((level for level in LEVELS if level == click.value), None)
    if level is None:
        raise _not_offered()
    lobby.set_level(table, click.user, level)


def _not_offered() -> Refusal:
    return Refusal("outdated", Text("That choice is no longer on offer."))


async def _open_in_thread(click: Click) -> Answer:
    setup = await click.bot.store.drafts.take(click.interaction.guild_id or 0, click.control.argument)
    if setup is None:
        raise Refusal(
            "outdated", Text("That offer was used or has run out. Start the game again, with the option thread.")
        )
    return await open_table(click.bot, click.interaction, click.games[setup.game], setup, thread=True)


ACTIONS: dict[str, Action] = {
    "join": _join,
    "stand": _changing(lambda click, table: lobby.leave(table, click.user)),
    "add-computer": _changing(lambda click, table: lobby.add_computer(table, click.user)),
    "remove": _changing(lambda click, table: lobby.remove(table, click.user, click.value)),
    "begin": _begin,
    "level": _changing(_set_level),
    "options-page": _options_page,
    "option": _changing(_set_option),
    # A button of version 1.0.
    "enlarge": _changing(partial(_set_option, argument="deck=combined")),
    "timer": _changing(_set_timer),
    "invite-page": inviting.invite_page,
    "invite": inviting.invite,
    "ping-role": inviting.ping_role,
    "decline": inviting.decline,
    "challenge": inviting.challenge,
    "rematch": sequels.rematch,
    "second": sequels.second_table,
    "thread": _open_in_thread,
}
SLOW_ACTIONS = frozenset({"thread"})
