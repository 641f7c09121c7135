"""A person's moves."""

from bot.store.messages import turn_slot
from bot.tables import presence
from bot.tables.table import Table
from rules.game import Move, Refusal, Seat
from rules.text import Text


def take_move(table: Table, user: int, seat: Seat, moves: int, move: Move, message: int) -> None:
    """A move by a control that was made for `seat` after it had moved `moves` times."""
    _use_control(table, user, seat, moves, message)
    table.move(seat, move)


def undo(table: Table, user: int, seat: Seat, moves: int, message: int) -> None:
    _use_control(table, user, seat, moves, message)
    if not table.can_undo(seat):
        raise Refusal("no-undo", Text("That move can no longer be taken back."))
    table.take_back()


def take_shared_move(table: Table, user: int, move: Move) -> None:
    """A move by a reaction or a button that is the same for everyone."""
    _require_running(table)
    seat = table.require_seat(user)
    if table.players[seat].away:
        raise Refusal("away", Text("The computer has your seat. Press Details, and then I'm back."))
    table.move(seat, move)


def _use_control(table: Table, user: int, seat: Seat, moves: int, message: int) -> None:
    _require_running(table)
    if table.require_seat(user) != seat:
        raise Refusal("not-yours", Text("That button belongs to another player."))
    player = table.players[seat]
    if player.moves != moves:
        raise Refusal("outdated", Text("That button is out of date, so nothing changed."))
    if player.away:
        presence.come_back(table, user, looking=True)
    posted = table.stored.posted.get(turn_slot(seat))
    player.in_dm = posted is None or posted.message == message or posted.key != str(player.notices)
    player.missed, player.covered, player.notice = 0, False, None


def _require_running(table: Table) -> None:
    table.require_playing()
    if table.record.paused:
        raise Refusal("paused", Text("The game is paused. Press Resume first."))
