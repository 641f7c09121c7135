"""What takes most of the people still playing: pausing the game, and ending it."""

from bot.clock import DAY, MINUTE
from bot.store.records import TableRecord
from bot.tables import in_tournament
from bot.tables.table import Table
from rules.game import TABLE, Event, Refusal, Seat
from rules.text import WHO, Plural, Text

VOTE_SECONDS = 2 * MINUTE
"""A request lapses after this or a turn's time, so that an old one cannot save a player from losing."""
SECONDS_TO_RETURN = 20
"""Added to a race's first wait when it is resumed, so that the others can come back to it."""


def ask_to_end(table: Table, user: int, moderator: bool) -> None:
    """A moderator ends any table and the host a lobby."""
    table.require_open()
    record = table.record
    if record.phase == "lobby":
        if not moderator and user != record.host:
            raise Refusal("not-host", Text("Only the host or a moderator can close a lobby."))
        table.close(Event("ended", Text("The lobby was closed.")))
    elif moderator:
        table.close(Event("ended-by-moderator", Text("A moderator ended the game.")))
    elif record.tournament is not None:
        raise Refusal("tournament", Text("A tournament's game is played out. You can leave it, or ask the organiser."))
    else:
        seat = _require_voter(table, user)
        if table.players[seat].vote_until is not None:
            raise _asked_already(missing(record, enders(record)))
        table.players[seat].vote_until = _lapse(table)
        _announce(table, Event("vote", _end_request(seat), TABLE), seat, enders(record))
        carry_out(table)


def ask_to_pause(table: Table, user: int) -> None:
    table.require_playing()
    seat, record = _require_voter(table, user), table.record
    if record.pause:
        raise Refusal("paused", Text("The game is paused already, or will be when this round ends."))
    if not in_tournament.may_pause(record):
        raise Refusal("no-pauses", Text("This table has had both its pauses, and the tournament is waiting."))
    if table.players[seat].pause_until is not None:
        raise _asked_already(missing(record, pausers(record)))
    table.players[seat].pause_until = _lapse(table)
    _announce(table, Event("pause-request", _pause_request(seat), TABLE), seat, pausers(record))
    carry_out(table, seat)


def resume(table: Table, user: int) -> None:
    table.require_playing()
    seat, record = _require_voter(table, user), table.record
    if not record.pause:
        raise Refusal("not-paused", Text("The game is not paused."))
    _go_on(table, Event("resumed", Text("{who} resumed the game.", who=WHO[seat])), seat)


def end_pause(table: Table) -> None:
    """In a tournament, where a pause has a limit."""
    if table.is_deserted:
        table.close_deserted()
    else:
        _go_on(table, Event("resumed", Text("The pause is over, and the game goes on.")), None)


def _go_on(table: Table, resumed: Event, seat: Seat | None) -> None:
    record, was_on = table.record, table.record.paused
    table.note(resumed)
    record.pause, record.silent_rounds = "", 0
    for other in record.present:
        # Or one player could time out and resume for ever, while the others still counted as idle.
        table.players[other].missed = 0
    if not was_on:
        return
    table.restart_countdown()
    for other in record.present:
        if other != seat:
            table.call(other, resumed.text)
        elif table.is_called(other):
            table.call(other)
        else:
            table.players[other].notice = None
    if table.game.real_time and record.countdown is not None and len(record.present) > 1:
        record.countdown.seconds += SECONDS_TO_RETURN


def carry_out(table: Table, asker: Seat | None = None) -> None:
    """Do whatever has a majority, which may be because somebody has just left."""
    record = table.record
    if not missing(record, enders(record)):
        alone = Text("{who} ended the game.", who=WHO[record.present[0]]) if len(record.present) == 1 else None
        ended = Event("ended", alone or Text("The players ended the game."))
        if record.last_to_stay is None:
            table.close(ended)
        else:
            table.close_by_forfeit(ended)
    elif not missing(record, pausers(record)):
        if table.game.between_rounds(table.state):
            table.pause(Event("paused", Text("The game has stopped for a break.")), asker)
        else:
            record.pause = "after-round"
            for player in table.players:
                player.pause_until = None


def tell_others(table: Table, seat: Seat, notice: Text) -> None:
    """At most once while a request would stand, so that leaving, coming back and asking again cannot pester."""
    player = table.players[seat]
    # While a race runs, all are watching the table, and a DM would only distract them.
    if (table.game.real_time and not table.record.paused) or table.now < (player.quiet_until or 0):
        return
    player.quiet_until = _lapse(table)
    for other in table.record.present:
        if other != seat:
            table.call(other, notice)


def withdraw(table: Table, seat: Seat) -> None:
    table.players[seat].vote_until = table.players[seat].pause_until = None
    drop_lapsed(table)


def enders(record: TableRecord) -> list[Seat]:
    return [seat for seat in record.present if record.players[seat].vote_until is not None]


def pausers(record: TableRecord) -> list[Seat]:
    return [seat for seat in record.present if record.players[seat].pause_until is not None]


def missing(record: TableRecord, voters: list[Seat]) -> int:
    return max(0, len(record.present) // 2 + 1 - len(voters))


def is_request(table: Table, notice: Text | None) -> bool:
    return any(notice in (_end_request(seat), _pause_request(seat)) for seat in table.record.people)


def next_lapse(record: TableRecord) -> float | None:
    times = (time for player in record.players for time in (player.vote_until, player.pause_until))
    return min((time for time in times if time is not None), default=None)


def drop_lapsed(table: Table) -> None:
    for seat, player in enumerate(table.players):
        if player.vote_until is not None and player.vote_until <= table.now:
            player.vote_until = None
        if player.pause_until is not None and player.pause_until <= table.now:
            player.pause_until = None
        for until, request in ((player.vote_until, _end_request(seat)), (player.pause_until, _pause_request(seat))):
            for other in table.players:
                if until is None and other.notice == request:
                    other.notice = None


def _announce(table: Table, request: Event, seat: Seat, voters: list[Seat]) -> None:
    if missing(table.record, voters):
        table.note(request)
        if voters == [seat]:
            tell_others(table, seat, request.text)


def _end_request(seat: Seat) -> Text:
    return Text("{who} asked to end the game.", who=WHO[seat])


def _pause_request(seat: Seat) -> Text:
    return Text("{who} asked to pause the game.", who=WHO[seat])


def _lapse(table: Table) -> float:
    return table.now + max(VOTE_SECONDS, table.record.setup.timer or DAY)


def _require_voter(table: Table, user: int) -> Seat:
    seat = table.require_seat(user)
    if table.players[seat].away:
        raise Refusal("away", Text("Only people who are still playing can do that. Press I'm back first."))
    drop_lapsed(table)
    return seat


def _asked_already(more: int) -> Refusal:
    return Refusal(
        "voted",
        Plural(
            "You have already asked. It takes one more player.",
            "You have already asked. It takes {count} more players.",
            more,
        ),
    )
