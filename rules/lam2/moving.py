"""Moving a card: where it goes, who knows where it is afterwards, and who is told."""

from rules.game import TABLE, Event, Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.steps import Step
from rules.lam2.state import EVERYONE, Pending, State
from rules.lam2.targets import Spot, pile, touched
from rules.lam2.text import events as say


def move_card(cards: Cards, state: State, step: Step, pending: Pending, spot: Spot, events: list[Event]) -> int:
    """Carry one card to the step's destination, and return it."""
    seat, destination = pending.seat, step.destination
    zone, owner, _ = spot
    receiver = owner if destination == "owner-hand" else seat
    if pending.other is not None and destination.startswith("other-"):
        receiver = pending.other
    public = zone in ("table", "discards") or destination.endswith(("neighborhood", "discards"))
    witnesses = {owner} if zone == "hand" else set()
    if step.look:
        witnesses.add(seat)
    if destination.endswith("hand"):
        witnesses.add(receiver)
    _blur(cards, state, step, pending, spot, public, witnesses)

    card = lift(cards, state, seat, spot)
    if destination.endswith("neighborhood"):
        lay(cards, state, seat, receiver, card)
    elif destination == "deck-bottom":
        state.deck.insert(0, card)
    else:
        pile(state, destination.removesuffix("-top").rpartition("-")[2], receiver).append(card)
    if card == state.active and destination.endswith(("hand", "top", "bottom")):
        state.active = None
    state.seen[card] |= EVERYONE if public else sum(1 << witness for witness in witnesses)

    # The deck and the discards are nobody's.
    loser = (owner,) if zone in ("table", "hand") else ()
    gainer = (receiver,) if destination.endswith(("hand", "neighborhood")) else ()
    verb, name, touches = step.verb, cards.names[card], touched(state, step, pending, *loser, *gainer)
    named = say.moved(verb, seat, name, zone, owner, receiver)
    if public:
        events.append(Event(verb, named, None, touches))
    else:
        events.append(Event(verb, say.moved(verb, seat, None, zone, owner, receiver), None, touches))
        if seat in witnesses or not witnesses:
            events.append(Event(verb, named, seat if witnesses else TABLE, touches))
        for witness in witnesses - {seat}:
            text = say.lost(witness, name) if (zone, owner) == ("hand", witness) else say.received(witness, name)
            events.append(Event(verb, text, witness, touches))
    return card


def lift(cards: Cards, state: State, mover: Seat, spot: Spot) -> int:
    zone, owner, position = spot
    card = pile(state, zone, owner).pop(~position if zone == "deck" else position)
    if zone == "table" and owner == mover:
        state.leanings[mover] -= cards.whiteness[card]
    return card


def lay(cards: Cards, state: State, mover: Seat, owner: Seat, card: int) -> None:
    state.neighborhoods[owner].append(card)
    state.seen[card] = EVERYONE
    if owner == mover:
        state.leanings[mover] += cards.whiteness[card]


def confuse_copies(cards: Cards, state: State, hand: list[int], leaving: int) -> None:
    """Someone who knew of one copy in a hand cannot tell it from another copy that is shown leaving."""
    kind, seen = cards.kinds[leaving], state.seen
    for card in hand:
        if card != leaving and cards.kinds[card] == kind and state.spent[card] == state.spent[leaving]:
            seen[card], seen[leaving] = seen[card] & seen[leaving], seen[card] | seen[leaving]


def _blur(
    cards: Cards, state: State, step: Step, pending: Pending, spot: Spot, public: bool, witnesses: set[Seat]
) -> None:
    """When one of several face-down cards is picked, those who did not see which lose track of them all."""
    zone, owner, position = spot
    if zone == "hand":
        among = state.hands[owner]
        confuse_copies(cards, state, among, among[position])
        if public:
            return
    elif zone == "deck" and step.look:
        among, witnesses = state.deck[pending.done - step.look :], {pending.seat}
    else:
        return
    if len(among) > 1:
        mask = sum(1 << witness for witness in witnesses)
        for card in among:
            state.seen[card] &= mask
