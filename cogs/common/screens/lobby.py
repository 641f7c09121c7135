"""The lobby's message, the same for every game."""

from bot.store.packs import same_name
from bot.store.records import Player, Setup
from bot.tables import lobby, lobby_times
from bot.tables.table import Table
from cogs.common.screens import buttons, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from cogs.common.screens.words import label, say, small
from rules.computer.tactics import Level
from rules.game import AnyGame
from rules.text import WHO, Duration, Listing, Plural, Text

LEVELS: dict[Level, tuple[Text, Text]] = {
    "easy": (Text("easy"), Text("Makes plenty of mistakes")),
    "normal": (Text("normal"), Text("A fair match for most people")),
    "hard": (Text("hard"), Text("Plays to win")),
}
MOST_IN_A_COLUMN = 4
"""More names than this run on, to keep the message on one screen."""


def lobby_screen(screens: AnyScreens, table: Table) -> Screen:
    record, names = table.record, names_in(table)
    seats = [_seat(table, name, player) for name, player in zip(names.bold, record.players, strict=False)]
    closes = Text("Closes at {time} if nothing happens.", time=_moment(table, lobby_times.closes_at(table)))
    return Screen(
        (
            f"**{screens.title}**",
            small(say(screens.blurb)),
            say(Text("Players ({seated} of {most})", seated=len(seats), most=table.game.seats[-1])),
            "\n".join(seats) if len(seats) <= MOST_IN_A_COLUMN else ", ".join(seats),
            *map(names.say, _kept_seats(table)),
            *(small(say(line)) for line in _settings(screens, table)),
        ),
        (say(_advice(table)), small(say(closes))),
        _rows(screens, table),
    )


def names_in(table: Table) -> Names:
    return Names(lobby.everyone(table), table.stored.sync.nameless)


def timer_words(game: AnyGame, seconds: int) -> Text:
    if not seconds:
        return Text("No time limit")
    if game.clock_restarts_each_move:
        return Text("{time} for each action", time=Duration(seconds))
    return Text("{time} for each turn", time=Duration(seconds))


def cards_words(game: AnyGame, setup: Setup) -> Text:
    """Whose cards are on the table."""
    names = [pack.name for pack in game.packs.values() if any(same_name(pack.name, own) for own in setup.pack_names)]
    names = list(dict.fromkeys(names))
    if not names:
        return Text("House cards: our own, not the publisher's")
    if len(names) < len(game.packs):
        return Text("This server's pack **{pack}**; the other cards are house cards", pack=names[0])
    packs = Listing(Text("**{pack}**", pack=name) for name in names)
    return Plural("This server's pack {packs}", "This server's packs {packs}", len(names), packs=packs)


def _moment(table: Table, timestamp: float) -> str:
    # Measured from the last change, so that the message is not edited as time passes.
    return words.moment(timestamp, max(timestamp - table.record.changed_at, lobby_times.SHORTEST_WAIT))


def _seat(table: Table, name: str, player: Player) -> str:
    record = table.record
    if player.user is None:
        marks = [LEVELS[record.setup.level][0]] if len(record.players) <= MOST_IN_A_COLUMN else []
    else:
        marks = [Text("host")] * (player.user == record.host)
        marks += [Text("goes first")] * (player.user == record.setup.first)
    return " · ".join([name, *map(say, marks)])


def _kept_seats(table: Table) -> list[Text]:
    by_time: dict[str, list[int]] = {}
    for seat, invitation in enumerate(table.record.invitations, len(table.players)):
        by_time.setdefault(_moment(table, invitation.until // 60 * 60), []).append(seat)
    return [
        Plural(
            "✉️ A seat is kept for {who} until {time}.",
            "✉️ Seats are kept for {who} until {time}.",
            len(seats),
            who=Listing(WHO[seat] for seat in seats),
            time=time,
        )
        for time, seats in by_time.items()
    ]


def _settings(screens: AnyScreens, table: Table) -> list[Text]:
    record, setup, game = table.record, table.record.setup, table.game
    lines = list(screens.lobby.summary(game, len(lobby.everyone(table))))
    if not game.real_time:
        timer = timer_words(game, setup.timer)
        timer = screens.lobby.clock(timer) if setup.timer else timer
        alone = setup.timer and len(record.people) == 1 and len(record.players) > 1
        lines.append(
            Text("No clock while you are the only person. With more: {timer}", timer=timer) if alone else timer
        )
    lines.append(cards_words(game, setup))
    if setup.first is not None and record.seat_of(setup.first) is None:
        lines.append(Text("{who} goes first if they join", who=words.mention(setup.first)))
    return lines


def _advice(table: Table) -> Text:
    record = table.record
    missing = table.game.seats[0] - len(record.players)
    if missing > 0 and missing <= len(record.invitations):
        return Text("If a seat is kept for you, press **Join**.")
    if missing > 0:
        return Plural(
            "Waiting for one more player. Friends press **Join**, or the host adds a computer.",
            "Waiting for {count} more players. Friends press **Join**, or the host adds computers.",
            missing,
        )
    if record.anyone_begins:
        return Text("Anyone seated can press **Begin**.")
    if record.host_due is not None:
        return Text("The host presses **Begin**. From {time}, anyone seated can.", time=_moment(table, record.host_due))
    return Text("The host presses **Begin** when everyone is seated.")


def _rows(screens: AnyScreens, table: Table) -> tuple[Row, ...]:
    record, table_id = table.record, table.stored.id
    suggestions = tuple(
        Button(label(words), control("option", table_id, f"{name}={value}"))
        for words, name, value in screens.lobby.suggestions(table.game, len(lobby.everyone(table)))
    )
    rows: list[Row] = [
        (
            Button(label(Text("Join")), control("join", table_id), "primary"),
            Button(label(Text("Leave")), control("stand", table_id)),
            buttons.how_to_play(screens),
        ),
        (
            Button(label(Text("Invite")), control("invite-page", table_id)),
            Button(label(Text("Options")), control("options-page", table_id)),
            Button(label(Text("Add computer")), control("add-computer", table_id)),
        ),
        (
            Button(label(Text("Begin")), control("begin", table_id), "success"),
            *suggestions,
        ),
    ]
    if any(player.user is None for player in record.players):
        levels = tuple(
            Choice(label(name).capitalize(), level, label(meaning)) for level, (name, meaning) in LEVELS.items()
        )
        placeholder = Text("Computers' level: {level}", level=LEVELS[record.setup.level][0])
        rows.append(Menu(label(placeholder), control("level", table_id), levels))
    return tuple(rows)
