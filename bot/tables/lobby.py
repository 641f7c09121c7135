"""What can be done at a table before play, and by whom."""

import secrets
from random import SystemRandom

from bot.store.records import Player
from bot.tables.sitting import Sitting
from rules.game import Options, Refusal
from rules.tactics import Level

COMPUTER_NAMES = ("Cogsworth", "Tinwhistle", "Brassbound", "Mainspring", "Gaslight", "Pendulum", "Sprocket", "Bellows")


def join(sitting: Sitting, user: int, name: str) -> None:
    _require_lobby(sitting)
    if sitting.table.seat_of(user) is not None:
        raise Refusal("seated", "You already have a seat.")
    if user in sitting.table.removed:
        raise Refusal("removed", "The host removed you from this table.")
    _require_room(sitting)
    sitting.players.append(Player(user=user, name=name))


def leave(sitting: Sitting, user: int) -> None:
    _require_lobby(sitting)
    table = sitting.table
    del table.players[sitting.require_seat(user)]
    if table.host == user:
        table.host = next((player.user for player in table.players if player.user is not None), None)
    if table.host is None:
        sitting.close("Everyone left.")


def add_computer(sitting: Sitting, user: int) -> None:
    _require_host(sitting, user, "add a computer")
    _require_room(sitting)
    sitting.players.append(new_computer(sitting.players))


def new_computer(players: list[Player]) -> Player:
    taken = {player.name for player in players}
    names = (*COMPUTER_NAMES, *(f"Automaton {number}" for number in range(1, len(players) + 2)))
    return Player(name=next(name for name in names if name not in taken))


def set_level(sitting: Sitting, user: int, level: Level) -> None:
    _require_host(sitting, user, "set the computers' level")
    sitting.table.setup.level = level


def handle(player: Player) -> str:
    """Names a player in a menu, whoever joins or leaves before it is used."""
    return player.name if player.user is None else str(player.user)


def remove(sitting: Sitting, user: int, whom: str) -> None:
    _require_host(sitting, user, "remove a player")
    player = next((player for player in sitting.players if handle(player) == whom), None)
    if player is None or player.user == user:
        raise Refusal("not-seated", "That player is no longer here to remove.")
    sitting.players.remove(player)
    if player.user is not None:
        sitting.table.removed.append(player.user)


def change_options(sitting: Sitting, user: int, options: Options) -> None:
    _require_host(sitting, user, "change the deck")
    sitting.table.setup.options = options.model_dump(mode="json")


def begin(sitting: Sitting, user: int) -> None:
    _require_host(sitting, user, "begin")
    table, fewest = sitting.table, sitting.game.seats[0]
    if len(table.players) < fewest:
        raise Refusal("too-few", f"This game needs {fewest} players. Wait for a friend, or press Add computer.")
    table.setup.computers = sum(player.user is None for player in table.players)
    table.removed = []
    SystemRandom().shuffle(table.players)
    first = None if table.setup.first is None else table.seat_of(table.setup.first)
    sitting.deal(secrets.randbits(63), first)


def _require_lobby(sitting: Sitting) -> None:
    sitting.require_open()
    if sitting.table.phase != "lobby":
        raise Refusal("begun", "The game has already begun.")


def _require_host(sitting: Sitting, user: int, action: str) -> None:
    _require_lobby(sitting)
    if user != sitting.table.host:
        raise Refusal("not-host", f"Only the host can {action}.")


def _require_room(sitting: Sitting) -> None:
    if len(sitting.players) >= sitting.game.seats[-1]:
        raise Refusal("full", "The table is full.")
