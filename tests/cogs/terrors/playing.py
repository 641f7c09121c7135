"""Playing Terrors by clicking."""

from collections import Counter
from random import Random
from types import SimpleNamespace

from bot.tables import lobby
from rules.computer.tactics import tactics_for
from tests.harness import labels_of
from tests.phone.controls import page_to_try, way_to_make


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


async def make(room, person, move):
    """Make a move in the person's DM, as they would have to. Returns the number of clicks."""
    tried = Counter()
    for clicks in range(1, 30):
        dm = room.dm(person)
        if way := way_to_make(dm, move):
            await room.move(person, dm, (way.custom_id, way.value))
            return clicks
        way = page_to_try(dm, move, tried)
        tried[way.target] += 1
        await room.move(person, dm, (way.custom_id, way.value))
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
