"""What people can do at a table in play: move, leave, come back and end it."""

from bot.clock import MINUTE
from bot.tables import lobby
from bot.tables.table import Table
from rules.game import Move, Refusal, Seat
from rules.text import WHO, Text

ENDED = Text("The players ended the game.")
VOTE_SECONDS = 2 * MINUTE
"""A vote to end lapses after this or a turn's time, so that an old one cannot save a player from losing."""


def take_move(table: Table, user: int, seat: Seat, moves: int, move: Move, message: int) -> None:
    """A move by a control that was made for `seat` after it had moved `moves` times."""
    table.require_playing()
    if table.require_seat(user) != seat:
        raise Refusal("not-yours", Text("That button belongs to another player."))
    player = table.players[seat]
    if player.moves != moves:
        raise Refusal("outdated", Text("That button is out of date, so nothing changed."))
    posted = table.stored.posted.get(str(seat))
    player.in_dm = posted is None or posted.message == message or posted.key != str(player.notices)
    player.missed, player.covered, player.away = 0, False, False
    table.move(seat, move)


def leave(table: Table, user: int) -> None:
    if table.record.phase != "playing":
        lobby.leave(table, user)
        return
    seat, players = table.require_seat(user), table.players
    if len(players) == 2 and players[1 - seat].present:
        table.close(Text("{who} left and conceded.", who=WHO[seat]), places=(2, 1) if seat == 0 else (1, 2))
    elif players[seat].away:
        raise Refusal("away", Text("The computer already has your seat. Press I'm back to take it again."))
    else:
        table.note(Text("{who} left. The computer has the seat.", who=WHO[seat]))
        hand_to_computer(table, seat)


def hand_to_computer(table: Table, seat: Seat) -> None:
    table.players[seat].away = True
    table.drop_old_votes()
    if not any(player.present for player in table.players):
        table.close(Text("Nobody is left at the table."))
    elif not votes_missing(table):
        table.close(ENDED)
    else:
        table.schedule_computer()
        table.plan_reaction(seat)


def come_back(table: Table, user: int) -> None:
    table.require_playing()
    seat = table.require_seat(user)
    player = table.players[seat]
    if not player.away:
        raise Refusal("present", Text("You already have your seat."))
    player.missed, player.covered, player.away = 0, False, False
    table.note(Text("{who} is back.", who=WHO[seat]))
    table.plan_reaction(seat)
    if seat in table.actors and not table.game.real_time:
        player.notices += 1
        table.restart_countdown()
        table.schedule_computer()


def end(table: Table, user: int, moderator: bool) -> None:
    """A moderator ends any table and the host a lobby. In play it takes most of the people seated."""
    table.require_open()
    record = table.record
    if record.phase == "lobby":
        if not moderator and user != record.host:
            raise Refusal("not-host", Text("Only the host or a moderator can close a lobby."))
        table.close(Text("The lobby was closed."))
    elif moderator:
        table.close(Text("A moderator ended the game."))
    else:
        seat = table.require_seat(user)
        table.drop_old_votes()
        if record.players[seat].wants_end:
            raise Refusal("voted", Text("You have already asked. It takes {count} more.", count=votes_missing(table)))
        record.players[seat].vote_until = table.now + max(VOTE_SECONDS, record.setup.timer)
        if votes_missing(table):
            table.note(Text("{who} asked to end the game with /{game} end.", who=WHO[seat], game=table.game.name))
        else:
            table.close(ENDED)


def votes_missing(table: Table) -> int:
    voters = [player for player in table.players if player.present or player.wants_end]
    return max(0, len(voters) // 2 + 1 - sum(player.wants_end for player in voters))
