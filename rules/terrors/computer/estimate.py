"""The chance of winning from a position, for the search to use where a playout stops."""

from math import exp, log
from typing import NamedTuple

from rules.game import Seat
from rules.terrors.computer.policy import Policy
from rules.terrors.computer.values import LONGEST
from rules.terrors.state import HAND, State


class Standing(NamedTuple):
    health: float
    life: float
    """The logarithm of health."""
    armor: float
    to_play: float
    attack: float
    """The logarithm of an average hand's worth at the end of a game."""
    growth: float
    """The same at the start of one, when Coin and thinning count."""
    links: float
    hand: float
    """How much better than average the present hand is."""
    relics: float
    haunted: float
    terror: float
    must_discard: float


# A logistic fit to the results of games between `normal` players, on the difference between the two standings.
# Weights slide from EARLY to LATE as the weaker side's health runs out. Early health is rounded up, so that
# health never counts against a side, and forced discards keep a cost that turns' starts alone cannot show.
EARLY = Standing(-0.040, 2.372, -0.007, 0.006, 0.476, 4.330, 0.535, -0.023, 0.122, 0.034, 0.012, -0.383)
LATE = Standing(0.122, 1.219, 0.091, 1.134, 3.407, 0.004, 0.229, 0.138, 0.089, 0.082, 0.188, -0.217)
FULL_HEALTH = 45


def chance_of_winning(policy: Policy, state: State, seat: Seat) -> float:
    early = earliness(state)
    ours, theirs = standing(policy, state, seat), standing(policy, state, 1 - seat)
    lead = sum(
        (mine - other) * (at_start * early + at_end * (1 - early))
        for mine, other, at_start, at_end in zip(ours, theirs, EARLY, LATE, strict=True)
    )
    return 1 / (1 + exp(-max(-30, min(30, lead))))


def earliness(state: State) -> float:
    return min(1, min(side.health for side in state.sides) / FULL_HEALTH)


def standing(policy: Policy, state: State, seat: Seat) -> Standing:
    side, early, late = state.sides[seat], policy.values(LONGEST), policy.values(2)
    cards = side.deck + side.hand + side.discard + [played.card for played in side.play] + side.relics
    share = HAND / max(HAND, len(cards))
    usual = share * sum(late.play[card] + late.use[card] for card in cards)
    health = max(1, side.health)
    return Standing(
        health=health,
        life=log(health + 5),
        armor=side.armor,
        to_play=seat == state.active,
        attack=log(3 + max(0, usual)),
        growth=log(3 + max(0, share * sum(early.play[card] + early.use[card] for card in cards))),
        links=_links(policy, cards) * share * share,
        hand=sum(late.play[card] for card in side.hand) + side.power - usual,
        relics=sum(early.use[card] + late.use[card] for card in side.relics),
        haunted=sum(late.play[played.card] for played in side.play),
        terror=side.terror,
        must_discard=side.must_discard,
    )


def _links(policy: Policy, cards: list[int]) -> float:
    monsters = [card for card in cards if policy.partners[card]]
    return sum(sum(map(policy.partners[card].__contains__, monsters)) for card in monsters)
