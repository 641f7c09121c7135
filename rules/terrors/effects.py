"""Resolving pending steps until none is left, or one needs a decision."""

from collections.abc import Callable
from typing import get_args

from rules.terrors import decisions, ordering
from rules.terrors.cards.steps import NO_SOURCE, PLAY_ALL, Step, relic_source
from rules.terrors.cards.vocabulary import Occasion
from rules.terrors.counting import holds, scaled
from rules.terrors.position import Position
from rules.terrors.state import MOST_TERROR
from rules.terrors.text import events


def resolve(position: Position) -> None:
    pending, steps = position.state.pending, position.cards.steps
    while pending:
        path, amount, source = pending[-1]
        step = steps[path]
        resolver = RESOLVERS.get(step.verb)
        if resolver is None:
            if not decisions.settle_if_forced(position):
                return
            continue
        pending.pop()
        if step.per:
            amount = scaled(position, step, source)
        resolver(position, step, amount, source)


def _play_all(position: Position, step: Step, amount: int, source: int) -> None:
    if item := ordering.next_item(position, resolve):
        position.push((PLAY_ALL,))
        item.begin(position)


def _when(position: Position, step: Step, amount: int, source: int) -> None:
    assert step.when
    position.push(step.branches[0 if holds(position, step.when, source) else 1], source)


def _credit(position: Position, step: Step, amount: int) -> None:
    if amount:
        blows, name = position.state.this_turn.blows, "" if "/horde/" in step.path else step.owner
        blows[name] = blows.get(name, 0) + amount


def _fire(position: Position, step: Step, amount: int, source: int) -> None:
    """A trigger whose card has left play does nothing, and one whose conditions all fail is not worth telling."""
    if source != NO_SOURCE and not position.still_there(source):
        return
    (program,) = step.branches
    if any(not each.when or each.branches[not holds(position, each.when, source)] for each in program):
        position.tell(events.set_off(position.seat, step.owner, step.labels[0]))
        position.push(program, source)


def _power(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.power += amount
    _credit(position, step, amount)


def _coin(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.coin += amount


def _armor(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.armor += amount


def _terror(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.terror = min(MOST_TERROR, position.me.terror + amount)


def _damage(position: Position, step: Step, amount: int, source: int) -> None:
    if amount:
        position.wound(amount)
        _credit(position, step, amount)
        position.tell(events.took_health(position.seat, amount, step.owner))
        position.check_health()


def _lose_health(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.health -= amount
    position.tell(events.lost_health(position.seat, amount, step.owner))
    position.check_health()


def _foe_terror(position: Position, step: Step, amount: int, source: int) -> None:
    if taken := min(amount, position.foe.terror):
        position.foe.terror -= taken
        position.tell(events.took_terror(position.seat, taken, step.owner))


def _foe_discard(position: Position, step: Step, amount: int, source: int) -> None:
    position.foe.must_discard += amount
    position.tell(events.cursed(position.seat, amount, step.owner))


def _discount(position: Position, step: Step, amount: int, source: int) -> None:
    position.state.discount += amount


def _deliver(position: Position, step: Step, amount: int, source: int) -> None:
    position.state.delivery = "hand" if step.verb == "deliver_hand" else "deck"


def _acolyte(position: Position, step: Step, amount: int, source: int) -> None:
    for _ in range(min(amount, len(position.state.acolytes))):
        card = position.state.acolytes.pop()
        position.gain(card)
        position.tell(events.gained(position.seat, position.cards.names[card]))


def _haunt_this(position: Position, step: Step, amount: int, source: int) -> None:
    if position.can_haunt(played := position.me.play[source]):
        played.haunting = True
        position.tell(events.haunted(position.seat, step.owner))


def _destroy_this(position: Position, step: Step, amount: int, source: int) -> None:
    if not position.still_there(source):
        return
    if source >= 0:
        position.doom(position.me.play[source])
        position.tell(events.destroyed(position.seat, step.owner))
    else:
        position.me.relics.remove(relic_source(source))
        position.me.discard.append(relic_source(source))
        position.tell(events.gave_up_relic(position.seat, step.owner))


RESOLVERS: dict[str, Callable[[Position, Step, int, int], None]] = {
    "power": _power,
    "coin": _coin,
    "armor": _armor,
    "terror": _terror,
    "restore": lambda position, step, amount, source: position.restore(amount, step.owner),
    "damage": _damage,
    "draw": lambda position, step, amount, source: position.draw(amount),
    "lose_health": _lose_health,
    "foe_terror": _foe_terror,
    "foe_discard": _foe_discard,
    "discount": _discount,
    "deliver_deck": _deliver,
    "deliver_hand": _deliver,
    "acolyte": _acolyte,
    "haunt_this": _haunt_this,
    "destroy_this": _destroy_this,
    "when": _when,
    "refill": lambda position, step, slot, source: position.refill(slot),
    "play_all": _play_all,
    **{f"on_{occasion}": _fire for occasion in get_args(Occasion)},
}
