"""A game's rules pages."""

from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.screen import Button, Screen
from cogs.common.screens.words import label, say
from rules.text import Text


def rules_screen(screens: AnyScreens, number: int) -> Screen:
    page = screens.rules[number] if number < len(screens.rules) else screens.rules[0]
    buttons = tuple(
        Button(
            label(other.name), control("rules-page", argument=f"{screens.game.name}.{position}"), disabled=other is page
        )
        for position, other in enumerate(screens.rules)
    )
    heading = say(Text("**{game}: {page}**", game=screens.title, page=page.name))
    return Screen((heading, say(page.text)), rows=(buttons,) if len(buttons) > 1 else ())
