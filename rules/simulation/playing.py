"""One game between computer players. Races run on a virtual clock."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from rules.computer.choosing import choose
from rules.computer.tactics import Level, tactics_for
from rules.game import TABLE, AnyGame, Game, Move, S, Seat, Summary, V

MOST_MOVES = 100_000
"""Far more than any game that ends."""


class EndlessGame(Exception):
    """A game in which nobody can move, or which goes on past the limit."""


@dataclass(frozen=True, slots=True)
class Record:
    players: tuple[int, ...]
    """By seat: which of the given players sat there."""
    winners: tuple[Seat, ...]
    moves: int
    summary: Summary


def play(
    game: AnyGame,
    levels: Sequence[Level],
    seed: int,
    number: int,
    most_moves: int = MOST_MOVES,
    before_move: Callable[[Any, Seat], None] | None = None,
) -> Record:
    """Play game `number` of a series. It depends on no other game, and each moves the players one seat on."""
    rng = Random(f"{seed}:{number}")
    players = tuple((seat - number) % len(levels) for seat in range(len(levels)))
    state, _ = game.setup(len(levels), rng.getrandbits(64), first=0)
    decisions = (_race if game.real_time else _take_turns)(game, state, [levels[player] for player in players], rng)
    moves = 0
    while (outcome := game.outcome(state)) is None:
        decision = next(decisions, None)
        if decision is None or moves == most_moves:
            raise EndlessGame(
                f"{'nobody could move' if decision is None else 'it had not ended'} after {moves:,} moves"
            )
        if before_move is not None:
            before_move(state, decision[0])
        game.apply(state, *decision)
        moves += 1
    return Record(players, outcome.winners, moves, game.summary(state))


def _take_turns(game: Game[S, V], state: S, levels: Sequence[Level], rng: Random) -> Iterator[tuple[Seat, Move]]:
    while True:
        if actors := game.actors(state):
            seat = actors[0]
            if levels[seat] == "random":
                # A random player looks at nothing, so it is spared the making of a view.
                yield seat, rng.choice(game.legal_moves(state, seat))
            else:
                yield seat, choose(game, game.view(state, seat), levels[seat], rng.getrandbits(64))
        elif timed := game.timed_move(state):
            yield TABLE, timed.move
        else:
            return


def _race(game: Game[S, V], state: S, levels: Sequence[Level], rng: Random) -> Iterator[tuple[Seat, Move]]:
    """As at a real table: everyone plans anew when the timed move changes, and a seat also after its own move."""
    now = 0.0
    while timed := game.timed_move(state):
        plans = {TABLE: (now + timed.seconds, timed.move)}
        planners: Sequence[Seat] = game.actors(state)
        while game.timed_move(state) == timed and TABLE in plans:
            for seat in planners:
                if plan := tactics_for(game).react(game.view(state, seat), levels[seat], rng):
                    plans[seat] = (now + plan.seconds, plan.move)
            seat = min(plans, key=lambda planner: plans[planner][0])
            now, move = plans.pop(seat)
            yield seat, move
            planners = [seat]
