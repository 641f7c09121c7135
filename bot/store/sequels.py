"""Which table was opened from another, so that everyone who presses the same button comes to the same lobby."""

from typing import Literal, NamedTuple, get_args

from bot.clock import DAY
from bot.store import keys
from bot.store.database import Transaction
from bot.store.records import TableId

SEQUEL_SECONDS = 7 * DAY
Kind = Literal["rematch", "second"]


class Origin(NamedTuple):
    kind: Kind
    table: TableId

    @property
    def key(self) -> str:
        return keys.beside(self.table.guild, self.kind, self.table)


class Sequel(NamedTuple):
    origin: Origin
    table: TableId

    def add_to(self, transaction: Transaction) -> None:
        transaction.write("SET", self.origin.key, str(self.table), "EX", SEQUEL_SECONDS)


def erase_sequels(transaction: Transaction, table_id: TableId) -> None:
    for kind in get_args(Kind):
        transaction.write("DEL", Origin(kind, table_id).key)
