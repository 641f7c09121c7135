"""A player's secrets: the faction card and the hand, above their own neighborhood."""

from typing import NamedTuple

from cogs.common.art.cards import Face, Size, card, space
from cogs.common.art.drawing import put
from cogs.common.art.lettering import FIGURES, label
from cogs.common.art.spread import COUNTER, GAP, SLIP, Spread, roomiest
from cogs.common.art.table import INNER, MARGIN, baize, jpeg, plate, plate_ink, put_heading
from rules.lam2.state import HAND_LIMIT

_CARD = Size(200, 370)
_SPREADS = (Spread(SLIP, INNER, 4), Spread(COUNTER, INNER, 3))


class Held(NamedTuple):
    face: Face
    worth: str


class Hand(NamedTuple):
    title: str
    faction: Held
    cards: tuple[Held, ...]
    neighborhood: tuple[Face, ...]


def draw_hand(hand: Hand) -> bytes:
    spread = roomiest(_SPREADS, len(hand.neighborhood))
    canvas = baize(560 + spread.height(len(hand.neighborhood)) + MARGIN if hand.neighborhood else 560)
    put_heading(canvas, hand.title, 60, INNER - 120, 32)
    held = (hand.faction, *hand.cards)
    for place in range(1 + HAND_LIMIT):
        is_faction = place == 0
        x = MARGIN + _CARD.width / 2 + place * (_CARD.width + GAP) + (0 if is_faction else 14)
        if place >= len(held):
            put(canvas, space(_CARD), x, 278)
            continue
        put(canvas, card(held[place].face, _CARD), x, 278)
        put(canvas, plate(180, 40, is_faction), x, 492)
        put(canvas, label(held[place].worth, FIGURES, 23, plate_ink(is_faction), 164), x, 492)
    if hand.neighborhood:
        put_heading(canvas, "Your neighborhood", 540, INNER, 24)
        spread.lay(canvas, hand.neighborhood, MARGIN, 560)
    return jpeg(canvas)
