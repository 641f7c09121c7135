"""The bot with five faults planted in it, to show that the checks notice each."""

import random
from dataclasses import replace

from bot.cli import main
from bot.store.messages import TABLE_SLOT
from bot.store.tables import TableStore
from bot.tables.table import Table
from cogs.common.screens import private
from cogs.common.screens.context import Context
from cogs.common.sync.executor import Executor

save, log, sync, dealt = TableStore.save, Table._log, Executor.sync, private.dealt_screen


def forgetful_save(self, stored, entries, *arguments):
    if stored.record.phase == "playing" and stored.version > 8:
        entries = list(entries) * random.choice([0, 1, 1, 2])
    return save(self, stored, entries, *arguments)


def indiscreet_log(self, *arguments):
    log(self, *arguments)
    self.record.news = [news._replace(to=None) for news in self.record.news]


def indiscreet_deal(screens, table, seat):
    screen, other = dealt(screens, table, seat), screens.hand(Context(table, (seat + 1) % len(table.players)))
    return replace(screen, picture=replace(screen.picture, alt=other.picture.alt))


async def lazy_sync(self, slot):
    if slot != TABLE_SLOT or self._table.record.phase != "closed":
        await sync(self, slot)


if __name__ == "__main__":
    TableStore.save, Table._log, Executor.sync = forgetful_save, indiscreet_log, lazy_sync
    private.dealt_screen = indiscreet_deal
    main()
