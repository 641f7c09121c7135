"""The `normal` player: what each move gains, in points, over the players that it must beat.

It reads a state for speed in playouts, but only what its seat could see there.
"""

from math import exp, tanh
from typing import cast

from rules.game import Move, Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.steps import Skill, Step
from rules.lam2.guessing import hero_odds
from rules.lam2.reactions import concerned
from rules.lam2.scoring import lasting_points, points
from rules.lam2.state import HAND_LIMIT, Pending, State
from rules.lam2.targets import Spot, card_at, keepable, offered_spot, offers, others, requirements_met, spots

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
CUES_A_TURN = {"turn": 1.0, "play": 0.4, "discard": 0.1, "own-discard": 0.02}
"""How often a reaction is set off, for each turn of each player whom it watches."""
MOST_CUES = 3
"""The table will have changed before a card has reacted more often than this."""
GUARD = 0.15
"""The share of their worth that a guard saves the cards beside it."""
MOST_EFFORT = 2000
"""Card moves weighed for one decision, after which skills count as nothing. Only an outlandish pack gets there."""


def promise_of(skill: Skill) -> float:
    """What a skill can be expected to gain, before the table is known."""
    return sum(
        PROMISES.get(step.verb, 0.3) * (0.3 if step.effect.named or step.effect.who != "you" else 1)
        for step in skill.written
    )


class Policy:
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
        if cards.scorers:
            scores = [
                each + lasting_points(cards, held) for each, held in zip(scores, state.neighborhoods, strict=True)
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
        self.reacting = False
        """A reaction is being weighed. Those that it would set off in turn are not."""
        self.standings: dict[tuple[Seat, int], float] = {}

    def best_move(self) -> Move:
        return max(self.state.moves, key=self.rate)

    def rate(self, move: Move) -> float:
        if self.state.pending:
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
        # The skill is rated with the card on the table, where it will be.
        state.active = hand.pop(position)
        neighborhood.append(card)
        if not state.spent[card]:
            gain += self._skill(self.cards.kinds[card])
        if self.cards.watches or self.cards.guards:
            gain += self._standing(seat, card) + self._set_off("play", seat, card)
        hand.insert(position, neighborhood.pop())
        state.active = None
        return gain

    def _rate_choice(self, move: Move) -> float:
        *later, pending = self.state.pending
        if move[0] == "decline":
            return -sum(self._pending(each) for each in later if each.effect is not None) - 0.01
        if move[0] == "done":
            return 0
        if move[0] == "option":
            return self._step(pending.kind, self.cards.skills[pending.kind].steps[int(move[1])])
        step = self.cards.step(pending)
        if move[0] == "player":
            chosen = int(move[1])
            return self._sequel(step, pending, chosen) + self._pending(
                pending._replace(other=chosen)
                if pending.assigned
                else Pending(pending.kind, chosen, pending.effect, True)
            )
        if len(move) == 1:
            return self._pending(pending)
        spot = cast(Spot, move)
        if step.all_but:
            return -self._pick(step, pending, pending.other, spot)
        if step.awaits_offer(pending):
            return self._swap(step, pending, [spot], spots(self.state, step, pending, pending.other))
        if step.verb == "swap":
            return self._swap(step, pending, [offered_spot(self.state, step, pending)], [spot])
        return self._pick(step, pending, pending.other, spot)

    def _skill(self, kind: int) -> float:
        skill = self.cards.skills[kind]
        gains = [self._step(kind, step) for step in skill.written]
        gain = max(gains) if skill.choose_one else sum(gains)
        return max(gain, 0) if skill.optional else gain

    def _step(self, kind: int, step: Step) -> float:
        return self._pending(Pending(kind, self.seat, step.place, step.effect.who == "you"))

    def _sequel(self, step: Step, pending: Pending, named: Seat) -> float:
        """What the rest of a skill gains if this step makes someone "that same player"."""
        if not step.sequel:
            return 0
        earlier, self.state.same = self.state.same, named
        steps = self.cards.skills[pending.kind].steps
        gain = sum(
            self._pending(Pending(pending.kind, pending.seat, place, steps[place].effect.who == "you"))
            for place in step.sequel
        )
        self.state.same = earlier
        return gain

    def _set_off(self, on: str, player: Seat, card: int) -> float:
        """What we gain by the reactions to a play or a discard."""
        if self.reacting or not self.cards.watches:
            return 0
        return sum(self._reaction(*each) for each in concerned(self.cards, self.state, on, player, card))

    def _reaction(self, card: int, owner: Seat, same: Seat | None) -> float:
        state, skill = self.state, self.cards.watches[card].skill
        earlier = state.active, state.same
        state.active, state.same, self.reacting = card, same, True
        kind = self.cards.kinds[card]
        gain = sum(self._pending(Pending(kind, owner, step.place, step.effect.who == "you")) for step in skill.written)
        (state.active, state.same), self.reacting = earlier, False
        if skill.optional:
            return max(gain, 0) if owner == self.seat else min(gain, 0)
        return gain

    def _standing(self, owner: Seat, card: int) -> float:
        """What we gain, for the rest of the game, by a card's guarding and reacting in a neighborhood."""
        cards, state = self.cards, self.state
        if self.reacting or not (card in cards.guards or card in cards.watches):
            return 0
        if (owner, card) not in self.standings:
            guarded = cards.guards.get(card, frozenset()).intersection([*state.neighborhoods[owner], card])
            saved = sum(self._points(owner, each) for each in guarded)
            gain = self.weights[owner] * GUARD * saved * self.time_left
            if watch := cards.watches.get(card):
                players = len(state.hands)
                watched = {"yours": 1, "others": players - 1, "anyone": players}[watch.whose]
                cues = CUES_A_TURN[watch.cue] * watched * 2 * len(state.deck) / players
                same = (owner + 1) % players if watch.refers_back else None
                gain += min(cues, MOST_CUES) * self._reaction(card, owner, same)
            self.standings[owner, card] = gain
        return self.standings[owner, card]

    def _pending(self, pending: Pending) -> float:
        if self.effort > MOST_EFFORT:
            return 0
        state, step = self.state, self.cards.step(pending)
        if not pending.assigned:
            if pending.together:
                return 0
            who = step.effect.who
            seats = [pending.seat] * (who == "everyone") + others(state, pending.seat, who)
            gains = [
                self._pending(Pending(pending.kind, seat, pending.effect, True, together=step.together))
                + self._sequel(step, pending, seat)
                for seat in seats
            ]
            return (max if pending.seat == self.seat else min)(gains) if who == "other" else sum(gains)
        if step.requirements and not requirements_met(state, step, pending):
            return 0
        if not step.needs_other or pending.other is not None:
            return self._aimed(step, pending, pending.other)
        gains = [
            self._aimed(step, pending, other) + self._sequel(step, pending, other)
            for other in others(state, pending.seat, step.effect.other)
            if other != pending.seat
        ]
        return max(gains, default=0) if pending.seat == self.seat else min(gains, default=0)

    def _aimed(self, step: Step, pending: Pending, other: Seat | None) -> float:
        """What a step gains once the other player, if it needs one, is settled."""
        state, ours = self.state, pending.seat == self.seat
        if step.verb == "swap":
            return self._swap(step, pending, offers(state, step, pending.seat), spots(state, step, pending, other))
        if not step.destination and step.verb != "copy":
            return self._change_of_play(step.verb, pending.seat, other)
        if step.all_but:
            found, room = keepable(state, step, pending._replace(other=other))
            losses = sorted((self._pick(step, pending, other, spot) for spot in found), reverse=not ours)
            return sum(losses[max(room, 0) :])
        face_down = step.source in ("deck", "other-hand") or not ours
        gains = [self._pick(step, pending, other, spot) for spot in spots(state, step, pending, other, face_down)]
        if not gains:
            return 0
        count = step.count - pending.done
        if step.destination == "your-hand":
            count = min(count, HAND_LIMIT - len(state.hands[pending.seat]))
        if step.automatic:
            return sum(gains) / len(gains) * min(count, len(state.deck if step.source == "deck" else gains))
        first, *rest = sorted(gains, reverse=ours)[:count]
        choice = 0.15 * (len(gains) - 1) if step.look and ours else 0
        return first + min(choice, 0.5) + sum(gain for gain in rest if gain > 0 or not step.effect.up_to)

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

    def _swap(self, step: Step, pending: Pending, given: list[Spot], taken: list[Spot]) -> float:
        if not given or not taken:
            return 0
        pick = max if pending.seat == self.seat else min
        giving = {place: pick(self._moved(spot, *place) for spot in given) for place in {spot[:2] for spot in taken}}
        return pick(
            giving[spot[:2]] + self._moved(spot, "table", pending.seat) + self._about_owner(step, pending, spot)
            for spot in taken
        )

    def _about_owner(self, step: Step, pending: Pending, spot: Spot) -> float:
        return self._sequel(step, pending, spot[1]) if step.names == "owner" else 0

    def _pick(self, step: Step, pending: Pending, other: Seat | None, spot: Spot) -> float:
        if step.verb == "copy":
            return self._skill(self.cards.kinds[card_at(self.state, spot)])
        whose, _, zone = step.destination.partition("-")
        receiver = pending.seat if whose == "your" else other if whose == "other" and other is not None else spot[1]
        gain = self._moved(spot, "table" if zone == "neighborhood" else zone, receiver)
        if self.cards.watches and step.verb == "discard" and spot[0] == "table":
            gain += self._set_off("discard", spot[1], card_at(self.state, spot))
        return gain + self._about_owner(step, pending, spot)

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
            gain = self.weights[owner] * self._points(owner, card)
            return gain + self._standing(owner, card) if self.cards.watches or self.cards.guards else gain
        return self.weights[owner] * self._in_hand(owner, card) if zone == "hand" else 0

    def _held_unseen(self, zone: str, owner: Seat, whiteness: float) -> float:
        worth = self.sides[owner] * whiteness
        if zone == "table":
            return self.weights[owner] * worth
        return self.weights[owner] * self._keeping(worth + 0.5) if zone == "hand" else 0

    def _points(self, owner: Seat, card: int) -> float:
        """What a card in a neighborhood is worth to its owner, as far as we can tell."""
        worth = self.sides[owner] * self.cards.whiteness[card] + self.cards.neutral[card]
        if self.cards.scorers:
            beside = [each for each in self.state.neighborhoods[owner] if each != card]
            worth += lasting_points(self.cards, [*beside, card]) - lasting_points(self.cards, beside)
        if owner == self.seat and card in self.bonus_cards:
            return worth + (self.bonus_cards.intersection(self.state.neighborhoods[owner]) <= {card})
        return worth
