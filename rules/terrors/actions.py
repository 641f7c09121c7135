"""The moves of the Action Phase: which are legal, and what each does."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Move
from rules.terrors import hordes, ordering, turns
from rules.terrors.cards.compiled import Activation, Haven
from rules.terrors.cards.steps import NO_SOURCE, PLAY_ALL, REFILL, relic_source
from rules.terrors.position import Position
from rules.terrors.state import EMPTY, STREET
from rules.terrors.text import events
from rules.terrors.usefulness import is_useful


class Action(NamedTuple):
    moves: Callable[[Position], list[Move]]
    perform: Callable[..., None]
    """Takes the position, then the move's arguments."""


def legal(position: Position) -> list[Move]:
    moves: list[Move] = []
    for offer in _OFFERS:
        moves += offer(position)
    return moves


def price(position: Position, card: int) -> int:
    return max(0, position.costs()[card] - position.state.discount)


def rewarding_haven(position: Position, slot: int) -> Haven | None:
    """The Haven that buying this slot's card would trigger."""
    state = position.state
    if slot >= len(state.havens) or state.street[slot] == EMPTY:
        return None
    haven, face = position.cards.havens[state.havens[slot]], position.cards.faces[state.street[slot]]
    return haven if face.kind == "monster" and face.faction == haven.face.faction else None


def activation(position: Position, move: Move) -> tuple[str, Activation, int]:
    """The name, ability and source behind an `ability` or `relic` move."""
    index = int(move[1])
    if move[0] == "ability":
        overlord = position.cards.overlords[position.me.overlord]
        return overlord.face.abilities[index].name, overlord.abilities[index], NO_SOURCE
    relic = position.cards.by_id[position.me.relics[index]]
    assert relic.use
    return relic.face.name, relic.use, relic_source(relic.face.id)


def _play_all_moves(position: Position) -> list[Move]:
    if position.can_play():
        return [("all",)]
    for item in ordering.items(position):
        if item.is_due(position):
            return [("all",)]
    return []


def _play_moves(position: Position) -> list[Move]:
    if not position.can_play():
        return []
    hand = position.me.hand
    return [("play", place) for place, card in enumerate(hand) if not place or hand[place - 1] != card]


def _buy_moves(position: Position) -> list[Move]:
    purse, costs = position.me.coin + position.state.discount, position.costs()
    moves: list[Move] = []
    for slot, card in enumerate(position.state.street):
        if card != EMPTY and costs[card] <= purse:
            moves.append(("buy", slot))
    return moves


def _buy(position: Position, slot: int) -> None:
    state, haven = position.state, rewarding_haven(position, slot)
    position.me.coin -= price(position, state.street[slot])
    card = position.take_from_street(slot)
    position.me.bought.append(card)
    position.set_off("on_buy", card)
    position.gain(card, state.delivery)
    state.discount = 0
    if position.cards.faces[card].kind == "monster":
        state.delivery = "discard"
    if haven:
        position.tell(events.bought_at_haven(position.seat, position.cards.names[card], haven.face))
        state.pending.append((REFILL.path, slot, NO_SOURCE))
        position.push(haven.reward)
    else:
        position.tell(events.bought(position.seat, position.cards.names[card]))
        position.refill(slot)


def _acolyte_moves(position: Position) -> list[Move]:
    return [("acolyte",)] if position.me.coin >= position.cards.acolyte_cost and position.state.acolytes else []


def _buy_acolyte(position: Position) -> None:
    card = position.state.acolytes.pop()
    position.me.coin -= position.cards.acolyte_cost
    position.me.bought.append(card)
    position.set_off("on_buy", card)
    position.gain(card)
    position.tell(events.bought(position.seat, position.cards.names[card]))


def idle(position: Position) -> list[Move]:
    """The abilities and Relics that could be paid for, but would do nothing."""
    return _ability_moves(position, useful=False) + _relic_moves(position, useful=False)


def _ability_moves(position: Position, useful: bool = True) -> list[Move]:
    moves: list[Move] = []
    uses = position.state.uses
    for index, use in enumerate(position.cards.overlords[position.me.overlord].abilities):
        if uses[index] < use.uses and _is_on_offer(position, use, NO_SOURCE, useful):
            moves.append(("ability", index))
    return moves


def _relic_moves(position: Position, useful: bool = True) -> list[Move]:
    moves: list[Move] = []
    for place, card in enumerate(position.me.relics):
        use = position.cards.by_id[card].use
        if use and card not in position.state.used_relics and _is_on_offer(position, use, relic_source(card), useful):
            moves.append(("relic", place))
    return moves


def _is_on_offer(position: Position, use: Activation, source: int, useful: bool) -> bool:
    return (use.free or position.can_pay(use.price, source)) and is_useful(position, use, source) == useful


def _abbey_moves(position: Position) -> list[Move]:
    return [("abbey",)] if position.me.terror and position.state.havens and position.state.street[-1] != EMPTY else []


def _abbey(position: Position) -> None:
    street = position.state.street
    position.me.terror -= 1
    card = street.pop(STREET - 1)
    position.destroy(card)
    street.insert(0, EMPTY)
    position.refill(0)
    position.tell(events.used_abbey(position.seat, position.cards.names[card]))


def _break_moves(position: Position) -> list[Move]:
    power, faces = position.me.power, position.cards.faces
    if not (power and position.foe.relics):
        return []
    return [("break", place) for place, card in enumerate(position.foe.relics) if (faces[card].defence or 0) <= power]


def _break(position: Position, place: int) -> None:
    position.me.power -= position.cards.faces[position.foe.relics[place]].defence or 0
    position.break_relic(place)


ACTIONS = {
    "all": Action(_play_all_moves, lambda position: position.push((PLAY_ALL,))),
    "play": Action(_play_moves, Position.play),
    "horde": Action(hordes.moves, hordes.link),
    "ability": Action(_ability_moves, Position.use_ability),
    "relic": Action(_relic_moves, Position.use_relic),
    "buy": Action(_buy_moves, _buy),
    "acolyte": Action(_acolyte_moves, _buy_acolyte),
    "abbey": Action(_abbey_moves, _abbey),
    "break": Action(_break_moves, _break),
    "attack": Action(lambda position: [("attack",)] if position.me.power else [], turns.attack),
    "end": Action(lambda position: [("end",)], turns.end_turn),
}
_OFFERS = tuple(action.moves for action in ACTIONS.values())
