"""The lobby's screen, the same for every game."""

from bot.tables import lobby, schedule
from bot.tables.sitting import Sitting
from cogs.common import text
from cogs.common.controls import control
from cogs.common.face import AnyFace
from cogs.common.scene import Names
from cogs.common.screen import Button, Choice, Menu, Row, Screen

LEVELS = {"easy": "Makes plenty of mistakes", "normal": "A fair match for most people", "hard": "Plays to win"}


def lobby_screen(face: AnyFace, sitting: Sitting) -> Screen:
    table, game = sitting.table, sitting.game
    names = Names(table.players, sitting.stored.painting.nameless)
    seats = []
    for name, player in zip(names.bold, table.players, strict=True):
        roles = [table.setup.level] if player.user is None else []
        marks = [*roles, *(["host"] * (player.user == table.host))]
        marks += ["goes first"] * (player.user is not None and player.user == table.setup.first)
        seats.append(" · ".join([name, *marks]))
    missing = game.seats[0] - len(table.players)
    advice = (
        f"Waiting for {text.count(missing, 'more player')}. Friends press **Join**, or the host adds a computer."
        if missing > 0
        else "The host presses **Begin** when everyone is seated."
    )
    closes = f"-# This lobby closes {text.countdown(schedule.lobby_deadline(sitting))} if nothing happens."
    return Screen(
        title=face.title,
        body=f"{face.blurb}\n\n{advice}\n{closes}",
        sections=(
            (f"Players ({len(seats)} of {game.seats[-1]})", "\n".join(seats)),
            ("This table", "\n".join(_settings(face, sitting))),
        ),
        rows=_rows(face, sitting, names),
    )


def _settings(face: AnyFace, sitting: Sitting) -> list[str]:
    setup, game = sitting.table.setup, sitting.game
    lines = face.settings(game, len(sitting.players))
    if not game.real_time:
        lines.append(f"{text.duration(setup.timer)} for each {'action' if game.clock_restarts_each_move else 'turn'}")
    if setup.pack is not None:
        others = "; the other cards are house cards" if len(game.packs) > 1 else ""
        lines.append(f"This server's pack **{text.escape(setup.pack)}**{others}")
    else:
        lines.append("House cards: our own, not the publisher's")
    return lines


def _rows(face: AnyFace, sitting: Sitting, names: Names) -> tuple[Row, ...]:
    table, table_id = sitting.table, sitting.stored.id
    host_buttons = [
        Button("Add computer", control("add-computer", table_id)),
        Button("Begin", control("begin", table_id), "success"),
    ]
    if len(table.players) >= sitting.game.seats[-1] and (larger := face.larger(sitting.game)):
        host_buttons.append(Button(larger[0], control("enlarge", table_id)))
    rows: list[Row] = [
        (
            Button("Join", control("join", table_id), "primary"),
            Button("Leave", control("stand", table_id)),
            Button("How to play", control("rules", argument=f"{face.game.name}.0")),
        ),
        tuple(host_buttons),
    ]
    if any(player.user is None for player in table.players):
        levels = tuple(Choice(level.capitalize(), level, meaning) for level, meaning in LEVELS.items())
        rows.append(Menu(f"Computers play at {table.setup.level} level", control("level", table_id), levels))
    removable = tuple(
        Choice(name, lobby.handle(player), "Computer" if player.user is None else "Cannot rejoin this table")
        for name, player in zip(names.plain, table.players, strict=True)
        if player.user != table.host
    )
    if removable:
        rows.append(Menu("Host: remove a player…", control("remove", table_id), removable))
    return tuple(rows)
