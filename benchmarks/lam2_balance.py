"""Ties, secrets, sides and seats with London After Midnight 2's house decks: `python -m benchmarks.lam2_balance`.

Exits with 1 if an aim is missed. The players are `normal`, asked without making views, which is several times as quick.
"""

import argparse
from collections.abc import Iterator
from math import sqrt
from random import Random
from statistics import median

from benchmarks.aims import Aims
from rules.computer.tactics import tactics_for
from rules.game import Seat
from rules.lam2 import Lam2, Lam2Options
from rules.lam2.state import EVERYONE
from rules.simulation.playing import Record
from rules.simulation.tally import Tally

TABLES = {"sherlock-in-hell": (2, 4, 6), "original": (2, 4, 6), "combined": (2, 4, 6, 8, 10)}
AIMED_AT = 4
"""The number of players for which ties and secrets have aims."""


def play(game: Lam2, players: int, seed: str, face_up: Seat | None = None) -> Record:
    """Seat 0 goes first. Everyone knows the faction of the seat that is `face_up`."""
    rng, tactics, moves = Random(seed), tactics_for(game), 0
    state, _ = game.setup(players, rng.getrandbits(64), first=0)
    if face_up is not None:
        state.unmasked[face_up] = EVERYONE
    while state.actor is not None:
        game.apply(state, state.actor, tactics.playout_move(state, state.actor, rng))
        moves += 1
    outcome = game.outcome(state)
    assert outcome
    return Record(tuple(range(players)), outcome.winners, moves, game.summary(state))


def deals(game: Lam2, players: int, games: int, seed: int) -> Iterator[tuple[Record, int]]:
    """Each deal with every faction hidden, and what one seat in turn loses when it is played again face up."""
    for number in range(games):
        deal, seat = f"{seed}:{players}:{number}", number % players
        hidden, shown = play(game, players, deal), play(game, players, deal, seat)
        yield hidden, (seat in hidden.winners) - (seat in shown.winners)


def report(game: Lam2, players: int, games: int, seed: int, aims: Aims) -> None:
    tally, losses = Tally(), []
    for record, loss in deals(game, players, games, seed):
        tally.add(record)
        losses.append(loss)
    ties, cost = tally.notes["tie-break"] / games, sum(losses) / games
    margin = 1.96 * sqrt((sum(map(abs, losses)) / games - cost**2) / games)
    tie_figure = f"the tie-break decides {ties:.1%}"
    cost_figure = f"a face-up faction costs {100 * cost:.1f} ± {100 * margin:.1f} points"
    if players == AIMED_AT:
        aims.check(tie_figure, "under 20%", ties < 0.2)
        aims.check(cost_figure, "over 5", cost > 0.05)
    else:
        print(f"  {tie_figure}\n  {cost_figure}")
    heroes, monsters = (tally.sides[side].rate for side in ("Heroes", "Monsters"))
    aims.check(f"heroes win {heroes:.1%}, monsters {monsters:.1%}", "within 4 points", abs(heroes - monsters) <= 0.04)
    worst, *_, best = sorted(results.rate for results in tally.seats.values())
    fair = 1 / players
    aims.check(f"seats win {worst:.1%} to {best:.1%}", f"{fair:.1%} ± 5", max(best - fair, fair - worst) <= 0.05)
    print(f"  median turns each: {median(tally.lengths.elements()):.0f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=4000, help="deals for each table, each played twice (4000)")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same figures (1)")
    parser.add_argument("--deck", choices=list(TABLES), help="only this deck")
    parser.add_argument("--players", type=int, nargs="+", help="only these numbers of players, where they fit")
    arguments, aims = parser.parse_args(), Aims()
    if arguments.games < 20:
        parser.error("--games must be at least 20")
    games = {
        deck: Lam2(Lam2Options.model_validate({"deck": deck})) for deck in TABLES if arguments.deck in (None, deck)
    }
    tables = [
        (deck, count) for deck in games for count in arguments.players or TABLES[deck] if count in games[deck].seats
    ]
    if not tables:
        parser.error("--players: one deck seats 2 to 6, and both combined 2 to 10")
    for deck, players in tables:
        print(f"{deck}, {players} players, {arguments.games:,} deals")
        report(games[deck], players, arguments.games, arguments.seed, aims)
    raise SystemExit(int(aims.missed > 0))


if __name__ == "__main__":
    main()
