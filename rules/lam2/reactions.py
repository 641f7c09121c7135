"""Setting off reactions. They wait, in the order in which they were set off, until the skill in play is over."""

from rules.game import Event, Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.state import State, Waiting
from rules.lam2.targets import others
from rules.lam2.text import events as say

MOST_REACTIONS = 20
"""In one turn, so that every chain ends."""
TURNS_PER_CARD = 3
"""Nothing reacts in a game that has lasted longer, so that every game ends. A card usually lasts two turns."""


def turns_left(cards: Cards, state: State) -> int:
    """How many more turns will have reactions."""
    return TURNS_PER_CARD * len(cards.kinds) - sum(state.turns_taken)


def set_off(cards: Cards, state: State, on: str, player: Seat, card: int | None, events: list[Event]) -> None:
    """Neighborhoods react in turn order from the player whose turn it is, and within one the oldest card first."""
    watchers = cards.watchers[on]
    if not watchers:
        return
    for seat in (state.current, *others(state, state.current)):
        for watcher in state.neighborhoods[seat]:
            if watcher in watchers and watcher != card:
                watch = cards.watches[watcher]
                concerned = watch.whose == "anyone" or (watch.whose == "yours") == (seat == player)
                if concerned and (card is None or card in watch.matches):
                    _queue(cards, state, Waiting(watcher, seat, player if watch.refers_back else None), events)


def discarded(cards: Cards, state: State, owner: Seat, card: int, events: list[Event]) -> None:
    """A card has gone from a neighborhood to the discards."""
    if card in cards.watchers["own-discard"]:
        _queue(cards, state, Waiting(card, owner), events)
    set_off(cards, state, "discard", owner, card, events)


def call_off(state: State, card: int) -> None:
    """A card that moves before its reaction comes up does not react."""
    state.waiting[:] = [each for each in state.waiting if each.card != card]


def _queue(cards: Cards, state: State, reaction: Waiting, events: list[Event]) -> None:
    if state.reactions > MOST_REACTIONS or turns_left(cards, state) < 0:
        return
    state.reactions += 1
    if state.reactions > MOST_REACTIONS:
        events.append(Event("limit", say.too_many_reactions(MOST_REACTIONS)))
    else:
        state.waiting.append(reaction)
