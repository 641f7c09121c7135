"""A person's open tables, numbered. It is a private answer, which cannot be edited later, so it says when it held."""

from collections.abc import Mapping, Sequence

from bot.tables import lobby_times
from bot.tables.table import Table
from cogs.common.screens import status, words
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from rules.text import WHO, Listing, Plural, Text

TABLES_ON_A_PAGE = 3
NAMES_SHOWN = 2

Numbered = Sequence[tuple[int, Table]]


def waits_on(table: Table, user: int) -> bool:
    """For a move, for them to come back, or for what they will do about someone's absence."""
    seat, record = table.record.seat_of(user), table.record
    if seat is None or record.phase != "playing" or record.paused:
        return False
    if record.absence:
        return table.players[seat].away or record.absence == "asked" or table.is_called(seat)
    return table.is_called(seat) or (table.game.real_time and table.players[seat].present)


def pages_of(tables: Sequence[Table], user: int) -> list[Numbered]:
    """Those that wait on the person come first, and among them the most pressing."""

    def urgency(table: Table) -> tuple[object, ...]:
        return not waits_on(table, user), _ends_at(table) or 0, table.stored.id

    numbered = list(enumerate(sorted(tables, key=urgency), 1))
    return [numbered[at : at + TABLES_ON_A_PAGE] for at in range(0, len(numbered), TABLES_ON_A_PAGE)]


def entry(games: Mapping[str, AnyScreens], number: int, table: Table, user: int) -> str:
    say = Names(table.players, table.stored.sync.nameless).say
    heading = Text(
        "**{number}** · {state} in {channel}",
        number=number,
        state=_state(table, user),
        channel=words.channel(table.stored.id.channel),
    )
    link = table.record.tournament
    round_ = None if link is None else Text("Round {number} of a tournament", number=link.round)
    details = [company(table, user, games[table.record.setup.game].title), round_, _deadline(table)]
    return "\n".join([say(heading), *(words.small(say(detail)) for detail in details if detail)])


def company(table: Table, user: int, game: str) -> Text:
    others = [WHO[seat] for seat, player in enumerate(table.players) if player.user != user]
    if not others:
        return Text("{game}, with nobody else yet", game=game)
    if len(others) <= NAMES_SHOWN:
        return Text("{game}, with {who}", game=game, who=Listing(others))
    people = [who for who in others if table.players[who.seat].user is not None]
    return Plural(
        "{game}, with {who} and one other",
        "{game}, with {who} and {count} others",
        len(others) - 1,
        game=game,
        who=(people or others)[0],
    )


def _state(table: Table, user: int) -> Text:
    record, seat = table.record, table.record.seat_of(user)
    if record.phase == "lobby":
        return Text("Lobby")
    if seat is not None and record.players[seat].away:
        return Text("**You are away**")
    if record.paused:
        return Text("⏸️ Paused")
    if table.game.real_time:
        return Text("▶️ **Racing**")
    if seat is not None and table.is_called(seat):
        return Text("▶️ **Your turn**")
    if record.absence:
        return Text("Waiting for someone who is away")
    return Text("{who} to play", who=Listing(WHO[actor] for actor in table.actors))


def _deadline(table: Table) -> Text | None:
    countdown, end = table.record.countdown, _ends_at(table)
    if end is None or (countdown is not None and not countdown.idle):
        return None if table.game.real_time else status.deadline(table)
    time = words.moment(end, end - table.now)
    if table.record.tournament is not None:
        return status.tournament_pause(table)
    if countdown is None:
        return Text("It closes at {time}, unless it begins.", time=time)
    return Text("No clock. Left alone, it closes on {time}.", time=time)


def _ends_at(table: Table) -> float | None:
    if table.record.phase == "lobby":
        return lobby_times.closes_at(table)
    countdown = table.record.countdown
    return None if countdown is None else countdown.started + countdown.seconds + countdown.excused
