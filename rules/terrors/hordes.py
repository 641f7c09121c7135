"""Linking monsters by the icons on their edges."""

from rules.game import Move
from rules.terrors.faces import Link
from rules.terrors.turn import Turn


def meet(right: Link | None, left: Link | None) -> bool:
    return right is not None and left is not None and (right == left or "any" in (right, left))


def moves(turn: Turn) -> list[Move]:
    """`("horde", left, right, fired)`, as positions in play; without `fired` if no member has an ability left."""
    play, faces, hordes = turn.me.play, turn.box.faces, turn.me.hordes
    linked = {position for horde in hordes for position in horde}
    loose = [
        [position] for position, played in enumerate(play) if faces[played.card].faction and position not in linked
    ]
    if not loose or len(loose) + len(hordes) < 2:
        return []
    found: dict[object, Move] = {}
    chains = hordes + loose
    for before in chains:
        edge = faces[play[before[-1]].card].right
        for after in chains if edge else ():
            if before is after or not meet(edge, faces[play[after[0]].card].left) or len(before) > 1 < len(after):
                continue
            joint, pair = ("horde", before[-1], after[0]), (_likeness(turn, before), _likeness(turn, after))
            able = [member for member in before + after if faces[play[member].card].horde and not play[member].fired]
            for member in able:
                found.setdefault((pair, play[member].card), (*joint, member))
            if not able:
                found.setdefault(pair, joint)
    return list(found.values())


def _likeness(turn: Turn, chain: list[int]) -> object:
    """Equal for loose monsters that could stand in for each other."""
    played = turn.me.play[chain[0]]
    return chain[0] if len(chain) > 1 else (played.card, played.haunting, played.returned, played.doomed)


def joined(hordes: list[list[int]], left: int, right: int) -> list[list[int]]:
    grown = [[*horde, right] if left in horde else [left, *horde] if right in horde else horde for horde in hordes]
    return grown if grown != hordes else [*hordes, [left, right]]


def link(turn: Turn, left: int, right: int, fired: int | None = None) -> None:
    me, names = turn.me, turn.box.names
    me.hordes = joined(me.hordes, left, right)
    turn.state.this_turn.links += 1
    deed = f"linked {names[me.play[left].card]} to {names[me.play[right].card]}"
    if fired is None:
        turn.tell("horde", f"{deed}.")
        return
    card = turn.box.cards[me.play[fired].card]
    me.play[fired].fired = True
    turn.tell("horde", f"{deed}: {card.face.horde}")
    turn.push(card.horde, fired)
