"""What effects, purchases and picks are worth to the active player right now."""

from functools import cached_property

from rules.game import Move
from rules.terrors import actions
from rules.terrors.cards.steps import Program, Step
from rules.terrors.cards.vocabulary import DESTROYS, Cost
from rules.terrors.computer.values import Values
from rules.terrors.counting import holds, scaled
from rules.terrors.picking import PICKERS, cards_in, is_optional, picks
from rules.terrors.position import Position, matches
from rules.terrors.state import EMPTY, MOST_RELICS, MOST_TERROR, STALEMATE_ROUND

WIN = 100.0


class Valuation:
    """Good for one decision. It reads nothing that the active player cannot see."""

    def __init__(self, position: Position, values: Values, partners: list[frozenset[int]]) -> None:
        self.position, self.values, self.partners = position, values, partners
        self.me, self.foe, self.weights = position.me, position.foe, values.weights
        self.ongoing = position.ongoing()
        self._plans: dict[int, tuple[float, Move | None]] = {}

    @cached_property
    def owned(self) -> list[int]:
        me = self.me
        return me.deck + me.hand + me.discard + [played.card for played in me.play]

    @cached_property
    def usual(self) -> float:
        """The card that this deck draws, on average."""
        own = sum(map(self.values.play.__getitem__, self.owned)) / (len(self.owned) or 1)
        return (self.values.card + self.weights.own_deck * own) / (1 + self.weights.own_deck)

    def card(self, card: int) -> float:
        """One play of a card, with its chance of a Horde in this deck."""
        values = self.values
        if values.use[card]:
            return values.use[card] * min(self.weights.relic_life, values.turns_left + 1)
        if not (partners := self.partners[card]):
            return values.play[card]
        met = 4 * sum(map(partners.__contains__, self.owned)) / (len(self.owned) + 1) + values.turns_left / 25
        return values.play[card] + self.weights.link * met / (1 + met / 2) * (values.horde[card] + self.weights.partner)

    def gain(self, card: int) -> float:
        """Owning one more of a card, for the rest of the game."""
        worth, values = self.card(card), self.values
        in_deck = (worth - self.weights.dilution * self.usual) * values.plays
        if not self.position.cards.by_id[card].use:
            return in_deck
        displaced = min(map(self.card, self.me.relics)) if len(self.me.relics) >= MOST_RELICS else 0
        return worth - displaced / 2 + in_deck * self.weights.relic_return

    @cached_property
    def offers(self) -> list[tuple[float, int, Move]]:
        """Each purchase that is worth making: its worth, cost and move, best first."""
        position, cards = self.position, self.position.cards
        offers: list[tuple[float, int, Move]] = []
        for slot, card in enumerate(position.state.street):
            if card != EMPTY:
                haven = actions.rewarding_haven(position, slot)
                reward = self.values.program(haven.reward) if haven else 0
                reward += self.triggers("on_buy", card)
                offers.append((self.gain(card) + reward, position.costs()[card], ("buy", slot)))
        if position.state.acolytes:
            kinds = set(cards.acolytes)
            worth = sum(self.gain(card) + self.triggers("on_buy", card) for card in kinds) / len(kinds)
            offers.append((worth, cards.acolyte_cost, ("acolyte",)))
        return sorted((offer for offer in offers if offer[0] > 0), reverse=True)

    def plan(self, coin: int) -> tuple[float, Move | None]:
        """The worth of the best basket for this much Coin, and its first purchase."""
        if coin not in self._plans:
            baskets: list[tuple[float, int, Move | None]] = [(0, coin, None)]
            discount = self.position.state.discount
            for worth, cost, move in self.offers:
                for total, left, first in baskets[:]:
                    price = max(0, cost - discount) if first is None and move[0] == "buy" else cost
                    if price <= left:
                        baskets.append((total + worth, left - price, first or move))
            total, _, first = max(baskets, key=lambda basket: basket[0])
            self._plans[coin] = total, first
        return self._plans[coin]

    def coin(self, change: int) -> float:
        if self.me.hand:
            return change * self.values.coin
        return self.plan(self.me.coin + change)[0] - self.plan(self.me.coin)[0]

    def price(self, cost: Cost) -> float:
        me, price = self.me, float(cost.power)
        if cost.coin:
            price -= self.coin(-cost.coin)
        if cost.health:
            price += cost.health * self.weights.restore * (1 if me.health > 12 else 2)
        if cost.terror and self.values.turns_left > 1:
            # Tokens are worth keeping only while there is room for the next ones.
            kept = cost.terror - max(0, me.terror + 2 - MOST_TERROR) * 0.75
            price += max(0, kept) * self.values.tokens[me.overlord] * self.weights.patience
        return price

    def program(self, program: Program, source: int) -> float:
        return sum(self._step(step, source) for step in program)

    def _step(self, step: Step, source: int) -> float:
        position, me, verb, units = self.position, self.me, step.verb, self.values.units
        amount = scaled(position, step, source)
        match verb:
            case "power" | "damage":
                needed = self.foe.health + (
                    self.foe.armor - me.power if verb == "power" else min(0, self.foe.armor - me.power)
                )
                return WIN if amount >= needed else amount * units[verb]
            case "coin" | "discount":
                return self.coin(amount)
            case "restore":
                missing = position.cards.overlord_faces[me.overlord].health - me.health
                return min(amount, missing) * units[verb] * (position.state.round < STALEMATE_ROUND)
            case "terror":
                return min(amount, MOST_TERROR - me.terror) * units[verb]
            case "lose_health" if amount >= me.health:
                return -WIN
            case "draw":
                return min(amount, len(me.deck) + len(me.discard)) * units[verb]
            case "deliver_deck" | "deliver_hand":
                return units[verb] * min(1.5, self.plan(me.coin + 1)[0] / self.values.plays / 2)
            case "haunt_this":
                return self.card(me.play[source].card) if position.can_haunt(me.play[source]) else 0
            case "destroy_this" if source >= 0:
                return -self.gain(me.play[source].card)
            case "when" if step.when:
                return self.program(step.branches[0 if holds(position, step.when, source) else 1], source)
            case "choose":
                return max(self.program(branch, source) for branch in step.branches)
            case "pay":
                return max(0, self.option(step, 0, source)) if position.can_pay(step.cost, source) else 0
        if verb not in PICKERS:
            return amount * units[verb]
        worths = sorted((self.pick(step, move) for move in picks(position, step)), reverse=True)[:amount]
        return sum(worth for worth in worths if worth > 0 or not is_optional(step))

    def option(self, step: Step, index: int, source: int) -> float:
        if step.verb == "sift":
            top = self.me.deck[-1]
            destroyed = self._thinning(top) + self.triggers("on_destroy", top)
            return (0, (self.values.card - self.card(top)) / 2, destroyed)[index]
        return self.program(step.branches[index], source) - self.price(step.cost)

    def pick(self, step: Step, move: Move) -> float:
        """With what it adds to "that many", and with the triggers that it sets off."""
        zone, place = str(move[1]), int(move[2])
        worth = self._picked(step.verb, zone, place) + self.values.fed(step)
        if step.verb in (*DESTROYS, "sacrifice"):
            worth += self.triggers("on_destroy", cards_in(self.position, zone)[place])
        return worth

    def triggers(self, verb: str, card: int) -> float:
        """Their general worth, since one that destroys could set itself off."""
        face = self.position.cards.faces[card]
        return sum(
            self.values.program(step.branches[0])
            for step, _ in self.ongoing
            if step.verb == verb and matches(face, step.only)
        )

    def _picked(self, verb: str, zone: str, place: int) -> float:
        card, values = cards_in(self.position, zone)[place], self.values
        match verb:
            case "discard" | "make_room":
                return -self.card(card)
            case "cycle":
                return values.card - self.card(card)
            case "destroy" | "sacrifice":
                return self._thinning(card) - (values.play[card] if zone == "hand" else 0)
            case "destroy_street":
                return (
                    self.gain(card) / 10 if self.position.cards.costs[card] > self.me.coin + len(self.me.hand) else -1
                )
            case "destroy_relic":
                return self.threat(card) + 0.1
            case "recover_top":
                return self.card(card) - values.card
            case "take":
                return self.gain(card)
            case "repeat":
                return self.program(self.position.cards.by_id[card].play, place)
            case "rise":
                return -self.position.cards.ranks[card]
        return self.card(card)

    def _thinning(self, card: int) -> float:
        """Being rid of a card, unless the deck is already down to one hand."""
        if len(self.owned) <= 6:
            return -1
        return (self.weights.keep * self.usual - self.card(card)) * self.values.plays

    def threat(self, relic: int) -> float:
        """What the foe loses if a Relic is destroyed, given that it comes back when drawn."""
        return self.values.use[relic] * self.values.turns_left * self.weights.relic_threat
