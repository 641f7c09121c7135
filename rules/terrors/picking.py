"""Steps that pick a card: which cards may be picked, and what becomes of the one that is."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.game import Move
from rules.terrors.cards.steps import Step
from rules.terrors.position import Position, matches
from rules.terrors.state import EMPTY, MOST_RELICS, Played
from rules.terrors.text import events


@dataclass(frozen=True, slots=True)
class Picker:
    zones: tuple[str, ...]
    """Empty if the step names its own."""
    optional: bool
    perform: Callable[[Position, str, int], None]
    eligible: Callable[[Position, Played], bool] = lambda position, played: not played.doomed


def is_optional(step: Step) -> bool:
    return PICKERS[step.verb].optional and not step.must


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


def picks(position: Position, step: Step) -> list[Move]:
    return [move for zone in PICKERS[step.verb].zones or step.zones for move in _picks(position, step, zone)]


def can_pick(position: Position, step: Step) -> bool:
    """Whether `picks` would find any. Every list of legal moves asks, so this stops at the first."""
    picker, faces = PICKERS[step.verb], position.cards.faces
    for zone in picker.zones or step.zones:
        if zone == "play":
            for played in position.me.play:
                if picker.eligible(position, played) and matches(faces[played.card], step.only):
                    return True
        else:
            for card in cards_in(position, zone):
                if card != EMPTY and matches(faces[card], step.only):
                    return True
    return False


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
