"""Who is still playing: time-outs, leaving, coming back, and the choices of the last person to stay.

A clock only protects people who are waiting, and nobody gains by walking away.
"""

from collections.abc import Collection

from bot.tables import in_tournament, lobby, votes
from bot.tables.countdowns import IDLE_DAYS
from bot.tables.table import Table
from rules.game import Event, Refusal, Seat
from rules.text import WHO, Listing, Text

MISSES_ALLOWED = 2


def leave(table: Table, user: int) -> None:
    if table.record.phase != "playing":
        lobby.leave(table, user)
        return
    seat = table.require_seat(user)
    if table.players[seat].away:
        raise Refusal("away", Text("The computer already has your seat. Press I'm back to take it again."))
    if table.record.last_to_stay == seat:
        table.close_by_forfeit(Event("claimed", Text("{who} was the last to leave.", who=WHO[seat])))
    elif len(table.record.people) == 1:
        table.close(Event("deserted", Text("Nobody is left at the table.")))
    elif leaving_concedes(table, seat):
        table.close_by_forfeit(Event("conceded", Text("{who} left and conceded.", who=WHO[seat])), [seat])
    else:
        _hand_to_computer(table, seat, Event("left", Text("{who} left. The computer has the seat.", who=WHO[seat])))


def leaving_concedes(table: Table, seat: Seat) -> bool:
    return len(table.players) == 2 and table.players[1 - seat].present


def come_back(table: Table, user: int, looking: bool = False) -> None:
    """Someone who is `looking` at their turn needs no DM about it."""
    table.require_playing()
    seat, record = table.require_seat(user), table.record
    player, waiting = table.players[seat], record.last_to_stay
    if not player.away:
        raise Refusal("present", Text("You already have your seat."))
    if player.gone:
        raise Refusal("gone", Text("You are no longer in that server, so your seat stays with the computer."))
    if player.attendance == "out":
        raise Refusal("out", Text("You left the tournament, so your seat stays with the computer."))
    # Only the clock brings either about, so nobody can pester with it.
    awaited = bool(record.absence) or player.missed >= MISSES_ALLOWED
    player.missed, player.covered, player.away, player.notice, record.absence = 0, False, False, None, ""
    back = Event("back", Text("{who} is back.", who=WHO[seat]))
    table.note(back)
    # The clock of the one who stayed starts again.
    if waiting is not None and awaited:
        table.call(waiting, back.text)
    elif waiting is not None:
        votes.tell_others(table, seat, back.text)
    if table.is_called(seat):
        record.countdown = None
        if not looking:
            table.call(seat)
    table.reschedule()
    table.plan_reaction(seat)


def time_out(table: Table) -> None:
    record = table.record
    late = [seat for seat in table.actors if table.is_called(seat)]
    for seat in late:
        table.players[seat].missed += 1
    in_tournament.note_missed_call(record, late)
    if table.is_deserted:
        table.pause_deserted(Event("all-idle", Text("Everyone ran out of time, so the game is paused.")))
        return
    record.undo = None
    for seat in late:
        if record.phase == "closed":
            return
        table.players[seat].covered = True
        if table.players[seat].missed < MISSES_ALLOWED:
            took_turn = Text("{who} ran out of time. The computer took the turn.", who=WHO[seat])
            table.note(Event("timed-out", took_turn, touches=(seat,)))
            table.players[seat].notice = Text("⏰ Your time ran out, so the computer took this turn.")
        else:
            _lose_seat(table, seat)
    if record.phase != "closed":
        table.reschedule()


def close_idle(table: Table) -> None:
    record = table.record
    why = Event("idle", Text("Nobody played for {count} days, so the table has closed.", count=IDLE_DAYS))
    if record.last_to_stay is not None:
        table.close_by_forfeit(why)
    elif waited_on := keeping_others_waiting(table):
        who = Listing(WHO[seat] for seat in waited_on)
        waited = Text("The table waited {count} days for {who}, and has closed.", count=IDLE_DAYS, who=who)
        table.close_by_forfeit(why._replace(text=waited), waited_on)
    else:
        table.close(why)


def keeping_others_waiting(table: Table) -> list[Seat]:
    called = [seat for seat in table.actors if table.is_called(seat)]
    return called if len(called) < len(table.record.present) else []


def remove_gone(table: Table, users: Collection[int]) -> None:
    """These people are no longer in the server, so nothing may wait on them."""
    table.require_open()
    for user in users:
        seat = table.record.seat_of(user)
        if table.record.phase == "lobby" and (seat is not None or table.record.invitation_of(user)):
            lobby.leave(table, user)
        if seat is None or table.record.phase != "playing":
            continue
        player, why = table.players[seat], Event("gone", Text("{who} is no longer in the server.", who=WHO[seat]))
        player.gone = True
        if table.record.present == [seat]:
            table.close(why)
        elif leaving_concedes(table, seat):
            player.away = True
            table.close_by_forfeit(why)
        elif not player.away:
            _hand_to_computer(table, seat, why)
        elif table.record.absence and all(one.gone for one in table.players if one.away):
            table.note(why)
            table.record.absence = ""
            table.reschedule()


def unseat(table: Table, seat: Seat) -> None:
    """For good, since they are no longer in the table's tournament."""
    table.require_playing()
    table.players[seat].attendance = "out"
    if table.players[seat].present:
        _hand_to_computer(table, seat, Event("withdrawn", Text("{who} is out of the tournament.", who=WHO[seat])))


def claim(table: Table, user: int) -> None:
    seat = _require_last_to_stay(table, user)
    table.close_by_forfeit(Event("claimed", Text("{who} claimed the win, as nobody else stayed.", who=WHO[seat])))


def wait(table: Table, user: int) -> None:
    _require_last_to_stay(table, user)
    table.record.absence = "waiting"
    table.reschedule()


def play_on(table: Table, user: int) -> None:
    _require_last_to_stay(table, user)
    table.record.absence = ""
    table.reschedule()


def _require_last_to_stay(table: Table, user: int) -> Seat:
    table.require_playing()
    seat = table.require_seat(user)
    if table.record.last_to_stay != seat:
        raise Refusal("not-alone", Text("Someone else is playing too, so the game goes on."))
    return seat


def _lose_seat(table: Table, seat: Seat) -> None:
    why = Event("lost-seat", Text("{who} ran out of time again, and is away.", who=WHO[seat]))
    table.record.absence = "asked" if len(table.record.present) == 2 else ""
    _hand_to_computer(table, seat, why)
    if table.record.phase == "closed":
        return
    table.call(seat, Text("You ran out of time twice, so you are away."))
    if table.record.absence and table.record.last_to_stay is not None:
        table.call(table.record.last_to_stay, why.text)


def _hand_to_computer(table: Table, seat: Seat, why: Event) -> None:
    player, record = table.players[seat], table.record
    player.away, player.notice = True, None
    if record.tournament is not None and len(record.present) < 2:
        table.close_by_forfeit(why)
        return
    table.note(why)
    votes.withdraw(table, seat)
    if record.undo is not None and record.undo.seat == seat:
        record.undo = None
    if record.last_to_stay is not None:
        # What they asked of the others no longer applies, and they have better choices now.
        votes.withdraw(table, record.last_to_stay)
    votes.carry_out(table)
    if record.phase != "closed":
        table.reschedule()
        table.plan_reaction(seat)
