"""The help, and its buttons."""

from collections.abc import Mapping

from bot.store.records import Setup
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.input.opening import open_table
from cogs.common.screens import legacy, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.rules import rules_screen
from cogs.common.screens.screen import Button, Choice, Menu, Screen
from rules.game import Refusal
from rules.text import Text

BUTTONS_IN_A_ROW = 5
HOW_TO_START = "Press a game to open a table here, for friends or computers. Its `start` command has more options."
OTHER_COMMANDS = "`stats`, `leaderboard`, `pack` for your own cards, and `forget` to delete your data."


def help_screen(games: Mapping[str, AnyScreens]) -> Screen:
    blurbs = [
        (screens.title, f"{words.say(screens.blurb)}\n{_seats(screens)} players · `/{name} start`")
        for name, screens in games.items()
    ]
    buttons = [
        Button(f"Play {screens.title}", control("play", argument=name), "primary") for name, screens in games.items()
    ]
    rules = tuple(Choice(screens.title, name) for name, screens in games.items())
    return legacy.Screen(
        title="Midnight Parlour",
        body=HOW_TO_START,
        sections=(*blurbs, ("More in /parlour", OTHER_COMMANDS)),
        rows=(
            *(tuple(buttons[at : at + BUTTONS_IN_A_ROW]) for at in range(0, len(buttons), BUTTONS_IN_A_ROW)),
            Menu("How to play…", control("teach"), rules),
            (Button("Privacy", control("privacy")),),
        ),
    )


def _seats(screens: AnyScreens) -> str:
    game = screens.game()
    larger = screens.larger(game)
    fewest, most = game.seats[0], (screens.game(larger[1]) if larger else game).seats[-1]
    return str(most) if fewest == most else f"{fewest}–{most}"


def _screens(click: Click, name: str) -> AnyScreens:
    if name not in click.games:
        raise Refusal("no-game", Text("That game is no longer here. See /parlour help."))
    return click.games[name]


async def _play(click: Click) -> Answer:
    screens = _screens(click, click.control.argument)
    options = screens.game.options_type().model_dump(mode="json")
    setup = Setup(game=screens.game.name, options=options, timer=screens.game.turn_seconds)
    return await open_table(click.bot, click.interaction, screens, setup)


async def _teach(click: Click) -> Answer:
    return Answer(rules_screen(_screens(click, click.value), 0))


ACTIONS: dict[str, Action] = {"play": _play, "teach": _teach}
