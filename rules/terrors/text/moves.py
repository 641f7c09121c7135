"""Each legal move in words, from a view alone."""

from dataclasses import dataclass
from typing import Literal

from rules.game import Move
from rules.terrors.cards.faces import CardFace
from rules.terrors.view import SideView, View

Group = Literal[
    "overlord", "influence", "play-all", "play", "buy", "horde", "ability", "abbey", "attack", "end", "decision"
]
ZONES = {"hand": "hand", "discard": "discard pile", "play": "played", "street": "Street"}


@dataclass(frozen=True, slots=True)
class MoveInfo:
    group: Group
    label: str
    meaning: str
    card: CardFace | None = None
    """The card that the move is chiefly about."""


def describe(view: View, move: Move) -> MoveInfo:
    """`move` is one of `view.moves`. Texts are plain, and may be too long for a control."""
    assert view.seat is not None
    me, foe = view.sides[view.seat], view.sides[1 - view.seat]
    match move:
        case ("overlord", int(number)):
            face = view.overlords[number]
            abbey = " No Terror, so no Abbey." if view.havens and not face.uses_terror else ""
            style = face.style or " ".join(ability.text for ability in face.abilities)
            return MoveInfo("overlord", f"{face.name} ({face.faction.title()}, {face.health} health)", style + abbey)
        case ("influence", int(one), int(other)) if me.overlord:
            pair = me.overlord.influence[one], me.overlord.influence[other]
            return MoveInfo("influence", " + ".join(card.name for card in pair), " | ".join(card.text for card in pair))
        case ("all",):
            return MoveInfo("play-all", "Play all", "Play your whole hand, and use free Relics that need no decision.")
        case ("play", int(position)):
            card = view.hand[position]
            copies = view.hand.count(card)
            return MoveInfo("play", card.name + (f" (1 of {copies})" if copies > 1 else ""), card.full_text, card)
        case ("buy", int(slot)):
            return _purchase(view, slot)
        case ("acolyte",):
            return MoveInfo("buy", f"Acolyte ({view.acolyte_cost} Coin)", view.acolyte_text)
        case ("horde", int(left), int(right), *fired):
            return _link(me, left, right, int(fired[0]) if fired else None)
        case ("ability", int(index)) if me.overlord:
            return MoveInfo("ability", me.overlord.abilities[index].name, me.overlord.abilities[index].text)
        case ("relic", int(position)):
            card = me.relics[position].card
            return MoveInfo("ability", card.name, card.text, card)
        case ("abbey",) if doomed := view.street[-1].card:
            meaning = f"Pay 1 Terror: Destroy {doomed.name}; the Street slides along."
            return MoveInfo("abbey", "Westminster Abbey", meaning, doomed)
        case ("break", int(position)):
            card = foe.relics[position].card
            return MoveInfo(
                "attack", f"Destroy {card.name} ({card.defence} Power)", f"The foe's Relic: {card.text}", card
            )
        case ("attack",):
            return MoveInfo(
                "attack", f"Attack now ({me.power} Power)", f"{_blow(me, foe)} Ending the turn does this too."
            )
        case ("end",):
            return MoveInfo("end", "End turn", _blow(me, foe) if me.power else "Discard, and draw five cards.")
    return _answer(view, me, foe, move)


def _purchase(view: View, position: int) -> MoveInfo:
    slot = view.street[position]
    card = slot.card
    assert card
    sort = card.faction.title() if card.faction and card.kind == "monster" else "Relic"
    reward = f"{slot.haven.name}: {slot.haven.text} | " if slot.rewarded and slot.haven else ""
    return MoveInfo("buy", f"{card.name} ({slot.price} Coin, {sort})", reward + card.full_text, card)


def _link(me: SideView, left: int, right: int, fired: int | None) -> MoveInfo:
    before = next((horde for horde in me.hordes if left in horde), (left,))
    after = next((horde for horde in me.hordes if right in horde), (right,))
    chain = " → ".join(me.play[position].card.name for position in before + after)
    if fired is None:
        return MoveInfo("horde", chain, "No Horde ability is left to use.")
    card = me.play[fired].card
    return MoveInfo("horde", chain, f"{card.name}: {card.horde}", card)


def _blow(me: SideView, foe: SideView) -> str:
    blocked = min(me.power, foe.armor)
    return f"Deal {me.power - blocked} damage" + (f"; Armor stops {blocked}." if blocked else ".")


def _answer(view: View, me: SideView, foe: SideView, move: Move) -> MoveInfo:
    decision = view.decision
    assert decision
    match move:
        case ("option", int(index)):
            return MoveInfo("decision", decision.options[index].removesuffix("."), "")
        case ("pick", str(zone), int(position)):
            piles: dict[str, list[CardFace | None]] = {
                "hand": list(view.hand),
                "discard": list(me.discard),
                "play": [played.card for played in me.play],
                "street": [slot.card for slot in view.street],
                "relics": [relic.card for relic in me.relics],
                "foe-relics": [relic.card for relic in foe.relics],
            }
            card = piles[zone][position]
            assert card
            several = len({other[1] for other in view.moves if other[0] == "pick"}) > 1
            place = f" ({ZONES[zone]})" if several else f" (slot {position + 1})" if zone == "street" else ""
            return MoveInfo("decision", f"{decision.action} {card.name}{place}", card.full_text, card)
    return MoveInfo("decision", "No thanks", "Carry on without it.")
