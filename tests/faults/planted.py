"""The bot with four faults planted in it, to show that the checks notice each."""

import random

from bot.cli import main
from bot.store.tables import TableStore
from bot.tables.table import Table
from cogs.common.sync.executor import Canvas

saving, log, paint_table = TableStore.saving, Table._log, Canvas.paint_table


def forgetful_saving(self, stored, entries, *arguments):
    if stored.record.phase == "playing" and stored.version > 8:
        entries = list(entries) * random.choice([0, 1, 1, 2])
    return saving(self, stored, entries, *arguments)


def indiscreet_log(self, *arguments):
    log(self, *arguments)
    self.record.news = [news._replace(to=None) for news in self.record.news]


async def lazy_painting(self):
    if self._table.record.phase != "closed":
        await paint_table(self)


if __name__ == "__main__":
    TableStore.saving, Table._log, Canvas.paint_table = forgetful_saving, indiscreet_log, lazy_painting
    main()
