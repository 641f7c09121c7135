"""The bot with four faults planted in it, to show that the checks notice each."""

import random

from bot.cli import main
from bot.store.tables import TableStore
from bot.tables.sitting import Sitting
from cogs.common.canvas import Canvas

saving, log, paint_table = TableStore.saving, Sitting._log, Canvas.paint_table


def forgetful_saving(self, stored, entries, *arguments):
    if stored.table.phase == "playing" and stored.version > 8:
        entries = list(entries) * random.choice([0, 1, 1, 2])
    return saving(self, stored, entries, *arguments)


def indiscreet_log(self, *arguments):
    log(self, *arguments)
    self.table.news = [news._replace(to=None) for news in self.table.news]


async def lazy_painting(self):
    if self._sitting.table.phase != "closed":
        await paint_table(self)


if __name__ == "__main__":
    TableStore.saving, Sitting._log, Canvas.paint_table = forgetful_saving, indiscreet_log, lazy_painting
    main()
