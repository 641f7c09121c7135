"""What the pictures of Terrors of London show, and their alt text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from cogs.common.art.badges import Badge
from cogs.common.art.lettering import seat_name
from cogs.common.art.palette import ASH, INK, VIOLET
from cogs.common.art.table import alt_text
from cogs.common.screens.screen import Picture
from cogs.common.screens.words import card_name, for_labels, label
from cogs.terrors.pictures.bands import CARDS_ACROSS, Band, Banner, Cards, Portraits, Slot, Street, Title, draw_bands
from cogs.terrors.pictures.gist import MOST_GAINS, gist
from cogs.terrors.pictures.style import SIGNS, SUITS, edge_sign, suit_of
from cogs.terrors.pictures.tiles import Tile
from rules.game import Seat
from rules.terrors.cards.faces import ABBEY, CardFace, HavenFace, OverlordFace
from rules.terrors.text import nouns
from rules.terrors.view import PlayedView, RelicView, SideView, SlotView, View
from rules.text import WHO, Argument, CardName, Listing, Plural, Text

_OVERLORDS_ACROSS, _MOST_OVERLORDS = 4, 12


def table_picture(view: View, names: Sequence[str]) -> Picture:
    """Only what is public, whoever's view it is."""
    if not view.round:
        return duel_picture(view, names) if all(side.overlord for side in view.sides) else gallery_picture(view, names)
    first, second = (_in_play(side, upright=seat == view.active) for seat, side in enumerate(view.sides))
    if second:
        # Or they would seem to be for sale, as they lie just under the Street.
        second = (Title(label(Text("In play"))), *second)
    bands = (_banner(view, names, 0), *first, *_street(view), *second, _banner(view, names, 1))
    return _picture(bands, names, _table_in_words(view))


def hand_picture(view: View, names: Sequence[str]) -> Picture:
    """The table as seen from a seat's chair: its hand, or once that is empty, its cards in play."""
    if view.seat is None:
        raise ValueError("The public holds no hand.")
    if not view.round:
        return table_picture(view, names)
    me, foe = view.sides[view.seat], view.sides[1 - view.seat]
    piles = label(Text("deck {deck} · discards {discards}", deck=me.deck_size, discards=len(me.discard)))
    if view.hand:
        own = (*_in_play(me), Title(label(Text("Your hand")), piles), _row(_stacked(map(_tile, view.hand))))
    else:
        own = (Title(label(Text("Your cards in play")), piles), *_in_play(me, upright=True))
    bands = (_banner(view, names, 1 - view.seat), *_in_play(foe), *_street(view), *own, _banner(view, names, view.seat))
    held = [Text("Your hand: {cards}.", cards=_listed(view.hand))] if view.hand else []
    return _picture(bands, names, [*held, *_table_in_words(view)])


def gallery_picture(view: View, names: Sequence[str], suggested: OverlordFace | None = None) -> Picture:
    notes = {suggested.id: label(Text("Suggested"))} if suggested else {}
    notes |= {side.overlord.id: seat_name(names, seat) for seat, side in enumerate(view.sides) if side.overlord}
    shown = [_portrait(each)._replace(note=notes.get(each.id, "")) for each in view.overlords[:_MOST_OVERLORDS]]
    rows = (shown[start : start + _OVERLORDS_ACROSS] for start in range(0, len(shown), _OVERLORDS_ACROSS))
    bands = tuple(Portraits(tuple(row), _OVERLORDS_ACROSS, 160) for row in rows)
    return _picture(bands, names, [Text("The overlords: {names}.", names=_listed(view.overlords))])


def duel_picture(view: View, names: Sequence[str], winners: Sequence[Seat] = ()) -> Picture:
    """Both overlords face to face. If one has won, the other is ashen."""
    cards = []
    for seat, side in enumerate(view.sides):
        assert side.overlord
        tile = _portrait(side.overlord)._replace(note=seat_name(names, seat))
        cards.append(tile._replace(suit=ASH) if winners and seat not in winners else tile)
    health = tuple(max(0, side.health) for side in view.sides)
    return _picture((Portraits(tuple(cards), 2, 330 if view.round else 220, health),), names, _sides_in_words(view))


def card_picture(card: CardFace | OverlordFace | HavenFace) -> Picture:
    """Its text is in the message."""
    tile = _tile(card) if isinstance(card, CardFace) else _portrait(card)
    return _picture((Portraits((tile,), 1, 340),), (), [Text("The picture on {card}.", card=CardName(card.name))])


def _picture(bands: tuple[Band, ...], names: Sequence[str], sentences: Iterable[Argument]) -> Picture:
    return Picture(draw_bands, bands, alt_text(map(for_labels(names), sentences)))


def _portrait(face: OverlordFace | HavenFace) -> Tile:
    return Tile(card_name(face.name), face.emblem, SUITS.get(face.faction or "", VIOLET))


def _tile(card: CardFace) -> Tile:
    edges = edge_sign(card.left), edge_sign(card.right)
    tile = Tile(card_name(card.name), card.emblem, suit_of(card), edges, card.gains[:MOST_GAINS], gist(card))
    if card.defence is None:
        return tile
    # Translators: the second is short for the first.
    long, short = Text("Defence {count}", count=card.defence), Text("Def. {count}", count=card.defence)
    return tile._replace(defence=(label(long), label(short)))


def _played(played: PlayedView) -> Tile:
    tile = _tile(played.card)
    if played.doomed:
        return tile._replace(note=label(Text("Gone")), mark=Badge(INK, emblem="flame"))
    return (
        tile._replace(note=label(Text("Haunts")), mark=Badge(VIOLET.glow, emblem="ghost")) if played.haunting else tile
    )


def _relic(relic: RelicView) -> Tile:
    tile = _tile(relic.card)
    return tile._replace(note=label(Text("Used")), mark=Badge(INK, emblem="clock")) if relic.used else tile


def _stacked(cards: Iterable[Tile]) -> list[Tile]:
    """Monsters come first, and each lies alone, since each may link."""
    pile = list(cards)
    stacks = Counter(tile for tile in pile if not any(tile.edges))
    return [tile for tile in pile if any(tile.edges)] + [tile._replace(copies=count) for tile, count in stacks.items()]


def _row(cards: Sequence[Tile], linked: Sequence[int] = (), upright: bool = True) -> Cards:
    row = Cards(tuple(cards), tuple(linked), slip_rows=1 if not upright else 0 if len(cards) <= CARDS_ACROSS else 3)
    return replace(row, more=label(Plural("+{count} card", "+{count} cards", row.hidden))) if row.hidden else row


def _in_play(side: SideView, upright: bool = False) -> tuple[Band, ...]:
    """Relics, then each Horde in its order, then the rest. Unless `upright`, they take one row of slips."""
    cards = [_relic(relic) for relic in side.relics]
    linked: list[int] = []
    for horde in side.hordes:
        linked += range(len(cards), len(cards) + len(horde) - 1)
        cards += (_played(side.play[position]) for position in horde)
    joined = {position for horde in side.hordes for position in horde}
    cards += _stacked(_played(played) for position, played in enumerate(side.play) if position not in joined)
    if not cards:
        return ()
    return (_row(cards, linked, upright),)


def _banner(view: View, names: Sequence[str], seat: Seat) -> Banner:
    side, acting = view.sides[seat], view.phase == "action" and view.active == seat
    assert side.overlord
    counters = (
        ("armor", side.armor, Text("Armor"), side.armor),
        ("terror", side.terror, Text("Terror"), side.terror or side.overlord.uses_terror),
        ("power", side.power, Text("Power"), acting),
        ("coin", side.coin, Text("Coin"), acting),
    )
    return Banner(
        seat_name(names, seat),
        card_name(side.overlord.name),
        side.overlord.emblem,
        SUITS[side.overlord.faction],
        max(0, side.health),
        tuple((kind, number, label(word)) for kind, number, word, shown in counters if shown),
        acting,
    )


def _street(view: View) -> tuple[Band, ...]:
    acolyte = Text("or an Acolyte for {price}", price=view.acolyte_cost) if view.acolytes_left else ""
    return Title(label(Text("The Street: for sale")), label(acolyte)), Street(tuple(map(_slot, view.street)))


def _slot(slot: SlotView) -> Slot:
    sign = None if slot.haven is None else SIGNS["terror"] if slot.haven == ABBEY else edge_sign(slot.haven.faction)
    note = Text("Reward") if slot.rewarded else Text("Abbey") if slot.haven == ABBEY else Text("Haven")
    return Slot(_tile(slot.card) if slot.card else None, slot.price, sign, label(note), slot.rewarded)


def _sides_in_words(view: View) -> Iterator[Text]:
    for seat, side in enumerate(view.sides):
        assert side.overlord
        yield Text(
            "{who} as {overlord}: {health}, {armor} Armor, {terror}.",
            who=WHO[seat],
            overlord=CardName(side.overlord.name),
            health=nouns.health(max(0, side.health)),
            armor=side.armor,
            terror=nouns.terror(side.terror),
        )


def _table_in_words(view: View) -> Iterator[Text]:
    yield from _sides_in_words(view)
    active = view.sides[view.active]
    yield Text(
        "{who} has {coin} and {power}.",
        who=WHO[view.active],
        coin=nouns.coin(active.coin),
        power=nouns.power(active.power),
    )
    offers = [
        Text("{card} for {price}", card=CardName(slot.card.name), price=slot.price or 0)
        for slot in view.street
        if slot.card
    ]
    yield Text("The Street: {cards}.", cards=Listing(offers)) if offers else Text("The Street is empty.")
    for seat, side in enumerate(view.sides):
        if cards := [*(relic.card for relic in side.relics), *(played.card for played in side.play)]:
            yield Text("{who} has in play: {cards}.", who=WHO[seat], cards=_listed(cards))


def _listed(cards: Iterable[CardFace | OverlordFace]) -> Listing:
    return nouns.tallied([card.name for card in cards])
