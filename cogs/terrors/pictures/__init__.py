"""What the pictures of Terrors of London show, and their alt text."""

from collections.abc import Iterable, Iterator, Sequence

from cogs.common.art.cards import Face, Size, draw_card
from cogs.common.art.lettering import seat_name
from cogs.common.art.spread import COUNTER, SLIP, SMALL, Spread, roomiest
from cogs.common.art.table import INNER, alt_text
from cogs.common.screens.screen import Picture
from cogs.terrors.pictures.bands import (
    STREET_CARD,
    Band,
    Cards,
    Overlord,
    Slot,
    Street,
    Title,
    draw_bands,
)
from cogs.terrors.pictures.faces import COIN, counted, haven_card, laid, overlord_card, printed
from rules.game import Seat
from rules.terrors.cards.faces import ABBEY, CardFace, HavenFace, OverlordFace
from rules.terrors.view import PlayedView, SlotView, View
from rules.text import PLAIN

_COMPACT = (Spread(SLIP, INNER, 3), Spread(COUNTER, INNER, 2))
_IN_PLAY = (Spread(SMALL, INNER, 1), *_COMPACT)
_HAND = (Spread(STREET_CARD, INNER, 1), Spread(SMALL, INNER, 2), Spread(SLIP, INNER, 5))
_GALLERY = (Spread(Size(202, 320), INNER, 2), Spread(SMALL, INNER, 4))
_DUEL = Spread(Size(400, 540), INNER)


def table_picture(view: View, names: Sequence[str]) -> Picture:
    """Only what is public, whoever's view it is."""
    if view.phase in ("overlords", "influence"):
        return _preparation(view, names)
    bands = (
        *_verdict(view, names),
        _overlord(view, names, 0),
        _in_play(view, 0, _IN_PLAY),
        *_street(view),
        _in_play(view, 1, _IN_PLAY),
        _overlord(view, names, 1),
    )
    return Picture(draw_bands, bands, alt_text(_table_in_words(view, names)))


def hand_picture(view: View, names: Sequence[str]) -> Picture:
    """For a seat's own eyes: the hand, and during its turn the table as seen from its chair."""
    seat = view.seat
    if seat is None:
        raise ValueError("The public holds no hand.")
    overlord = view.sides[seat].overlord
    if view.phase == "influence" and overlord:
        return _influence(overlord, view.influence)
    if view.phase != "action":
        return table_picture(view, names)
    faces = tuple(map(printed, view.hand))
    bands: list[Band] = []
    words = [f"Your hand: {_listed(view.hand)}."]
    if view.active == seat:
        bands += [_overlord(view, names, 1 - seat), _in_play(view, 1 - seat, _COMPACT)]
        bands += _street(view, with_text=not faces)
        words += _table_in_words(view, names)
    bands += [_in_play(view, seat, _COMPACT if faces else _IN_PLAY), _overlord(view, names, seat)]
    if faces:
        spread = roomiest(_HAND, len(faces))
        bands += [Title("Your hand"), Cards(faces if spread is _HAND[0] else tuple(map(laid, view.hand)), spread)]
    return Picture(draw_bands, tuple(bands), alt_text(words))


def card_picture(card: CardFace | OverlordFace | HavenFace) -> Picture:
    if isinstance(card, CardFace):
        face = printed(card)._replace(seal=None if card.cost is None else counted(COIN, card.cost))
    else:
        face = overlord_card(card) if isinstance(card, OverlordFace) else haven_card(card)
    return Picture(draw_card, face, alt_text([f"{face.name}, {face.caption}.", *face.text.split("\n")]))


def _preparation(view: View, names: Sequence[str]) -> Picture:
    picked = {side.overlord.id: seat for seat, side in enumerate(view.sides) if side.overlord}
    shown = view.overlords if view.phase == "overlords" else [side.overlord for side in view.sides if side.overlord]
    faces = []
    for overlord in shown:
        face = overlord_card(overlord)
        if view.phase == "overlords":
            face = face._replace(text=overlord.style or face.caption)
        faces.append(face._replace(ribbon=seat_name(names, picked[overlord.id])) if overlord.id in picked else face)
    if view.phase == "overlords":
        bands = (Title("Choose an overlord", 38), Cards(tuple(faces), roomiest(_GALLERY, len(faces))))
    else:
        bands = (Title("Terrors of London", 38), Cards(tuple(faces), _DUEL))
    picks = (f"{names[seat]} is {side.overlord.name}." for seat, side in enumerate(view.sides) if side.overlord)
    return Picture(draw_bands, bands, alt_text([*picks, f"The overlords: {_listed(shown)}."]))


def _influence(overlord: OverlordFace, kept: Sequence[CardFace]) -> Picture:
    faces = tuple(printed(card)._replace(ribbon="Kept" if card in kept else "") for card in overlord.influence)
    bands = (Title("Your Influence" if kept else "Keep two", 38), Cards(faces, _GALLERY[0]))
    cards = (f"{card.name}: {PLAIN(card.full_text)}" for card in overlord.influence)
    return Picture(draw_bands, bands, alt_text([f"{overlord.name}’s Influence cards.", *cards]))


def _verdict(view: View, names: Sequence[str]) -> Iterator[Band]:
    if view.outcome:
        winners = view.outcome.winners
        yield Title(f"{seat_name(names, winners[0])} wins" if len(winners) == 1 else "A draw", 44)


def _overlord(view: View, names: Sequence[str], seat: Seat) -> Overlord:
    side = view.sides[seat]
    assert side.overlord is not None
    acting = view.phase == "action" and view.active == seat
    return Overlord(
        side.overlord.name,
        side.overlord.emblem,
        overlord_card(side.overlord).suit,
        seat_name(names, seat),
        lit=acting,
        health=side.health,
        armor=side.armor,
        terror=side.terror if side.overlord.uses_terror or side.terror else None,
        purse=(side.coin, side.power) if acting else None,
        piles=f"hand {side.hand_size} · deck {side.deck_size} · discards {len(side.discard)}",
    )


def _street(view: View, with_text: bool = True) -> tuple[Band, ...]:
    slots = tuple(_slot(slot, with_text) for slot in view.street)
    acolytes = f"Acolyte: {view.acolyte_cost} Coin" if view.acolytes_left else "No Acolytes"
    title = Title("The Street", left=f"Market {view.market_size}", right=acolytes)
    return title, Street(slots, STREET_CARD if with_text else SMALL)


def _slot(slot: SlotView, with_text: bool) -> Slot:
    card = (printed if with_text else laid)(slot.card) if slot.card else None
    haven = haven_card(slot.haven) if slot.haven else None
    if haven and slot.haven == ABBEY:
        haven = haven._replace(text="Destroy: 1 Terror")
    return Slot(card, slot.price, haven, slot.rewarded)


def _in_play(view: View, seat: Seat, spreads: Sequence[Spread]) -> Cards:
    """Relics, then each Horde in its order, then the rest."""
    side = view.sides[seat]
    faces = [laid(relic.card)._replace(ribbon="Used" if relic.used else "") for relic in side.relics]
    linked: list[int] = []
    for horde in side.hordes:
        linked += range(len(faces), len(faces) + len(horde) - 1)
        faces += (_played(side.play[position]) for position in horde)
    joined = {position for horde in side.hordes for position in horde}
    faces += (_played(played) for position, played in enumerate(side.play) if position not in joined)
    return Cards(tuple(faces), roomiest(spreads, len(faces)), tuple(linked))


def _played(played: PlayedView) -> Face:
    ribbon = "Destroyed" if played.doomed else "Haunting" if played.haunting else ""
    return laid(played.card)._replace(ribbon=ribbon)


def _table_in_words(view: View, names: Sequence[str]) -> Iterator[str]:
    for name, side in zip(names, view.sides, strict=True):
        assert side.overlord is not None
        yield f"{name} as {side.overlord.name}: {max(0, side.health)} health, {side.armor} Armor, {side.terror} Terror."
    prices = ", ".join(f"{slot.card.name} ({slot.price})" for slot in view.street if slot.card)
    yield f"The Street: {prices or 'empty'}."
    for name, side in zip(names, view.sides, strict=True):
        if cards := [*(relic.card for relic in side.relics), *(played.card for played in side.play)]:
            yield f"{name} has in play: {_listed(cards)}."


def _listed(cards: Iterable[CardFace | OverlordFace]) -> str:
    return ", ".join(card.name for card in cards) or "empty"
