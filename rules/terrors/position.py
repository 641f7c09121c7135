"""The active player's position, and the small changes that all moves and effects are made of."""

from collections.abc import Mapping, Sequence

from rules.game import Event, Seat
from rules.terrors.cards.compiled import Activation, Cards
from rules.terrors.cards.faces import CardFace
from rules.terrors.cards.steps import MAKE_ROOM, NO_SOURCE, PLAY_ALL, Program, Step, relic_source
from rules.terrors.cards.vocabulary import Cost, Filter
from rules.terrors.state import (
    EMPTY,
    HAND,
    MOST_PLAYS,
    MOST_RELICS,
    MOST_TRIGGERS,
    STALEMATE_ROUND,
    Played,
    State,
    Tally,
    copied,
)
from rules.terrors.text import events


def matches(face: CardFace, only: Filter | None) -> bool:
    return only is None or (
        only.faction in (None, face.faction)
        and only.kind in (None, face.kind)
        and (only.named is None or only.named.casefold() == face.printed_name.casefold())
        and (only.max_cost is None or (face.cost or 0) <= only.max_cost)
    )


class Position:
    __slots__ = ("_plays", "cards", "events", "foe", "is_trial", "me", "seat", "state")

    def __init__(self, cards: Cards, state: State, is_trial: bool = False) -> None:
        self.is_trial = is_trial
        self.cards = cards
        self.state = state
        self.events: list[Event] = []
        self._plays: list[str] = []
        self.seat = seat = state.active
        self.me = state.sides[seat]
        self.foe = state.sides[1 - seat]

    def hand_to(self, seat: Seat) -> None:
        self.seat = self.state.active = seat
        self.me = self.state.sides[seat]
        self.foe = self.state.sides[1 - seat]

    def tell(self, event: Event) -> None:
        if self._plays:
            self.tell_plays()
        self.events.append(event)

    def tell_plays(self) -> None:
        """Cards played in a row share one event, which keeps the log short."""
        if plays := self._plays:
            self.events.append(events.played(self.seat, *plays))
            self._plays = []

    def after_paying(self, cost: Cost) -> "Position":
        """How things would stand. Only for reading, since it shares all else with this position."""
        paid = Position(self.cards, self.state)
        paid.me = copied(self.me)
        paid.pay(cost)
        return paid

    def trial(self) -> "Position":
        """A copy on which to try effects that ask nothing and turn no card up."""
        state, me, tally = copied(self.state), copied(self.me), self.state.this_turn
        me.hand, me.secret, me.play = me.hand[:], [], list(map(copied, me.play))
        me.relics, me.discard = me.relics[:], me.discard[:]
        state.sides = [copied(self.foe), me] if self.seat else [me, copied(self.foe)]
        state.pending, state.uses, state.used_relics = [], state.uses[:], state.used_relics[:]
        state.this_turn = Tally(tally.played[:], tally.gained, tally.destroyed[:])
        return Position(self.cards, state, is_trial=True)

    def push(self, program: Program, source: int = NO_SOURCE) -> None:
        pending = self.state.pending
        for step in reversed(program):
            pending.append((step.path, step.amount, source))

    def ongoing(self) -> list[tuple[Step, int]]:
        """What holds now, each with its source: the overlord's, then Relics' and monsters' from the oldest."""
        cards, me = self.cards, self.me
        if (cards.ongoing_relics.isdisjoint(me.relics) and not cards.ongoing_elsewhere) or me.overlord == EMPTY:
            return []
        found = [(step, NO_SOURCE) for step in cards.overlords[me.overlord].ongoing]
        found += [(step, relic_source(card)) for card in me.relics for step in cards.by_id[card].ongoing]
        if cards.ongoing_elsewhere:
            in_play = ((place, played.card) for place, played in enumerate(me.play) if not played.doomed)
            found += [(step, place) for place, card in in_play for step in cards.by_id[card].ongoing]
        return found

    def set_off(self, verb: str, card: int = EMPTY) -> None:
        """Triggers queue behind all that is pending, except the rest of Play all."""
        state = self.state
        for step, source in self.ongoing():
            if step.verb != verb or not matches(self.cards.faces[card], step.only) or state.triggers >= MOST_TRIGGERS:
                continue
            if not self.is_trial or self.cards.trigger_timings[step.path].plain:
                state.triggers += 1
                behind = bool(state.pending) and state.pending[0][0] == PLAY_ALL.path
                state.pending.insert(behind, (step.path, 1, source))

    def costs(self) -> Sequence[int] | Mapping[int, int]:
        """By card, for those in the Street, before any discount on the next purchase."""
        cards = self.cards
        costs: Sequence[int] | Mapping[int, int] = cards.costs
        for step, _ in self.ongoing():
            if step.verb == "cheaper":
                costs = {
                    card: max(0, costs[card] - step.amount * matches(cards.faces[card], step.only))
                    for card in self.state.street
                    if card != EMPTY
                }
        return costs

    def next_hand(self) -> int:
        cards = HAND
        for step, _ in self.ongoing():
            if step.verb == "extra_draw":
                cards += step.amount
        return cards

    def restock(self) -> bool:
        """Whether there is a top card, after shuffling the discard pile into an empty deck."""
        me = self.me
        if not me.deck and me.discard:
            me.deck, me.discard = me.discard, []
            self.state.chance.shuffle(me.deck)
        return bool(me.deck)

    def take_top(self) -> int:
        if self.me.known:
            self.me.known -= 1
        return self.me.deck.pop()

    def put_on_top(self, card: int) -> None:
        self.me.deck.append(card)
        self.me.known += 1

    def draw(self, amount: int) -> None:
        me = self.me
        drawn: list[int] = []
        while len(drawn) < amount and self.restock():
            top = me.deck[: -1 - amount + len(drawn) : -1]
            del me.deck[-len(top) :]
            drawn += top
        if drawn:
            me.known = max(0, me.known - len(drawn))
            drawn.sort()
            me.hand = sorted(me.hand + drawn)
            self.tell(events.drew(self.seat, *map(self.cards.names.__getitem__, drawn)))

    def put_in_hand(self, card: int) -> None:
        self.me.hand.append(card)
        self.me.hand.sort()

    def show(self, card: int) -> int:
        if card in self.me.secret:
            self.me.secret.remove(card)
        return card

    def can_play(self) -> bool:
        return bool(self.me.hand) and len(self.state.this_turn.played) < MOST_PLAYS

    def play(self, place: int) -> None:
        me = self.me
        number = self.show(me.hand.pop(place))
        card = self.cards.by_id[number]
        self._plays.append(card.face.name)
        self.state.this_turn.played.append(number)
        self.set_off("on_play", number)
        if card.use:
            self.place_relic(number)
        else:
            self.push(card.play, len(me.play))
            me.play.append(Played(number))

    def place_relic(self, card: int) -> None:
        self.me.relics.append(card)
        if len(self.me.relics) > MOST_RELICS:
            self.push((MAKE_ROOM,))

    def gain(self, card: int, delivery: str = "discard") -> None:
        self.state.this_turn.gained.append(card)
        if self.cards.by_id[card].use:
            self.place_relic(card)
        elif delivery == "deck":
            self.put_on_top(card)
        elif delivery == "hand":
            self.put_in_hand(card)
        else:
            self.me.discard.append(card)

    def take_from_street(self, slot: int) -> int:
        state = self.state
        card, state.street[slot] = state.street[slot], EMPTY
        return card

    def refill(self, slot: int) -> None:
        if self.state.market:
            self.state.street[slot] = self.state.market.pop()

    def destroy(self, card: int) -> None:
        self.state.destroyed.append(card)
        self.state.this_turn.destroyed.append(card)
        self.set_off("on_destroy", card)

    def doom(self, played: Played) -> None:
        """A destroyed card does nothing more, but holds its position in play until Clean-Up."""
        played.doomed, played.haunting, played.waiting = True, False, False
        self.state.this_turn.destroyed.append(played.card)
        self.set_off("on_destroy", played.card)

    def can_haunt(self, played: Played) -> bool:
        return self.cards.faces[played.card].kind == "monster" and not (
            played.haunting or played.returned or played.doomed
        )

    def break_relic(self, place: int) -> None:
        card = self.foe.relics.pop(place)
        self.foe.discard.append(card)
        self.state.this_turn.broken.append(card)
        self.set_off("on_destroy", card)
        self.tell(events.broke_relic(self.seat, self.cards.names[card]))

    def can_pay(self, cost: Cost, source: int = NO_SOURCE) -> bool:
        me = self.me
        return (
            me.terror >= cost.terror
            and me.coin >= cost.coin
            and me.power >= cost.power
            and me.health > cost.health
            and len(me.hand) >= cost.discard + cost.destroy
            and (not cost.destroy_this or self.still_there(source))
        )

    def still_there(self, source: int) -> bool:
        return not self.me.play[source].doomed if source >= 0 else relic_source(source) in self.me.relics

    def pay(self, cost: Cost) -> None:
        """The part of a price that is paid in cards is the start of the effect's program."""
        me = self.me
        me.terror -= cost.terror
        me.coin -= cost.coin
        me.power -= cost.power
        me.health -= cost.health

    def use_ability(self, index: int) -> None:
        overlord = self.cards.overlords[self.me.overlord]
        self.state.uses[index] += 1
        self.tell(events.used_ability(self.seat, overlord.face.abilities[index].name))
        self._activate(overlord.abilities[index], NO_SOURCE, overlord.face.abilities[index].name)

    def use_relic(self, place: int) -> None:
        number = self.me.relics[place]
        use = self.cards.by_id[number].use
        assert use
        self.state.used_relics.append(number)
        self.tell(events.used_relic(self.seat, self.cards.names[number]))
        self._activate(use, relic_source(number), self.cards.names[number])

    def _activate(self, activation: Activation, source: int, name: str) -> None:
        if not activation.free:
            self.pay(activation.price)
            if activation.price.health:
                self.tell(events.lost_health(self.seat, activation.price.health, name))
        self.push(activation.program, source)

    def restore(self, amount: int, healer: str) -> None:
        if self.state.round < STALEMATE_ROUND:
            amount = min(amount, self.cards.overlord_faces[self.me.overlord].health - self.me.health)
            self.me.health += amount
            tally = self.state.this_turn
            tally.restored += amount
            if amount and healer not in tally.healers:
                tally.healers += (healer,)

    def wound(self, amount: int) -> None:
        self.foe.health -= amount
        self.state.this_turn.damage += amount

    def check_health(self) -> bool:
        """End the game if anyone has fallen."""
        state = self.state
        ours, theirs = self.me.health, self.foe.health
        if ours > 0 and theirs > 0:
            return False
        state.phase = "over"
        state.pending.clear()
        winner = self.seat if ours > theirs else 1 - self.seat
        overlord = self.cards.overlord_faces[state.sides[winner].overlord]
        self.tell(events.both_fell() if ours == theirs else events.won(winner, overlord.name))
        return True
