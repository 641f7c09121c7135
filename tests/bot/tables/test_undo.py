"""Undo puts back exactly what was there, and wins no time. That it shows no secret is among the rules' properties."""

from random import Random

import pytest

from bot.store.log import without_undone
from bot.store.records import Player, Setup, TableId, TableRecord
from bot.store.tables import Stored
from bot.tables import play
from bot.tables.table import Table
from rules.catalog import game_type
from rules.game import Refusal


def new_table(name, seed):
    players = [Player(user=seat + 1, name=f"P{seat}") for seat in range(2)]
    record = TableRecord(setup=Setup(game=name, timer=90), host=1, players=players, changed_at=0)
    table = Table(Stored(TableId(1, 1, 1), record), game_type(name)(), now=0)
    table.deal(seed, None)
    return table


def restarted(table):
    """As another process would load it, a second later."""
    stored = Stored(table.stored.id, TableRecord.decode(table.record.encode().encode()))
    return Table(stored, table.game, table.now + 1, entries=table.entries)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", ["lam2", "terrors"])
def test_undoing_restores_the_position_and_only_new_ground_restarts_the_clock(name, seed):
    table, rng = new_table(name, seed), Random(seed)
    earlier, furthest, undone = [], 0, 0
    while table.actors and table.now < 500:
        table = restarted(table)
        seat, turn, started = table.actors[0], table.game.turn(table.state), table.record.countdown.started
        control = {"user": seat + 1, "seat": seat, "moves": table.players[seat].moves, "message": 0}
        if table.can_undo(seat) and rng.random() < 0.45:
            play.undo(table, **control)
            state, told = earlier.pop()
            assert table.record.state == state and table.record.countdown.started == started
            assert table.record.news[-3:] == told
            undone += 1
            continue
        if not table.can_undo(seat):
            with pytest.raises(Refusal):
                play.undo(table, **control)
        earlier.append((table.record.state, table.record.news[-3:]))
        actors = table.actors
        play.take_move(table, move=rng.choice(table.game.legal_moves(table.state, seat)), **control)
        if not table.actors or (table.game.turn(table.state), table.actors) != (turn, actors):
            assert table.record.undo is None
            earlier, furthest = [], 0
        elif len(earlier) <= furthest:
            assert table.record.countdown.started == started
        furthest = max(furthest, len(earlier))
    assert undone

    deal, *moves = (entry for entry in without_undone(table.entries) if entry.move)
    state, _ = table.game.setup(2, *deal.move)
    for entry in moves:
        table.game.apply(state, entry.seat, entry.move)
    assert table.game.dump(state) == table.record.state
