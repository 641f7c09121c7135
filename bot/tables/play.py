"""What people can do at a table in play: move, leave, come back and end it."""

from bot.clock import MINUTE
from bot.tables import lobby
from bot.tables.table import Table
from rules.game import WHO, Move, Refusal, Seat

ENDED = "The players ended the game."
VOTE_SECONDS = 2 * MINUTE
"""A vote to end lapses after this or a turn's time, so that an old one cannot save a player from losing."""


def take_move(table: Table, user: int, seat: Seat, moves: int, move: Move, message: int) -> None:
    """A move by a control that was made for `seat` after it had moved `moves` times."""
    table.require_playing()
    if table.require_seat(user) != seat:
        raise Refusal("not-yours", "That button belongs to another player.")
    player = table.players[seat]
    if player.moves != moves:
        raise Refusal("outdated", "That button is out of date, so nothing changed.")
    posted = table.stored.posted.get(str(seat))
    player.in_dm = posted is None or posted.message == message or posted.sheet != str(player.notices)
    player.missed, player.covered, player.away = 0, False, False
    table.move(seat, move)


def leave(table: Table, user: int) -> None:
    if table.record.phase != "playing":
        lobby.leave(table, user)
        return
    seat, players = table.require_seat(user), table.players
    if len(players) == 2 and players[1 - seat].present:
        table.close(f"{WHO[seat]} left and conceded.", places=(2, 1) if seat == 0 else (1, 2))
    elif players[seat].away:
        raise Refusal("away", "The computer already has your seat. Press I'm back to take it again.")
    else:
        table.note(f"{WHO[seat]} left. The computer has the seat.")
        hand_to_computer(table, seat)


def hand_to_computer(table: Table, seat: Seat) -> None:
    table.players[seat].away = True
    table.drop_old_votes()
    if not any(player.present for player in table.players):
        table.close("Nobody is left at the table.")
    elif not votes_missing(table):
        table.close(ENDED)
    else:
        table.rouse_computer()
        table.plan_reaction(seat)


def come_back(table: Table, user: int) -> None:
    table.require_playing()
    seat = table.require_seat(user)
    player = table.players[seat]
    if not player.away:
        raise Refusal("present", "You already have your seat.")
    player.missed, player.covered, player.away = 0, False, False
    table.note(f"{WHO[seat]} is back.")
    table.plan_reaction(seat)
    if seat in table.actors and not table.game.real_time:
        player.notices += 1
        table.restart_countdown()
        table.rouse_computer()


def end(table: Table, user: int, moderator: bool) -> None:
    """A moderator ends any table and the host a lobby. In play it takes most of the people seated."""
    table.require_open()
    record = table.record
    if record.phase == "lobby":
        if not moderator and user != record.host:
            raise Refusal("not-host", "Only the host or a moderator can close a lobby.")
        table.close("The lobby was closed.")
    elif moderator:
        table.close("A moderator ended the game.")
    else:
        seat = table.require_seat(user)
        table.drop_old_votes()
        if record.players[seat].wants_end:
            raise Refusal("voted", f"You have already asked. It takes {votes_missing(table)} more.")
        record.players[seat].vote_until = table.now + max(VOTE_SECONDS, record.setup.timer)
        if votes_missing(table):
            table.note(f"{WHO[seat]} asked to end the game with /{table.game.name} end.")
        else:
            table.close(ENDED)


def votes_missing(table: Table) -> int:
    voters = [player for player in table.players if player.present or player.wants_end]
    return max(0, len(voters) // 2 + 1 - sum(player.wants_end for player in voters))
