"""The properties that every game keeps, checked along one seeded game of random moves."""

import re
from random import Random

import pytest

from rules.game import GAME_OVER, TABLE, Refusal

NONSENSE = [(), ("nonsense",), ("play", 99), ("play", -1), ("play", "x"), (0,)]


def random_step(game, state, rng):
    actors, timed = game.actors(state), game.timed_move(state)
    if timed and (not actors or rng.random() < 0.8):
        return TABLE, timed.move
    assert actors, "the game is stuck"
    seat = rng.choice(list(actors))
    return seat, rng.choice(list(game.legal_moves(state, seat)))


def check_game(game, players, seed, census, step=random_step, audit_share=0.1, most_moves=20_000):
    """Play one game and return its last state and its events.

    `census(state)` counts the cards, and must never change. Storing is checked at every step; the dearer checks of
    legality and secrecy at `audit_share` of them.
    """
    rng = Random(seed)
    state, events = game.setup(players, seed)
    cards, history = census(state), []
    while game.outcome(state) is None:
        assert len(history) < most_moves, "the game does not end"
        stored = game.dump(state)
        restored = game.load(stored)
        assert restored == state
        if rng.random() < audit_share:
            _check_legality(game, stored, players, [move for _, move in history[-20:]], rng)
            _check_secrecy(game, state, players, rng)
            _check_undo(game, stored, rng)
        state, turn = restored, game.turn(state)
        seat, move = step(game, state, rng)
        events += game.apply(state, seat, move)
        history.append((seat, move))
        assert census(state) == cards
        assert game.turn(state) >= turn

    assert not game.actors(state) and game.timed_move(state) is None
    assert events[-1].kind == GAME_OVER
    assert len(game.outcome(state).places) in (0, players)
    again, replayed = game.setup(players, seed)
    for seat, move in history:
        replayed += game.apply(again, seat, move)
    assert (again, replayed) == (state, events)
    return state, events


def _check_legality(game, stored, players, earlier_moves, rng):
    state = game.load(stored)
    legal = {seat: list(game.legal_moves(state, seat)) for seat in range(players)}
    assert sorted(game.actors(state)) == [seat for seat in legal if legal[seat]]
    others = [*NONSENSE, *earlier_moves, *(move for moves in legal.values() for move in moves)]
    for seat, moves in legal.items():
        assert list(game.view(state, seat).moves) == moves
        assert len(set(moves)) == len(moves)
        for move in moves:
            assert re.fullmatch(r"[a-z0-9_.-]{1,40}", ".".join(map(str, move)))
            game.apply(game.load(stored), seat, move)
        for move in rng.sample(others, 6):
            if move not in moves:
                with pytest.raises(Refusal):
                    game.apply(state, seat, move)
    assert game.dump(state) == stored


def _check_secrecy(game, state, players, rng):
    seat = rng.choice([None, *range(players)])
    view = game.view(state, seat)
    assert game.view(game.guess(view, rng), seat) == view


def _check_undo(game, stored, rng):
    """A move that can be taken back must turn out the same whatever is hidden and however chance would fall."""
    before = game.load(stored)
    if game.real_time or len(actors := game.actors(before)) != 1:
        return
    seat, view = actors[0], game.view(before, actors[0])
    for move in rng.sample(list(view.moves), min(4, len(view.moves))):
        undoable, seen = _try_move(game, stored, seat, move)
        for _ in range(3 if undoable else 0):
            assert _try_move(game, game.dump(game.guess(view, rng)), seat, move) == (True, seen), move


def _try_move(game, stored, seat, move):
    before, after = game.load(stored), game.load(stored)
    events = [event for event in game.apply(after, seat, move) if event.to in (None, seat)]
    goes_on = game.turn(after) == game.turn(before) and list(game.actors(after)) == [seat]
    return goes_on and game.can_undo(before, after, seat, move), (game.view(after, seat), events)
