"""All that a screen is made from: one view, the players' names, and the means to make controls."""

import re
from collections.abc import Callable, Sequence
from typing import Generic

from bot.store.records import Player, TableId
from bot.tables.sitting import Sitting
from cogs.common import text
from cogs.common.controls import control, encode_move
from cogs.common.screen import Choice, Menu, Picture
from rules.game import WHO, Move, Seat, V

MENU_CHOICES = 25
PAGE_MARK = "/"
"""Starts a choice that opens a page instead of making a move."""

_SEAT = re.compile(f"[{WHO[0]}-{WHO[-1]}]")


class Names:
    """The players' names, by seat."""

    def __init__(self, players: Sequence[Player], hidden: bool = False) -> None:
        self.plain = tuple(f"Player {seat + 1}" if hidden else player.name for seat, player in enumerate(players))
        """For labels and pictures."""
        self.bold = tuple(
            f"**{text.escape(name)}**{' 🤖' if player.user is None else ''}"
            for name, player in zip(self.plain, players, strict=True)
        )
        """For markdown."""

    def say(self, sentence: str) -> str:
        """A sentence from the rules as markdown, with names in place of seats."""
        return _naming(text.escape(sentence), self.bold)

    def label(self, sentence: str) -> str:
        """A sentence from the rules for a button or menu."""
        return _naming(sentence, self.plain)


def _naming(sentence: str, names: Sequence[str]) -> str:
    return _SEAT.sub(lambda mark: names[seat] if (seat := WHO.index(mark[0])) < len(names) else mark[0], sentence)


class Scene(Generic[V]):
    """Holds no state of the game, so a screen cannot show more than its seat may know."""

    def __init__(self, sitting: Sitting, seat: Seat | None = None, page: str = "") -> None:
        table = sitting.table
        self.view: V = sitting.game.view(sitting.state, seat)
        self.seat = seat
        self.game = sitting.game
        self.names = Names(table.players, sitting.stored.painting.nameless)
        self.users = tuple(player.user for player in table.players)
        self.away = tuple(seat for seat, player in enumerate(table.players) if player.away)
        self.turn = sitting.game.turn(sitting.state)
        self.over = table.phase == "closed"
        """The game was played out, or was ended early while the view still shows it running."""
        self.page, _, self._menu_page = page.partition("~")
        """What `Scene.open` was given, or empty for the main page."""
        self._pictures = table.pictures and not sitting.stored.painting.text_only
        self._id: TableId = sitting.stored.id
        self._decision = "" if seat is None else f"{seat}.{table.players[seat].moves}"
        self._news = [item for item in table.news if item.to in (None, seat)]

    def news(self, most: int, turns: int | None = None) -> list[str]:
        """The latest events that this seat may see, as markdown lines, from at most the last few turns."""
        recent = [item for item in self._news if turns is None or item.turn >= self.turn - turns]
        return [f"{'' if item.to is None else '🔒 '}{self.names.say(item.text)}" for item in recent[-most:]]

    def picture(self, describe: Callable[[V, Sequence[str]], Picture]) -> Picture | None:
        """The picture of this view and these names, unless the table is played in text."""
        return describe(self.view, self.names.plain) if self._pictures else None

    def move(self, move: Move) -> str:
        """The id of a button that makes a move."""
        return control("move", self._id, f"{self._decision}:{encode_move(move)}")

    def open(self, page: str = "") -> str:
        """The id of a button that shows another page of the hand, without making a move."""
        return control("page", self._id, f"{self.seat}:{page}")

    def choice(self, label: str, move: Move, description: str = "") -> Choice:
        return Choice(label, encode_move(move), description)

    def page_choice(self, label: str, page: str, description: str = "") -> Choice:
        return Choice(label, PAGE_MARK + page, description)

    def menu(self, name: str, placeholder: str, choices: Sequence[Choice]) -> Menu:
        """A menu of any length above zero: past Discord's limit, its last choice turns the page."""
        if len(choices) > MENU_CHOICES:
            size = MENU_CHOICES - 1
            pages = -(-len(choices) // size)
            turned, _, number = self._menu_page.partition("~")
            at = int(number) % pages if turned == name else 0
            following = (at + 1) % pages
            more = self.page_choice("More…", f"{self.page}~{name}~{following}", f"Page {following + 1} of {pages}")
            choices = [*choices[at * size : (at + 1) * size], more]
            placeholder += f" ({at + 1} of {pages})"
        return Menu(placeholder, control("pick", self._id, f"{self._decision}:{name}"), tuple(choices))
