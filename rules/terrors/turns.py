"""Picking overlords and Influence, and the start and end of each turn."""

from itertools import combinations

from rules.game import Move, Seat
from rules.terrors.cards.compiled import Cards
from rules.terrors.cards.steps import FORCED_DISCARD, NO_SOURCE, RISE
from rules.terrors.position import Position
from rules.terrors.state import FIRST_HAND, HAND, STALEMATE_ROUND, Played, State, Tally
from rules.terrors.text import events


def opening_moves(cards: Cards, state: State, seat: Seat) -> list[Move]:
    side = state.sides[seat]
    if state.phase == "overlords" and seat == state.active:
        taken = state.sides[1 - seat].overlord
        return [("overlord", number) for number in range(len(cards.overlords)) if number != taken]
    if state.phase == "influence" and not side.influence:
        offered = range(len(cards.overlord_faces[side.overlord].influence))
        return [("influence", *pair) for pair in combinations(offered, 2)]
    return []


def pick_overlord(position: Position, number: int) -> None:
    state, face = position.state, position.cards.overlord_faces[number]
    position.me.overlord, position.me.health = number, face.health
    position.tell(events.picked_overlord(position.seat, face.name))
    if position.seat != state.first:
        state.phase = "influence"
    state.turn += 1
    position.hand_to(1 - position.seat)


def choose_influence(position: Position, seat: Seat, pair: list[int]) -> None:
    state, side = position.state, position.state.sides[seat]
    chosen = [position.cards.overlord_faces[side.overlord].influence[index] for index in pair]
    side.influence = [face.id for face in chosen]
    side.secret = side.influence.copy()
    position.tell(events.chose_influence(seat))
    position.tell(events.took_influence(seat, chosen[0].name, chosen[1].name))
    if not all(each.influence for each in state.sides):
        return
    for dealt, size in ((1 - state.first, HAND), (state.first, FIRST_HAND)):
        position.hand_to(dealt)
        position.me.deck = [*position.cards.overlords[position.me.overlord].starters, *position.me.influence]
        state.chance.shuffle(position.me.deck)
        position.draw(size)
    state.phase = "action"
    _begin_turn(position)


def attack(position: Position) -> None:
    me, foe = position.me, position.foe
    blocked = min(me.power, foe.armor)
    damage, me.power = me.power - blocked, 0
    foe.armor -= blocked
    position.state.this_turn.blocked += blocked
    position.wound(damage)
    position.tell(events.attacked(position.seat, damage, blocked, max(0, foe.health)))
    position.check_health()


def end_turn(position: Position) -> None:
    state = position.state
    if position.me.power:
        attack(position)
        if state.phase == "over":
            return
    else:
        position.tell(events.ended_turn(position.seat))
    cards = position.next_hand()
    _clean_up(position)
    position.draw(cards)
    if position.seat != state.first and state.round >= STALEMATE_ROUND:
        toll = state.round - STALEMATE_ROUND + 1
        for side in state.sides:
            side.health -= toll
        position.tell(events.dawn_neared(position.seat, toll))
        if position.check_health():
            return
    state.last_turn, state.this_turn = state.this_turn, Tally()
    position.hand_to(1 - position.seat)
    _begin_turn(position)


def _clean_up(position: Position) -> None:
    me, state = position.me, position.state
    for played in me.play:
        if played.doomed:
            state.destroyed.append(played.card)
        elif not played.haunting:
            me.discard.append(played.card)
    me.play = [Played(played.card, haunting=True) for played in me.play if played.haunting]
    me.discard += map(position.show, me.hand)
    me.hand, me.hordes, me.coin = [], [], 0
    state.used_relics, state.discount, state.delivery = [], 0, "discard"


def _begin_turn(position: Position) -> None:
    me, state = position.me, position.state
    overlord = position.cards.overlords[me.overlord]
    state.turn += 1
    state.uses = [0] * len(overlord.abilities)
    me.armor = state.triggers = 0
    # Pending steps resolve last first: the overlord's trigger, discards, Haunted monsters, then cards' triggers.
    if me.play:
        me.play = [Played(played.card, returned=True, waiting=True) for played in me.play]
        state.pending.append((RISE.path, len(me.play), NO_SOURCE))
    if me.must_discard:
        state.pending.append((FORCED_DISCARD.path, me.must_discard, NO_SOURCE))
        me.must_discard = 0
    position.push(overlord.trigger)
    position.set_off("on_turn-starts")
