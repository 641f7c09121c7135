"""How tall each kind of message is."""

import math
from collections import defaultdict
from typing import NamedTuple

from tests.phone.driver import play, table_sizes


class Figures(NamedTuple):
    """Heights in px. A percentile is by nearest rank, so it is the height of a real message."""

    count: int
    median: int
    p95: int
    tallest: int

    @classmethod
    def of(cls, heights):
        ordered = sorted(heights)
        return cls(len(ordered), *(ordered[math.ceil(share * len(ordered)) - 1] for share in (0.5, 0.95, 1)))


async def figures(phone, albums):
    """By kind, over all these games together."""
    heights = defaultdict(list)
    for album in albums:
        for kind, messages in album.messages.items():
            heights[kind] += await phone.heights(messages)
    return {kind: Figures.of(found) for kind, found in heights.items()}


async def figures_by_size(phone, game, seeds=(1,), sizes=None, **settings):
    """By number of players and then by kind, from one game for each seed. `settings` are those of `play`."""
    return {
        players: await figures(phone, [await play(game, players, seed, **settings) for seed in seeds])
        for players in sizes or table_sizes(game)
    }
