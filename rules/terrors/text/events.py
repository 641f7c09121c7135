"""Everything that can happen. `seat` is the one that does it, and cards come by name."""

from functools import lru_cache

from rules.game import GAME_OVER, Event, Seat
from rules.terrors.cards.faces import CardFace, HavenFace
from rules.terrors.text.cards import Phrase
from rules.terrors.text.foe import held_by
from rules.terrors.text.nouns import health, tallied, terror
from rules.text import WHO, CardName, Plural, Text

_reused = lru_cache(2048)
"""For the commonest events, which a search makes by the thousand."""
_held_by = _reused(held_by)


def first_chosen(seat: Seat) -> Event:
    return Event("setup", Text("{who} was chosen to go first.", who=WHO[seat]))


def picked_overlord(seat: Seat, overlord: str) -> Event:
    return Event("overlord", Text("{who} picked {overlord}.", who=WHO[seat], overlord=CardName(overlord)))


def chose_influence(seat: Seat) -> Event:
    return Event("influence", Text("{who} chose two Influence cards.", who=WHO[seat]))


def took_influence(seat: Seat, one: str, other: str) -> Event:
    text = Text("{who} took {one} and {other}.", who=WHO[seat], one=CardName(one), other=CardName(other))
    return Event("influence", text, to=seat)


@_reused
def played(seat: Seat, *cards: str) -> Event:
    return Event("play", Text("{who} played {cards}.", who=WHO[seat], cards=tallied(cards)))


@_reused
def drew(seat: Seat, *cards: str) -> Event:
    return Event("draw", Text("{who} drew {cards}.", who=WHO[seat], cards=tallied(cards)), to=seat)


def bought_at_haven(seat: Seat, card: str, haven: HavenFace) -> Event:
    text = Text(
        "{who} bought {card} at {haven}: {reward}",
        who=WHO[seat],
        card=CardName(card),
        haven=CardName(haven.name),
        reward=held_by(seat, haven.text),
    )
    return Event("haven", text)


def linked(seat: Seat, left: str, right: str, fired: CardFace | None = None) -> Event:
    who, one, other = WHO[seat], CardName(left), CardName(right)
    if fired and fired.horde:
        effect = _held_by(seat, fired.horde)
        text = Text("{who} linked {left} to {right}: {effect}", who=who, left=one, right=other, effect=effect)
    else:
        text = Text("{who} linked {left} to {right}.", who=who, left=one, right=other)
    return Event("horde", text)


def chose(seat: Seat, card: str, option: Phrase) -> Event:
    text = Text("{who} chose for {card}: {option}.", who=WHO[seat], card=CardName(card), option=_held_by(seat, option))
    return Event("choice", text)


def set_off(seat: Seat, card: str, effect: Phrase) -> Event:
    text = Text("{who} set off {card}: {effect}.", who=WHO[seat], card=CardName(card), effect=_held_by(seat, effect))
    return Event("trigger", text)


@_reused
def used_ability(seat: Seat, ability: str) -> Event:
    return Event("ability", Text("{who} used {ability}.", who=WHO[seat], ability=CardName(ability)))


@_reused
def used_relic(seat: Seat, card: str) -> Event:
    return Event("relic", Text("{who} used {card}.", who=WHO[seat], card=CardName(card)))


@_reused
def bought(seat: Seat, card: str) -> Event:
    return Event("buy", Text("{who} bought {card}.", who=WHO[seat], card=CardName(card)))


def used_abbey(seat: Seat, card: str) -> Event:
    return Event("abbey", Text("{who} destroyed {card} at Westminster Abbey.", who=WHO[seat], card=CardName(card)))


def kept_top(seat: Seat, card: str) -> Event:
    return Event("sift", Text("{who} revealed {card} and kept it.", who=WHO[seat], card=CardName(card)))


def discarded_top(seat: Seat, card: str) -> Event:
    return Event("sift", Text("{who} revealed {card} and discarded it.", who=WHO[seat], card=CardName(card)))


def destroyed_top(seat: Seat, card: str) -> Event:
    return Event("sift", Text("{who} revealed {card} and destroyed it for good.", who=WHO[seat], card=CardName(card)))


def discarded(seat: Seat, card: str) -> Event:
    return Event("discard", Text("{who} discarded {card}.", who=WHO[seat], card=CardName(card)))


def gave_up_relic(seat: Seat, card: str) -> Event:
    return Event("destroy", Text("{who} discarded {card}.", who=WHO[seat], card=CardName(card)))


def destroyed(seat: Seat, card: str) -> Event:
    return Event("destroy", Text("{who} destroyed {card} for good.", who=WHO[seat], card=CardName(card)))


def destroyed_in_street(seat: Seat, card: str) -> Event:
    return Event("destroy", Text("{who} destroyed {card} in the Street.", who=WHO[seat], card=CardName(card)))


def took_back(seat: Seat, card: str) -> Event:
    return Event("recover", Text("{who} took back {card}.", who=WHO[seat], card=CardName(card)))


def put_on_top(seat: Seat, card: str) -> Event:
    return Event("recover", Text("{who} put {card} on top of their deck.", who=WHO[seat], card=CardName(card)))


def gained(seat: Seat, card: str) -> Event:
    return Event("gain", Text("{who} gained {card}.", who=WHO[seat], card=CardName(card)))


def haunted(seat: Seat, card: str) -> Event:
    return Event("haunt", Text("{who} Haunted {card}.", who=WHO[seat], card=CardName(card)))


def repeated(seat: Seat, card: str) -> Event:
    return Event("repeat", Text("{who} repeated {card}.", who=WHO[seat], card=CardName(card)))


def rose(seat: Seat, card: str) -> Event:
    return Event("rise", Text("{who} was served again by the Haunted {card}.", who=WHO[seat], card=CardName(card)))


def broke_relic(seat: Seat, card: str) -> Event:
    text = Text("{who} broke {foe}'s {card}.", who=WHO[seat], foe=WHO[1 - seat], card=CardName(card))
    return Event("break", text, touches=(1 - seat,))


def took_health(seat: Seat, amount: int, card: str) -> Event:
    text = Text(
        "{foe} lost {health} to {who}'s {card}.",
        who=WHO[seat],
        health=health(amount),
        foe=WHO[1 - seat],
        card=CardName(card),
    )
    return Event("damage", text, touches=(1 - seat,))


def took_terror(seat: Seat, amount: int, card: str) -> Event:
    text = Text(
        "{who} made {foe} lose {terror} with {card}.",
        who=WHO[seat],
        terror=terror(amount),
        foe=WHO[1 - seat],
        card=CardName(card),
    )
    return Event("terror", text, touches=(1 - seat,))


@_reused
def cursed(seat: Seat, cards: int, card: str) -> Event:
    text = Plural(
        "{who} cursed {foe} with {card}: a card to discard.",
        "{who} cursed {foe} with {card}: {count} cards to discard.",
        cards,
        who=WHO[seat],
        foe=WHO[1 - seat],
        card=CardName(card),
    )
    return Event("curse", text, touches=(1 - seat,))


def lost_health(seat: Seat, amount: int, card: str) -> Event:
    text = Text("{who} lost {health} to their own {card}.", who=WHO[seat], health=health(amount), card=CardName(card))
    return Event("damage", text)


@_reused
def attacked(seat: Seat, damage: int, blocked: int, health_left: int) -> Event:
    who, foe, left = WHO[seat], WHO[1 - seat], health(health_left)
    if blocked:
        text = Text(
            "{who} hit {foe} for {damage} ({blocked} more stopped by Armor), leaving {health}.",
            who=who,
            foe=foe,
            damage=damage,
            blocked=blocked,
            health=left,
        )
    else:
        text = Text("{who} hit {foe} for {damage}, leaving {health}.", who=who, foe=foe, damage=damage, health=left)
    return Event("attack", text, touches=(1 - seat,))


@_reused
def ended_turn(seat: Seat) -> Event:
    return Event("end", Text("{who} ended the turn.", who=WHO[seat]))


def dawn_neared(seat: Seat, toll: int) -> Event:
    text = Text("Dawn drew nearer: both overlords lost {health}.", health=health(toll))
    return Event("stalemate", text, touches=(1 - seat,))


def won(seat: Seat, overlord: str) -> Event:
    return Event(GAME_OVER, Text("{who} won as {overlord}.", who=WHO[seat], overlord=CardName(overlord)))


def both_fell() -> Event:
    return Event(GAME_OVER, Text("Both overlords fell together: a draw."))
