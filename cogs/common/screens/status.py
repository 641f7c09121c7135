"""Lines about the table rather than the game: the clock, absences, requests and the winner."""

from collections.abc import Iterable

from bot.tables import votes
from bot.tables.table import Table
from cogs.common.screens import words
from rules.game import Seat
from rules.text import WHO, Argument, Listing, Plural, Text


def deadline(table: Table) -> Text | None:
    record, countdown = table.record, table.record.countdown
    if countdown is None or countdown.idle or not record.has_clock or not any(map(table.is_called, table.actors)):
        return None
    end = countdown.started + countdown.seconds + countdown.excused
    return Text("Time runs out at {time} ({countdown}).", **_when(end, countdown.seconds))


def interruptions(table: Table) -> list[Text]:
    """Why play stands still, or may soon."""
    record, lines = table.record, []
    if record.paused and record.tournament is not None:
        lines.append(tournament_pause(table))
    elif record.paused and record.countdown is not None:
        closes = words.moment(record.countdown.started + record.countdown.seconds, record.countdown.seconds)
        lines.append(Text("⏸️ **Paused.** Any player can resume, until {time}.", time=closes))
    elif record.pause:
        lines.append(Text("⏸️ The race pauses when this round ends."))
    if asking := votes.pausers(record):
        lines.append(
            Plural(
                "⏸️ {who} asked to pause. It takes one more player.",
                "⏸️ {who} asked to pause. It takes {count} more players.",
                votes.missing(record, asking),
                who=_who(asking),
            )
        )
    if voters := votes.enders(record):
        lines.append(
            Plural(
                "🏳️ {who} voted to end the game. It takes one more player.",
                "🏳️ {who} voted to end the game. It takes {count} more players.",
                votes.missing(record, voters),
                who=_who(voters),
            )
        )
    return lines


def tournament_pause(table: Table) -> Text:
    countdown = table.record.countdown
    assert countdown is not None
    time = words.moment(countdown.started + countdown.seconds + countdown.excused, countdown.seconds)
    if table.is_deserted:
        return Text("⏸️ **Paused.** Unless someone presses **Resume** by {time}, you all forfeit.", time=time)
    return Text("⏸️ **Paused** until {time}, or until someone presses **Resume**.", time=time)


def absences(table: Table) -> list[Text]:
    away = [seat for seat, player in enumerate(table.players) if player.away]
    if not away:
        return []
    if table.record.absence:
        return [Text("The game is waiting for {who} to come back.", who=_who(away))]
    return [Text("The computer plays for {who}.", who=_who(away))]


def winner(table: Table) -> Text:
    record = table.record
    winners = [seat for seat, place in enumerate(record.result) if place == 1]
    if len(winners) == 1:
        return Text("🏆 {who} wins!", who=WHO[winners[0]])
    if len(winners) == len(record.players):
        return Text("It is a draw.")
    return Text("🏆 {who} share the win.", who=_who(winners)) if winners else Text("There is no winner.")


def why_it_ended(table: Table) -> list[Text]:
    """All that the game itself cannot say."""
    record = table.record
    lines = [record.closing] if record.closing else []
    no_shows = [seat for seat, player in enumerate(record.players) if player.attendance == "late"]
    if record.result and no_shows:
        who = _who(no_shows)
        lines.append(
            Plural("{who} never came, and forfeits.", "{who} never came, and forfeit.", len(no_shows), who=who)
        )
    if record.result and not record.places:
        lines.append(Text("This counts for the tournament, but not for ratings."))
    away = [seat for seat in record.people if record.players[seat].away and seat not in no_shows]
    if record.places and not record.closing and away:
        lines.append(
            Plural(
                "{who} was away at the end, and so comes last.",
                "{who} were away at the end, and so come last.",
                len(away),
                who=_who(away),
            )
        )
    return lines


def _who(seats: Iterable[Seat]) -> Listing:
    return Listing(WHO[seat] for seat in seats)


def _when(timestamp: float, seconds_away: float) -> dict[str, Argument]:
    return {"time": words.moment(timestamp, seconds_away), "countdown": words.countdown(timestamp)}
