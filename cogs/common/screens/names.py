"""The players' names, as a table's screens show them."""

from collections.abc import Sequence

from bot.store.records import Player
from cogs.common.screens import safe_text, words
from cogs.common.screens.safe_text import Markdown
from rules.text import Argument, Wording

COMPUTER = "\N{NO-BREAK SPACE}🤖"


class Names:
    def __init__(self, players: Sequence[Player], hidden: bool = False) -> None:
        self.plain = tuple(f"Player {seat + 1}" if hidden else player.name for seat, player in enumerate(players))
        """By seat, for labels and pictures."""
        self.bold = tuple(
            Markdown(f"**{safe_text.escape(name)}**{COMPUTER if player.user is None else ''}")
            for name, player in zip(self.plain, players, strict=True)
        )
        """By seat, for messages."""
        self._for_messages = Wording(self.bold, safe_text.escape_argument, words.command)

    def say(self, text: Argument) -> Markdown:
        """For a message."""
        return Markdown(self._for_messages(text))

    def label(self, text: Argument) -> str:
        """For a button, a menu or a picture."""
        return Wording(self.plain)(text)
