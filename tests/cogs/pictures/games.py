"""Seeded games between computer players, and the pictures that a table would show along them."""

from random import Random

from cogs.lam2 import pictures as lam2
from cogs.sherlock import pictures as sherlock
from cogs.terrors import pictures as terrors
from rules.catalog import game_type
from rules.computer.choosing import choose
from rules.computer.tactics import tactics_for
from rules.game import TABLE
from rules.text import PLAIN

NAMES = ("Ada", "Basil", "Cordelia", "Dorian", "Edith", "Fitzwilliam", "Gwendolen", "Horace", "Isadora", "Jasper")


def new_game(name, **options):
    kind = game_type(name)
    return kind(kind.options_type(**options))


def states(game, players, seed):
    """The same state object, at the start and after every move."""
    rng = Random(seed)
    state, _ = game.setup(players, seed)
    yield state
    while game.outcome(state) is None:
        game.apply(state, *_next_move(game, state, rng))
        yield state


def _next_move(game, state, rng):
    actors, timed = game.actors(state), game.timed_move(state)
    if not actors:
        return TABLE, timed.move
    seat = rng.choice(list(actors))
    view = game.view(state, seat)
    if not game.real_time:
        return seat, choose(game, view, "easy", rng.getrandbits(32))
    plan = tactics_for(game).react(view, "normal", rng)
    return (seat, plan.move) if plan else (TABLE, timed.move)


def pictures(game, state, names):
    """By kind: the public table, and the hand of whoever is to move."""
    public = game.view(state, None)
    if game.name == "sherlock":
        return {"line-up": sherlock.lineup_picture(public.lineup, PLAIN)}
    if game.name == "lam2":
        return _lam2_pictures(game, state, public, names)
    shown = {"table": terrors.table_picture(public, names)}
    if actors := game.actors(state):
        shown["hand"] = terrors.hand_picture(game.view(state, actors[0]), names)
    return shown


def _lam2_pictures(game, state, public, names):
    if public.over:
        order = sorted(range(len(names)), key=public.places.__getitem__)
        return {"reveal": lam2.result_picture(public, names, order, public.winner)}
    view = game.view(state, public.actor)
    return {
        "table": lam2.table_picture(public, names, public.actor),
        "hand": lam2.hand_picture(view, names, game.forecasts(view)),
    }


def uploads(game, players, seed, names=NAMES):
    """Each kind and picture, whenever it has changed."""
    last = {}
    for state in states(game, players, seed):
        for kind, picture in pictures(game, state, names[:players]).items():
            if last.get(kind) != picture.subject:
                last[kind] = picture.subject
                yield kind, picture
