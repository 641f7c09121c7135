"""What the pictures of London After Midnight 2 show, and their alt text."""

from collections.abc import Iterable, Sequence

from cogs.common.art.badges import Badge
from cogs.common.art.cards import draw_card
from cogs.common.art.lettering import seat_name
from cogs.common.art.palette import CREAM, INK
from cogs.common.art.table import alt_text
from cogs.common.screens.screen import Picture
from cogs.lam2.pictures.faces import BLACK, SIDE_EMBLEMS, SUITS, WHITE, faction_card, laid, printed, signed
from cogs.lam2.pictures.hand import Hand, Held, draw_hand
from cogs.lam2.pictures.neighborhoods import Neighborhood, Reveal, Table, draw_reveal, draw_table
from rules.lam2.cards.faces import CardFace
from rules.lam2.text.cards import icons_text
from rules.lam2.view import Score, View
from rules.text import PLAIN


def table_picture(view: View, names: Sequence[str]) -> Picture:
    """Only what is public, whoever's view it is."""
    neighborhoods = tuple(
        Neighborhood(
            seat_name(names, seat),
            tuple(map(laid, player.neighborhood)),
            (WHITE._replace(text=str(player.white)), BLACK._replace(text=str(player.black))),
            lit=seat == view.current and not view.over,
            hand_size=player.hand_size,
        )
        for seat, player in enumerate(view.players)
    )
    top = laid(view.discards[-1]) if view.discards else None
    subtitle = f"Game {view.game} of {view.games}" if view.games > 1 else "Heroes and monsters"
    alt = alt_text(
        [
            f"The table: {view.deck_size} in the deck, {len(view.discards)} discarded.",
            *(
                f"{name}: {player.white} white, {player.black} black, {player.hand_size} in hand."
                for name, player in zip(names, view.players, strict=True)
            ),
        ]
    )
    return Picture(draw_table, Table(neighborhoods, view.deck_size, len(view.discards), top, subtitle), alt)


def hand_picture(view: View, names: Sequence[str]) -> Picture:
    """For a seat's own eyes."""
    if view.seat is None or view.score is None:
        raise ValueError("The public holds no hand.")
    faction, points = view.score.faction, view.score.points
    hand = Hand(
        f"{seat_name(names, view.seat)}’s hand",
        Held(faction_card(faction), f"Score {points}".replace("-", "−")),
        tuple(Held(printed(card.face), f"{signed(card.worth)} for you") for card in view.hand),
        tuple(map(laid, view.score.neighborhood)),
    )
    alt = alt_text(
        [
            f"Your faction: {PLAIN(faction.title)}, with a bonus for {' or '.join(faction.bonus)}. Score: {points}.",
            f"Your hand: {_listed(f'{card.face.name} ({card.worth:+})' for card in view.hand)}.",
            f"Your neighborhood: {_listed(card.name for card in view.score.neighborhood)}.",
        ]
    )
    return Picture(draw_hand, hand, alt)


def reveal_picture(view: View, names: Sequence[str]) -> Picture:
    """The last finished game, best first. At the end of a match, order and scores are the match's."""
    if not view.results:
        raise ValueError("No game has finished yet.")
    result = view.results[-1]
    places = view.places or result.places
    points = [
        player.total if view.over else score.points for player, score in zip(view.players, result.scores, strict=True)
    ]
    order = sorted(range(len(places)), key=places.__getitem__)
    neighborhoods = tuple(
        _revealed(seat_name(names, seat), result.scores[seat], points[seat], places[seat] == 1) for seat in order
    )
    prize = "" if view.games == 1 else " the match" if view.over else f" game {len(view.results)}"
    alt = alt_text(
        [
            f"The factions are revealed. {names[order[0]]} wins{prize}.",
            *(f"{names[seat]}: {PLAIN(result.scores[seat].faction.title)}, scoring {points[seat]}." for seat in order),
        ]
    )
    return Picture(draw_reveal, Reveal(neighborhoods, f"{neighborhoods[0].name} wins{prize}"), alt)


def card_picture(card: CardFace) -> Picture:
    return Picture(
        draw_card, printed(card), alt_text([f"{card.name}: {PLAIN(icons_text(card))}.", PLAIN(card.skill or "")])
    )


def _revealed(name: str, score: Score, points: int, won: bool) -> Neighborhood:
    side = score.faction.side
    suit = SUITS[side]
    marks = (
        Badge(suit.glow, ink=suit.ink, emblem=SIDE_EMBLEMS[side]),
        Badge(CREAM, f"{points}".replace("-", "−"), INK),
    )
    cards = list(map(laid, score.neighborhood))
    for place, card in enumerate(cards):
        if card.name in score.faction.bonus:
            cards[place] = card._replace(ribbon="Bonus")
            break  # It counts only once.
    return Neighborhood(name, tuple(cards), marks, lit=won, remark=PLAIN(score.faction.title))


def _listed(items: Iterable[str]) -> str:
    return ", ".join(items) or "empty"
