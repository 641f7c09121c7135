"""The bot with four faults planted in it, to show that the checks notice each."""

import random

from bot.cli import main
from bot.store.messages import TABLE_SLOT
from bot.store.tables import TableStore
from bot.tables.table import Table
from cogs.common.sync.executor import Executor

save, log, sync = TableStore.save, Table._log, Executor.sync


def forgetful_save(self, stored, entries, *arguments):
    if stored.record.phase == "playing" and stored.version > 8:
        entries = list(entries) * random.choice([0, 1, 1, 2])
    return save(self, stored, entries, *arguments)


def indiscreet_log(self, *arguments):
    log(self, *arguments)
    self.record.news = [news._replace(to=None) for news in self.record.news]


async def lazy_sync(self, slot):
    if slot != TABLE_SLOT or self._table.record.phase != "closed":
        await sync(self, slot)


if __name__ == "__main__":
    TableStore.save, Table._log, Executor.sync = forgetful_save, indiscreet_log, lazy_sync
    main()
