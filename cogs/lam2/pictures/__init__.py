"""What the pictures of London After Midnight 2 show, and their alt text."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import cast

from cogs.common.art.lettering import seat_name
from cogs.common.art.table import alt_text
from cogs.common.screens.screen import Picture
from cogs.common.screens.words import card_name, label
from cogs.lam2.pictures.board import Board, Neighborhood, draw_board
from cogs.lam2.pictures.cards import Card, Held, draw_card, skill_lines
from cogs.lam2.wording import has_bonus, skill_note, tallies
from rules.game import Move, Seat
from rules.lam2.cards.faces import CardFace
from rules.lam2.forecast import Forecast
from rules.lam2.text.cards import skill_when_played
from rules.lam2.text.scores import figure, icons_reason, points_text, signed
from rules.lam2.view import HandCard, Score, View
from rules.packs.emblems import Emblem
from rules.text import CardName, Listing, Plural, Text

_TALLEST_TURN, _TALLEST_TABLE, _TALLEST_RESULT = 620, 660, 560
"""What leaves room on a phone for the text and the controls of each. A phone shrinks any picture over 700."""


def table_picture(view: View, names: Sequence[str], to_move: Seat | None) -> Picture:
    """Only what is public, whoever's view it is."""
    neighborhoods = [_neighborhood(view, seat, seat_name(names, seat)) for seat in range(len(names))]
    if to_move is not None:
        neighborhoods[to_move] = neighborhoods[to_move]._replace(lit=True, mark="turn")
    board = Board(*_piles(view), tuple(neighborhoods), _TALLEST_TABLE)
    return Picture(draw_board, board, alt_text(_position(view, names)))


def hand_picture(view: View, names: Sequence[str], forecasts: Mapping[Move, Forecast]) -> Picture:
    """For a seat's own eyes: the rivals in the order of play, then its own neighborhood, then its hand."""
    if view.seat is None or view.score is None:
        raise ValueError("The public holds no hand.")
    rivals = [*range(view.seat + 1, len(names)), *range(view.seat)]
    own = _neighborhood(view, view.seat, label(Text("You")))._replace(cards=_scored(view.score), lit=True, hand_size=0)
    own = own._replace(tallies=(*own.tallies, *[("bonus", 1)] * has_bonus(view.score)))
    hand = tuple(_held(view, card, forecasts.get(("play", place))) for place, card in enumerate(view.hand))
    neighborhoods = (*(_neighborhood(view, seat, seat_name(names, seat)) for seat in rivals), own)
    in_hand = (
        label(Text("In your hand: {card}, {points}. {skill}", card=each.card.name, points=each.worth, skill=each.skill))
        for each in hand
    )
    # While cards on the table are chosen, their names need the room more than the hand does.
    zones = {move[0] for move in view.moves}
    if "table" in zones:
        neighborhoods = tuple(map(partial(_with_targets, view), [*rivals, view.seat], neighborhoods))
    drawn = () if "table" in zones and "hand" not in zones else hand
    board = Board(*_piles(view), neighborhoods, _TALLEST_TURN, drawn, label(Text("Your hand")))
    return Picture(draw_board, board, alt_text([*in_hand, *_position(view, names)]))


def shows_skill(view: View, card: HandCard) -> bool:
    """A pack's skill may be too long for a card in the hand. The message must then give it."""
    return skill_lines(label(skill_when_played(card.face)), len(view.hand)) is not None


def result_picture(view: View, names: Sequence[str], order: Sequence[Seat], winner: Seat | None) -> Picture:
    """The cards and factions of the last finished game."""
    scores, number = view.results[-1].scores, len(view.results)
    neighborhoods = tuple(
        Neighborhood(
            seat_name(names, seat),
            _scored(scores[seat]),
            lit=seat == winner,
            mark="crown" if seat == winner else "",
            result=(scores[seat].faction.side, label(_result(view, seat))),
        )
        for seat in order
    )
    heading = Text("The sides revealed")
    aside = label(Text("Game {number} of {games}", number=number, games=view.games)) if view.games > 1 else ""
    lines = (label(Text("{who}: {result}.", who=names[seat], result=_result(view, seat))) for seat in order)
    board = Board(label(heading), aside, neighborhoods, _TALLEST_RESULT, shows_deck=False)
    return Picture(draw_board, board, alt_text(lines))


def card_picture(face: CardFace) -> Picture:
    icons = icons_reason(face.side, 1 if face.side == "neutral" else face.icons)
    return Picture(draw_card, _card(face), label(Text("{card}: {icons}.", card=CardName(face.name), icons=icons)))


def _card(face: CardFace, bonus: bool = False) -> Card:
    return Card(card_name(face.name), cast(Emblem, face.emblem), face.side, face.icons, bonus)


def _scored(score: Score) -> tuple[Card, ...]:
    """The bonus counts once, so only one card has its star."""
    first = next((place for place, face in enumerate(score.neighborhood) if face.name in score.faction.bonus), None)
    return tuple(_card(face, place == first) for place, face in enumerate(score.neighborhood))


def _with_targets(view: View, seat: Seat, neighborhood: Neighborhood) -> Neighborhood:
    """Copies of a card may share one move."""
    faces = view.players[seat].neighborhood
    wanted = {faces[int(move[2])] for move in view.moves if move[:2] == ("table", seat)}
    cards = (card._replace(dim=face not in wanted) for card, face in zip(neighborhood.cards, faces, strict=False))
    return neighborhood._replace(cards=tuple(cards))


def _held(view: View, card: HandCard, forecast: Forecast | None) -> Held:
    skill = skill_when_played(card.face) if shows_skill(view, card) else Text("Its skill is in the text above.")
    note, warning = skill_note(card, forecast)
    bonus = card.bonus and view.score is not None and not has_bonus(view.score)
    points = forecast.points if forecast else card.worth  # The same figure as on its button.
    return Held(_card(card.face, bonus), label(skill), signed(points), label(note or ""), warning)


def _neighborhood(view: View, seat: Seat, name: str) -> Neighborhood:
    player = view.players[seat]
    return Neighborhood(
        name, tuple(map(_card, player.neighborhood)), tallies=tallies(player), hand_size=player.hand_size
    )


def _piles(view: View) -> tuple[str, str]:
    return (
        label(Plural("{count} card left to draw", "{count} cards left to draw", view.deck_size)),
        label(Plural("{count} discarded", "{count} discarded", len(view.discards))),
    )


def _position(view: View, names: Sequence[str]) -> Iterable[str]:
    yield label(Plural("The deck has {count} card.", "The deck has {count} cards.", view.deck_size))
    for name, player in zip(names, view.players, strict=True):
        facts = [
            *(icons_reason(side, count) for side, count in tallies(player)),
            Text("{count} in hand", count=player.hand_size),
        ]
        yield label(Text("{who}: {facts}.", who=name, facts=Listing(facts, "commas")))


def _result(view: View, seat: Seat) -> Text:
    score = view.results[-1].scores[seat]
    if len(view.results) == 1:
        return Text("{side} · {points}", side=score.faction.title, points=points_text(score.points))
    return Text(
        "{side} {points} · match total {total}",
        side=score.faction.title,
        points=figure(score.points),
        total=figure(view.players[seat].total),
    )
