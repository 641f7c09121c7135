"""What can be done at a table before play, and by whom."""

import secrets
from random import SystemRandom

from bot.store.records import Player
from bot.tables import lobby_notices
from bot.tables.table import Table
from rules.computer.tactics import Level
from rules.game import Event, Options, Refusal
from rules.text import Text

COMPUTER_NAMES = ("Cogsworth", "Tinwhistle", "Brassbound", "Mainspring", "Gaslight", "Pendulum", "Sprocket", "Bellows")


class NoRoom(Refusal):
    """Every seat is taken or kept."""


def join(table: Table, player: Player) -> None:
    require_lobby(table)
    record = table.record
    assert player.user is not None
    if record.seat_of(player.user) is not None:
        raise Refusal("seated", Text("You already have a seat."))
    if player.user in record.removed:
        raise Refusal("removed", Text("The host removed you from this table."))
    if (invitation := record.invitation_of(player.user)) is not None:
        record.invitations.remove(invitation)
    else:
        require_room(table)
    record.players.append(player)
    lobby_notices.update(table, player.user)


def leave(table: Table, user: int) -> None:
    """Give up a seat, or one that is being kept."""
    require_lobby(table)
    record = table.record
    if (invitation := record.invitation_of(user)) is not None:
        record.invitations.remove(invitation)
    else:
        del record.players[table.require_seat(user)]
    if record.host == user:
        record.host = next((player.user for player in record.players if player.user is not None), None)
        record.host_due, record.anyone_begins = None, False
    if record.host is None:
        table.close(Event("deserted", Text("Everyone left.")))
    lobby_notices.update(table, user)


def add_computer(table: Table, user: int) -> None:
    require_host(table, user, Text("Only the host can add a computer."))
    require_room(table)
    table.players.append(new_computer(table.players))
    lobby_notices.update(table, user)


def new_computer(players: list[Player]) -> Player:
    taken = {player.name for player in players}
    names = (*COMPUTER_NAMES, *(f"Automaton {number}" for number in range(1, len(players) + 2)))
    return Player(name=next(name for name in names if name not in taken))


def set_level(table: Table, user: int, level: Level) -> None:
    require_host(table, user, Text("Only the host can set the computers' level."))
    table.record.setup.level = level
    lobby_notices.update(table, user)


def set_timer(table: Table, user: int, seconds: int) -> None:
    require_host(table, user, Text("Only the host can change the options."))
    table.record.setup.timer = seconds
    lobby_notices.update(table, user)


def change_options(table: Table, user: int, options: Options) -> None:
    require_host(table, user, Text("Only the host can change the options."))
    record, game_type = table.record, type(table.game)
    if len(everyone(table)) > (most := game_type(options).seats[-1]):
        raise Refusal("too-many", Text("That seats only {count}. Remove a player first.", count=most))
    record.setup.options = options.model_dump(mode="json")
    lobby_notices.update(table, user)


def everyone(table: Table) -> list[Player]:
    """Those who are seated, and then those for whom a seat is kept."""
    return [*table.players, *(invitation.guest for invitation in table.record.invitations)]


def free_seats(table: Table) -> int:
    return table.game.seats[-1] - len(everyone(table))


def handle(player: Player) -> str:
    """Names a player in a menu, whoever joins or leaves before it is used."""
    return player.name if player.user is None else str(player.user)


def remove(table: Table, user: int, whom: str) -> None:
    """Someone whose seat was only being kept loses it, but may still join."""
    require_host(table, user, Text("Only the host can remove a player."))
    record = table.record
    player = next((player for player in everyone(table) if handle(player) == whom), None)
    if player is None or player.user == user:
        raise Refusal("not-seated", Text("That player is no longer here to remove."))
    if player.user is not None and (invitation := record.invitation_of(player.user)) is not None:
        record.invitations.remove(invitation)
    else:
        record.players.remove(player)
        record.removed += [] if player.user is None else [player.user]
        lobby_notices.tell(table, "removed", player)
    lobby_notices.update(table, user)


def let_anyone_begin(table: Table) -> None:
    record = table.record
    record.host_due, record.anyone_begins = None, True
    for player in record.players:
        if player.user != record.host:
            lobby_notices.tell(table, "host-silent", player)


def expire(table: Table) -> None:
    for player in table.players:
        lobby_notices.tell(table, "expired", player)
    table.close(Event("expired", Text("The lobby closed, since nobody began the game.")))


def begin(table: Table, user: int) -> None:
    record, fewest = table.record, table.game.seats[0]
    if record.anyone_begins and record.seat_of(user) is not None:
        require_lobby(table)
    else:
        require_host(
            table, user, Text("Only the host can begin. If they do not come, the lobby lets anyone seated do it.")
        )
    if len(record.players) < fewest:
        raise Refusal(
            "too-few", Text("This game needs {count} players. Wait for a friend, or press Add computer.", count=fewest)
        )
    record.setup.computers = sum(player.user is None for player in record.players)
    record.removed, record.invitations, record.host_due, record.anyone_begins = [], [], None, False
    SystemRandom().shuffle(record.players)
    first = None if record.setup.first is None else record.seat_of(record.setup.first)
    if record.setup.first is not None and first is None:
        record.setup.first = None
        lobby_notices.tell(table, "not-first", next(one for one in record.players if one.user == record.host))
    table.deal(secrets.randbits(63), first)


def require_lobby(table: Table) -> None:
    table.require_open()
    if table.record.phase != "lobby":
        raise Refusal("begun", Text("The game has already begun."))


def require_host(table: Table, user: int, refusal: Text) -> None:
    require_lobby(table)
    if user != table.record.host:
        raise Refusal("not-host", refusal)


def require_room(table: Table) -> None:
    if free_seats(table) > 0:
        return
    if table.record.invitations:
        raise NoRoom("kept", Text("Every seat is taken, or is being kept for someone who was invited."))
    raise NoRoom("full", Text("The table is full."))
