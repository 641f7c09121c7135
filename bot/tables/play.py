"""What people can do at a table in play: move, leave, come back and end it."""

from bot.clock import MINUTE
from bot.tables import lobby
from bot.tables.sitting import Sitting
from rules.game import WHO, Move, Refusal, Seat

ENDED = "The players ended the game."
VOTE_SECONDS = 2 * MINUTE
"""A vote to end lapses after this or a turn's time, so that an old one cannot save a player from losing."""


def take_move(sitting: Sitting, user: int, seat: Seat, moves: int, move: Move, message: int) -> None:
    """A move by a control that was made for `seat` after it had moved `moves` times."""
    sitting.require_playing()
    if sitting.require_seat(user) != seat:
        raise Refusal("not-yours", "That button belongs to another player.")
    player = sitting.players[seat]
    if player.moves != moves:
        raise Refusal("outdated", "That button is out of date, so nothing changed.")
    posted = sitting.stored.posted.get(str(seat))
    player.in_dm = posted is None or posted.message == message or posted.sheet != str(player.notices)
    player.missed, player.covered, player.away = 0, False, False
    sitting.move(seat, move)


def leave(sitting: Sitting, user: int) -> None:
    if sitting.table.phase != "playing":
        lobby.leave(sitting, user)
        return
    seat, players = sitting.require_seat(user), sitting.players
    if len(players) == 2 and players[1 - seat].present:
        sitting.close(f"{WHO[seat]} left and conceded.", places=(2, 1) if seat == 0 else (1, 2))
    elif players[seat].away:
        raise Refusal("away", "The computer already has your seat. Press I'm back to take it again.")
    else:
        sitting.note(f"{WHO[seat]} left. The computer has the seat.")
        hand_to_computer(sitting, seat)


def hand_to_computer(sitting: Sitting, seat: Seat) -> None:
    sitting.players[seat].away = True
    sitting.drop_old_votes()
    if not any(player.present for player in sitting.players):
        sitting.close("Nobody is left at the table.")
    elif not votes_missing(sitting):
        sitting.close(ENDED)
    else:
        sitting.rouse_computer()
        sitting.plan_reaction(seat)


def come_back(sitting: Sitting, user: int) -> None:
    sitting.require_playing()
    seat = sitting.require_seat(user)
    player = sitting.players[seat]
    if not player.away:
        raise Refusal("present", "You already have your seat.")
    player.missed, player.covered, player.away = 0, False, False
    sitting.note(f"{WHO[seat]} is back.")
    sitting.plan_reaction(seat)
    if seat in sitting.actors and not sitting.game.real_time:
        player.notices += 1
        sitting.restart_countdown()
        sitting.rouse_computer()


def end(sitting: Sitting, user: int, moderator: bool) -> None:
    """A moderator ends any table and the host a lobby. In play it takes most of the people seated."""
    sitting.require_open()
    table = sitting.table
    if table.phase == "lobby":
        if not moderator and user != table.host:
            raise Refusal("not-host", "Only the host or a moderator can close a lobby.")
        sitting.close("The lobby was closed.")
    elif moderator:
        sitting.close("A moderator ended the game.")
    else:
        seat = sitting.require_seat(user)
        sitting.drop_old_votes()
        if table.players[seat].wants_end:
            raise Refusal("voted", f"You have already asked. It takes {votes_missing(sitting)} more.")
        table.players[seat].vote_until = sitting.now + max(VOTE_SECONDS, table.setup.timer)
        if votes_missing(sitting):
            sitting.note(f"{WHO[seat]} asked to end the game with /{sitting.game.name} end.")
        else:
            sitting.close(ENDED)


def votes_missing(sitting: Sitting) -> int:
    voters = [player for player in sitting.players if player.present or player.wants_end]
    return max(0, len(voters) // 2 + 1 - sum(player.wants_end for player in voters))
