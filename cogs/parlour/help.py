"""The help, and its buttons."""

from collections.abc import Mapping

from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.input.opening import open_table
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.paging import BUTTONS_IN_A_ROW
from cogs.common.screens.rules import rules_screen
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from cogs.common.screens.words import label, say, small
from rules.game import Refusal
from rules.text import Command, Text


def help_screen(games: Mapping[str, AnyScreens], in_server: bool) -> Screen:
    learn = Button(label(Text("Learn to play")), control("learn"), "success")
    commands = Button(label(Text("Commands")), control("commands"))
    rules = tuple(Choice(screens.title, name) for name, screens in games.items())
    teach = Menu(label(Text("How to play…")), control("teach"), rules)
    if in_server:
        advice = Text("New here? Press **Learn to play**. Or open a table here, for friends or computers.")
        play = [
            Button(label(Text("Play {game}", game=screens.title)), control("play", argument=name), "primary")
            for name, screens in games.items()
        ]
        rows: tuple[Row, ...] = ((learn,), *_rows(play), teach, (commands, _privacy()))
    else:
        advice = Text("A table needs a channel. To **Learn to play**, use {help} in a server.", help=_HELP)
        rows = (teach, (commands, _privacy()))
    return Screen((say(Text("**Midnight Parlour**")), say(advice), *map(_entry, games.values())), rows=rows)


_HELP = Command("parlour help")


def _entry(screens: AnyScreens) -> str:
    game = screens.game()
    fewest, most = game.seats[0], screens.lobby.most_seats(game)
    start = Command(f"{game.name} start")
    facts = (
        Text("{count} players · {start}", count=most, start=start)
        if fewest == most
        else Text("{fewest}–{most} players · {start}", fewest=fewest, most=most, start=start)
    )
    return f"**{screens.title}**\n{small(say(facts))}"


def _privacy() -> Button:
    return Button(label(Text("Privacy")), control("privacy"))


def _rows(buttons: list[Button]) -> tuple[Row, ...]:
    return tuple(tuple(buttons[at : at + BUTTONS_IN_A_ROW]) for at in range(0, len(buttons), BUTTONS_IN_A_ROW))


def game_named(games: Mapping[str, AnyScreens], name: str) -> AnyScreens:
    if name not in games:
        raise Refusal("no-game", Text("That game is not played here. See {help}.", help=_HELP))
    return games[name]


async def _learn(click: Click) -> Answer:
    if click.control.argument:
        screens = game_named(click.games, click.control.argument)
        return await open_table(click.bot, click.interaction, screens, learning=True)
    heading = Text(
        "**Learn to play** against an easy computer, with no turn clock. The game explains itself as you go."
    )
    blurbs = (f"**{screens.title}**\n{small(say(screens.blurb))}" for screens in click.games.values())
    buttons = [
        Button(screens.title, control("learn", argument=name), "success") for name, screens in click.games.items()
    ]
    return Answer(Screen((say(heading), *blurbs), rows=_rows(buttons)))


async def _commands(click: Click) -> Answer:
    lines = (
        Text("**Commands**"),
        Text("{games}: your open tables", games=Command("parlour games")),
        Text("{me}: your DMs, pictures, hints and invitations", me=Command("parlour me")),
        Text(
            "{stats} and {leaderboard}: wins, ratings, titles and past seasons",
            stats=Command("parlour stats"),
            leaderboard=Command("parlour leaderboard"),
        ),
        Text("{packs}: this server's own cards", packs=Command("parlour pack list")),
        Text(
            "{show}: the tournament, which a moderator opens with {start}",
            show=Command("parlour tournament show"),
            start=Command("parlour tournament start"),
        ),
        Text("{forget}: delete your data", forget=Command("parlour forget")),
        Text("**With Manage Server**"),
        Text("{settings}: timers, threads, pictures and a role to ping", settings=Command("parlour settings")),
        Text("{season}: name the champions, and start afresh", season=Command("parlour season end")),
        Text("{add}: play with your own cards", add=Command("parlour pack add")),
        Text("**In each game**"),
        Text("Its own commands include `start`, `rules`, `table`, `pause`, `leave` and `end`."),
    )
    return Answer(Screen(tuple(map(say, lines))))


async def _play(click: Click) -> Answer:
    screens = game_named(click.games, click.control.argument)
    return await open_table(click.bot, click.interaction, screens)


async def _teach(click: Click) -> Answer:
    return Answer(rules_screen(game_named(click.games, click.value), 0))


ACTIONS: dict[str, Action] = {"learn": _learn, "commands": _commands, "play": _play, "teach": _teach}
