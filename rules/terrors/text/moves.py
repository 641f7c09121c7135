"""Each legal move in words, from a view alone."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.game import Move
from rules.terrors.cards.faces import CardFace, OverlordFace
from rules.terrors.text import nouns
from rules.terrors.text.foe import held_by
from rules.terrors.view import SideView, View
from rules.text import WHO, Argument, CardName, Listing, Text

Naming = Callable[[CardFace], Argument]


@dataclass(frozen=True, slots=True)
class MoveInfo:
    label: Argument
    meaning: Argument | None
    """None if the label says it all."""
    card: CardFace | None = None
    """The card that the move is chiefly about."""


def describe(view: View, move: Move, name: Naming = lambda card: CardName(card.name)) -> MoveInfo:
    """`move` is one of `view.moves`. Texts may be too long for a control."""
    assert view.seat is not None
    me, foe = view.sides[view.seat], view.sides[1 - view.seat]
    match move:
        case ("overlord", int(number)):
            return _overlord(view.overlords[number])
        case ("influence", int(first), int(second)) if me.overlord:
            return MoveInfo(Listing(name(me.overlord.influence[place]) for place in (first, second)), None)
        case ("all",):
            return MoveInfo(Text("Play all"), Text("Play your whole hand, and use free Relics that need no decision."))
        case ("play", int(place)):
            card = view.hand[place]
            return MoveInfo(Text("Play {card}", card=name(card)), card.full_text, card)
        case ("buy", int(slot)):
            return _purchase(view, slot, name)
        case ("acolyte",):
            return MoveInfo(Text("Buy an Acolyte ({price})", price=nouns.coin(view.acolyte_cost)), view.acolyte_text)
        case ("horde", int(left), int(right), *_):
            return _link(view, move, left, right, name)
        case ("ability", int(index)) if me.overlord:
            ability = me.overlord.abilities[index]
            return MoveInfo(Text("Use {card}", card=CardName(ability.name)), ability.text)
        case ("relic", int(place)):
            card = me.relics[place].card
            return MoveInfo(Text("Use {card}", card=name(card)), card.text, card)
        case ("abbey",) if doomed := view.street[-1].card:
            meaning = Text("Pay 1 Terror: Destroy {card}; the Street slides along.", card=name(doomed))
            return MoveInfo(Text("Use Westminster Abbey"), meaning)
        case ("break", int(place)):
            card = foe.relics[place].card
            label = Text("Break {card} ({power})", card=name(card), power=nouns.power(card.defence or 0))
            return MoveInfo(label, _foes_relic(1 - view.seat, card), card)
        case ("attack",):
            blow = Listing([_blow(me, foe), Text("Ending the turn does this too.")], "sentences")
            return MoveInfo(Text("Attack now ({power})", power=nouns.power(me.power)), blow)
        case ("end",):
            return MoveInfo(
                Text("End turn"), _blow(me, foe) if me.power else Text("Draw {count} new cards.", count=view.next_hand)
            )
    return _answer(view, me, foe, move, name)


def _foes_relic(owner: int, card: CardFace) -> Text:
    return Text(
        "{who} loses it until they draw it again. It says: “{effect}”",
        who=WHO[owner],
        effect=held_by(owner, card.full_text),
    )


def _overlord(face: OverlordFace) -> MoveInfo:
    label = Text("{overlord} ({health})", overlord=CardName(face.name), health=nouns.health(face.health))
    return MoveInfo(
        label, CardName(face.style) if face.style else Listing([each.text for each in face.abilities], "sentences")
    )


def _purchase(view: View, place: int, name: Naming) -> MoveInfo:
    slot = view.street[place]
    card = slot.card
    assert card and slot.price is not None
    label, meaning = Text("Buy {card} ({price})", card=name(card), price=nouns.coin(slot.price)), card.full_text
    if card.kind == "relic" and card.ongoing:
        meaning = Text("A Relic: goes straight into play. {effect}", effect=card.full_text)
    elif card.kind == "relic":
        meaning = Text("A Relic: goes straight into play. Once every turn: {effect}", effect=card.text)
    if slot.rewarded and slot.haven:
        label = Text("{purchase} 🎁 {reward}", purchase=label, reward=slot.haven.text)
    return MoveInfo(label, meaning, card)


def _link(view: View, move: Move, left: int, right: int, name: Naming) -> MoveInfo:
    """One joint can fire any of several abilities, so the ability is what tells the choices apart."""
    play = view.sides[view.active].play
    joint = Text("Link {left} to {right}", left=name(play[left].card), right=name(play[right].card))
    if len(move) == 3:
        return MoveInfo(joint, Text("It makes a longer Horde, but no bonus is left."))
    card = play[int(move[3])].card
    assert card.horde
    if move in view.bare_links:
        return MoveInfo(
            joint, Text("It uses up the bonus of {card}, which does nothing now.", card=CardName(card.name))
        )
    return MoveInfo(joint, Text("Bonus of {card}: {effect}", card=CardName(card.name), effect=card.horde), card)


def _blow(me: SideView, foe: SideView) -> Text:
    blocked = min(me.power, foe.armor)
    damage = nouns.damage(me.power - blocked)
    if blocked:
        return Text("Deal {damage}; Armor stops {blocked}.", damage=damage, blocked=blocked)
    return Text("Deal {damage}.", damage=damage)


def _answer(view: View, me: SideView, foe: SideView, move: Move, name: Naming) -> MoveInfo:
    decision = view.decision
    assert decision
    match move:
        case ("option", int(index)):
            return MoveInfo(decision.options[index], None)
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
            picked = _located(name(card), zone, place) if several_zones or zone == "street" else name(card)
            meaning = _foes_relic(1 - view.active, card) if zone == "foe-relics" else card.full_text
            if decision.kind in ("discard", "cycle"):
                meaning = Text("You give up: {effect}", effect=meaning)
            return MoveInfo(_pick(decision.kind, picked), meaning, card)
    return MoveInfo(Text("No thanks"), Text("Carry on without it."))


def _located(card: Argument, zone: str, place: int) -> Text:
    return {
        "hand": Text("{card} (hand)", card=card),
        "discard": Text("{card} (discard pile)", card=card),
        "play": Text("{card} (played)", card=card),
        "street": Text("{card} (slot {number})", card=card, number=place + 1),
    }[zone]


def _pick(kind: str, card: Argument) -> Text:
    match kind:
        case "discard" | "cycle" | "make_room":
            return Text("Discard {card}", card=card)
        case "sacrifice" | "destroy" | "destroy_street":
            return Text("Destroy {card} for good", card=card)
        case "destroy_relic":
            return Text("Break {card}", card=card)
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
