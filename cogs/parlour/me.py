"""`/parlour me`: how one person likes to play, in every server."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import discord

from bot.client import Parlour
from bot.store.preferences import Preferences
from bot.tables.table import Table
from cogs.common.input import finding, languages
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import reader
from cogs.common.screens.controls import control
from cogs.common.screens.screen import Button, Row, Screen
from cogs.common.screens.words import label, say, small
from cogs.parlour import language_choice
from rules.game import Refusal
from rules.text import Text

AT_THE_TABLE = ("by_dm", "pictures", "hints", "language")
"""The preferences of which a `Player` has a copy."""


class Position(NamedTuple):
    """One of the two of a switch."""

    name: Text
    meaning: Text
    button: Text
    """It leads to the other."""


SWITCHES = {
    "by_dm": (
        Position(
            Text("Turns: **in the channel**"),
            Text("I mention you there, and you press **My hand**."),
            Text("Turns by DM"),
        ),
        Position(
            Text("Turns: **by DM**"),
            Text("If your DMs are closed, I mention you instead."),
            Text("Turns in the channel"),
        ),
    ),
    "pictures": (
        Position(
            Text("Pictures: **off**"),
            Text("Your own screens are text. The table that everyone sees stays as it is."),
            Text("Turn pictures on"),
        ),
        Position(Text("Pictures: **on**"), Text("Wherever the server allows them."), Text("Turn pictures off")),
    ),
    "hints": (
        Position(Text("Hints: **off**"), Text("No lessons, and no **Hint** button."), Text("Turn hints on")),
        Position(
            Text("Hints: **on**"),
            Text("A first game explains itself. Against computers alone, card games have **Hint**."),
            Text("Turn hints off"),
        ),
    ),
    "invitations": (
        Position(
            Text("Invitations: **off**"),
            Text("Nobody can invite you, or call you to a rematch."),
            Text("Turn invitations on"),
        ),
        Position(
            Text("Invitations: **on**"),
            Text("Members can ping you with one."),
            Text("Turn invitations off"),
        ),
    ),
}
"""Off, and then on."""


async def choose(bot: Parlour, interaction: discord.Interaction, chosen: Mapping[str, bool | str | None]) -> Answer:
    user, store = interaction.user.id, bot.store.preferences
    changes = {name: value for name, value in chosen.items() if value is not None}
    preferences = (await store.get(user)).model_copy(update=changes)
    language = preferences.language or languages.of_app(interaction)
    if changes:
        await store.put(user, preferences)
        apply = partial(_apply, preferences.model_copy(update={"language": language}), user)
        for table in await finding.open_tables(bot, user):
            # Refused if it has closed meanwhile, or needs no change.
            with suppress(Refusal):
                await bot.tables.change(table.stored.id, interaction.id, apply)
    with reader.reading(language):
        return Answer(_screen(preferences), in_place=interaction.message is not None)


def _apply(preferences: Preferences, user: int, table: Table) -> None:
    table.require_open()
    seat = table.require_seat(user)
    player = table.players[seat]
    if all(getattr(player, name) == getattr(preferences, name) for name in AT_THE_TABLE):
        raise Refusal("unchanged", Text("Nothing changed."))
    if preferences.by_dm and not player.by_dm and table.is_called(seat):
        table.call(seat)
    for name in AT_THE_TABLE:
        setattr(player, name, getattr(preferences, name))


def _screen(preferences: Preferences) -> Screen:
    lines, buttons = [say(Text("**How you play**, in every server and at your open tables"))], []
    for name, positions in SWITCHES.items():
        on = getattr(preferences, name)
        lines += [say(positions[on].name), small(say(positions[on].meaning))]
        buttons.append(Button(label(positions[on].button), control("me", argument=f"{name}.{int(not on)}")))
    lines.append(say(language_choice.line(preferences.language)))
    # A row each, so that no button moves when another's label changes.
    rows: tuple[Row, ...] = (
        *((button,) for button in buttons),
        language_choice.menu(control("me", argument="language")),
    )
    return Screen(tuple(lines), rows=rows)


async def _switch(click: Click) -> Answer:
    name, _, on = click.control.argument.partition(".")
    if name == "language":
        return await choose(click.bot, click.interaction, {name: language_choice.stored(click.value)})
    return await choose(click.bot, click.interaction, {name: on == "1"} if name in SWITCHES else {})


ACTIONS: dict[str, Action] = {"me": _switch}
