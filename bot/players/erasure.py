"""Deleting all that is held about a person or a server. Either can be cut short and begun again."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot import clock
from bot.store import keys
from bot.store.database import Database
from bot.store.packs import PackStore
from bot.store.records import Player, TableId, TableRecord, Unreadable
from bot.store.servers import ServerStore
from bot.store.standings import StandingStore
from bot.tables import play
from bot.tables.service import NoTable, Tables
from bot.tables.table import Table
from rules.game import Refusal

log = logging.getLogger(__name__)


class Erasure:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def user(self, user: int) -> int:
        """Returns the number of tables that could not be read, and so still name the user."""
        unreadable = await _at_each(await self._tables.store.of_user(user), partial(self._user_at_table, user))
        for partition in keys.PARTITIONS:
            index = keys.user_drafts(partition, user)
            if drafts := await self._database.call("ZRANGE", index, 0, -1):
                await self._database.call("DEL", index, *drafts)
        # Last: until every seat is given up, a game that ends could write new statistics.
        await StandingStore(self._database).erase_user(user)
        return unreadable

    async def server(self, guild: int) -> None:
        unreadable = await _at_each(await self._tables.store.in_guild(guild), self._erase_table)
        await StandingStore(self._database).erase_server(guild)
        await PackStore(self._database).remove_all(guild)
        # Otherwise the server stays listed, for a version that can read those tables.
        if not unreadable:
            await ServerStore(self._database).drop(guild)

    async def _user_at_table(self, user: int, table_id: TableId) -> None:
        store = self._tables.store
        while (stored := await store.load(table_id)) is not None:
            if stored.record.phase != "closed":
                await self._tables.change(table_id, secrets.token_hex(), partial(_withdraw, user=user))
                return
            users = stored.record.users()
            _strike_out(stored.record, user)
            # Not painted: that would bring a table that is days old down to the bottom of its channel.
            if await self._database.commit(store.saving(stored, [], users, clock.now(), paint=False)):
                return
        await self._database.call("ZREM", keys.user_tables(keys.partition_of(table_id.guild), user), str(table_id))

    async def _erase_table(self, table_id: TableId) -> None:
        stored = await self._tables.store.load(table_id)
        if stored is not None and stored.record.phase != "closed":
            stored = (await self._tables.change(table_id, secrets.token_hex(), Table.close)).stored
        if stored is not None:
            await self._tables.store.erase(stored, clock.now())


async def _at_each(table_ids: list[TableId], work: Callable[[TableId], Awaitable[None]]) -> int:
    """Returns the number of tables that could not be read."""
    unreadable = 0
    for table_id in table_ids:
        try:
            with suppress(NoTable):
                await work(table_id)
        except Unreadable as error:
            log.error("Could not be deleted: %s", error, extra={"table": str(table_id)})
            unreadable += 1
    return unreadable


def _withdraw(table: Table, user: int) -> None:
    # Refused if the user has no seat to leave, or has left it already.
    with suppress(Refusal):
        play.leave(table, user)
    _strike_out(table.record, user)


def _strike_out(record: TableRecord, user: int) -> None:
    """The seat becomes a computer's. The log names only seats, so the others keep their game and its replay."""
    if (seat := record.seat_of(user)) is not None:
        record.players[seat] = Player(name=f"Player {seat + 1}", moves=record.players[seat].moves)
    record.removed = [other for other in record.removed if other != user]
    if record.host == user:
        record.host = None
    if record.setup.first == user:
        record.setup.first = None
