"""What a tournament does to its tables. Each step can be cut short and made again."""

import secrets
from contextlib import suppress
from functools import partial

from bot.store.errors import Unreadable
from bot.store.records import TableId, TableRecord, TournamentLink
from bot.store.tournaments import Pairing, TournamentId, TournamentWrite
from bot.tables import limits, presence
from bot.tables.seating import seated
from bot.tables.service import NoTable
from bot.tables.table import Table
from bot.tournaments import rounds
from bot.tournaments.service import Tournaments
from bot.tournaments.tournament import Tournament
from rules.game import Event, Refusal
from rules.text import Text


async def has_room(service: Tournaments, tournament: Tournament) -> bool:
    """A server's limits hold for its tournaments too, so a large round may open in waves."""
    store, guild = service.store.tables, tournament.stored.id.guild
    try:
        await limits.require_room_for_table(store, guild, None)
        if tournament.game.real_time:
            await limits.require_room_in_server(store, tournament.stored.id, tournament.record.setup.game)
    except Refusal:
        return False
    return True


async def open_table(service: Tournaments, tournament_id: TournamentId, round_: int, number: int, thread: int) -> bool:
    """The table is stored together with the tournament's note of it, so it opens once. False if the thread is taken."""
    while True:
        tournament = await service.load(tournament_id)
        record, guild = tournament.record, tournament_id.guild
        pairing = next((one for one in tournament.unopened if one.number == number), None)
        if pairing is None or len(record.rounds) != round_:
            return True
        if await service.store.tables.in_channel(guild, thread) is not None:
            return False
        people = [record.entrants[one].player for one in pairing.entrants]
        players = [await seated(service.store, guild, record.setup.game, player) for player in people]
        table = TableRecord(
            setup=record.setup,
            packs=record.packs,
            pictures=record.pictures,
            language=record.language,
            host=None,
            players=players,
            tournament=TournamentLink(id=tournament_id, round=round_),
            changed_at=tournament.now,
        )
        before = record.model_copy(deep=True)
        # A new id each time, so that after a rollback the buttons of a lost table cannot play at this one.
        pairing.table, pairing.is_open = TableId(guild, thread, secrets.randbits(32)), True
        write = TournamentWrite(tournament.stored, before, tournament.now)
        if await service.tables.open_dealt(pairing.table, table, write):
            return True


async def tell_tables(service: Tournaments, tournament: Tournament) -> None:
    """That the tournament is cancelled, or that one of their players is out of it."""
    for pairing in tournament.record.pairings:
        if pairing.table is None or not pairing.is_open:
            continue
        if tournament.record.phase == "over":
            with suppress(Refusal, Unreadable):
                await service.tables.change(pairing.table, (pairing.table, "cancel"), _cancel)
        for seat in pairing.unseat:
            request = (pairing.table, "unseat", seat)
            with suppress(Refusal, Unreadable):
                await service.tables.change(pairing.table, request, partial(presence.unseat, seat=seat))
            note = partial(_note_unseated, table=pairing.table, seat=seat)
            await service.change(tournament.stored.id, (tournament.stored.version, request), note)


async def settle_table(
    service: Tournaments, tournament_id: TournamentId, request: object, round_: int, number: int, winner: int | None
) -> Tournament:
    """The organiser's word: this entrant wins, or with None it is a draw. The game is not rated."""
    pairing = unsettled(await service.load(tournament_id), round_, number)
    if winner is not None and winner not in pairing.entrants:
        raise Refusal("not-seated", Text("That player is no longer at the table."))
    if pairing.table is not None:
        with suppress(NoTable, Unreadable):
            seat = None if winner is None else pairing.entrants.index(winner)
            await service.tables.change(pairing.table, request, partial(_settle, winner=seat))
            return await service.load(tournament_id)

    def without_its_table(tournament: Tournament) -> None:
        latest = unsettled(tournament, round_, number)
        if latest.table != pairing.table:
            raise Refusal("outdated", Text("That table has just opened. Please try again."))
        rounds.settle(tournament, latest, [1 if winner in (None, one) else 2 for one in latest.entrants])

    return await service.change(tournament_id, request, without_its_table)


def unsettled(tournament: Tournament, round_: int, number: int) -> Pairing:
    tournament.require_open()
    for pairing in tournament.record.pairings if len(tournament.record.rounds) == round_ else ():
        if pairing.number == number and pairing.places is None:
            return pairing
    raise Refusal("settled", Text("That table is over already."))


def _settle(table: Table, winner: int | None) -> None:
    table.require_open()
    for seat, player in enumerate(table.players):
        # Whoever the organiser finds for is excused, even a no-show.
        if winner in (None, seat) and player.attendance != "out" and not player.gone:
            player.away, player.attendance = False, "" if player.attendance == "late" else player.attendance
    places = tuple(1 if winner in (None, seat) else 2 for seat in range(len(table.players)))
    table.close(Event("settled", Text("The organiser settled this table.")), places, rated=False)


def _cancel(table: Table) -> None:
    table.require_open()
    table.close(Event("cancelled", Text("The tournament was cancelled.")))
    assert table.record.tournament is not None
    table.record.tournament.places = ()


def _note_unseated(tournament: Tournament, table: TableId, seat: int) -> None:
    for pairing in (one for one in tournament.record.pairings if one.table == table):
        pairing.unseat = [other for other in pairing.unseat if other != seat]
