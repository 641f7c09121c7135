"""Clicks for a turn of Terrors of London: `python -m benchmarks.terrors_clicks`.

Two people play in their DMs under simcord, making the `normal` computer's moves through the real controls.
Odd seeds play with Havens.
"""

import argparse
import asyncio
from collections import Counter
from statistics import mean, median, quantiles

import pytest

from tests.cogs.terrors.playing import advice, fix_seed, make, view_of
from tests.harness import open_room

EARLY_ROUNDS = 3


async def play(seed: int) -> list[Counter[str]]:
    """A tally for each turn, leaving out the picks before the first."""
    turns: dict[tuple[int, int], Counter[str]] = {}
    with pytest.MonkeyPatch.context() as patch:
        fix_seed(patch, seed)
        async with open_room(patch) as room:
            people = room.people(2)
            await room.begin("terrors", people, havens=seed % 2 == 1)
            while person := room.to_move(people):
                view, move = await view_of(room, person), await advice(room, person)
                clicks = await make(room, person, move)
                if view.round:
                    turn = turns.setdefault((view.round, view.active), Counter(round=view.round))
                    asked = move == ("end",) and clicks > 1
                    turn.update(clicks=clicks, asked=int(asked))
    return list(turns.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="how many games to play (default: 20)")
    games = parser.parse_args().games
    if games < 1:
        parser.error("--games must be at least 1")
    turns = [turn for seed in range(games) for turn in asyncio.run(play(seed))]
    early = [turn for turn in turns if turn["round"] <= EARLY_ROUNDS]
    print(f"{games} games, {len(turns)} turns\n\n{'Per turn':<26}{'median':>8}{'mean':>8}{'90th percentile':>18}")
    for label, sample in (("Clicks", turns), (f"Clicks in rounds 1-{EARLY_ROUNDS}", early)):
        counts = [turn["clicks"] for turn in sample]
        high = quantiles(counts, n=10, method="inclusive")[-1]
        print(f"{label:<26}{median(counts):>8g}{mean(counts):>8.1f}{high:>18.0f}")
    print(f"\nEnd turn asked first in {mean(turn['asked'] for turn in turns):.0%} of turns.")


if __name__ == "__main__":
    main()
