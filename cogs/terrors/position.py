"""The position in words: briefly where there is no picture, and in full under Details."""

from collections import Counter
from collections.abc import Iterator

from cogs.terrors import cards
from rules.game import Seat
from rules.terrors.cards.faces import ABBEY
from rules.terrors.text import nouns
from rules.terrors.text.foe import held_by
from rules.terrors.view import PlayedView, SideView, SlotView, View
from rules.text import WHO, Argument, CardName, Listing, Plural, Text


def player(view: View, seat: Seat) -> Argument:
    who = Text("{who} (you)", who=WHO[seat]) if seat == view.seat else WHO[seat]
    overlord = view.sides[seat].overlord
    return Text("{who} as {overlord}", who=who, overlord=CardName(overlord.name)) if overlord else who


def standing(view: View, seat: Seat) -> Text:
    side = view.sides[seat]
    facts = [nouns.health(max(0, side.health))]
    if side.armor:
        facts.append(Plural("{count} Armor", "{count} Armor", side.armor))
    if side.terror or (side.overlord and side.overlord.uses_terror):
        facts.append(nouns.terror(side.terror))
    if seat == view.active and view.phase == "action":
        facts += [nouns.coin(side.coin), nouns.power(side.power)]
    return Text("{player}\n❤️ {facts}", player=player(view, seat), facts=Listing(facts, "commas"))


def side(view: View, seat: Seat, in_full: bool = False) -> Iterator[Argument]:
    """A monster has a line to itself, so that its icons stay beside it."""
    shown = view.sides[seat]
    assert shown.overlord
    yield standing(view, seat)
    if shown.must_discard:
        yield Plural("Cursed: a card to discard.", "Cursed: {count} cards to discard.", shown.must_discard)
    lines = [*(cards.abilities(shown.overlord) if in_full else ()), *_in_play(shown, in_full)]
    if in_full:
        yield Text(
            "-# Hand {hand} · deck {deck} · discards {discards}",
            hand=shown.hand_size,
            deck=shown.deck_size,
            discards=len(shown.discard),
        )
        if lines and seat != view.seat:
            yield Text("-# “You” on these means {who}.", who=WHO[seat])
    yield from lines if seat == view.seat else (held_by(seat, line) for line in lines)


def _in_play(shown: SideView, in_full: bool) -> Iterator[Text]:
    for relic in shown.relics:
        title = Text("{card} (used)", card=CardName(relic.card.name)) if relic.used else CardName(relic.card.name)
        brief = Text("Relic: {card}, Defence {defence}", card=title, defence=relic.card.defence or 0)
        yield cards.entry(title, cards.effect(relic.card)) if in_full else brief
    for number, horde in enumerate(shown.hordes, 1):
        yield Text("-# Horde {number}, from left to right", number=number)
        yield from (Text("🔗 {card}", card=_played(shown.play[place], 1, in_full)) for place in horde)
    linked = {place for horde in shown.hordes for place in horde}
    if loose := Counter(played for place, played in enumerate(shown.play) if place not in linked):
        yield Text("-# In play")
        yield from (Text("{card}", card=_played(played, copies, in_full)) for played, copies in loose.items())


def _played(played: PlayedView, copies: int, in_full: bool) -> Argument:
    title = cards.stacked(played.card, copies)
    if played.doomed:
        title = Text("{card} (destroyed)", card=title)
    elif played.haunting:
        title = Text("{card} (Haunting)", card=title)
    return cards.entry(title, played.card.full_text) if in_full else title


def street(view: View, in_full: bool = False) -> Iterator[Text]:
    yield Text("### The Street")
    for slot in view.street:
        if slot.card:
            offer = Text(
                "**{card}** · {price}, {kind}",
                card=cards.name(slot.card),
                price=nouns.coin(slot.price or 0),
                kind=cards.kind(slot.card),
            )
        else:
            offer = Text("An empty slot")
        small = [cards.effect(slot.card)] if slot.card and in_full else []
        small += _haven(slot, in_full)
        yield Text("{offer}\n-# {text}", offer=offer, text=Listing(small, "sentences")) if small else offer
    if view.acolytes_left:
        offer = Text("**Acolyte** · {price}, {left} left", price=nouns.coin(view.acolyte_cost), left=view.acolytes_left)
        yield Text("{offer}\n-# {text}", offer=offer, text=view.acolyte_text) if in_full else offer
    if in_full:
        yield Plural(
            "-# {count} more card is in the Market.", "-# {count} more cards are in the Market.", view.market_size
        )


def _haven(slot: SlotView, in_full: bool) -> list[Text]:
    if slot.haven is None:
        return []
    haven = CardName(slot.haven.name)
    if slot.rewarded:
        return [Text("🎁 Buy it at {haven}: {reward}", haven=haven, reward=slot.haven.text)]
    if in_full:
        return [Text("At {haven}. {rule}", haven=haven, rule=cards.haven_rule(slot.haven))]
    return [Text("At {haven}.", haven=haven)] if slot.haven == ABBEY else []


def hand(view: View) -> list[Text]:
    return [Text("### Your hand"), *cards.explained(view.hand)] if view.hand else []


def dawn(view: View) -> Argument:
    return (
        Text("🌅 **Dawn is near.** Restore does nothing, and each round costs both overlords health.")
        if view.stalemate
        else ""
    )
