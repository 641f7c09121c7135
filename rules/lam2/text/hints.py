"""Why a move is a good one. Each reason is checked against the position before it is given."""

from collections.abc import Mapping

from rules.game import Move
from rules.lam2.forecast import Change, Forecast
from rules.lam2.state import HAND_LIMIT
from rules.lam2.targets import DECLINE, DONE
from rules.lam2.text.moves import describe, own_gain
from rules.lam2.turns import DRAW
from rules.lam2.view import View
from rules.text import WHO, Text


def reason(view: View, move: Move, forecasts: Mapping[Move, Forecast]) -> Text:
    forecast, most = forecasts[move], max(each.points for each in forecasts.values())
    if len(forecasts) == 1:
        return Text("It is your only move.")
    if move == DRAW:
        return _reason_to_draw(view, most)
    if harmed := [change.seat for change in forecast.changes if _seems_to_harm(view, change)]:
        return Text(
            "{gain} Going by their cards so far, it sets {who} back.", gain=own_gain(forecast), who=WHO[harmed[0]]
        )
    if forecast.points > 0:
        return own_gain(forecast)
    if view.decision is None:
        if view.hand[int(move[1])].face.ongoing:
            return Text("{gain} It goes on working while it is in your neighborhood.", gain=own_gain(forecast))
        if not forecast.idle:
            return Text("{gain} It lets you use its skill.", gain=own_gain(forecast))
        if len(view.hand) == HAND_LIMIT and forecast.points == most:
            return Text("You must play a card, and no other scores better now.")
        return Text("{gain} It frees a place in your hand for a better card.", gain=own_gain(forecast))
    if move in (DECLINE, DONE) and most <= 0:
        return Text("No other choice would gain you a point.")
    meaning = describe(view, move, forecast).meaning
    return Text("{meaning} No other choice scores better now.", meaning=meaning) if forecast.points == most else meaning


def _reason_to_draw(view: View, most: int) -> Text:
    assert view.score is not None
    if view.deck_size == 1:
        rivals = (player for seat, player in enumerate(view.players) if seat != view.seat)
        if all(abs(rival.white - rival.black) + rival.neutral <= view.score.points for rival in rivals):
            return Text("That ends the game while no rival's icons are worth more than your score.")
        return Text("That ends the game before your rivals can score more.")
    if most <= 0:
        return Text("No card in your hand is sure to gain you a point now.")
    return Text("It gives you more to choose from, and you need not use a card's skill yet.")


def _seems_to_harm(view: View, change: Change) -> bool:
    """If the rival is for the side that they have most icons of."""
    rival = view.players[change.seat]
    if rival.white == rival.black:
        return False
    against = "monster" if rival.white > rival.black else "hero"
    lost, gained = (
        sum(1 if face.side == "neutral" else -face.icons if face.side == against else face.icons for face in faces)
        for faces in (change.lost, change.gained)
    )
    return lost > gained
