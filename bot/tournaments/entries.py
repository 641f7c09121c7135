"""Joining a tournament, and the ways out of it."""

from bot.store.records import Player
from bot.store.tournaments import Entrant, Status
from bot.tournaments import rounds
from bot.tournaments.tournament import MOST_PLAYERS, Tournament
from rules.game import Refusal
from rules.text import Text


def join(tournament: Tournament, player: Player) -> None:
    """Once it has begun, this is for the next round. Someone who comes back keeps their points."""
    assert player.user is not None
    record, number = tournament.record, tournament.record.number_of(player.user)
    tournament.require_open()
    if number is not None and record.entrants[number].status == "in":
        raise Refusal("seated", Text("You are in it already."))
    if player.user in record.banned:
        raise Refusal("removed", Text("The organiser removed you from this tournament."))
    if not takes_late_entries(tournament):
        raise Refusal("too-late", Text("It is too late to join this one."))
    if number is not None:
        record.entrants[number].status, record.entrants[number].player = "in", player
    elif len(record.entrants) >= MOST_PLAYERS:
        raise Refusal("full", Text("The tournament is full, with {count} players.", count=MOST_PLAYERS))
    else:
        record.entrants.append(Entrant(player=player))


def takes_late_entries(tournament: Tournament) -> bool:
    record = tournament.record
    rounds_left = not record.knockout and len(record.rounds) < tournament.total_rounds
    return record.phase != "over" and (not record.rounds or rounds_left)


def withdraw(tournament: Tournament, user: int) -> None:
    _take_out(tournament, require_in(tournament, user), "withdrawn")


def require_in(tournament: Tournament, user: int) -> int:
    tournament.require_open()
    number = tournament.record.number_of(user)
    if number is None or tournament.record.entrants[number].status != "in":
        raise Refusal("not-seated", Text("You are not playing in this tournament."))
    return number


def remove(tournament: Tournament, user: int) -> None:
    tournament.require_open()
    if (number := tournament.record.number_of(user)) is None or user in tournament.record.banned:
        raise Refusal("not-seated", Text("That player is no longer here to remove."))
    tournament.record.banned.append(user)
    _take_out(tournament, number, "removed")


def strike_out(tournament: Tournament, user: int) -> None:
    """For someone who asked to be forgotten. Their results stay under no name, since they are the others' too."""
    record = tournament.record
    if (number := record.number_of(user)) is not None:
        entrant = record.entrants[number]
        entrant.player = Player(name=f"Player {number + 1}")
        if not record.rounds or (record.phase != "over" and entrant.status == "in"):
            _take_out(tournament, number, "withdrawn")
    record.banned = [other for other in record.banned if other != user]
    if record.organiser == user:
        record.organiser = None


def _take_out(tournament: Tournament, number: int, status: Status) -> None:
    record = tournament.record
    if not record.rounds:
        del record.entrants[number]
        return
    record.entrants[number].status = status
    for pairing in (one for one in record.pairings if number in one.entrants and one.places is None):
        if pairing.table is not None:
            pairing.unseat.append(pairing.entrants.index(number))
            continue
        pairing.entrants.remove(number)
        if len(pairing.entrants) < tournament.game.seats[0]:
            pairing.number = 0
            rounds.settle(tournament, pairing, [1] * len(pairing.entrants))
