"""The moves of the Action Phase: which are legal, and what each does."""

from collections.abc import Callable
from typing import NamedTuple

from rules.game import Move
from rules.terrors import hordes, turns
from rules.terrors.cards.compiled import Activation, Haven
from rules.terrors.cards.steps import NO_SOURCE, PLAY_ALL, REFILL, relic_source
from rules.terrors.effects import automatic_ability, automatic_relic
from rules.terrors.position import Turn
from rules.terrors.state import EMPTY, STREET


class Action(NamedTuple):
    moves: Callable[[Turn], list[Move]]
    perform: Callable[..., None]
    """Takes the turn, then the move's arguments."""


def legal(turn: Turn) -> list[Move]:
    moves: list[Move] = []
    for action in ACTIONS.values():
        moves += action.moves(turn)
    return moves


def price(turn: Turn, card: int) -> int:
    return max(0, turn.box.costs[card] - turn.state.discount)


def rewarding_haven(turn: Turn, slot: int) -> Haven | None:
    """The Haven that buying this slot's card would trigger."""
    state = turn.state
    if slot >= len(state.havens) or state.street[slot] == EMPTY:
        return None
    haven, face = turn.box.havens[state.havens[slot]], turn.box.faces[state.street[slot]]
    return haven if face.kind == "monster" and face.faction == haven.face.faction else None


def activation(turn: Turn, move: Move) -> tuple[str, Activation, int]:
    """The name, ability and source behind an `ability` or `relic` move."""
    index = int(move[1])
    if move[0] == "ability":
        overlord = turn.box.overlords[turn.me.overlord]
        return overlord.face.abilities[index].name, overlord.abilities[index], NO_SOURCE
    relic = turn.box.cards[turn.me.relics[index]]
    assert relic.use
    return relic.face.name, relic.use, relic_source(relic.face.id)


def _play_all_moves(turn: Turn) -> list[Move]:
    useful = turn.can_play() or automatic_relic(turn) is not None or automatic_ability(turn) is not None
    return [("all",)] if useful else []


def _play_moves(turn: Turn) -> list[Move]:
    hand = turn.me.hand if turn.can_play() else []
    return [("play", position) for position, card in enumerate(hand) if not position or hand[position - 1] != card]


def _buy_moves(turn: Turn) -> list[Move]:
    purse, costs = turn.me.coin + turn.state.discount, turn.box.costs
    return [("buy", slot) for slot, card in enumerate(turn.state.street) if card != EMPTY and costs[card] <= purse]


def _buy(turn: Turn, slot: int) -> None:
    state, haven = turn.state, rewarding_haven(turn, slot)
    card = turn.take_from_street(slot)
    turn.me.coin -= price(turn, card)
    turn.me.bought.append(card)
    turn.gain(card, state.delivery)
    state.discount = 0
    if turn.box.faces[card].kind == "monster":
        state.delivery = "discard"
    if haven:
        turn.tell("haven", f"bought {turn.box.names[card]} at {haven.face.name}: {haven.face.text}")
        state.pending.append((REFILL, slot, NO_SOURCE))
        turn.push(haven.reward)
    else:
        turn.tell("buy", f"bought {turn.box.names[card]}.")
        turn.refill(slot)


def _acolyte_moves(turn: Turn) -> list[Move]:
    return [("acolyte",)] if turn.me.coin >= turn.box.acolyte_cost and turn.state.acolytes else []


def _buy_acolyte(turn: Turn) -> None:
    card = turn.state.acolytes.pop()
    turn.me.coin -= turn.box.acolyte_cost
    turn.me.bought.append(card)
    turn.gain(card)
    turn.tell("buy", f"bought {turn.box.names[card]}.")


def _ability_moves(turn: Turn) -> list[Move]:
    uses = turn.state.uses
    return [
        ("ability", index)
        for index, ability in enumerate(turn.box.overlords[turn.me.overlord].abilities)
        if uses[index] < ability.uses and turn.can_pay(ability.price)
    ]


def _relic_moves(turn: Turn) -> list[Move]:
    moves: list[Move] = []
    for position, card in enumerate(turn.me.relics):
        use = turn.box.cards[card].use
        if use and card not in turn.state.used_relics and (use.free or turn.can_pay(use.price, relic_source(card))):
            moves.append(("relic", position))
    return moves


def _abbey_moves(turn: Turn) -> list[Move]:
    return [("abbey",)] if turn.me.terror and turn.state.havens and turn.state.street[-1] != EMPTY else []


def _abbey(turn: Turn) -> None:
    street = turn.state.street
    turn.me.terror -= 1
    card = street.pop(STREET - 1)
    turn.destroy(card)
    street.insert(0, EMPTY)
    turn.refill(0)
    turn.tell("abbey", f"destroyed {turn.box.names[card]} at Westminster Abbey.")


def _break_moves(turn: Turn) -> list[Move]:
    power, faces = turn.me.power, turn.box.faces
    if not power:
        return []
    return [("break", position) for position, card in enumerate(turn.foe.relics) if (faces[card].defence or 0) <= power]


def _break(turn: Turn, position: int) -> None:
    turn.me.power -= turn.box.faces[turn.foe.relics[position]].defence or 0
    turn.break_relic(position)


ACTIONS = {
    "all": Action(_play_all_moves, lambda turn: turn.push((PLAY_ALL,))),
    "play": Action(_play_moves, Turn.play),
    "horde": Action(hordes.moves, hordes.link),
    "ability": Action(_ability_moves, Turn.use_ability),
    "relic": Action(_relic_moves, Turn.use_relic),
    "buy": Action(_buy_moves, _buy),
    "acolyte": Action(_acolyte_moves, _buy_acolyte),
    "abbey": Action(_abbey_moves, _abbey),
    "break": Action(_break_moves, _break),
    "attack": Action(lambda turn: [("attack",)] if turn.me.power else [], turns.attack),
    "end": Action(lambda turn: [("end",)], turns.end_turn),
}
