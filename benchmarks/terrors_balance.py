"""Every balance figure of Terrors of London's house cards: `python -m benchmarks.terrors_balance`.

Exits with 1 if an aim is missed. The players are `normal`, asked without making views, which is four times as quick.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean, median

from rules.computer.tactics import tactics_for
from rules.game import Move, Seat
from rules.simulation.playing import Record
from rules.simulation.tally import Results, Tally
from rules.terrors import Terrors
from rules.terrors.state import State

PLAIN, HAVENS = Terrors(), Terrors(Terrors.options_type(havens=True))
OVERLORDS = PLAIN.cards.overlord_faces
EARLY_ROUNDS = 4
WOUND = 5

Plan = Callable[[Terrors, State, Seat, Random], Move]
"""Makes a seat's move. A plan may also hurt its own overlord, as no legal move could."""


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    value: float
    games: int
    aim: tuple[float, float] | None = None
    form: str = ".1%"

    @property
    def missed(self) -> bool:
        return self.aim is not None and not self.aim[0] <= self.value <= self.aim[1]

    def __str__(self) -> str:
        aim = f"aim {self.aim[0]:{self.form}} to {self.aim[1]:{self.form}}" if self.aim else ""
        line = f"{self.name:<52}{self.value:>7{self.form}}{self.games:>8,} games  {aim}{'  MISSED' * self.missed}"
        return line.rstrip()


@dataclass(slots=True)
class Duel:
    record: Record
    first_coin: list[int]
    lost_early: list[int]
    """Health lost in the early rounds, by seat."""
    cards_a_turn: list[float]

    def count(self, results: Results, seat: Seat) -> None:
        results.add(seat in self.record.winners, len(self.record.winners))


def normal(game: Terrors, state: State, seat: Seat, rng: Random) -> Move:
    return tactics_for(game).playout_move(state, seat, rng)


def holding_back(rounds: int, when_ahead: bool = False) -> Plan:
    """Throws its Power away in the first rounds, or only as much as would put the foe behind."""

    def plan(game: Terrors, state: State, seat: Seat, rng: Random) -> Move:
        move, me, foe = normal(game, state, seat, rng), state.sides[seat], state.sides[1 - seat]
        if move == ("end",) and state.round <= rounds:
            me.power = min(me.power, max(0, foe.health + foe.armor - me.health - 1)) if when_ahead else 0
        return move

    return plan


def hurting_itself(down_to: Callable[[int], int]) -> Plan:
    """In the early rounds, lowers its own health to a figure worked out from the foe's."""

    def plan(game: Terrors, state: State, seat: Seat, rng: Random) -> Move:
        me, foe = state.sides[seat], state.sides[1 - seat]
        if 1 <= state.round <= EARLY_ROUNDS:
            me.health = min(me.health, max(1, down_to(foe.health)))
        return normal(game, state, seat, rng)

    return plan


PERVERSE = {
    "No attack for two rounds": holding_back(2),
    "No attack for four rounds": holding_back(EARLY_ROUNDS),
    "Never taking the lead for four rounds": holding_back(EARLY_ROUNDS, when_ahead=True),
    "Hurting itself to stay behind for four rounds": hurting_itself(lambda foe: foe - 1),
    "Hurting itself down to 20": hurting_itself(lambda foe: 20),
}


def duel(
    game: Terrors,
    seed: str,
    plans: Sequence[Plan] = (normal, normal),
    twins: int | None = None,
    wounds: Sequence[int] = (0, 0),
) -> Duel:
    """Seat 0 goes first. With `twins`, both play that overlord, less their `wounds`."""
    rng = Random(seed)
    state, _ = game.setup(2, rng.getrandbits(64), first=0)
    for seat in (0, 1):
        game.apply(state, seat, normal(game, state, seat, rng))
    if twins is not None:
        for side, wound in zip(state.sides, wounds, strict=True):
            side.overlord, side.health = twins, OVERLORDS[twins].health - wound
    moves, coin, lost = 0, [0, 0], [0, 0]
    played: list[list[int]] = [[], []]
    while actors := game.actors(state):
        seat, early = actors[0], state.round <= EARLY_ROUNDS
        if state.round == 1:
            coin[seat] = max(coin[seat], state.sides[seat].coin)
        move = plans[seat](game, state, seat, rng)
        if move == ("end",):
            played[seat].append(len(state.this_turn.played))
        game.apply(state, seat, move)
        moves += 1
        if early:
            lost = [OVERLORDS[side.overlord].health - side.health for side in state.sides]
    outcome = game.outcome(state)
    assert outcome
    return Duel(
        Record((0, 1), outcome.winners, moves, game.summary(state)), coin, lost, [fmean(each) for each in played]
    )


def rate(name: str, results: Results, aim: tuple[float, float] | None = None) -> Figure:
    return Figure(name, results.rate if results.games else float("nan"), results.games, aim)


def even_games(game: Terrors, games: int, seed: int) -> Iterator[Figure]:
    """Overlords are picked at random."""
    tally, poorer, wounded = Tally(), Results(), Results()
    turns: dict[str, list[float]] = defaultdict(list)
    cards: dict[str, list[float]] = defaultdict(list)
    for number in range(games):
        played = duel(game, f"{seed}:even:{game.options.havens}:{number}")
        tally.add(played.record)
        for seat, name in enumerate(played.record.summary.sides):
            turns[name].append(played.record.summary.turns)
            cards[name].append(played.cards_a_turn[seat])
            if played.first_coin[1 - seat] - played.first_coin[seat] >= 2:
                played.count(poorer, seat)
            if played.lost_early[seat] - played.lost_early[1 - seat] >= WOUND:
                played.count(wounded, seat)
    names = [face.name for face in OVERLORDS if face.name in turns]
    for name in names:
        yield rate(name, tally.sides[name], (0.45, 0.55))
    pair, results = max(tally.pairings.items(), key=lambda item: abs(item[1].rate - 0.5))
    yield rate(f"The least even pairing, {' against '.join(pair)}", results, (0.35, 0.65))
    yield rate("The first player", tally.seats[0], (0.46, 0.54))
    yield Figure("Median turns each", median(tally.lengths.elements()), games, (8, 14), ".1f")
    yield Figure("Games that reach the stalemate rule", tally.notes["stalemate"] / games, games, (0, 0.01))
    yield rate("2 or more Coin less on the first turn", poorer, (0.3, 1))
    yield rate(f"{WOUND} or more health more lost in four rounds", wounded, (0.25, 0.45))
    for label, samples in (("mean turns each", turns), ("cards played in a turn", cards)):
        for name in names:
            yield Figure(f"{name}, {label}", fmean(samples[name]), len(samples[name]), form=".1f")


def both_seats(games: int, seed: str) -> Iterator[tuple[Terrors, str, Seat]]:
    """Each deal is played from either seat, which cancels much of its luck. Every other deal has Havens."""
    for number in range(games):
        yield (PLAIN, HAVENS)[number // 2 % 2], f"{seed}:{number // 2}", number % 2


def mirror_games(games: int, seed: int) -> Iterator[Figure]:
    """`games` for each overlord and wound. The hurt twin can still Restore to full health."""
    totals = {WOUND: Results(), 2 * WOUND: Results()}
    for overlord in OVERLORDS:
        least = 0.53
        for wound, total in totals.items():
            results = Results()
            for game, deal, seat in both_seats(games, f"{seed}:mirror:{overlord.id}"):
                played = duel(game, deal, twins=overlord.id, wounds=(wound * seat, wound * (1 - seat)))
                played.count(results, seat)
                played.count(total, seat)
            yield rate(f"{overlord.name} with {wound} more health", results, (least, 1))
            least = results.rate + 1 / games
    for wound, total in totals.items():
        yield rate(f"Any overlord with {wound} more health", total)


def perverse_games(games: int, seed: int) -> Iterator[Figure]:
    for name, plan in PERVERSE.items():
        results = Results()
        for game, deal, seat in both_seats(games, f"{seed}:perverse"):
            duel(game, deal, (normal, plan) if seat else (plan, normal)).count(results, seat)
        yield rate(name, results, (0, 0.5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000, help="for each variant; a tenth for other rows (10000)")
    parser.add_argument("--seed", type=int, default=1, help="the same seed gives the same figures (1)")
    arguments = parser.parse_args()
    games, seed = arguments.games, arguments.seed
    if games < 20:
        parser.error("--games must be at least 20")
    missed = False
    for title, figures in (
        ("Without Havens", even_games(PLAIN, games, seed)),
        ("With Havens", even_games(HAVENS, games, seed)),
        ("Against its twin", mirror_games(games // 10, seed)),
        ("Perverse plans against normal", perverse_games(games // 10, seed)),
    ):
        print(f"\n{title}", flush=True)
        for figure in figures:
            print(figure, flush=True)
            missed |= figure.missed
    raise SystemExit(int(missed))


if __name__ == "__main__":
    main()
