"""Playing Terrors by clicking."""

from random import Random
from types import SimpleNamespace

from bot.tables import lobby
from cogs.common.screens.controls import encode_move
from rules.computer.tactics import tactics_for
from tests.harness import labels_of, moves_of


def fix_seed(monkeypatch, seed):
    monkeypatch.setattr(lobby, "secrets", SimpleNamespace(randbits=lambda bits: seed))


async def view_of(room, person):
    table = await room.loaded()
    return table.game.view(table.state, table.require_seat(person.id))


async def advice(room, person):
    """What the `normal` computer would do in this person's place."""
    table = await room.loaded()
    view = table.game.view(table.state, table.require_seat(person.id))
    return tactics_for(table.game).advise(view, Random(len(view.moves) + view.sides[view.seat].health))


def control_for(message, move):
    wanted = encode_move(move)
    return next((way for way in moves_of(message) if (way[1] or way[0].rpartition(":")[2]) == wanted), None)


async def make(room, person, move):
    """Make a move in the person's DM, as they would have to. Returns the number of clicks."""
    for clicks in range(1, 10):
        dm = room.dm(person)
        if way := control_for(dm, move):
            await room.move(person, dm, way)
            return clicks
        if move == ("end",) and "End turn" in labels_of(dm):
            await room.click(person, dm, "End turn")
        else:
            await room.move(person, dm, next(way for way in moves_of(dm) if (way[1] or "").startswith("/")))
    raise AssertionError(f"no control makes {move}")


async def play_sensibly(room, people, until=lambda: False):
    for _ in range(3000):
        if until() or "Rematch" in labels_of(room.table()):
            return
        if person := room.to_move(people):
            await make(room, person, await advice(room, person))
        else:
            await room.skip(2)
    raise AssertionError("the game did not end")
