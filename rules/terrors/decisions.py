"""Steps that wait for the active player: picking a card, choosing an effect, paying a price."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.game import Move
from rules.terrors.cards.steps import Step
from rules.terrors.position import Turn, matches
from rules.terrors.state import EMPTY, MOST_RELICS, Played

SKIP: Move = ("skip",)
SIFT_OPTIONS = ("Keep it on top", "Discard it", "Destroy it")


@dataclass(frozen=True, slots=True)
class Picker:
    zones: tuple[str, ...]
    """Empty if the step names its own."""
    optional: bool
    action: str
    prompt: str
    perform: Callable[[Turn, str, int], None]
    eligible: Callable[[Turn, Played], bool] = lambda turn, played: not played.doomed


def cards_in(turn: Turn, zone: str) -> list[int]:
    me = turn.me
    match zone:
        case "hand":
            return me.hand
        case "discard":
            return me.discard
        case "play":
            return [played.card for played in me.play]
        case "street":
            return turn.state.street
        case "relics":
            return me.relics[:MOST_RELICS]
        case _:
            return turn.foe.relics


def choices(turn: Turn) -> list[Move]:
    """The answers to the pending decision. Cards that are alike are offered once."""
    number, _, source = turn.state.pending[-1]
    step = turn.box.steps[number]
    if step.verb == "choose":
        return [("option", index) for index in range(len(step.branches))]
    if step.verb == "pay":
        return [("option", 0), SKIP] if turn.can_pay(step.cost, source) else []
    if step.verb == "sift":
        return [("option", index) for index in range(len(SIFT_OPTIONS))] if turn.me.deck else []
    picker = PICKERS[step.verb]
    moves = picks(turn, step)
    # Whether a hand holds a match is secret, so the question is put either way.
    if picker.optional and (moves or ("hand" in step.zones and turn.me.hand)):
        moves.append(SKIP)
    return moves


def picks(turn: Turn, step: Step) -> list[Move]:
    return [move for zone in PICKERS[step.verb].zones or step.zones for move in _picks(turn, step, zone)]


def _picks(turn: Turn, step: Step, zone: str) -> list[Move]:
    found: dict[object, Move] = {}
    faces, only = turn.box.faces, step.only
    if zone == "play":
        eligible, linked = PICKERS[step.verb].eligible, turn.me.hordes
        for position, played in enumerate(turn.me.play):
            if eligible(turn, played) and matches(faces[played.card], only):
                alike = (played.card, played.haunting, played.returned, any(position in horde for horde in linked))
                found.setdefault(alike, ("pick", zone, position))
    else:
        for position, card in enumerate(cards_in(turn, zone)):
            if card != EMPTY and (only is None or matches(faces[card], only)):
                found.setdefault(position if zone == "street" else card, ("pick", zone, position))
    return list(found.values())


def settle_if_forced(turn: Turn) -> bool:
    """Answer the pending decision if what everyone can see leaves nothing to decide."""
    pending, me = turn.state.pending, turn.me
    number, left, _ = pending[-1]
    verb = turn.box.steps[number].verb
    if verb == "sift" and turn.restock():
        me.known = max(me.known, 1)
        turn.show(me.deck[-1])
    moves = choices(turn)
    if not moves:
        pending.pop()
        return True
    if verb in ("discard", "sacrifice"):
        forced = len(me.hand) <= left
    elif verb == "rise":
        forced = len(moves) == 1 or all(turn.box.cards[played.card].plain for played in me.play if played.waiting)
    else:
        forced = len(moves) == 1 and moves[0] != SKIP
    if forced:
        answer(turn, moves[0])
    return forced


def answer(turn: Turn, move: Move) -> None:
    pending = turn.state.pending
    number, left, source = pending.pop()
    step = turn.box.steps[number]
    if move == SKIP:
        return
    index = int(move[-1])
    if step.verb == "sift":
        if not _sift(turn, index):
            return
    elif move[0] == "option":
        turn.tell("choice", f"chose for {step.owner}: {step.labels[index]}")
        turn.pay(step.cost)
        turn.push(step.branches[index], source)
        return
    if left > 1:
        pending.append((number, left - 1, source))
    if move[0] == "pick":
        PICKERS[step.verb].perform(turn, str(move[1]), index)


def _sift(turn: Turn, option: int) -> bool:
    """Whether a new card is on top."""
    name = turn.box.names[turn.me.deck[-1]]
    turn.tell("sift", f"revealed {name} and {('kept', 'discarded', 'destroyed')[option]} it.")
    if option == 1:
        turn.me.discard.append(turn.take_top())
    elif option == 2:
        turn.destroy(turn.take_top())
    return option != 0


def _discard(turn: Turn, zone: str, position: int) -> None:
    card = turn.show((turn.me.hand if zone == "hand" else turn.me.relics).pop(position))
    turn.me.discard.append(card)
    turn.tell("discard", f"discarded {turn.box.names[card]}.")


def _cycle(turn: Turn, zone: str, position: int) -> None:
    _discard(turn, zone, position)
    turn.draw(1)


def _destroy(turn: Turn, zone: str, position: int) -> None:
    card = turn.show(cards_in(turn, zone)[position])
    if zone == "play":
        turn.doom(turn.me.play[position])
    elif zone == "street":
        turn.destroy(turn.take_from_street(position))
        turn.refill(position)
    else:
        turn.destroy(cards_in(turn, zone).pop(position))
    turn.tell("destroy", f"destroyed {turn.box.names[card]}{' in the Street' if zone == 'street' else ''}.")


def _recover(turn: Turn, zone: str, position: int) -> None:
    card = turn.me.discard.pop(position)
    turn.put_in_hand(card)
    turn.tell("recover", f"took back {turn.box.names[card]}.")


def _recover_top(turn: Turn, zone: str, position: int) -> None:
    card = turn.me.discard.pop(position)
    turn.put_on_top(card)
    turn.tell("recover", f"put {turn.box.names[card]} on top of their deck.")


def _take(turn: Turn, zone: str, position: int) -> None:
    card = turn.take_from_street(position)
    turn.gain(card)
    turn.refill(position)
    turn.tell("gain", f"gained {turn.box.names[card]}.")


def _haunt(turn: Turn, zone: str, position: int) -> None:
    turn.me.play[position].haunting = True
    turn.tell("haunt", f"Haunted {turn.box.names[turn.me.play[position].card]}.")


def _repeat(turn: Turn, zone: str, position: int) -> None:
    card = turn.box.cards[turn.me.play[position].card]
    turn.tell("repeat", f"repeated {card.face.name}.")
    turn.push(card.play, position)


def _rise(turn: Turn, zone: str, position: int) -> None:
    played = turn.me.play[position]
    played.waiting = False
    turn.tell("rise", f"was served again by the Haunted {turn.box.names[played.card]}.")
    turn.push(turn.box.cards[played.card].play, position)


# fmt: off
PICKERS = {
    "discard": Picker(("hand",), False, "Discard", "Discard a card.", _discard),
    "sacrifice": Picker(("hand",), False, "Destroy", "Destroy a card in your hand.", _destroy),
    "cycle": Picker(("hand",), True, "Discard", "You may discard a card to draw a card.", _cycle),
    "destroy": Picker((), True, "Destroy", "You may destroy one of your cards, for good.", _destroy),
    "destroy_street": Picker(("street",), True, "Destroy", "You may destroy a card in the Street.", _destroy),
    "destroy_relic": Picker(
        ("foe-relics",), True, "Destroy", "You may destroy one of the foe's Relics.",
        lambda turn, zone, position: turn.break_relic(position),
    ),
    "recover": Picker(("discard",), True, "Take back", "You may take a discarded card into your hand.", _recover),
    "recover_top": Picker(
        ("discard",), True, "Put back", "You may put a discarded card on top of your deck.", _recover_top
    ),
    "take": Picker(("street",), True, "Gain", "You may gain a card from the Street, free.", _take),
    "haunt": Picker(
        ("play",), True, "Haunt", "You may Haunt a monster: it stays, and works again next turn.", _haunt,
        Turn.can_haunt,
    ),
    "repeat": Picker(
        ("play",), False, "Repeat", "Repeat the main effect of a card in play.", _repeat,
        lambda turn, played: turn.box.cards[played.card].repeatable and not played.doomed,
    ),
    "rise": Picker(
        ("play",), False, "Resolve", "Which Haunted monster works next?", _rise, lambda turn, played: played.waiting
    ),
    "make_room": Picker(("relics",), False, "Discard", "Discard an older Relic to make room.", _discard),
}
# fmt: on
