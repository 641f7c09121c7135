"""What each common button and menu does."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

import discord

from bot.client import Parlour
from bot.store.messages import Content, Edited, Showing
from bot.store.records import TableId
from bot.tables import lobby, play
from bot.tables.service import Edit, NoTable
from bot.tables.table import Table
from cogs.common.input.answers import Answer, explain, say
from cogs.common.input.opening import open_table
from cogs.common.screens import private, safe_text, shared
from cogs.common.screens.context import PAGE_PREFIX
from cogs.common.screens.controls import Control, decode_move
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.lobby import LEVELS
from cogs.common.screens.screen import Screen
from cogs.common.sync import wanted
from cogs.common.sync.reconciler import Observation
from rules.computer.tactics import Level
from rules.game import Refusal, Seat
from rules.text import Text


@dataclass(slots=True)
class Click:
    bot: Parlour
    games: Mapping[str, AnyScreens]
    interaction: discord.Interaction
    control: Control
    value: str = ""
    """What was picked from a menu."""
    shows: Observation | None = None
    """What the clicked DM will show once the answer is delivered."""

    @property
    def user(self) -> int:
        return self.interaction.user.id

    @property
    def table_id(self) -> TableId:
        if self.control.table is None:
            raise NoTable
        return self.control.table

    @property
    def in_private(self) -> bool:
        message = self.interaction.message
        return self.interaction.guild_id is None or (message is not None and message.flags.ephemeral)

    def screens(self, table: Table) -> AnyScreens:
        return self.games[table.record.setup.game]

    async def load(self) -> Table:
        return await self.bot.tables.load(self.table_id)

    async def change(self, edit: Edit) -> Table:
        return await self.bot.tables.change(self.table_id, self.interaction.id, edit)


Action = Callable[[Click], Awaitable[Answer]]


def _quietly(edit: Callable[[Click, Table], None]) -> Action:
    """A change that the table's own message shows."""

    async def action(click: Click) -> Answer:
        await click.change(partial(edit, click))
        return Answer()

    return action


def _join(click: Click, table: Table) -> None:
    lobby.join(table, click.user, safe_text.clean_name(click.interaction.user.display_name))


def _set_level(click: Click, table: Table) -> None:
    if click.value not in LEVELS:
        raise Refusal("level", Text("There is no such level."))
    lobby.set_level(table, click.user, cast(Level, click.value))


def _enlarge(click: Click, table: Table) -> None:
    larger = click.screens(table).larger(table.game)
    if larger is None:
        raise Refusal("outdated", Text("The table is already as large as it can be."))
    lobby.change_options(table, click.user, larger[1])


async def _rules(click: Click) -> Answer:
    game, _, page = click.control.argument.partition(".")
    return Answer(shared.rules_screen(click.games[game], int(page)), in_place=click.control.action == "rules-page")


async def _hand(click: Click) -> Answer:
    table = await click.load()
    return Answer(private.hand_screen(click.screens(table), table, table.require_seat(click.user)))


async def _page(click: Click, page: str | None = None) -> Answer:
    table = await click.load()
    page = click.control.argument.partition(":")[2] if page is None else page
    seat = table.require_seat(click.user)
    screen = private.hand_screen(click.screens(table), table, seat, page)
    click.shows = _observation(click, table, seat, screen, None)
    return Answer(screen, in_place=click.in_private)


async def _move(click: Click) -> Answer:
    decision, _, choice = click.control.argument.partition(":")
    choice = click.value or choice
    if choice.startswith(PAGE_PREFIX):
        return await _page(click, choice.removeprefix(PAGE_PREFIX))
    seat, moves = map(int, decision.split("."))
    message = click.interaction.message.id if click.interaction.message else 0
    edit = partial(play.take_move, user=click.user, seat=seat, moves=moves, move=decode_move(choice), message=message)
    try:
        return _after_change(click, await click.change(edit), seat)
    except NoTable:
        raise
    except Refusal as refusal:
        table = await click.load()
        if table.record.seat_of(click.user) != seat:
            raise
        screen = private.hand_screen(click.screens(table), table, seat)
        return Answer(replace(screen, content=f"{explain(refusal)}\n{screen.content}"))


async def _come_back(click: Click) -> Answer:
    table = await click.change(partial(play.come_back, user=click.user))
    if table.game.real_time:
        return say("Welcome back. Your reactions count again.")
    # If it is their turn, a new DM is on its way.
    draw = private.folded_screen if click.interaction.guild_id is None else private.hand_screen
    click.shows = Observation(Content(Showing.FOLDED), "")
    return Answer(draw(click.screens(table), table, table.require_seat(click.user)), in_place=click.in_private)


def _after_change(click: Click, table: Table, seat: Seat) -> Answer:
    screens, called = click.screens(table), table.is_called(seat)
    folds = click.interaction.guild_id is None and not called
    screen = private.folded_screen(screens, table, seat) if folds else private.hand_screen(screens, table, seat)
    click.shows = _observation(click, table, seat, screen, wanted.folded(screens, table, seat).content)
    return Answer(screen, in_place=click.in_private)


def _observation(click: Click, table: Table, seat: Seat, screen: Screen, idle: Content | None) -> Observation:
    picture, clicked = screen.picture_name, click.interaction.message
    if clicked is None or not table.is_called(seat):
        return Observation(idle, picture)
    posted = table.stored.posted.get(str(seat))
    # An older DM that the player opened again is theirs to keep open.
    older = posted is not None and clicked.id < posted.message
    reopened = None if older else Edited(str(seat), clicked.channel.id, clicked.id)
    return Observation(wanted.browsing(table), picture, reopened)


async def _rematch(click: Click) -> Answer:
    """The first to press it opens a lobby, and the others join that."""
    table = await click.load()
    setup, tables = table.record.setup, click.bot.tables
    if waiting := await click.bot.store.tables.in_channel(*click.table_id[:2]):
        with suppress(NoTable):
            record = (await tables.load(waiting)).record
            if record.phase == "lobby" and record.setup.game == setup.game:
                await tables.change(waiting, click.interaction.id, partial(_join, click))
                return say("You have a seat in the new game.")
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
    "rules": _rules,
    "rules-page": _rules,
    "hand": _hand,
    "refresh": _page,
    "page": _page,
    "move": _move,
    "pick": _move,
    "back": _come_back,
    "rematch": _rematch,
    "thread": _open_in_thread,
}
SLOW_ACTIONS = frozenset({"thread"})
