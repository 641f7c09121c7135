"""Choosing a language, for a person or a server. The empty code leaves it to Discord's."""

from discord import app_commands

from cogs import locales
from cogs.common.screens.screen import Choice, Menu
from cogs.common.screens.words import label
from rules.text import Text

AUTO = "auto"
OPTION = [app_commands.Choice(name=code, value=code) for code in (AUTO, *locales.CODES)]


def stored(chosen: str) -> str:
    return chosen if chosen in locales.CODES else ""


def line(code: str) -> Text:
    """The globe is for someone who cannot read the present language."""
    return Text("🌐 Language: **{language}**", language=locales.own_name(code) if code else Text("automatic"))


def menu(control: str) -> Menu:
    choices = (Choice(locales.own_name(code), code) for code in locales.CODES)
    return Menu(label(Text("🌐 Set the language…")), control, (Choice(label(Text("Automatic")), AUTO), *choices))
