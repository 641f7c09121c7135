"""Who sits with whom. All of it is pure, and knows players only by their numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

Group = list[int]
Meetings = Counter[frozenset[int]]
"""How often each two players have shared a table."""

REPEAT_COST = 10**10
"""More than any difference of scores, so that a repeat is the last resort."""


class Draw(NamedTuple):
    tables: list[Group]
    byes: Group


def table_sizes(players: int, seats: range) -> list[int]:
    """As few tables as hold everyone, as even as can be. If they add up to less than `players`, the rest have byes."""
    tables = min(-(-players // seats[-1]), players // seats[0])
    seated = min(players, tables * seats[-1])
    return [seated // tables + (table < seated % tables) for table in range(tables)]


def by_score(ranked: Sequence[int], scores: Mapping[int, int], met: Meetings, byes: Counter[int], seats: range) -> Draw:
    """Like scores together, and old opponents apart. A bye goes to the lowest of those who have had fewest."""
    sizes = table_sizes(len(ranked), seats)
    resting = sorted(ranked, key=lambda player: (byes[player], -ranked.index(player)))[: len(ranked) - sum(sizes)]
    playing = [player for player in ranked if player not in resting]
    costs = {
        (one, other): met[frozenset((one, other))] ** 2 * REPEAT_COST + (scores[one] - scores[other]) ** 2
        for one in playing
        for other in playing
    }
    if seats[-1] == 2:
        tables = [list(pair) for pair in _cheapest_pairs({pair: costs[pair] for pair in combinations(playing, 2)})]
    else:
        queue = iter(playing)
        tables = [[next(queue) for _ in range(size)] for size in sizes]
        while _improve(tables, costs):
            pass
    tables = [sorted(table, key=ranked.index) for table in tables]
    return Draw(sorted(tables, key=lambda table: ranked.index(table[0])), resting)


def _improve(tables: list[Group], costs: Mapping[tuple[int, int], int]) -> bool:
    """Takes one player from every table and deals them back at the least cost, for each way of choosing them."""
    improved, most = False, max(map(len, tables), default=0)
    for first, step in ((first, step) for step in range(most) for first in range(most)):
        taken = [table.pop((first + step * at) % len(table)) for at, table in enumerate(tables)]
        # Tables are numbered below zero, to tell them from players.
        offers = {
            (~at, player): sum(costs[player, other] for other in table)
            for at, table in enumerate(tables)
            for player in taken
        }
        kept, best = [(~at, player) for at, player in enumerate(taken)], _cheapest_pairs(offers)
        better = sum(map(offers.__getitem__, best)) < sum(map(offers.__getitem__, kept))
        for table, player in best if better else kept:
            tables[~table].append(player)
            tables[~table].sort()
        improved |= better
    return improved


def _cheapest_pairs(costs: Mapping[tuple[int, int], int]) -> list[tuple[int, int]]:
    # Imported here, since it is large and most processes never need it.
    import networkx

    graph = networkx.Graph()
    graph.add_weighted_edges_from((*pair, cost) for pair, cost in costs.items())
    return sorted((min(pair), max(pair)) for pair in networkx.min_weight_matching(graph))


def bracket(players: int, seats: range) -> list[list[Group]]:
    """Each round of a knockout, as groups of places. A group of one is a bye.

    The first round's places are the seeds, best first. The winner of a round's group N takes place N in the next.
    """
    rounds: list[list[Group]] = []
    while players > 1:
        rounds.append(_knockout_round(players, seats))
        players = len(rounds[-1])
    return rounds


def _knockout_round(players: int, seats: range) -> list[Group]:
    # In duels all the byes come first, so that every later round is full.
    duels = players - 2 ** ((players - 1).bit_length() - 1)
    sizes = [2] * duels if seats[-1] == 2 else table_sizes(players, seats)
    byes = players - sum(sizes)
    tables: list[Group] = [[] for _ in sizes]
    for at, place in enumerate(range(byes, players)):
        # There and back again, so that the best meet the worst.
        lap, table = divmod(at, len(tables))
        tables[~table if lap % 2 else table].append(place)
    return [[place] for place in range(byes)] + tables


def with_leader_first(table: Group, leads: Counter[int]) -> Group:
    """`table` is best first. The first turn goes to the lowest of those who have had fewest."""
    leader = min(reversed(table), key=leads.__getitem__)
    return [leader, *(player for player in table if player != leader)]
