"""What a step of a skill can be aimed at. Nothing here changes a state."""

from rules.game import Move, Seat
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.steps import Requirement, Step
from rules.lam2.state import HAND_LIMIT, Pending, State

Spot = tuple[str, int, int]
"""Where a card lies: a zone, its owner (0 if it has none) and a position, counted from the top in the deck."""

USE: Move = ("use",)
MORE: Move = ("more",)
DONE: Move = ("done",)
DECLINE: Move = ("decline",)


def pile(state: State, zone: str, owner: Seat) -> list[int]:
    if zone == "table":
        return state.neighborhoods[owner]
    if zone == "hand":
        return state.hands[owner]
    return state.deck if zone == "deck" else state.discards


def card_at(state: State, spot: Spot) -> int:
    zone, owner, position = spot
    return pile(state, zone, owner)[~position if zone == "deck" else position]


def options(cards: Cards, state: State, pending: Pending) -> tuple[Move, ...]:
    """The ways to go on: none when it can do nothing, and `USE` alone when there is nothing to choose."""
    if pending.effect is None:
        return tuple(("option", step.place) for step in cards.skills[pending.kind].written)
    step = cards.skills[pending.kind].steps[pending.effect]
    if not pending.assigned:
        if step.effect.who != "other":
            return () if step.effect.who == "same" and state.same is None else (USE,)
        able = (
            seat
            for seat in others(state, pending.seat)
            if options(cards, state, Pending(pending.kind, seat, pending.effect, True))
        )
        return tuple(("player", seat) for seat in able)
    if step.requirements and not requirements_met(state, step, pending):
        return ()
    if step.needs_other and pending.other is None:
        seats = others(state, pending.seat, step.effect.other)
        return tuple(
            ("player", seat) for seat in seats if seat != pending.seat and _worth_choosing(state, step, pending, seat)
        )
    if step.verb == "swap":
        return _swap_options(state, step, pending)
    if step.all_but:
        found, room = keepable(state, step, pending)
        return () if len(found) <= max(room, 0) else tuple(found) if room > 0 else (USE,)
    if step.destination or step.verb == "copy":
        return _card_options(state, step, pending)
    return () if step.source == "your-hand" and not state.hands[pending.seat] else (USE,)


def others(state: State, seat: Seat, which: str = "chosen") -> list[Seat]:
    """In turn order after `seat`. Only `same` can be the seat itself."""
    count = len(state.hands)
    if which == "same":
        return [] if state.same is None else [state.same]
    if which in ("next", "previous"):
        return [(seat + (1 if which == "next" else -1)) % count]
    return [*range(seat + 1, count), *range(seat)]


def spots(state: State, step: Step, pending: Pending, other: Seat | None, face_down: bool = False) -> list[Spot]:
    """The cards that a step could pick. With `face_down`, those that it might for all that the public knows."""
    found = _spots(state, step, pending, other, face_down)
    if pending.together:
        claimed = {claim.spot for claim in state.claims}
        return [spot for spot in found if spot not in claimed]
    return found


def keepable(state: State, step: Step, pending: Pending) -> tuple[list[Spot], int]:
    """For "all but": the cards that will go unless they are chosen, and how many more may stay."""
    found = spots(state, step, pending, pending.other)
    present = len(found)
    if step.source != "your-hand":
        owners = _owners(state, pending.seat, step.source) if pending.other is None else [pending.other]
        present = sum(card in step.counted for owner in owners for card in state.neighborhoods[owner])
    found = [spot for spot in found if spot[1:] not in pending.kept]
    return found, step.all_but - (present - len(found))


def _spots(state: State, step: Step, pending: Pending, other: Seat | None, face_down: bool) -> list[Spot]:
    seat, source, destination, matches = pending.seat, step.source, step.destination, step.matches
    if destination in ("your-hand", "other-hand") and not pending.together:
        receiver = seat if destination == "your-hand" or other is None else other
        if len(state.hands[receiver]) >= HAND_LIMIT:
            return []
    if source == "deck":
        depth = min(step.look - pending.done if step.look else 1, len(state.deck))
        return [("deck", 0, at) for at in range(depth) if face_down or state.deck[~at] in matches]
    if source == "discards":
        return [
            ("discards", 0, at) for at, card in enumerate(state.discards) if card in matches and card != state.active
        ]
    if source in ("your-hand", "other-hand"):
        owner = seat if source == "your-hand" or other is None else other
        return [("hand", owner, at) for at, card in enumerate(state.hands[owner]) if face_down or card in matches]

    owners = _owners(state, seat, source)
    if destination == "other-neighborhood":
        owners = [owner for owner in owners if owner != other]
    elif other is not None and source == "other-neighborhoods":
        owners = [other]
    if destination == "owner-hand":
        owners = [owner for owner in owners if len(state.hands[owner]) < HAND_LIMIT]
    found = _on_table(state, owners, matches, step.effect.card == "this")
    return _unguarded(state, step, found) if step.guards else found


def player_named(step: Step, pending: Pending, move: Move) -> Seat | None:
    """Whom a choice makes "that same player", if anyone."""
    if step.names in ("who", "other") and move[0] == "player":
        return int(move[1])
    if step.names == "owner" and move[0] == "table" and not step.awaits_offer(pending):
        return int(move[1])
    return None


def offers(state: State, step: Step, seat: Seat) -> list[Spot]:
    """The cards that a seat could give in a swap."""
    found = _on_table(state, [seat], step.offers, step.effect.offer == "this")
    return _unguarded(state, step, found) if step.guards else found


def offered_spot(state: State, step: Step, pending: Pending) -> Spot:
    """The card that a swap gives, once that is settled."""
    return offers(state, step, pending.seat)[0] if pending.offered is None else ("table", pending.seat, pending.offered)


def requirements_met(state: State, step: Step, pending: Pending) -> bool:
    """They are checked before the step's first card, and not again."""
    return pending.done > 0 or all(_holds(state, pending.seat, requirement) for requirement in step.requirements)


def touched(state: State, step: Step, pending: Pending, *seats: Seat) -> tuple[Seat, ...]:
    """Those of the seats that a step was done to: not whoever made the move, nor whoever played the skill."""
    user = pending.seat if step.effect.who == "you" and state.reactor is None else None
    found: tuple[Seat, ...] = ()
    for seat in seats:
        if seat != user and seat != state.actor and seat not in found:
            found += (seat,)
    return found


def _on_table(state: State, owners: list[Seat], matches: frozenset[int], itself: bool) -> list[Spot]:
    active = state.active
    return [
        ("table", owner, at)
        for owner in owners
        for at, card in enumerate(state.neighborhoods[owner])
        if (card == active if itself else card in matches and card != active)
    ]


def _unguarded(state: State, step: Step, found: list[Spot]) -> list[Spot]:
    table = state.neighborhoods
    guarded = [[step.guards[card] for card in held if card in step.guards] for held in table]
    return [spot for spot in found if not any(table[spot[1]][spot[2]] in safe for safe in guarded[spot[1]])]


def _owners(state: State, seat: Seat, zone: str) -> list[Seat]:
    if zone == "your-neighborhood":
        return [seat]
    return others(state, seat) if zone == "other-neighborhoods" else [*others(state, seat), seat]


def _card_options(state: State, step: Step, pending: Pending) -> tuple[Move, ...]:
    may_stop = (DONE,) if step.effect.up_to and pending.done else ()
    if step.automatic or step.secret:
        if not spots(state, step, pending, pending.other, face_down=True):
            return ()
        if step.look and not pending.looked:
            return (USE,)
        if step.automatic:
            return (MORE, DONE) if may_stop else (USE,)
    found = spots(state, step, pending, pending.other)
    if found:
        return (*found, *may_stop)
    return (DONE,) if step.secret else ()


def _swap_options(state: State, step: Step, pending: Pending) -> tuple[Move, ...]:
    wanted = spots(state, step, pending, pending.other)
    if not wanted or pending.offered is not None:
        return tuple(wanted)
    offered = offers(state, step, pending.seat)
    return tuple(wanted if offered and step.effect.offer == "this" else offered)


def _worth_choosing(state: State, step: Step, pending: Pending, other: Seat) -> bool:
    if step.destination or step.verb in ("swap", "copy"):
        return bool(spots(state, step, pending, other, face_down=True))
    if step.verb == "swap-hands":
        return bool(state.hands[other] or state.hands[pending.seat])
    return step.source != "other-hand" or bool(state.hands[other])


def _holds(state: State, seat: Seat, requirement: Requirement) -> bool:
    if requirement.zone == "discards":
        found = len(requirement.matches.intersection(state.discards) - {state.active})
    else:
        found = len(_on_table(state, _owners(state, seat, requirement.zone), requirement.matches, False))
    return (found >= requirement.at_least) == requirement.wanted
