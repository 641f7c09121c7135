"""Deleting all that is held about a person or a server. Either can be cut short and begun again."""

import logging
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot import clock
from bot.store.errors import Unreadable
from bot.store.messages import DELETED, FOLDED, Leftover, notice_slot, turn_slot
from bot.store.records import Player, TableId, TableRecord
from bot.store.store import Store
from bot.tables import lobby_notices, presence
from bot.tables.service import NoTable
from bot.tables.table import Table
from bot.tournaments import entries
from bot.tournaments.service import NoTournament, Tournaments
from rules.game import Event, Refusal
from rules.text import WHO, Text

log = logging.getLogger(__name__)


Fold = Callable[[TableId, list[Leftover]], Awaitable[None]]
"""Takes the controls off a person's messages. Nothing stored leads to them any more, so syncing cannot."""


class Erasure:
    def __init__(self, store: Store, tournaments: Tournaments, fold: Fold | None = None) -> None:
        self._fold = fold
        self._store = store
        self._tables = tournaments.tables
        self._tournaments = tournaments

    async def user(self, user: int) -> int:
        """Returns the number of tables that could not be read, and so still name the user."""
        # First, so that no tournament seats them at a new table.
        unreadable = await _at_each(
            await self._store.tournaments.of_user(user), partial(self._user_in_tournament, user)
        )
        unreadable += await _at_each(await self._store.tables.of_user(user), partial(self._user_at_table, user))
        await self._store.drafts.erase_user(user)
        await self._store.pings.erase_user(user)
        await self._store.dm_channels.erase(user)
        await self._store.preferences.erase(user)
        # Last: until every seat is given up, a game that ends could write new statistics.
        await self._store.seasons.erase_user(user)
        await self._store.titles.erase_user(user)
        return unreadable

    async def server(self, guild: int) -> None:
        unreadable = await _at_each(await self._store.tournaments.in_guild(guild), self._erase_tournament)
        unreadable += await _at_each(await self._store.tables.in_guild(guild), self._erase_table)
        await self._store.seasons.erase_server(guild)
        await self._store.titles.erase_server(guild)
        await self._store.packs.remove_all(guild)
        await self._store.server_settings.erase(guild)
        # Otherwise the server stays listed, for a version that can read those tables.
        if not unreadable:
            await self._store.servers.drop(guild)

    async def _user_in_tournament(self, user: int, tournament_id: TableId) -> None:
        await self._tournaments.change(tournament_id, secrets.token_hex(), partial(entries.strike_out, user=user))

    async def _erase_tournament(self, tournament_id: TableId) -> None:
        if (stored := await self._store.tournaments.load(tournament_id)) is not None:
            await self._store.tournaments.erase(stored, clock.now())

    async def _user_at_table(self, user: int, table_id: TableId) -> None:
        store = self._store.tables
        while (stored := await store.load(table_id)) is not None:
            if stored.record.phase != "closed":
                await self._withdraw(user, table_id)
                return
            users = stored.record.users()
            _strike_out(stored.record, user)
            # Not synced: that would bring a table that is days old down to the bottom of its channel.
            if await store.save(stored, [], users, clock.now(), sync=False):
                return
        await store.unlist(user, table_id)

    async def _withdraw(self, user: int, table_id: TableId) -> None:
        unfolded: list[Leftover] = []

        def edit(table: Table) -> None:
            unfolded[:] = _unfolded(table, user)
            _give_up_seat(table, user)
            _strike_out(table.record, user)

        await self._tables.change(table_id, secrets.token_hex(), edit)
        if self._fold is not None:
            await self._fold(table_id, unfolded)

    async def _erase_table(self, table_id: TableId) -> None:
        stored = await self._store.tables.load(table_id)
        if stored is not None and stored.record.phase != "closed":
            stored = (await self._tables.change(table_id, secrets.token_hex(), Table.close)).stored
        if stored is not None:
            await self._store.tables.erase(stored, clock.now())


async def _at_each(table_ids: list[TableId], work: Callable[[TableId], Awaitable[None]]) -> int:
    """Returns the number of tables that could not be read."""
    unreadable = 0
    for table_id in table_ids:
        try:
            with suppress(NoTable, NoTournament):
                await work(table_id)
        except Unreadable as error:
            log.error("Could not be deleted: %s", error, extra={"table": str(table_id)})
            unreadable += 1
    return unreadable


def _unfolded(table: Table, user: int) -> list[Leftover]:
    """The person's turn, and what a lobby told them by DM. Syncing still sees to its notices in the channel."""
    record, posted = table.record, table.stored.posted
    told = [notice_slot(number) for number, notice in enumerate(record.notices) if notice.user == user]
    own = [posted[slot] for slot in told if slot in posted and posted[slot].channel != table.stored.id.channel]
    if (seat := record.seat_of(user)) is not None and turn_slot(seat) in posted:
        own.append(posted[turn_slot(seat)])
    leftovers = [leftover for message in own for leftover in message.leftovers]
    return leftovers + [message.as_leftover for message in own if message.shows not in (DELETED, FOLDED)]


def _give_up_seat(table: Table, user: int) -> None:
    record, seat = table.record, table.record.seat_of(user)
    if record.absence and seat is not None and seat != record.last_to_stay and len(record.people) == 2:
        # The other is waiting for someone who can now never come back.
        table.close_by_forfeit(Event("conceded", Text("{who} left and conceded.", who=WHO[seat])))
        return
    # Refused if the user has no seat to leave, or has left it already.
    with suppress(Refusal):
        presence.leave(table, user)


def _strike_out(record: TableRecord, user: int) -> None:
    """The seat becomes a computer's. The log names only seats, so the others keep their game and its replay."""
    if (seat := record.seat_of(user)) is not None:
        # Still away, so that the seat still comes last.
        moves, away = record.players[seat].moves, record.players[seat].away
        record.players[seat] = Player(name=f"Player {seat + 1}", moves=moves, away=away)
    record.invitations = [kept for kept in record.invitations if kept.guest.user != user]
    lobby_notices.strike_out(record, user)
    record.removed = [other for other in record.removed if other != user]
    if record.host == user:
        record.host = None
    if record.setup.first == user:
        record.setup.first = None
