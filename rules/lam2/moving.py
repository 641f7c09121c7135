"""Moving a card: where it goes, who knows where it is afterwards, and who is told."""

from rules.game import TABLE, Event, Seat
from rules.lam2 import reactions
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.steps import Step
from rules.lam2.state import EVERYONE, HAND_LIMIT, Claim, Pending, State
from rules.lam2.targets import Spot, card_at, pile, touched
from rules.lam2.text import events as say

_Audience = tuple[Seat, bool, set[Seat]]
"""Who gets a card, whether everyone sees it, and who does otherwise."""


def move_card(cards: Cards, state: State, step: Step, pending: Pending, spot: Spot, events: list[Event]) -> int:
    """Carry one card to the step's destination, and return it."""
    audience = _audience(step, pending, spot)
    card = _take_up(cards, state, step, pending, spot, audience)
    _put_down(cards, state, step, pending, spot, audience, card, events)
    return card


def move_claimed(cards: Cards, state: State, step: Step, pending: Pending, events: list[Event]) -> list[int]:
    """Move all the claimed cards at once, and return them."""
    claims, state.claims = state.claims, []
    if step.destination.endswith("hand"):
        claims = _fitting(state, claims, events)
    claimed = [card_at(state, claim.spot) for claim in claims]
    lifted = []
    for claim, card in zip(claims, claimed, strict=True):
        mover = Pending(pending.kind, claim.seat, pending.effect, True, claim.receiver)
        spot = claim.zone, claim.seat, pile(state, claim.zone, claim.seat).index(card)
        audience = _audience(step, mover, spot)
        lifted.append((mover, spot, audience, _take_up(cards, state, step, mover, spot, audience)))
    for mover, spot, audience, card in lifted:
        _put_down(cards, state, step, mover, spot, audience, card, events)
    return claimed


def _fitting(state: State, claims: list[Claim], events: list[Event]) -> list[Claim]:
    """A hand that would end up too full turns away the last card meant for it, which may in turn fill its giver's."""

    def size(seat: Seat) -> int:
        leaving = sum(claim.zone == "hand" and claim.seat == seat for claim in claims)
        return len(state.hands[seat]) - leaving + sum(claim.receiver == seat for claim in claims)

    full = set()
    while excess := [claim for claim in claims if size(claim.receiver) > HAND_LIMIT]:
        claims.remove(excess[-1])
        full.add(excess[-1].receiver)
    events += (Event("no-target", say.had_no_room(seat)) for seat in sorted(full))
    return claims


def _audience(step: Step, pending: Pending, spot: Spot) -> _Audience:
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
    return receiver, public, witnesses


def _take_up(cards: Cards, state: State, step: Step, pending: Pending, spot: Spot, audience: _Audience) -> int:
    _blur(cards, state, step, pending, spot, audience[1], audience[2])
    return lift(cards, state, pending.seat, spot)


def _put_down(
    cards: Cards,
    state: State,
    step: Step,
    pending: Pending,
    spot: Spot,
    audience: _Audience,
    card: int,
    events: list[Event],
) -> None:
    seat, destination = pending.seat, step.destination
    (zone, owner, _), (receiver, public, witnesses) = spot, audience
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
    if zone == "table" and destination == "discards":
        reactions.set_off(cards, state, "discard", owner, card, events)


def lift(cards: Cards, state: State, mover: Seat, spot: Spot) -> int:
    zone, owner, position = spot
    card = pile(state, zone, owner).pop(~position if zone == "deck" else position)
    if zone == "table" and owner == mover:
        state.leanings[mover] -= cards.whiteness[card]
    if state.waiting:
        reactions.call_off(state, card)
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
