"""The ids of buttons and menus. An id names an action, a table and a choice, and never a secret."""

from typing import NamedTuple

from bot.store.records import TableId
from rules.game import Move


class Control(NamedTuple):
    action: str
    table: TableId | None = None
    argument: str = ""

    def __str__(self) -> str:
        return f"{self.action}:{self.table or ''}:{self.argument}"

    @classmethod
    def parse(cls, custom_id: str) -> "Control | None":
        try:
            action, table, argument = custom_id.split(":", 2)
            return cls(action, TableId.parse(table) if table else None, argument)
        except ValueError:
            return None


def control(action: str, table: TableId | None = None, argument: object = "") -> str:
    return str(Control(action, table, str(argument)))


def encode_move(move: Move) -> str:
    return ".".join(map(str, move))


def decode_move(text: str) -> Move:
    return tuple(int(word) if word.isascii() and word.removeprefix("-").isdigit() else word for word in text.split("."))


def address(table: TableId, message: int | None = None) -> str:
    """A link to a table's channel, or to a message in it."""
    return f"https://discord.com/channels/{table.guild}/{table.channel}" + (f"/{message}" if message else "")
