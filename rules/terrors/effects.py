"""Resolving pending steps until none is left, or one needs a decision."""

from collections.abc import Callable

from rules.game import WHO
from rules.terrors import decisions
from rules.terrors.cards.compiled import Activation
from rules.terrors.cards.steps import NO_SOURCE, PLAY_ALL, Program, Step, relic_source
from rules.terrors.counting import holds, scaled
from rules.terrors.position import Turn
from rules.terrors.state import MOST_TERROR


def resolve(turn: Turn) -> None:
    pending, steps = turn.state.pending, turn.box.steps
    while pending:
        number, amount, source = pending[-1]
        step = steps[number]
        effect = EFFECTS.get(step.verb)
        if effect is None:
            if not decisions.settle_if_forced(turn):
                return
            continue
        pending.pop()
        if step.per:
            amount = scaled(turn, step, source)
        effect(turn, step, amount, source)


def has_effect(turn: Turn, program: Program, source: int) -> bool:
    """False if every step would count nothing, fail its condition or find nothing to pick."""
    for step in (turn.box.steps[number] for number in program):
        if step.when:
            found = has_effect(turn, step.branches[0 if holds(turn, step.when, source) else 1], source)
        elif step.verb in decisions.PICKERS:
            found = bool(decisions.picks(turn, step))
        else:
            found = scaled(turn, step, source) > 0
        if found:
            return True
    return False


def automatic_relic(turn: Turn) -> int | None:
    for position, card in enumerate(turn.me.relics):
        use = turn.box.cards[card].use
        if use and card not in turn.state.used_relics and _is_due(turn, use, relic_source(card)):
            return position
    return None


def automatic_ability(turn: Turn) -> int | None:
    for index, ability in enumerate(turn.box.overlords[turn.me.overlord].abilities):
        if ability.automatic and turn.state.uses[index] < ability.uses and _is_due(turn, ability, NO_SOURCE):
            return index
    return None


def _is_due(turn: Turn, use: Activation, source: int) -> bool:
    return use.automatic and not (use.after_hand and turn.can_play()) and has_effect(turn, use.program, source)


def _play_all(turn: Turn, step: Step, amount: int, source: int) -> None:
    hand = turn.me.hand
    if turn.me.relics and (position := automatic_relic(turn)) is not None:
        turn.push((PLAY_ALL,))
        turn.use_relic(position)
    elif turn.can_play():
        turn.push((PLAY_ALL,))
        turn.play(hand.index(min(hand, key=turn.box.ranks.__getitem__)))
    elif (index := automatic_ability(turn)) is not None:
        turn.push((PLAY_ALL,))
        turn.use_ability(index)


def _when(turn: Turn, step: Step, amount: int, source: int) -> None:
    assert step.when
    turn.push(step.branches[0 if holds(turn, step.when, source) else 1], source)


def _power(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.me.power += amount


def _coin(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.me.coin += amount


def _armor(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.me.armor += amount


def _terror(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.me.terror = min(MOST_TERROR, turn.me.terror + amount)


def _damage(turn: Turn, step: Step, amount: int, source: int) -> None:
    if amount:
        turn.wound(amount)
        turn.tell("damage", f"took {amount} health from {WHO[1 - turn.seat]} with {step.owner}.")
        turn.check_health()


def _lose_health(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.me.health -= amount
    turn.tell("damage", f"lost {amount} health to {step.owner}.")
    turn.check_health()


def _foe_terror(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.foe.terror = max(0, turn.foe.terror - amount)


def _foe_discard(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.foe.must_discard += amount


def _discount(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.state.discount += amount


def _deliver(turn: Turn, step: Step, amount: int, source: int) -> None:
    turn.state.delivery = "hand" if step.verb == "deliver_hand" else "deck"


def _acolyte(turn: Turn, step: Step, amount: int, source: int) -> None:
    for _ in range(min(amount, len(turn.state.acolytes))):
        card = turn.state.acolytes.pop()
        turn.gain(card)
        turn.tell("gain", f"gained {turn.box.names[card]}.")


def _haunt_this(turn: Turn, step: Step, amount: int, source: int) -> None:
    if turn.can_haunt(played := turn.me.play[source]):
        played.haunting = True
        turn.tell("haunt", f"Haunted {step.owner}.")


def _destroy_this(turn: Turn, step: Step, amount: int, source: int) -> None:
    if not turn.still_there(source):
        return
    if source >= 0:
        turn.doom(turn.me.play[source])
    else:
        turn.me.relics.remove(relic_source(source))
        turn.me.discard.append(relic_source(source))
    turn.tell("destroy", f"{'destroyed' if source >= 0 else 'discarded'} {step.owner}.")


EFFECTS: dict[str, Callable[[Turn, Step, int, int], None]] = {
    "power": _power,
    "coin": _coin,
    "armor": _armor,
    "terror": _terror,
    "restore": lambda turn, step, amount, source: turn.restore(amount),
    "damage": _damage,
    "draw": lambda turn, step, amount, source: turn.draw(amount),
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
    "refill": lambda turn, step, slot, source: turn.refill(slot),
    "play_all": _play_all,
}
