"""The players' names, as a table's screens show them."""

from collections.abc import Sequence

from rich.cells import cell_len, set_cell_size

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

    def short(self, seat: int, width: int) -> Markdown:
        """For a message, not bold: at most `width` cells, and still unlike every other name of that width."""
        cut = [_cut(name, width) for name in self.plain]
        number = f" {seat + 1}" if cut.count(cut[seat]) > 1 else ""
        return Markdown(safe_text.escape(_cut(self.plain[seat], width - len(number)) + number))

    def say(self, text: Argument) -> Markdown:
        """For a message."""
        return Markdown(self._for_messages(text))

    def label(self, text: Argument) -> str:
        """For a button, a menu or a picture."""
        return Wording(self.plain)(text)


def _cut(name: str, width: int) -> str:
    return name if cell_len(name) <= width else set_cell_size(name, width - 1).rstrip() + "…"
