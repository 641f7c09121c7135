"""`/parlour settings`: how a server's new tables open."""

from collections.abc import Mapping
from dataclasses import dataclass

import discord

from bot.client import Parlour
from bot.clock import DAY, HOUR, MINUTE
from bot.store.preferences import ServerSettings
from cogs.common.input.answers import Answer
from cogs.common.input.clicks import Action, Click
from cogs.common.input.durations import parse_timer
from cogs.common.screens import paging
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Button, Choice, Menu, Screen
from cogs.common.screens.words import label, say, small
from cogs.parlour import language_choice
from cogs.parlour.help import game_named
from rules.game import Refusal
from rules.text import Duration, Text

TIMERS = (2 * MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, DAY, 7 * DAY, 0)
DEFAULT, OFF = "default", "off"
NO_ROLE = 0


@dataclass(frozen=True, slots=True)
class Changes:
    """What is None stays as it is."""

    timer: str | None = None
    game: str | None = None
    threads: bool | None = None
    pictures: bool | None = None
    role: int | None = None
    language: str | None = None


def require_manager(interaction: discord.Interaction) -> None:
    # Discord's own default permissions would hide all of /parlour, not just these commands.
    if not interaction.permissions.manage_guild:
        raise Refusal("not-manager", Text("That takes the Manage Server permission."))


async def change(
    bot: Parlour, games: Mapping[str, AnyScreens], interaction: discord.Interaction, changes: Changes, page: str = ""
) -> Answer:
    require_manager(interaction)
    guild, store = interaction.guild_id or 0, bot.store.server_settings
    settings = await store.get(guild)
    if changes.timer is not None:
        settings.timers = _timers(settings.timers, games, changes.timer, changes.game)
    elif changes.game is not None:
        raise Refusal("timer", Text("The option `game` says whose timer to set, so give `timer` with it."))
    if changes.role == guild:
        raise Refusal("everyone", Text("A lobby never pings everyone. Choose a role that people can ask to have."))
    settings.role = settings.role if changes.role is None else changes.role or None
    settings.threads = settings.threads if changes.threads is None else changes.threads
    settings.pictures = settings.pictures if changes.pictures is None else changes.pictures
    settings.language = settings.language if changes.language is None else language_choice.stored(changes.language)
    if changes != Changes():
        await store.put(guild, settings)
    screen = _screen(settings, _timed(games), interaction, bot.settings.pictures)
    screen = paging.fit(screen, page, lambda to: control("settings", argument=f"page.{to}"))
    return Answer(screen, in_place=interaction.message is not None)


def _timed(games: Mapping[str, AnyScreens]) -> dict[str, AnyScreens]:
    return {name: screens for name, screens in games.items() if not screens.game.real_time}


def _timers(timers: dict[str, int], games: Mapping[str, AnyScreens], typed: str, game: str | None) -> dict[str, int]:
    if game is not None and game_named(games, game).game.real_time:
        raise Refusal("timer", Text("{game} is a race, and has no turn timer.", game=games[game].title))
    named = list(_timed(games)) if game is None else [game]
    if typed.strip().casefold() == DEFAULT:
        return {name: seconds for name, seconds in timers.items() if name not in named}
    return timers | dict.fromkeys(named, parse_timer(typed))


def _screen(
    settings: ServerSettings, games: Mapping[str, AnyScreens], interaction: discord.Interaction, host_draws: bool
) -> Screen:
    lines = [say(Text("**This server's settings**")), small(say(Text("Tables that are already open keep theirs.")))]
    lines += [
        say(Text("{game}: **{timer}**", game=screens.title, timer=_timer(screens, settings.timers.get(name))))
        for name, screens in games.items()
    ]
    lines.append(say(Text("Threads: **always**") if settings.threads else Text("Threads: **when asked for**")))
    if settings.threads and not interaction.app_permissions.create_public_threads:
        lines.append(small(say(Text("⚠️ I lack the Create Public Threads permission here."))))
    lines.append(say(Text("Pictures: **on**") if settings.pictures else Text("Pictures: **off**")))
    if settings.pictures and not host_draws:
        lines.append(small(say(Text("⚠️ Whoever hosts me has switched pictures off everywhere."))))
    lines.append(say(language_choice.line(settings.language)))
    language_menu = language_choice.menu(control("settings", argument="language"))
    switches = (
        Button(
            label(Text("Threads when asked") if settings.threads else Text("Always threads")),
            control("settings", argument=f"threads.{int(not settings.threads)}"),
        ),
        Button(
            label(Text("Turn pictures off") if settings.pictures else Text("Turn pictures on")),
            control("settings", argument=f"pictures.{int(not settings.pictures)}"),
        ),
    )
    return Screen(
        (*lines, *_role_lines(settings.role, interaction)),
        rows=(_timer_menu(games), _role_menu(interaction), language_menu, *((switch,) for switch in switches)),
    )


def _timer(screens: AnyScreens, seconds: int | None) -> Text:
    time = Duration(screens.game.turn_seconds if seconds is None else seconds)
    if seconds == 0:
        return Text("no clock")
    return (
        Text("{time} an action", time=time)
        if screens.game.clock_restarts_each_move
        else Text("{time} a turn", time=time)
    )


def _timer_menu(games: Mapping[str, AnyScreens]) -> Menu:
    choices = tuple(
        Choice(
            screens.title,
            f"{name}.{DEFAULT if seconds is None else seconds or OFF}",
            label(
                Text("{timer}: the game's default", timer=_timer(screens, None))
                if seconds is None
                else _timer(screens, seconds)
            ),
        )
        for name, screens in games.items()
        for seconds in (None, *TIMERS)
    )
    return Menu(label(Text("Set a default timer…")), control("settings", argument="timer"), choices)


def _role_lines(role_id: int | None, interaction: discord.Interaction) -> list[str]:
    if role_id is None:
        return [say(Text("Role that a lobby may ping: **none**"))]
    lines: list[str] = [say(Text("Role that a lobby may ping: {role}", role=Markdown(f"<@&{role_id}>")))]
    role = interaction.guild.get_role(role_id) if interaction.guild else None
    if role is not None and not role.mentionable and not interaction.app_permissions.mention_everyone:
        warning = Text("⚠️ It will hear nothing until you allow anyone to mention it, under Server Settings, Roles.")
        lines.append(small(say(warning)))
    return lines


def _role_menu(interaction: discord.Interaction) -> Menu:
    roles = reversed(interaction.guild.roles) if interaction.guild else ()
    choices = [Choice(role.name, str(role.id)) for role in roles if not (role.is_default() or role.is_bot_managed())]
    none = Choice(label(Text("No role")), str(NO_ROLE))
    return Menu(label(Text("Set the role to ping…")), control("settings", argument="role"), (none, *choices))


async def _control(click: Click) -> Answer:
    # A choice that was read on a page of its own comes by a button, as the menu's id and "=VALUE".
    argument, _, chosen = click.control.argument.partition("=")
    (name, _, value), picked = argument.partition("."), click.value or chosen
    changes, page = Changes(), ""
    if name == "page" or picked.startswith(paging.PAGE_PREFIX):
        page = picked.removeprefix(paging.PAGE_PREFIX) or value
    elif name == "timer":
        game, _, timer = picked.partition(".")
        changes = Changes(timer=timer, game=game)
    elif name == "language":
        changes = Changes(language=picked)
    elif name == "role":
        changes = Changes(role=int(picked))
    else:
        changes = Changes(threads=value == "1") if name == "threads" else Changes(pictures=value == "1")
    return await change(click.bot, click.games, click.interaction, changes, page)


ACTIONS: dict[str, Action] = {"settings": _control}
