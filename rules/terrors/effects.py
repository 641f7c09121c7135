"""Resolving pending steps until none is left, or one needs a decision."""

from collections.abc import Callable

from rules.terrors import decisions
from rules.terrors.cards.compiled import Activation
from rules.terrors.cards.steps import NO_SOURCE, PLAY_ALL, Program, Step, relic_source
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


def has_effect(position: Position, program: Program, source: int) -> bool:
    """False if every step would count nothing, fail its condition or find nothing to pick."""
    for step in program:
        if step.when:
            found = has_effect(position, step.branches[0 if holds(position, step.when, source) else 1], source)
        elif step.verb in decisions.PICKERS:
            found = bool(decisions.picks(position, step))
        else:
            found = scaled(position, step, source) > 0
        if found:
            return True
    return False


def automatic_relic(position: Position) -> int | None:
    for place, card in enumerate(position.me.relics):
        use = position.cards.by_id[card].use
        if use and card not in position.state.used_relics and _is_due(position, use, relic_source(card)):
            return place
    return None


def automatic_ability(position: Position) -> int | None:
    for index, ability in enumerate(position.cards.overlords[position.me.overlord].abilities):
        if ability.automatic and position.state.uses[index] < ability.uses and _is_due(position, ability, NO_SOURCE):
            return index
    return None


def _is_due(position: Position, use: Activation, source: int) -> bool:
    return use.automatic and not (use.after_hand and position.can_play()) and has_effect(position, use.program, source)


def _play_all(position: Position, step: Step, amount: int, source: int) -> None:
    hand = position.me.hand
    if position.me.relics and (place := automatic_relic(position)) is not None:
        position.push((PLAY_ALL,))
        position.use_relic(place)
    elif position.can_play():
        position.push((PLAY_ALL,))
        position.play(hand.index(min(hand, key=position.cards.ranks.__getitem__)))
    elif (index := automatic_ability(position)) is not None:
        position.push((PLAY_ALL,))
        position.use_ability(index)


def _when(position: Position, step: Step, amount: int, source: int) -> None:
    assert step.when
    position.push(step.branches[0 if holds(position, step.when, source) else 1], source)


def _power(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.power += amount


def _coin(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.coin += amount


def _armor(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.armor += amount


def _terror(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.terror = min(MOST_TERROR, position.me.terror + amount)


def _damage(position: Position, step: Step, amount: int, source: int) -> None:
    if amount:
        position.wound(amount)
        position.tell(events.took_health(position.seat, amount, step.owner))
        position.check_health()


def _lose_health(position: Position, step: Step, amount: int, source: int) -> None:
    position.me.health -= amount
    position.tell(events.lost_health(position.seat, amount, step.owner))
    position.check_health()


def _foe_terror(position: Position, step: Step, amount: int, source: int) -> None:
    if position.foe.terror:
        position.foe.terror = max(0, position.foe.terror - amount)
        position.touch_foe()


def _foe_discard(position: Position, step: Step, amount: int, source: int) -> None:
    position.foe.must_discard += amount
    position.touch_foe()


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
    "restore": lambda position, step, amount, source: position.restore(amount),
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
}
