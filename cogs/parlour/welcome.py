"""The help, and its buttons."""

from collections.abc import Mapping

from bot.store.records import Setup
from cogs.common import frames
from cogs.common.answers import Answer
from cogs.common.clicks import Action, Click
from cogs.common.controls import control
from cogs.common.face import AnyFace
from cogs.common.opening import open_table
from cogs.common.screen import Button, Choice, Menu, Screen
from rules.game import Refusal

BUTTONS_IN_A_ROW = 5
HOW_TO_START = "Press a game to open a table here, for friends or computers. Its `start` command has more options."
OTHER_COMMANDS = "`stats`, `leaderboard`, `pack` for your own cards, and `forget` to delete your data."


def help_screen(faces: Mapping[str, AnyFace]) -> Screen:
    games = [(face.title, f"{face.blurb}\n{_seats(face)} players · `/{name} start`") for name, face in faces.items()]
    buttons = [Button(f"Play {face.title}", control("play", argument=name), "primary") for name, face in faces.items()]
    rules = tuple(Choice(face.title, name) for name, face in faces.items())
    return Screen(
        title="Midnight Parlour",
        body=HOW_TO_START,
        sections=(*games, ("More in /parlour", OTHER_COMMANDS)),
        rows=(
            *(tuple(buttons[at : at + BUTTONS_IN_A_ROW]) for at in range(0, len(buttons), BUTTONS_IN_A_ROW)),
            Menu("How to play…", control("teach"), rules),
            (Button("Privacy", control("privacy")),),
        ),
    )


def _seats(face: AnyFace) -> str:
    game = face.game()
    larger = face.larger(game)
    fewest, most = game.seats[0], (face.game(larger[1]) if larger else game).seats[-1]
    return str(most) if fewest == most else f"{fewest}–{most}"


def _face(click: Click, name: str) -> AnyFace:
    if name not in click.faces:
        raise Refusal("no-game", "That game is no longer here. See /parlour help.")
    return click.faces[name]


async def _play(click: Click) -> Answer:
    face = _face(click, click.control.argument)
    options = face.game.options_type().model_dump(mode="json")
    setup = Setup(game=face.game.name, options=options, timer=face.game.turn_seconds)
    return await open_table(click.bot, click.interaction, face, setup)


async def _teach(click: Click) -> Answer:
    return Answer(frames.rules_screen(_face(click, click.value), 0))


ACTIONS: dict[str, Action] = {"play": _play, "teach": _teach}
