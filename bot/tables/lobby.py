"""What can be done at a table before play, and by whom."""

import secrets
from random import SystemRandom

from bot.store.records import Player
from bot.tables.table import Table
from rules.computer.tactics import Level
from rules.game import Event, Options, Refusal
from rules.text import Text

COMPUTER_NAMES = ("Cogsworth", "Tinwhistle", "Brassbound", "Mainspring", "Gaslight", "Pendulum", "Sprocket", "Bellows")


def join(table: Table, user: int, name: str) -> None:
    _require_lobby(table)
    if table.record.seat_of(user) is not None:
        raise Refusal("seated", Text("You already have a seat."))
    if user in table.record.removed:
        raise Refusal("removed", Text("The host removed you from this table."))
    _require_room(table)
    table.players.append(Player(user=user, name=name))


def leave(table: Table, user: int) -> None:
    _require_lobby(table)
    record = table.record
    del record.players[table.require_seat(user)]
    if record.host == user:
        record.host = next((player.user for player in record.players if player.user is not None), None)
    if record.host is None:
        table.close(Event("deserted", Text("Everyone left.")))


def add_computer(table: Table, user: int) -> None:
    _require_host(table, user, Text("Only the host can add a computer."))
    _require_room(table)
    table.players.append(new_computer(table.players))


def new_computer(players: list[Player]) -> Player:
    taken = {player.name for player in players}
    names = (*COMPUTER_NAMES, *(f"Automaton {number}" for number in range(1, len(players) + 2)))
    return Player(name=next(name for name in names if name not in taken))


def set_level(table: Table, user: int, level: Level) -> None:
    _require_host(table, user, Text("Only the host can set the computers' level."))
    table.record.setup.level = level


def handle(player: Player) -> str:
    """Names a player in a menu, whoever joins or leaves before it is used."""
    return player.name if player.user is None else str(player.user)


def remove(table: Table, user: int, whom: str) -> None:
    _require_host(table, user, Text("Only the host can remove a player."))
    player = next((player for player in table.players if handle(player) == whom), None)
    if player is None or player.user == user:
        raise Refusal("not-seated", Text("That player is no longer here to remove."))
    table.players.remove(player)
    if player.user is not None:
        table.record.removed.append(player.user)


def change_options(table: Table, user: int, options: Options) -> None:
    _require_host(table, user, Text("Only the host can change the deck."))
    table.record.setup.options = options.model_dump(mode="json")


def begin(table: Table, user: int) -> None:
    _require_host(table, user, Text("Only the host can begin."))
    record, fewest = table.record, table.game.seats[0]
    if len(record.players) < fewest:
        raise Refusal(
            "too-few", Text("This game needs {count} players. Wait for a friend, or press Add computer.", count=fewest)
        )
    record.setup.computers = sum(player.user is None for player in record.players)
    record.removed = []
    SystemRandom().shuffle(record.players)
    first = None if record.setup.first is None else record.seat_of(record.setup.first)
    table.deal(secrets.randbits(63), first)


def _require_lobby(table: Table) -> None:
    table.require_open()
    if table.record.phase != "lobby":
        raise Refusal("begun", Text("The game has already begun."))


def _require_host(table: Table, user: int, refusal: Text) -> None:
    _require_lobby(table)
    if user != table.record.host:
        raise Refusal("not-host", refusal)


def _require_room(table: Table) -> None:
    if len(table.players) >= table.game.seats[-1]:
        raise Refusal("full", Text("The table is full."))
