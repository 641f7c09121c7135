"""The lobby's screen, the same for every game."""

from bot.tables import lobby, schedule
from bot.tables.table import Table
from cogs.common.screens import legacy, safe_text, words
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Choice, Menu, Row, Screen
from rules.text import PLAIN, Duration

LEVELS = {"easy": "Makes plenty of mistakes", "normal": "A fair match for most people", "hard": "Plays to win"}


def lobby_screen(screens: AnyScreens, table: Table) -> Screen:
    record, game = table.record, table.game
    names = Names(record.players, table.stored.sync.nameless)
    seats = []
    for name, player in zip(names.bold, record.players, strict=True):
        roles = [record.setup.level] if player.user is None else []
        marks = [*roles, *(["host"] * (player.user == record.host))]
        marks += ["goes first"] * (player.user is not None and player.user == record.setup.first)
        seats.append(" · ".join([name, *marks]))
    missing = game.seats[0] - len(record.players)
    advice = (
        f"Waiting for {safe_text.count(missing, 'more player')}. Friends press **Join**, or the host adds a computer."
        if missing > 0
        else "The host presses **Begin** when everyone is seated."
    )
    closes = f"-# This lobby closes {safe_text.countdown(schedule.lobby_deadline(table))} if nothing happens."
    return legacy.Screen(
        title=screens.title,
        body=f"{words.say(screens.blurb)}\n\n{advice}\n{closes}",
        sections=(
            (f"Players ({len(seats)} of {game.seats[-1]})", "\n".join(seats)),
            ("This table", "\n".join(_settings(screens, table))),
        ),
        rows=_rows(screens, table, names),
    )


def _settings(screens: AnyScreens, table: Table) -> list[str]:
    setup, game = table.record.setup, table.game
    lines = screens.settings(game, len(table.players))
    if not game.real_time:
        lines.append(f"{PLAIN(Duration(setup.timer))} for each {'action' if game.clock_restarts_each_move else 'turn'}")
    if setup.pack is not None:
        others = "; the other cards are house cards" if len(game.packs) > 1 else ""
        lines.append(f"This server's pack **{safe_text.escape(setup.pack)}**{others}")
    else:
        lines.append("House cards: our own, not the publisher's")
    return lines


def _rows(screens: AnyScreens, table: Table, names: Names) -> tuple[Row, ...]:
    record, table_id = table.record, table.stored.id
    host_buttons = [
        Button("Add computer", control("add-computer", table_id)),
        Button("Begin", control("begin", table_id), "success"),
    ]
    if len(record.players) >= table.game.seats[-1] and (larger := screens.larger(table.game)):
        host_buttons.append(Button(larger[0], control("enlarge", table_id)))
    rows: list[Row] = [
        (
            Button("Join", control("join", table_id), "primary"),
            Button("Leave", control("stand", table_id)),
            Button("How to play", control("rules", argument=f"{screens.game.name}.0")),
        ),
        tuple(host_buttons),
    ]
    if any(player.user is None for player in record.players):
        levels = tuple(Choice(level.capitalize(), level, meaning) for level, meaning in LEVELS.items())
        rows.append(Menu(f"Computers play at {record.setup.level} level", control("level", table_id), levels))
    removable = tuple(
        Choice(name, lobby.handle(player), "Computer" if player.user is None else "Cannot rejoin this table")
        for name, player in zip(names.plain, record.players, strict=True)
        if player.user != record.host
    )
    if removable:
        rows.append(Menu("Host: remove a player…", control("remove", table_id), removable))
    return tuple(rows)
