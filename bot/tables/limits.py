"""How much one person and one server may have going at once: above what real use needs, and far below the whole bot."""

from contextlib import suppress

from bot.store.errors import Unreadable
from bot.store.records import TableId, TableRecord
from bot.store.tables import TableStore
from rules.game import Refusal
from rules.text import Text

TABLES_FOR_A_PERSON = 30
TABLES_FOR_A_SERVER = 200
RACES_FOR_A_SERVER = 12
"""A race costs about a call a second, and 64 people fit at 11 of them."""


async def require_room_for_table(store: TableStore, guild: int, host: int | None) -> None:
    if host is not None and await _sits_at_too_many(store, host):
        raise Refusal(
            "too-many-tables",
            Text("You are at {count} open tables. Finish or leave one first.", count=TABLES_FOR_A_PERSON),
        )
    if len(await store.in_guild(guild, only_open=True)) >= TABLES_FOR_A_SERVER:
        raise Refusal(
            "server-full",
            Text("This server has {count} open tables. Try again when one has closed.", count=TABLES_FOR_A_SERVER),
        )


async def require_room_for_race(store: TableStore, table_id: TableId, record: TableRecord) -> None:
    """Before a race begins or is resumed. Somebody in it must be free to run it, since nobody can watch two."""
    game, racers = record.setup.game, [user for seat in record.present if (user := record.players[seat].user)]
    await require_room_in_server(store, table_id, game)
    for user in racers:
        others = await _running(store, await store.of_user(user, only_open=True), game, table_id)
        if not any(player.user == user and player.present for other in others for player in other.players):
            return
    raise Refusal("already-racing", Text("You are in another race. Finish, pause or leave that one first."))


async def require_room_in_server(store: TableStore, table_id: TableId, game: str) -> None:
    races = await _running(store, await store.in_guild(table_id.guild, only_open=True), game, table_id)
    if len(races) >= RACES_FOR_A_SERVER:
        raise Refusal(
            "server-full",
            Text("This server has {count} races running. Try again when one is over.", count=RACES_FOR_A_SERVER),
        )


def is_running(record: TableRecord) -> bool:
    return record.phase == "playing" and not record.paused


async def _sits_at_too_many(store: TableStore, user: int) -> bool:
    """A table that only invited or named someone does not count against them."""
    table_ids, seats = await store.of_user(user, only_open=True), 0
    for table_id in table_ids if len(table_ids) >= TABLES_FOR_A_PERSON else ():
        with suppress(Unreadable):
            stored = await store.load(table_id)
            seats += stored is not None and stored.record.seat_of(user) is not None
    return seats >= TABLES_FOR_A_PERSON


async def _running(store: TableStore, table_ids: list[TableId], game: str, but: TableId) -> list[TableRecord]:
    records = []
    for table_id in table_ids:
        with suppress(Unreadable):
            stored = None if table_id == but else await store.load(table_id)
            if stored is not None and stored.record.setup.game == game and is_running(stored.record):
                records.append(stored.record)
    return records
