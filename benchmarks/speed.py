"""Moves a second in random legal play, beside two peers in the same run. Exits with 1 if a game is behind its peer.

The peers are no dependency of the project, so the benchmark gets an environment of its own:

    uv run --no-project --with . --with rlcard==1.2.0 --with open_spiel==2.0.2 python -m benchmarks.speed
"""

import argparse
import sys
from collections.abc import Callable
from itertools import count
from random import Random
from statistics import median
from time import process_time

from rules.catalog import game_type
from rules.simulation.playing import play

Contender = Callable[[], int]
"""Plays one whole game, set-up included, and returns its moves."""

UNO, DOMINOES = "RLCard UNO", "OpenSpiel python_block_dominoes"
PEERS = {"lam2": UNO, "terrors": DOMINOES}


def ours(name: str) -> Contender:
    """The very loop of `parlour simulate --players random,random`."""
    game, numbers = game_type(name)(), count()
    return lambda: play(game, ("random", "random"), seed=1, number=next(numbers)).moves


def uno() -> Contender:
    import rlcard

    env, rng = rlcard.make("uno", config={"seed": 1}), Random(1)

    def one_game() -> int:
        (state, _), moves = env.reset(), 0
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            moves += 1
        return moves

    return one_game


def dominoes(count_deals: bool) -> Contender:
    """OpenSpiel deals each tile as a step of its own. For the other three, a deal is no move."""
    import open_spiel.python.games.block_dominoes  # noqa: F401 (registers the game)
    import pyspiel

    game, rng = pyspiel.load_game("python_block_dominoes"), Random(1)

    def one_game() -> int:
        state, moves = game.new_initial_state(), 0
        while not state.is_terminal():
            dealing = state.is_chance_node()
            state.apply_action(rng.choice(state.chance_outcomes())[0] if dealing else rng.choice(state.legal_actions()))
            moves += count_deals or not dealing
        return moves

    return one_game


def moves_a_second(one_game: Contender, seconds: float) -> float:
    started, moves = process_time(), 0
    while (spent := process_time() - started) < seconds:
        moves += one_game()
    return moves / spent


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=9, help="turns that each contender gets")
    parser.add_argument("--seconds", type=float, default=0.5, help="CPU time of one turn")
    arguments = parser.parse_args()
    try:
        contenders = {
            "lam2": ours("lam2"),
            UNO: uno(),
            "terrors": ours("terrors"),
            DOMINOES: dominoes(count_deals=False),
            "  with tiles dealt as moves": dominoes(count_deals=True),
        }
    except ModuleNotFoundError as error:
        parser.error(f"{error.name} is not installed. See --help for a command that brings it.")

    # Taking turns spreads a noisy neighbour or a warm-up over all of them.
    rounds = [
        {name: moves_a_second(one_game, arguments.seconds) for name, one_game in contenders.items()}
        for _ in range(arguments.rounds)
    ]
    for name in contenders:
        print(f"{name:32}{median(speeds[name] for speeds in rounds):>10,.0f} moves a second")
    behind = False
    for name, peer in PEERS.items():
        ratios = [speeds[name] / speeds[peer] for speeds in rounds]
        print(f"{name} / {peer}: {median(ratios):.2f} (rounds from {min(ratios):.2f} to {max(ratios):.2f})")
        behind |= median(ratios) < 1
    return int(behind)


if __name__ == "__main__":
    sys.exit(main())
