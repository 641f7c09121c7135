"""The players' names, as a table's screens show them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from rich.cells import cell_len

from bot.store.records import Player
from bot.store.standings import Ranked
from cogs.common.screens import safe_text, words
from cogs.common.screens.safe_text import Markdown
from cogs.common.spelling import KEEP, looks, marked, numbered, shorten, told_apart
from rules.text import Argument, unnamed

ROBOT = "🤖"
COMPUTER = f"\N{NO-BREAK SPACE}{ROBOT}"
USERNAME_CELLS = 14

_OUR_WORDS = looks("Player") | looks("You")
"""With or without a number, these would be read as the bot's own words."""


class _Seat(NamedTuple):
    name: str
    username: str
    computer: bool


class Names:
    """Each name differs from every other. People whose names look alike get their usernames too: "Sam (sam_k)"."""

    def __init__(self, players: Sequence[Player], hidden: bool = False) -> None:
        self._whole = (
            tuple(words.label(unnamed(seat)) for seat in range(len(players)))
            if hidden
            else _distinct(tuple(_Seat(player.name, player.username, player.user is None) for player in players))
        )
        self.plain = tuple(map(safe_text.isolate, self._whole))
        """By seat, for labels and pictures."""
        self.bold = tuple(
            Markdown(f"**{safe_text.escape(name)}**{COMPUTER if player.user is None else ''}")
            for name, player in zip(self.plain, players, strict=True)
        )
        """By seat, for messages."""

    @classmethod
    def on_board(cls, board: Sequence[Ranked]) -> Self:
        """For a leaderboard, whose rows stand for seats."""
        return cls([Player(user=row.user, name=row.standing.name, username=row.standing.username) for row in board])

    def short(self, seat: int, width: int) -> Markdown:
        """For a message, not bold: at most `width` cells, and still unlike every other name of that width."""
        return Markdown(safe_text.escape(safe_text.isolate(_shortened(self._whole, width)[seat])))

    def say(self, text: Argument) -> Markdown:
        """For a message."""
        return Markdown(words.for_messages(self.bold)(text))

    def label(self, text: Argument) -> str:
        """For a button, a menu or a picture."""
        return words.for_labels(self.plain)(text)


@lru_cache(4096)
def _distinct(seats: tuple[_Seat, ...]) -> tuple[str, ...]:
    usernames = [seat.username for seat in seats]
    forms = []
    for at, seat in enumerate(seats):
        name = safe_text.clean_name(seat.name, seat.username or f"Player {at + 1}")
        username = shorten(marked(seat.username, usernames), USERNAME_CELLS, cell_len)
        last = numbered(name, at).replace(KEEP, "")
        fuller = name if seat.computer else f"{name} ({username})" if username else last
        misleading = ROBOT in name or looks(re.sub(r"[\d\s]+$", "", name)) & _OUR_WORDS
        forms.append([fuller if misleading and username else name, fuller, last])
    return told_apart(forms)


@lru_cache(4096)
def _shortened(names: tuple[str, ...], width: int) -> tuple[str, ...]:
    return told_apart(
        [
            [shorten(form, width, cell_len) for form in (marked(name, names), numbered(name, seat))]
            for seat, name in enumerate(names)
        ]
    )
