"""What effects and cards are worth in general, in points of Power. It reads steps, so it suits any pack."""

from dataclasses import dataclass

from rules.terrors.cards.compiled import Activation, Cards
from rules.terrors.cards.steps import Program, Step
from rules.terrors.cards.vocabulary import Condition, Cost, Count, Filter

LONGEST = 9
"""With this many turns left or more, a game counts as just begun."""
TYPICAL_COUNTS = {"play": 5, "hand": 2, "discard": 5, "horde": 1.6, "factions": 1.8, "health": 28, "foe-health": 28}
TYPICAL_COUNTS |= {"deficit": 3, "terror": 2}
TYPICAL_OCCASIONS = {"on_buy": 1.2, "cheaper": 1.2, "on_play": 5.3, "on_destroy": 0.4, "on_turn-starts": 0.8}
"""How often each comes in a turn."""


@dataclass(frozen=True, slots=True)
class Weights:
    """Tuned by self-play. Those for Coin, thinning and drawing are at the start of a game."""

    coin: float = 1.9
    thinning: float = 6.5
    draw: float = 5.6
    late_draw: float = 3.5
    armor: float = 0.85
    restore: float = 0.88
    foe_discard: float = 1.3
    haunt: float = 4.08
    token: float = 2.2
    link: float = 1.2
    dilution: float = 0.75
    plays: float = 0.385
    relic_life: float = 2.14
    relic_return: float = 0.4
    relic_threat: float = 1.7
    patience: float = 0.85
    own_deck: float = 1.0
    partner: float = 2.0
    late_coin: float = 0.2
    keep: float = 1.5
    delivery: float = 1.58
    wait: float = 2.6
    pace: float = 5.0


INFLUENCE_WEIGHTS = Weights(coin=2.0, thinning=6.8, draw=3.0, haunt=2.5, armor=0.75, restore=0.75, token=1.4)
"""Influence cards are played from the first turn, when Coin counts most and wounds are few."""


class Values:
    """Worths with a given number of turns left to play."""

    def __init__(self, cards: Cards, weights: Weights, turns_left: int) -> None:
        self.weights, self.turns_left = weights, turns_left
        early = max(0, turns_left - 2) / (LONGEST - 2)
        self.coin = weights.late_coin + weights.coin * early
        self.card = weights.draw * early + weights.late_draw * (1 - early)
        """A card drawn."""
        self.plays = max(0.1, weights.plays * (turns_left + 1 - weights.wait))
        """How often a card bought now will be played."""
        thinning, best = weights.thinning * early, weights.haunt * (1.25 - early / 2)
        # fmt: off
        self.units = {
            "power": 1, "coin": self.coin, "armor": weights.armor, "restore": weights.restore, "terror": weights.token,
            "damage": 1.1, "draw": self.card, "lose_health": -weights.restore, "foe_terror": 0.5,
            "foe_discard": weights.foe_discard, "discount": 0.8 * self.coin,
            "deliver_deck": weights.delivery, "deliver_hand": 2 * weights.delivery,
            "acolyte": self.coin / 2, "discard": -0.6 * self.card, "sacrifice": thinning - 1, "cycle": 0.35 * self.card,
            "sift": 0.3 + 0.6 * thinning, "destroy": thinning, "destroy_street": 0.2, "destroy_relic": 1.5,
            "recover": best, "recover_top": best / 3, "take": 3 * self.coin, "haunt": best, "repeat": best,
            "haunt_this": 0.6 * best, "destroy_this": -self.plays,
        }
        # fmt: on
        self.play = [
            self._play(card.play) + (0 if card.use else self.ongoing(card.ongoing) / 2) for card in cards.by_id
        ]
        self.horde = [self.program(card.horde) for card in cards.by_id]
        self.use = [
            max(0, self.activation(card.use)) + self.ongoing(card.ongoing) if card.use else 0 for card in cards.by_id
        ]
        self.tokens = [self._token(overlord.abilities) for overlord in cards.overlords]
        """By overlord: the best return on a Terror Token."""

    def program(self, program: Program) -> float:
        return sum(map(self.step, program))

    def step(self, step: Step) -> float:
        if step.verb == "choose":
            return max(map(self.program, step.branches)) + 0.3
        if step.verb == "pay":
            return max(0, self.program(step.branches[0]) - self.price(step.cost))
        if step.when:
            chance = _chance(step.when)
            return chance * self.program(step.branches[0]) + (1 - chance) * self.program(step.branches[1])
        return (self.units[step.verb] + self.fed(step)) * step.amount * (_typical(step.per) if step.per else 1)

    def fed(self, step: Step) -> float:
        """What each of a step's picks adds to "that many"."""
        return sum(self.units[fed.verb] * fed.each for fed in step.feeds)

    def ongoing(self, steps: Program) -> float:
        """For one whole turn."""
        return sum(map(self._ongoing, steps))

    def _ongoing(self, step: Step) -> float:
        if step.verb == "extra_draw":
            return self.card * step.amount
        each = self.coin * step.amount if step.verb == "cheaper" else self.program(step.branches[0])
        return each * TYPICAL_OCCASIONS[step.verb] * _share(step.only, for_sale=step.verb in ("on_buy", "cheaper"))

    def price(self, cost: Cost) -> float:
        return (
            cost.power + self.coin * cost.coin + self.weights.restore * cost.health + self.weights.token * cost.terror
        )

    def activation(self, use: Activation) -> float:
        if use.price.destroy_this:
            # One use, and then it comes round in the deck like any other card.
            once = self.program(use.program) - self.units["destroy_this"]
            return (once + (once - self.card * self.weights.dilution) * self.plays) / self.weights.relic_life
        return self.program(use.program) - self.price(use.price)

    def _play(self, program: Program) -> float:
        worth = self.program(program)
        if any(step.verb == "haunt_this" for step in program):
            return (worth - self.units["haunt_this"]) * 1.9
        return worth

    def _token(self, abilities: tuple[Activation, ...]) -> float:
        return max(
            (self.program(each.program) / each.price.terror for each in abilities if each.price.terror), default=0
        )


def _chance(when: Condition) -> float:
    if when.at_most is None:
        return 0.85 if _typical(when) >= (when.at_least or 1) else 0.5
    if when.of in ("health", "foe-health") and not when.at_least:
        # Health falls fastest at the end of a game, so few turns are played with little of it.
        return min(1, when.at_most / (2 * _typical(when)))
    return 0.5


def _share(only: Filter | None, for_sale: bool) -> float:
    """Of the cards that are bought, or else of those that are played."""
    if only is None:
        return 1
    kinds = {"monster": 0.75, "starter": 0, "influence": 0} if for_sale else {"monster": 0.4, "starter": 0.4}
    share = kinds.get(only.kind or "monster", 0.12) if only.kind or only.faction else 1
    return share * (0.35 if only.faction else 1) * (0.2 if only.named else 1) * (1 if only.max_cost is None else 0.7)


def _typical(count: Count) -> float:
    number = TYPICAL_COUNTS.get(count.of, 0.6)
    if count.faction or count.named:
        number *= 0.18 if count.other else 0.3
    elif count.kind and count.of != "horde":
        number *= 0.4
    return number / count.every
