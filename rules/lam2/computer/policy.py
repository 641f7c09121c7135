"""The `normal` player: what each move gains, in points, over the players that it must beat.

It reads a state for speed in playouts, but only what its seat could see there.
"""

from math import exp, tanh
from typing import cast

from rules.game import Move, Seat
from rules.lam2.cards.compiled import Cards, Effect
from rules.lam2.guessing import hero_odds
from rules.lam2.scoring import points
from rules.lam2.state import HAND_LIMIT, State
from rules.lam2.targets import CHOOSE_ONE, Spot, card_at, offered_spot, offers, others, requirements_met, spots
from rules.lam2.view import Task

# These weights come from self-play.
KEEP_BAD = 0.2
"""The share of a bad card's cost that it has while in hand. A good card keeps all its worth there."""
PATIENCE = 0.33
"""The share of a skill's usual gain that it has while in hand."""
DRAW = (0.5, 0.5, 0.8)
"""What drawing is worth, by the size of the hand."""
HASTE = 1.9
"""How much a lead makes the end of the deck welcome."""
EXTRA_TURN = 0.7
"""What a turn is worth."""
HELD_BACK = 0.5
"""Icons of the other side that an unseen card in a hand has on average: players keep what would cost them."""
PROMISES = {"steal": 2.0, "swap": 2.0, "copy": 1.8, "give": 1.5, "revive": 1.2, "discard": 1.1, "return": 0.6}
"""What a verb usually gains."""
MOST_EFFORT = 2000
"""Card moves weighed for one decision, after which skills count as nothing. Only an outlandish pack gets there."""


def promise_of(skill: tuple[Effect, ...]) -> float:
    """What a skill can be expected to gain, before the table is known."""
    return sum(
        PROMISES.get(effect.verb, 0.3) * (0.3 if effect.step.named or effect.step.who != "you" else 1)
        for effect in skill
    )


class Judge:
    """One seat's opinion of one position."""

    def __init__(self, cards: Cards, promises: tuple[float, ...], state: State, seat: Seat) -> None:
        self.cards, self.promises, self.state, self.seat = cards, promises, state, seat
        self.bonus_cards = cards.bonus_cards[state.factions[seat]]
        self.sides = self._read_sides()
        """By seat: 1 for a hero, -1 for a monster, and in between when unsure."""
        scores = [
            side * sum([cards.whiteness[card] for card in held]) + sum([cards.neutral[card] for card in held]) + 0.4
            for side, held in zip(self.sides, state.neighborhoods, strict=True)
        ]
        del scores[seat]
        best = max(scores)
        self.lead = points(cards, state.factions[seat], state.neighborhoods[seat]) - best
        threats = [exp((score - best) / 3) for score in scores]
        total = sum(threats)
        self.weights = [-threat / total for threat in threats]
        """By seat: what one of its points is worth to us."""
        self.weights.insert(seat, 1.0)
        self.time_left = min(1.0, len(state.deck) / (len(state.hands) + 2))
        self.effort = 0

    def best_move(self) -> Move:
        return max(self.state.moves, key=self.rate)

    def rate(self, move: Move) -> float:
        if self.state.tasks:
            return self._rate_choice(move)
        return self._rate_draw() if move[0] == "draw" else self._rate_play(int(move[1]))

    def _in_hand(self, owner: Seat, card: int | None) -> float:
        """What a card in a hand is worth to its owner. None is a card off the deck."""
        if card is None:
            return 0.3 * self.time_left
        return self._keeping(
            self._points(owner, card) + (0 if self.state.spent[card] else PATIENCE * self.promises[card])
        )

    def _keeping(self, worth: float) -> float:
        return worth * self.time_left * (1 if worth > 0 else KEEP_BAD)

    def _read_sides(self) -> list[float]:
        state, factions, bit = self.state, self.cards.factions, 1 << self.seat
        mine = 1 if factions[state.factions[self.seat]].side == "hero" else -1
        sides = []
        for faction, known_to, leaning in zip(state.factions, state.unmasked, state.leanings, strict=True):
            if known_to & bit:
                sides.append(1.0 if factions[faction].side == "hero" else -1.0)
            else:
                # Our own faction card is one fewer of our side for the others to hold.
                odds = hero_odds(leaning - mine)
                sides.append((odds - 1) / (odds + 1))
        return sides

    def _rate_draw(self) -> float:
        left = len(self.state.deck)
        if left == 1:
            return 100 if self.lead > -0.5 else -0.5
        return DRAW[len(self.state.hands[self.seat])] * self.time_left + HASTE * tanh(self.lead / 2) / left

    def _rate_play(self, position: int) -> float:
        state, seat = self.state, self.seat
        hand, neighborhood = state.hands[seat], state.neighborhoods[seat]
        card = hand[position]
        gain = self._points(seat, card) - self._in_hand(seat, card)
        if not state.spent[card]:
            # The skill is judged with the card on the table, where it will be.
            state.active = hand.pop(position)
            neighborhood.append(card)
            gain += self._skill(self.cards.kinds[card])
            hand.insert(position, neighborhood.pop())
            state.active = None
        return gain

    def _rate_choice(self, move: Move) -> float:
        *later, task = self.state.tasks
        if move[0] == "decline":
            return -sum(self._task(each) for each in later if each.step != CHOOSE_ONE) - 0.01
        if move[0] == "done":
            return 0
        if move[0] == "option":
            return self._step(task.kind, int(move[1]))
        effect = self.cards.skills[task.kind][task.step]
        if move[0] == "player":
            chosen = int(move[1])
            return self._task(task._replace(other=chosen) if task.assigned else Task(*task[:2], chosen, True))
        if len(move) == 1:
            return self._task(task)
        spot = cast(Spot, move)
        if effect.awaits_offer(task):
            return self._swap(effect, task, [spot], spots(self.state, effect, task, task.other))
        if effect.verb == "swap":
            return self._swap(effect, task, [offered_spot(self.state, effect, task)], [spot])
        return self._pick(effect, task, task.other, spot)

    def _skill(self, kind: int) -> float:
        design = self.cards.designs[kind]
        gains = [self._step(kind, step) for step in range(len(design.skill))]
        gain = max(gains) if design.choose_one else sum(gains)
        return max(gain, 0) if design.optional else gain

    def _step(self, kind: int, step: int) -> float:
        return self._task(Task(kind, step, self.seat, self.cards.skills[kind][step].step.who == "you"))

    def _task(self, task: Task) -> float:
        if self.effort > MOST_EFFORT:
            return 0
        state, effect = self.state, self.cards.skills[task.kind][task.step]
        if not task.assigned:
            who = effect.step.who
            seats = [task.seat] * (who == "everyone") + others(state, task.seat, who)
            gains = [self._task(Task(task.kind, task.step, seat, True)) for seat in seats]
            return max(gains) if who == "other" else sum(gains)
        if effect.requirements and not requirements_met(state, effect, task):
            return 0
        if not effect.needs_other or task.other is not None:
            return self._aimed(effect, task, task.other)
        gains = [self._aimed(effect, task, other) for other in others(state, task.seat, effect.step.other)]
        return max(gains) if task.seat == self.seat else min(gains)

    def _aimed(self, effect: Effect, task: Task, other: Seat | None) -> float:
        """What a step gains once the other player, if it needs one, is settled."""
        state, ours = self.state, task.seat == self.seat
        if effect.verb == "swap":
            return self._swap(effect, task, offers(state, effect, task.seat), spots(state, effect, task, other))
        if not effect.destination and effect.verb != "copy":
            return self._change_of_play(effect.verb, task.seat, other)
        face_down = effect.source in ("deck", "other-hand") or not ours
        gains = [self._pick(effect, task, other, spot) for spot in spots(state, effect, task, other, face_down)]
        if not gains:
            return 0
        count = effect.count - task.done
        if effect.destination == "your-hand":
            count = min(count, HAND_LIMIT - len(state.hands[task.seat]))
        if effect.automatic:
            return sum(gains) / len(gains) * min(count, len(state.deck if effect.source == "deck" else gains))
        first, *rest = sorted(gains, reverse=ours)[:count]
        choice = 0.15 * (len(gains) - 1) if effect.look and ours else 0
        return first + min(choice, 0.5) + sum(gain for gain in rest if gain > 0 or not effect.step.up_to)

    def _change_of_play(self, verb: str, seat: Seat, other: Seat | None) -> float:
        if verb == "again":
            return EXTRA_TURN
        if other is None:
            return 0
        if verb == "skip":
            return -EXTRA_TURN * self.weights[other]
        if verb != "swap-hands":
            return -0.05 * self.weights[other]
        return sum(
            self._moved(("hand", giver, position), "hand", receiver)
            for giver, receiver in ((seat, other), (other, seat))
            for position in range(len(self.state.hands[giver]))
        )

    def _swap(self, effect: Effect, task: Task, given: list[Spot], taken: list[Spot]) -> float:
        if not given or not taken:
            return 0
        pick = max if task.seat == self.seat else min
        giving = {place: pick(self._moved(spot, *place) for spot in given) for place in {spot[:2] for spot in taken}}
        return pick(giving[spot[:2]] + self._moved(spot, "table", task.seat) for spot in taken)

    def _pick(self, effect: Effect, task: Task, other: Seat | None, spot: Spot) -> float:
        if effect.verb == "copy":
            return self._skill(self.cards.kinds[card_at(self.state, spot)])
        whose, _, zone = effect.destination.partition("-")
        receiver = task.seat if whose == "your" else other if whose == "other" and other is not None else spot[1]
        return self._moved(spot, "table" if zone == "neighborhood" else zone, receiver)

    def _moved(self, spot: Spot, zone: str, receiver: Seat) -> float:
        """What it gains us when the card at a spot goes to a zone."""
        self.effort += 1
        card = card_at(self.state, spot)
        if self.state.seen[card] >> self.seat & 1 or card == self.state.active:
            return self._held(zone, receiver, card) - self._held(spot[0], spot[1], card)
        if spot[0] == "deck":
            return self.weights[receiver] * self._in_hand(receiver, None) if zone == "hand" else 0
        whiteness = -HELD_BACK * self.sides[spot[1]]
        return self._held_unseen(zone, receiver, whiteness) - self._held_unseen("hand", spot[1], whiteness)

    def _held(self, zone: str, owner: Seat, card: int) -> float:
        if zone == "table":
            return self.weights[owner] * self._points(owner, card)
        return self.weights[owner] * self._in_hand(owner, card) if zone == "hand" else 0

    def _held_unseen(self, zone: str, owner: Seat, whiteness: float) -> float:
        worth = self.sides[owner] * whiteness
        if zone == "table":
            return self.weights[owner] * worth
        return self.weights[owner] * self._keeping(worth + 0.5) if zone == "hand" else 0

    def _points(self, owner: Seat, card: int) -> float:
        """What a card in a neighborhood is worth to its owner, as far as we can tell."""
        worth = self.sides[owner] * self.cards.whiteness[card] + self.cards.neutral[card]
        if owner == self.seat and card in self.bonus_cards:
            return worth + (self.bonus_cards.intersection(self.state.neighborhoods[owner]) <= {card})
        return worth
