"""Picking overlords and Influence, and the start and end of each turn."""

from itertools import combinations

from rules.game import WHO, Event, Move, Seat
from rules.terrors.cards.compiled import Box
from rules.terrors.cards.steps import FORCED_DISCARD, NO_SOURCE, RISE
from rules.terrors.position import Turn
from rules.terrors.state import FIRST_HAND, HAND, STALEMATE_ROUND, Played, State, Tally


def opening_moves(box: Box, state: State, seat: Seat) -> list[Move]:
    side = state.sides[seat]
    if state.phase == "overlords" and seat == state.active:
        taken = state.sides[1 - seat].overlord
        return [("overlord", number) for number in range(len(box.overlords)) if number != taken]
    if state.phase == "influence" and not side.influence:
        offered = range(len(box.overlord_faces[side.overlord].influence))
        return [("influence", *pair) for pair in combinations(offered, 2)]
    return []


def pick_overlord(turn: Turn, number: int) -> None:
    state, face = turn.state, turn.box.overlord_faces[number]
    turn.me.overlord, turn.me.health = number, face.health
    turn.tell("overlord", f"picked {face.name}.")
    if turn.seat != state.first:
        state.phase = "influence"
    state.turn += 1
    turn.hand_to(1 - turn.seat)


def choose_influence(turn: Turn, seat: Seat, pair: list[int]) -> None:
    state, side = turn.state, turn.state.sides[seat]
    chosen = [turn.box.overlord_faces[side.overlord].influence[index] for index in pair]
    side.influence = [face.id for face in chosen]
    side.secret = side.influence.copy()
    turn.events.append(Event("influence", f"{WHO[seat]} chose two Influence cards."))
    turn.events.append(Event("influence", f"{WHO[seat]} took {chosen[0].name} and {chosen[1].name}.", seat))
    if not all(each.influence for each in state.sides):
        return
    for dealt, size in ((1 - state.first, HAND), (state.first, FIRST_HAND)):
        turn.hand_to(dealt)
        turn.me.deck = [*turn.box.overlords[turn.me.overlord].starters, *turn.me.influence]
        state.chance.shuffle(turn.me.deck)
        turn.draw(size)
    state.phase = "action"
    _begin_turn(turn)


def attack(turn: Turn) -> None:
    me, foe = turn.me, turn.foe
    blocked = min(me.power, foe.armor)
    damage, me.power = me.power - blocked, 0
    foe.armor -= blocked
    turn.state.this_turn.blocked += blocked
    turn.wound(damage)
    armor = f" ({blocked} more stopped by Armor)" if blocked else ""
    turn.tell("attack", f"hit {WHO[1 - turn.seat]} for {damage}{armor}, leaving {max(0, foe.health)} health.")
    turn.check_health()


def end_turn(turn: Turn) -> None:
    state = turn.state
    if turn.me.power:
        attack(turn)
        if state.phase == "over":
            return
    else:
        turn.tell("end", "ended the turn.")
    _clean_up(turn)
    turn.draw(HAND)
    if turn.seat != state.first and state.round >= STALEMATE_ROUND:
        toll = state.round - STALEMATE_ROUND + 1
        for side in state.sides:
            side.health -= toll
        turn.events.append(Event("stalemate", f"Dawn drew nearer: both overlords lost {toll} health."))
        if turn.check_health():
            return
    state.last_turn, state.this_turn = state.this_turn, Tally()
    turn.hand_to(1 - turn.seat)
    _begin_turn(turn)


def _clean_up(turn: Turn) -> None:
    me, state = turn.me, turn.state
    for played in me.play:
        if played.doomed:
            state.destroyed.append(played.card)
        elif not played.haunting:
            me.discard.append(played.card)
    me.play = [Played(played.card, haunting=True) for played in me.play if played.haunting]
    me.discard += map(turn.show, me.hand)
    me.hand, me.hordes, me.coin = [], [], 0
    state.used_relics, state.discount, state.delivery = [], 0, "discard"


def _begin_turn(turn: Turn) -> None:
    me, state = turn.me, turn.state
    overlord = turn.box.overlords[me.overlord]
    state.turn += 1
    state.uses = [0] * len(overlord.abilities)
    me.armor = 0
    # Pending steps resolve last first: the trigger, then discards, then Haunted monsters.
    if me.play:
        me.play = [Played(played.card, returned=True, waiting=True) for played in me.play]
        state.pending.append((RISE, len(me.play), NO_SOURCE))
    if me.must_discard:
        state.pending.append((FORCED_DISCARD, me.must_discard, NO_SOURCE))
        me.must_discard = 0
    turn.push(overlord.trigger)
