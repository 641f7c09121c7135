"""What a step of a skill can be aimed at. Nothing here changes a state."""

from rules.game import Move, Seat
from rules.lam2.cards.compiled import Cards, Effect, Requirement
from rules.lam2.state import HAND_LIMIT, State
from rules.lam2.view import Task

Spot = tuple[str, int, int]
"""Where a card lies: a zone, its owner (0 if it has none) and a position, counted from the top in the deck."""

CHOOSE_ONE = -1
"""The step of a task that asks which step of a choose-one skill to take."""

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


def options(cards: Cards, state: State, task: Task) -> tuple[Move, ...]:
    """The ways to go on with a task: none when it can do nothing, and `USE` alone when there is nothing to choose."""
    skill = cards.skills[task.kind]
    if task.step == CHOOSE_ONE:
        return tuple(("option", index) for index in range(len(skill)))
    effect = skill[task.step]
    if not task.assigned:
        if effect.step.who != "other":
            return (USE,)
        able = (
            seat for seat in others(state, task.seat) if options(cards, state, Task(task.kind, task.step, seat, True))
        )
        return tuple(("player", seat) for seat in able)
    if effect.requirements and not requirements_met(state, effect, task):
        return ()
    if effect.needs_other and task.other is None:
        seats = others(state, task.seat, effect.step.other)
        return tuple(("player", seat) for seat in seats if _worth_choosing(state, effect, task, seat))
    if effect.verb == "swap":
        return _swap_options(state, effect, task)
    if effect.destination or effect.verb == "copy":
        return _card_options(state, effect, task)
    return () if effect.source == "your-hand" and not state.hands[task.seat] else (USE,)


def others(state: State, seat: Seat, which: str = "chosen") -> list[Seat]:
    """In turn order after `seat`."""
    count = len(state.hands)
    if which in ("next", "previous"):
        return [(seat + (1 if which == "next" else -1)) % count]
    return [*range(seat + 1, count), *range(seat)]


def spots(state: State, effect: Effect, task: Task, other: Seat | None, face_down: bool = False) -> list[Spot]:
    """The cards that a step could pick. With `face_down`, those that it might for all that the public knows."""
    seat, source, destination, matches = task.seat, effect.source, effect.destination, effect.matches
    if destination in ("your-hand", "other-hand"):
        receiver = seat if destination == "your-hand" or other is None else other
        if len(state.hands[receiver]) >= HAND_LIMIT:
            return []
    if source == "deck":
        depth = min(effect.look - task.done if effect.look else 1, len(state.deck))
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
    return _on_table(state, owners, matches, effect.step.card == "this")


def offers(state: State, effect: Effect, seat: Seat) -> list[Spot]:
    """The cards that a seat could give in a swap."""
    return _on_table(state, [seat], effect.offers, effect.step.offer == "this")


def offered_spot(state: State, effect: Effect, task: Task) -> Spot:
    """The card that a swap gives, once that is settled."""
    return offers(state, effect, task.seat)[0] if task.offered is None else ("table", task.seat, task.offered)


def requirements_met(state: State, effect: Effect, task: Task) -> bool:
    """They are checked before the step's first card, and not again."""
    return task.done > 0 or all(_holds(state, task.seat, requirement) for requirement in effect.requirements)


def _on_table(state: State, owners: list[Seat], matches: frozenset[int], itself: bool) -> list[Spot]:
    active = state.active
    return [
        ("table", owner, at)
        for owner in owners
        for at, card in enumerate(state.neighborhoods[owner])
        if (card == active if itself else card in matches and card != active)
    ]


def _owners(state: State, seat: Seat, zone: str) -> list[Seat]:
    if zone == "your-neighborhood":
        return [seat]
    return others(state, seat) if zone == "other-neighborhoods" else [*others(state, seat), seat]


def _card_options(state: State, effect: Effect, task: Task) -> tuple[Move, ...]:
    may_stop = (DONE,) if effect.step.up_to and task.done else ()
    if effect.automatic or effect.secret:
        if not spots(state, effect, task, task.other, face_down=True):
            return ()
        if effect.look and not task.looked:
            return (USE,)
        if effect.automatic:
            return (MORE, DONE) if may_stop else (USE,)
    found = spots(state, effect, task, task.other)
    if found:
        return (*found, *may_stop)
    return (DONE,) if effect.secret else ()


def _swap_options(state: State, effect: Effect, task: Task) -> tuple[Move, ...]:
    wanted = spots(state, effect, task, task.other)
    if not wanted or task.offered is not None:
        return tuple(wanted)
    offered = offers(state, effect, task.seat)
    return tuple(wanted if offered and effect.step.offer == "this" else offered)


def _worth_choosing(state: State, effect: Effect, task: Task, other: Seat) -> bool:
    if effect.destination or effect.verb in ("swap", "copy"):
        return bool(spots(state, effect, task, other, face_down=True))
    if effect.verb == "swap-hands":
        return bool(state.hands[other] or state.hands[task.seat])
    return effect.source != "other-hand" or bool(state.hands[other])


def _holds(state: State, seat: Seat, requirement: Requirement) -> bool:
    if requirement.zone == "discards":
        found = len(requirement.matches.intersection(state.discards) - {state.active})
    else:
        found = len(_on_table(state, _owners(state, seat, requirement.zone), requirement.matches, False))
    return (found >= requirement.at_least) == requirement.wanted
