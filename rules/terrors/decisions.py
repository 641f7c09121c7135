"""Steps that wait for the active player: picking a card, choosing an effect, paying a price."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.game import Move
from rules.terrors.cards.steps import Step
from rules.terrors.position import Position, matches
from rules.terrors.state import EMPTY, MOST_RELICS, Played
from rules.terrors.text import events

SKIP: Move = ("skip",)
KEEP, DISCARD, DESTROY = SIFT_OPTIONS = range(3)


@dataclass(frozen=True, slots=True)
class Picker:
    zones: tuple[str, ...]
    """Empty if the step names its own."""
    optional: bool
    perform: Callable[[Position, str, int], None]
    eligible: Callable[[Position, Played], bool] = lambda position, played: not played.doomed


def cards_in(position: Position, zone: str) -> list[int]:
    me = position.me
    match zone:
        case "hand":
            return me.hand
        case "discard":
            return me.discard
        case "play":
            return [played.card for played in me.play]
        case "street":
            return position.state.street
        case "relics":
            return me.relics[:MOST_RELICS]
        case _:
            return position.foe.relics


def choices(position: Position) -> list[Move]:
    """The answers to the pending decision. Cards that are alike are offered once."""
    path, _, source = position.state.pending[-1]
    step = position.cards.steps[path]
    if step.verb == "choose":
        return [("option", index) for index in range(len(step.branches))]
    if step.verb == "pay":
        return [("option", 0), SKIP] if position.can_pay(step.cost, source) else []
    if step.verb == "sift":
        return [("option", index) for index in SIFT_OPTIONS] if position.me.deck else []
    picker = PICKERS[step.verb]
    moves = picks(position, step)
    # Whether a hand holds a match is secret, so the question is put either way.
    if picker.optional and (moves or ("hand" in step.zones and position.me.hand)):
        moves.append(SKIP)
    return moves


def picks(position: Position, step: Step) -> list[Move]:
    return [move for zone in PICKERS[step.verb].zones or step.zones for move in _picks(position, step, zone)]


def _picks(position: Position, step: Step, zone: str) -> list[Move]:
    found: dict[object, Move] = {}
    faces, only = position.cards.faces, step.only
    if zone == "play":
        eligible, linked = PICKERS[step.verb].eligible, position.me.hordes
        for place, played in enumerate(position.me.play):
            if eligible(position, played) and matches(faces[played.card], only):
                alike = (played.card, played.haunting, played.returned, any(place in horde for horde in linked))
                found.setdefault(alike, ("pick", zone, place))
    else:
        for place, card in enumerate(cards_in(position, zone)):
            if card != EMPTY and (only is None or matches(faces[card], only)):
                found.setdefault(place if zone == "street" else card, ("pick", zone, place))
    return list(found.values())


def settle_if_forced(position: Position) -> bool:
    """Answer the pending decision if what everyone can see leaves nothing to decide."""
    pending, me = position.state.pending, position.me
    path, left, _ = pending[-1]
    verb = position.cards.steps[path].verb
    if verb == "sift" and position.restock():
        me.known = max(me.known, 1)
        position.show(me.deck[-1])
    moves = choices(position)
    if not moves:
        pending.pop()
        return True
    if verb in ("discard", "sacrifice"):
        forced = len(me.hand) <= left
    elif verb == "rise":
        forced = len(moves) == 1 or all(position.cards.by_id[played.card].plain for played in me.play if played.waiting)
    else:
        forced = len(moves) == 1 and moves[0] != SKIP
    if forced:
        answer(position, moves[0])
    return forced


def answer(position: Position, move: Move) -> None:
    pending = position.state.pending
    path, left, source = pending.pop()
    step = position.cards.steps[path]
    if move == SKIP:
        return
    index = int(move[-1])
    if step.verb == "sift":
        if not _sift(position, index):
            return
    elif move[0] == "option":
        position.tell(events.chose(position.seat, step.owner, step.labels[index]))
        position.pay(step.cost)
        position.push(step.branches[index], source)
        return
    if left > 1:
        pending.append((path, left - 1, source))
    if move[0] == "pick":
        PICKERS[step.verb].perform(position, str(move[1]), index)


def _sift(position: Position, option: int) -> bool:
    """Whether a new card is on top."""
    name = position.cards.names[position.me.deck[-1]]
    if option == KEEP:
        position.tell(events.kept_top(position.seat, name))
    elif option == DISCARD:
        position.tell(events.discarded_top(position.seat, name))
        position.me.discard.append(position.take_top())
    else:
        position.tell(events.destroyed_top(position.seat, name))
        position.destroy(position.take_top())
    return option != KEEP


def _discard(position: Position, zone: str, place: int) -> None:
    card = position.show((position.me.hand if zone == "hand" else position.me.relics).pop(place))
    position.me.discard.append(card)
    position.tell(events.discarded(position.seat, position.cards.names[card]))


def _cycle(position: Position, zone: str, place: int) -> None:
    _discard(position, zone, place)
    position.draw(1)


def _destroy(position: Position, zone: str, place: int) -> None:
    card = position.show(cards_in(position, zone)[place])
    if zone == "play":
        position.doom(position.me.play[place])
    elif zone == "street":
        position.destroy(position.take_from_street(place))
        position.refill(place)
    else:
        position.destroy(cards_in(position, zone).pop(place))
    told = events.destroyed_in_street if zone == "street" else events.destroyed
    position.tell(told(position.seat, position.cards.names[card]))


def _recover(position: Position, zone: str, place: int) -> None:
    card = position.me.discard.pop(place)
    position.put_in_hand(card)
    position.tell(events.took_back(position.seat, position.cards.names[card]))


def _recover_top(position: Position, zone: str, place: int) -> None:
    card = position.me.discard.pop(place)
    position.put_on_top(card)
    position.tell(events.put_on_top(position.seat, position.cards.names[card]))


def _take(position: Position, zone: str, place: int) -> None:
    card = position.take_from_street(place)
    position.gain(card)
    position.refill(place)
    position.tell(events.gained(position.seat, position.cards.names[card]))


def _haunt(position: Position, zone: str, place: int) -> None:
    position.me.play[place].haunting = True
    position.tell(events.haunted(position.seat, position.cards.names[position.me.play[place].card]))


def _repeat(position: Position, zone: str, place: int) -> None:
    card = position.cards.by_id[position.me.play[place].card]
    position.tell(events.repeated(position.seat, card.face.name))
    position.push(card.play, place)


def _rise(position: Position, zone: str, place: int) -> None:
    played = position.me.play[place]
    played.waiting = False
    position.tell(events.rose(position.seat, position.cards.names[played.card]))
    position.push(position.cards.by_id[played.card].play, place)


PICKERS = {
    "discard": Picker(("hand",), False, _discard),
    "sacrifice": Picker(("hand",), False, _destroy),
    "cycle": Picker(("hand",), True, _cycle),
    "destroy": Picker((), True, _destroy),
    "destroy_street": Picker(("street",), True, _destroy),
    "destroy_relic": Picker(("foe-relics",), True, lambda position, zone, place: position.break_relic(place)),
    "recover": Picker(("discard",), True, _recover),
    "recover_top": Picker(("discard",), True, _recover_top),
    "take": Picker(("street",), True, _take),
    "haunt": Picker(("play",), True, _haunt, Position.can_haunt),
    "repeat": Picker(
        ("play",),
        False,
        _repeat,
        lambda position, played: position.cards.by_id[played.card].repeatable and not played.doomed,
    ),
    "rise": Picker(("play",), False, _rise, lambda position, played: played.waiting),
    "make_room": Picker(("relics",), False, _discard),
}
