"""Whether an effect could do anything for the active player now. One that could not is not offered."""

from collections.abc import Callable

from rules.terrors.cards.compiled import Activation
from rules.terrors.cards.steps import Program, Step, verbs_of
from rules.terrors.counting import holds, scaled
from rules.terrors.picking import PICKERS, can_pick
from rules.terrors.position import Position
from rules.terrors.state import EMPTY, MOST_TERROR, STALEMATE_ROUND

_USES_DISCARDS = {"draw", "sift", "recover", "recover_top", "from_discard", "count_discard"}
_LOSSES = {
    "lose_health": {"restore", "count_health", "count_deficit"},
    "discard": {*_USES_DISCARDS, "count_hand"},
    "destroy_this": {*_USES_DISCARDS, "count_relics"},
}
"""Steps that gain nothing themselves, each with the later steps that it could give something to do."""


def _can_draw(position: Position) -> bool:
    return bool(position.me.deck or position.me.discard)


def _can_heal(position: Position) -> bool:
    me = position.me
    return me.health < position.cards.overlord_faces[me.overlord].health and position.state.round < STALEMATE_ROUND


def _can_shop(position: Position) -> bool:
    return any(card != EMPTY for card in position.state.street)


_NEEDS: dict[str, Callable[[Position], bool]] = {
    "restore": _can_heal,
    "terror": lambda position: position.me.terror < MOST_TERROR,
    "foe_terror": lambda position: position.foe.terror > 0,
    "draw": _can_draw,
    "sift": _can_draw,
    "acolyte": lambda position: bool(position.state.acolytes),
    "discount": _can_shop,
    "deliver_deck": lambda position: position.state.delivery != "deck" and _can_shop(position),
    "deliver_hand": lambda position: position.state.delivery != "hand" and _can_shop(position),
}


def is_useful(position: Position, use: Activation, source: int) -> bool:
    if use.always_useful:
        return True
    return has_effect(position.after_paying(use.price) if use.price_matters else position, use.program, source)


def has_effect(position: Position, program: Program, source: int) -> bool:
    """False if every step would only cost, count nothing, meet a limit or find nothing to pick."""
    for place, step in enumerate(program):
        if step.when:
            branch = step.branches[0 if holds(position, step.when, source) else 1]
            return has_effect(position, branch + program[place + 1 :], source)
        if step.verb in ("choose", "pay"):
            paid = position.after_paying(step.cost)
            found = position.can_pay(step.cost, source) and any(
                has_effect(paid, branch + program[place + 1 :], source) for branch in step.branches
            )
        elif step.verb in _LOSSES and not (step.feeds or (step.verb == "destroy_this" and source >= 0)):
            found = not _LOSSES[step.verb].isdisjoint(verbs_of(program[place + 1 :]))
        else:
            found = _gains(position, step, source)
        if found:
            return True
    return False


def _gains(position: Position, step: Step, source: int) -> bool:
    if step.verb in PICKERS:
        return can_pick(position, step)
    if step.verb == "haunt_this":
        return position.can_haunt(position.me.play[source])
    return scaled(position, step, source) > 0 and (step.verb not in _NEEDS or _NEEDS[step.verb](position))
