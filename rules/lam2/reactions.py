"""Setting off reactions. They wait, in the order in which they were set off, until the skill in play is over."""

from collections.abc import Iterator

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


def concerned(cards: Cards, state: State, on: str, player: Seat, card: int | None) -> Iterator[Waiting]:
    """Those that a player's play, discard or turn sets off.

    A discarded card's own is first. The rest go in turn order from the player whose turn it is, oldest card first.
    """
    if on == "discard" and card is not None and card in cards.watchers["own-discard"]:
        yield Waiting(card, player)
    watchers = cards.watchers[on]
    for seat in (state.current, *others(state, state.current)) if watchers else ():
        for watcher in state.neighborhoods[seat]:
            if watcher in watchers and watcher != card:
                watch = cards.watches[watcher]
                watched = watch.whose == "anyone" or (watch.whose == "yours") == (seat == player)
                if watched and (card is None or card in watch.matches):
                    yield Waiting(watcher, seat, player if watch.refers_back else None)


def set_off(cards: Cards, state: State, on: str, player: Seat, card: int | None, events: list[Event]) -> None:
    if not cards.watches:
        return
    for reaction in concerned(cards, state, on, player, card):
        if state.reactions > MOST_REACTIONS or turns_left(cards, state) < 0:
            return
        state.reactions += 1
        if state.reactions > MOST_REACTIONS:
            events.append(Event("limit", say.too_many_reactions(MOST_REACTIONS)))
        else:
            state.waiting.append(reaction)


def call_off(state: State, card: int) -> None:
    """A card that moves before its reaction comes up does not react."""
    state.waiting[:] = [each for each in state.waiting if each.card != card]
