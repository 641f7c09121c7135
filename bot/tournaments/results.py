"""What a table that closes does to its tournament."""

from bot.store.errors import Unreadable
from bot.store.tournaments import FORFEIT, Pairing, TournamentStore, TournamentWrite
from bot.tables.table import Table
from bot.tournaments import entries, rounds, standings
from bot.tournaments.tournament import Tournament
from rules.game import Seat
from rules.text import Text


async def recorded_result(store: TournamentStore, table: Table) -> TournamentWrite | None:
    """It is stored with the closing table, so it counts exactly once. It also tells the table what it means."""
    if (link := table.record.tournament) is None:
        return None
    try:
        stored = await store.load(link.id)
    except Unreadable:
        # It is reported when it falls due, and must not keep a game from ending.
        return None
    pairing = next((one for one in (stored.record.pairings if stored else ()) if one.table == table.stored.id), None)
    if stored is None or pairing is None or not pairing.is_open:
        return None
    tournament, before = Tournament(stored, table.game, table.now), stored.record.model_copy(deep=True)
    pairing.is_open = False
    if stored.record.phase != "over":
        _settle(tournament, pairing, table)
        link.outcomes = [_outcome(tournament, pairing, seat) for seat in range(len(table.players))]
    return TournamentWrite(stored, before, table.now)


def _settle(tournament: Tournament, pairing: Pairing, table: Table) -> None:
    places = []
    for seat, player in enumerate(table.players):
        entrant = tournament.record.entrants[pairing.entrants[seat]]
        entrant.played |= player.attendance == "here"
        places.append(FORFEIT if player.away or not table.record.result else table.record.result[seat])
        # Someone who was unseated may have joined again since.
        if player.away and entrant.status == "in" and player.attendance != "out":
            entrant.status = "dropped"
    rounds.settle(tournament, pairing, places)


def _outcome(tournament: Tournament, pairing: Pairing, seat: Seat) -> Text:
    assert pairing.places is not None
    record, number = tournament.record, pairing.entrants[seat]
    status, last = record.entrants[number].status, len(record.rounds) >= tournament.total_rounds
    if status == "dropped" and entries.takes_late_entries(tournament):
        return Text("You were away, so you are out of the tournament. **Join** under **Standings** puts you back in.")
    if status == "beaten" and pairing.places[seat] == 1:
        return Text("A draw goes to the higher seed, so you are out of the tournament.")
    if status != "in":
        return Text("You are out of the tournament.")
    if record.knockout:
        return Text("That was the final!") if last else Text("You go through. I will call you for the next round.")
    won, total = standings.points_for(pairing.places, seat), standings.points(record)[number]
    if last:
        return Text("You gain {won} tournament points, and finish with {total}.", won=won, total=total)
    return Text(
        "You gain {won} tournament points, and have {total}. I will call you for the next round.", won=won, total=total
    )
