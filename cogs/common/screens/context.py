"""All that a screen is made from: one view, the players' names, and the means to make controls."""

from collections.abc import Callable, Sequence
from typing import Generic

from bot.store.records import Player, TableId
from bot.tables.table import Table
from cogs.common.screens import safe_text
from cogs.common.screens.controls import control, encode_move
from cogs.common.screens.screen import Choice, Menu, Picture
from rules.game import Move, Seat, V
from rules.text import Argument, Wording

MENU_CHOICES = 25
PAGE_PREFIX = "/"
"""Starts a choice that opens a page instead of making a move."""


class Names:
    """The players' names, by seat."""

    def __init__(self, players: Sequence[Player], hidden: bool = False) -> None:
        self.plain = tuple(f"Player {seat + 1}" if hidden else player.name for seat, player in enumerate(players))
        """For labels and pictures."""
        self.bold = tuple(
            f"**{safe_text.escape(name)}**{' 🤖' if player.user is None else ''}"
            for name, player in zip(self.plain, players, strict=True)
        )
        """For markdown."""

    def say(self, text: Argument) -> str:
        """As markdown."""
        return Wording(self.bold, safe_text.escape)(text)

    def label(self, text: Argument) -> str:
        """For a button, a menu or a picture."""
        return Wording(self.plain)(text)


class Context(Generic[V]):
    """Holds no state of the game, so a screen cannot show more than its seat may know."""

    def __init__(self, table: Table, seat: Seat | None = None, page: str = "") -> None:
        record = table.record
        self.view: V = table.game.view(table.state, seat)
        self.seat = seat
        self.game = table.game
        self.names = Names(record.players, table.stored.sync.nameless)
        self.users = tuple(player.user for player in record.players)
        self.away = tuple(seat for seat, player in enumerate(record.players) if player.away)
        self.turn = table.game.turn(table.state)
        self.over = record.phase == "closed"
        """The game was played out, or was ended early while the view still shows it running."""
        self.page, _, self._menu_page = page.partition("~")
        """What `Context.open` was given, or empty for the main page."""
        self._pictures = table.shows_pictures
        self._id: TableId = table.stored.id
        self._decision = "" if seat is None else f"{seat}.{record.players[seat].moves}"
        self._news = [item for item in record.news if item.to in (None, seat)]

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
        return Choice(label, PAGE_PREFIX + page, description)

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
