"""Each legal move in words, from a view alone."""

from dataclasses import dataclass
from functools import reduce
from typing import Literal

from rules.game import Move
from rules.terrors.cards.faces import ABBEY, CardFace, OverlordFace
from rules.terrors.text import nouns
from rules.terrors.view import SideView, View
from rules.text import CardName, Listing, Text

Group = Literal[
    "overlord", "influence", "play-all", "play", "buy", "horde", "ability", "abbey", "attack", "end", "decision"
]


@dataclass(frozen=True, slots=True)
class MoveInfo:
    group: Group
    label: Text | Listing | CardName
    meaning: Text | Listing | None
    """None if the label says it all."""
    card: CardFace | None = None
    """The card that the move is chiefly about."""


def describe(view: View, move: Move) -> MoveInfo:
    """`move` is one of `view.moves`. Texts may be too long for a control."""
    assert view.seat is not None
    me, foe = view.sides[view.seat], view.sides[1 - view.seat]
    match move:
        case ("overlord", int(number)):
            return _overlord(view, view.overlords[number])
        case ("influence", int(first), int(second)) if me.overlord:
            one, other = me.overlord.influence[first], me.overlord.influence[second]
            label = Text("{one} + {other}", one=CardName(one.name), other=CardName(other.name))
            return MoveInfo("influence", label, Text("{one} | {other}", one=one.text, other=other.text))
        case ("all",):
            meaning = Text("Play your whole hand, and use free Relics that need no decision.")
            return MoveInfo("play-all", Text("Play all"), meaning)
        case ("play", int(place)):
            card = view.hand[place]
            name, copies = CardName(card.name), view.hand.count(card)
            label = Text("{card} (1 of {copies})", card=name, copies=copies)
            return MoveInfo("play", label if copies > 1 else name, card.full_text, card)
        case ("buy", int(slot)):
            return _purchase(view, slot)
        case ("acolyte",):
            return MoveInfo("buy", Text("Acolyte ({price})", price=nouns.coin(view.acolyte_cost)), view.acolyte_text)
        case ("horde", int(left), int(right), *fired):
            return _link(me, left, right, int(fired[0]) if fired else None)
        case ("ability", int(index)) if me.overlord:
            ability = me.overlord.abilities[index]
            return MoveInfo("ability", CardName(ability.name), ability.text)
        case ("relic", int(place)):
            card = me.relics[place].card
            return MoveInfo("ability", CardName(card.name), card.text, card)
        case ("abbey",) if doomed := view.street[-1].card:
            meaning = Text("Pay 1 Terror: Destroy {card}; the Street slides along.", card=CardName(doomed.name))
            return MoveInfo("abbey", CardName(ABBEY.name), meaning, doomed)
        case ("break", int(place)):
            card = foe.relics[place].card
            label = Text("Destroy {card} ({power})", card=CardName(card.name), power=nouns.power(card.defence or 0))
            return MoveInfo("attack", label, Text("The foe's Relic: {effect}", effect=card.text), card)
        case ("attack",):
            blow = Listing([_blow(me, foe), Text("Ending the turn does this too.")], "sentences")
            return MoveInfo("attack", Text("Attack now ({power})", power=nouns.power(me.power)), blow)
        case ("end",):
            meaning = _blow(me, foe) if me.power else Text("Discard, and draw five cards.")
            return MoveInfo("end", Text("End turn"), meaning)
    return _answer(view, me, foe, move)


def _overlord(view: View, face: OverlordFace) -> MoveInfo:
    label = Text(
        "{overlord} ({faction}, {health})",
        overlord=CardName(face.name),
        faction=nouns.FACTIONS[face.faction],
        health=nouns.health(face.health),
    )
    style: list[Text | str] = [face.style] if face.style else [ability.text for ability in face.abilities]
    if view.havens and not face.uses_terror:
        style.append(Text("No Terror, so no Abbey."))
    return MoveInfo("overlord", label, Listing(style, "sentences"))


def _purchase(view: View, place: int) -> MoveInfo:
    slot = view.street[place]
    card = slot.card
    assert card and slot.price is not None
    name, price, meaning = CardName(card.name), nouns.coin(slot.price), card.full_text
    if card.faction and card.kind == "monster":
        label = Text("{card} ({price}, {faction})", card=name, price=price, faction=nouns.FACTIONS[card.faction])
    else:
        label = Text("{card} ({price}, Relic)", card=name, price=price)
    if slot.rewarded and (haven := slot.haven):
        meaning = Text("{haven}: {reward} | {effect}", haven=CardName(haven.name), reward=haven.text, effect=meaning)
    return MoveInfo("buy", label, meaning, card)


def _link(me: SideView, left: int, right: int, fired: int | None) -> MoveInfo:
    before = next((horde for horde in me.hordes if left in horde), (left,))
    after = next((horde for horde in me.hordes if right in horde), (right,))
    names: list[Text | CardName] = [CardName(me.play[place].card.name) for place in before + after]
    chain = reduce(lambda one, other: Text("{left} → {right}", left=one, right=other), names)
    if fired is None:
        return MoveInfo("horde", chain, Text("No Horde ability is left to use."))
    card = me.play[fired].card
    assert card.horde
    return MoveInfo("horde", chain, Text("{card}: {effect}", card=CardName(card.name), effect=card.horde), card)


def _blow(me: SideView, foe: SideView) -> Text:
    blocked = min(me.power, foe.armor)
    damage = nouns.damage(me.power - blocked)
    if blocked:
        return Text("Deal {damage}; Armor stops {blocked}.", damage=damage, blocked=blocked)
    return Text("Deal {damage}.", damage=damage)


def _answer(view: View, me: SideView, foe: SideView, move: Move) -> MoveInfo:
    decision = view.decision
    assert decision
    match move:
        case ("option", int(index)):
            return MoveInfo("decision", decision.options[index], None)
        case ("pick", str(zone), int(place)):
            piles: dict[str, list[CardFace | None]] = {
                "hand": list(view.hand),
                "discard": list(me.discard),
                "play": [played.card for played in me.play],
                "street": [slot.card for slot in view.street],
                "relics": [relic.card for relic in me.relics],
                "foe-relics": [relic.card for relic in foe.relics],
            }
            card = piles[zone][place]
            assert card
            several_zones = len({other[1] for other in view.moves if other[0] == "pick"}) > 1
            name = CardName(card.name)
            picked = _located(name, zone, place) if several_zones or zone == "street" else name
            return MoveInfo("decision", _pick(decision.kind, picked), card.full_text, card)
    return MoveInfo("decision", Text("No thanks"), Text("Carry on without it."))


def _located(card: CardName, zone: str, place: int) -> Text:
    return {
        "hand": Text("{card} (hand)", card=card),
        "discard": Text("{card} (discard pile)", card=card),
        "play": Text("{card} (played)", card=card),
        "street": Text("{card} (slot {number})", card=card, number=place + 1),
    }[zone]


def _pick(kind: str, card: Text | CardName) -> Text:
    match kind:
        case "discard" | "cycle" | "make_room":
            return Text("Discard {card}", card=card)
        case "sacrifice" | "destroy" | "destroy_street" | "destroy_relic":
            return Text("Destroy {card}", card=card)
        case "recover":
            return Text("Take back {card}", card=card)
        case "recover_top":
            return Text("Put back {card}", card=card)
        case "take":
            return Text("Gain {card}", card=card)
        case "haunt":
            return Text("Haunt {card}", card=card)
        case "repeat":
            return Text("Repeat {card}", card=card)
        case "rise":
            return Text("Resolve {card}", card=card)
    raise AssertionError(f"{kind} picks no card")
