"""Moving a card: where it goes, who knows where it is afterwards, and what the log says."""

from rules.game import TABLE, WHO, Event, Seat
from rules.lam2.cards.compiled import Cards, Effect
from rules.lam2.state import EVERYONE, State
from rules.lam2.targets import Spot, pile
from rules.lam2.view import Task

REPORTS = {
    "draw": "drew {card}",
    "take": "took {card} from {source}",
    "discard": "discarded {card} from {source}",
    "steal": "stole {card} from {source}",
    "revive": "revived {card} from the discards",
    "place": "put {card} from {source} into play",
    "give": "moved {card} from {source} to {receiver} neighborhood",
    "pass": "passed {card} from {source} to {receiver} hand",
    "return": "returned {card} to {receiver} hand",
    "bury": "put {card} from {source} under the deck",
    "stack": "put {card} from {source} on top of the deck",
}


def move_card(cards: Cards, state: State, effect: Effect, task: Task, spot: Spot, events: list[Event]) -> int:
    """Carry one card to the step's destination, and return it."""
    seat, destination = task.seat, effect.destination
    zone, owner, _ = spot
    receiver = owner if destination == "owner-hand" else seat
    if task.other is not None and destination.startswith("other-"):
        receiver = task.other
    public = zone in ("table", "discards") or destination.endswith(("neighborhood", "discards"))
    witnesses = {owner} if zone == "hand" else set()
    if effect.look:
        witnesses.add(seat)
    if destination.endswith("hand"):
        witnesses.add(receiver)
    _blur(cards, state, effect, task, spot, public, witnesses)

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

    report, source, whose = REPORTS[effect.verb], place_text(seat, zone, owner), _whose(seat, receiver)
    named = f"{WHO[seat]} {report.format(card=cards.names[card], source=source, receiver=whose)}."
    if public:
        events.append(Event(effect.verb, named))
    else:
        events.append(Event(effect.verb, f"{WHO[seat]} {report.format(card='a card', source=source, receiver=whose)}."))
        if seat in witnesses or not witnesses:
            events.append(Event(effect.verb, named, seat if witnesses else TABLE))
        for witness in witnesses - {seat}:
            change = "lost" if (zone, owner) == ("hand", witness) else "received"
            events.append(Event(effect.verb, f"{WHO[witness]} {change} {cards.names[card]}.", witness))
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


def place_text(mover: Seat, zone: str, owner: Seat) -> str:
    if zone in ("deck", "discards"):
        return f"the {zone}"
    return f"{_whose(mover, owner)} {'hand' if zone == 'hand' else 'neighborhood'}"


def _whose(mover: Seat, owner: Seat) -> str:
    return "their" if owner == mover else f"{WHO[owner]}'s"


def _blur(
    cards: Cards, state: State, effect: Effect, task: Task, spot: Spot, public: bool, witnesses: set[Seat]
) -> None:
    """When one of several face-down cards is picked, those who did not see which lose track of them all."""
    zone, owner, position = spot
    if zone == "hand":
        among = state.hands[owner]
        confuse_copies(cards, state, among, among[position])
        if public:
            return
    elif zone == "deck" and effect.look:
        among, witnesses = state.deck[task.done - effect.look :], {task.seat}
    else:
        return
    if len(among) > 1:
        mask = sum(1 << witness for witness in witnesses)
        for card in among:
            state.seen[card] &= mask
