"""Linking monsters by the icons on their edges."""

from rules.game import Move
from rules.terrors.cards.faces import Link
from rules.terrors.position import Position
from rules.terrors.text import events
from rules.terrors.usefulness import has_effect


def meet(right: Link | None, left: Link | None) -> bool:
    return right is not None and left is not None and (right == left or "any" in (right, left))


def joints(position: Position, hordes: list[list[int]]) -> list[tuple[list[int], list[int]]]:
    """The pairs of chains that can be joined, left then right. A loose monster is a chain of one."""
    play, faces = position.me.play, position.cards.faces
    linked = {place for horde in hordes for place in horde}
    loose = [[place] for place, played in enumerate(play) if faces[played.card].faction and place not in linked]
    if len(loose) + len(hordes) < 2:
        return []
    return [
        (before, after)
        for before in hordes + loose
        for after in (loose if len(before) > 1 else hordes + loose)
        if before is not after
        and meet(faces[play[before[-1]].card].right, faces[play[after[0]].card].left)
        and not (play[before[-1]].doomed or play[after[0]].doomed)
    ]


def moves(position: Position) -> list[Move]:
    """`("horde", left, right, fired)`, as positions in play; without `fired` if no member has an ability left.

    Links that give the same members, outer edges and ability are offered once.
    """
    play, faces = position.me.play, position.cards.faces
    monsters = 0
    for played in play:
        if faces[played.card].faction:
            monsters += 1
    if monsters < 2:
        return []
    found: dict[object, Move] = {}
    for before, after in joints(position, position.me.hordes):
        chain, joint = before + after, ("horde", before[-1], after[0])
        members = frozenset((_likeness(position, before), _likeness(position, after)))
        result = (members, faces[play[chain[0]].card].left, faces[play[chain[-1]].card].right)
        able = [n for n in chain if faces[play[n].card].horde and not (play[n].fired or play[n].doomed)]
        if not _may_lead_on(position, chain):
            able = [member for member in able if has_bonus(position, member)]
            if not able:
                continue
        for member in able:
            found.setdefault((result, _likeness(position, [member])), (*joint, member))
        if not able:
            found.setdefault(result, joint)
    return list(found.values())


def has_bonus(position: Position, member: int) -> bool:
    """Whether firing this monster's Horde ability would do anything."""
    card = position.cards.by_id[position.me.play[member].card]
    return card.counts_horde or has_effect(position, card.horde, member)


def _may_lead_on(position: Position, chain: list[int]) -> bool:
    """Whether a link that gives nothing itself could still be of use: to a further link, or to what counts Hordes."""
    me, cards = position.me, position.cards
    others = [played.card for place, played in enumerate(me.play) if place not in chain]
    return (
        any(cards.faces[card].kind == "monster" for card in others + me.hand)
        or any(cards.by_id[card].counts_horde for card in [*me.hand, *me.relics, *(each.card for each in me.play)])
        or any("horde" in ability.timing.reads for ability in cards.overlords[me.overlord].abilities)
    )


def _likeness(position: Position, chain: list[int]) -> object:
    """Equal for monsters that could stand in for each other."""
    played = position.me.play[chain[0]]
    return chain[0] if len(chain) > 1 else (played.card, played.haunting, played.returned)


def joined(hordes: list[list[int]], left: int, right: int) -> list[list[int]]:
    grown = [[*horde, right] if left in horde else [left, *horde] if right in horde else horde for horde in hordes]
    return grown if grown != hordes else [*hordes, [left, right]]


def link(position: Position, left: int, right: int, fired: int | None = None) -> None:
    me, names = position.me, position.cards.names
    me.hordes = joined(me.hordes, left, right)
    position.state.this_turn.links += 1
    pair = names[me.play[left].card], names[me.play[right].card]
    if fired is None:
        position.tell(events.linked(position.seat, *pair))
        return
    card = position.cards.by_id[me.play[fired].card]
    me.play[fired].fired = True
    position.tell(events.linked(position.seat, *pair, card.face))
    position.push(card.horde, fired)
