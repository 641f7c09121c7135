"""A turn's buttons and a skill's menu.

Only a turn's first move has buttons. Whatever follows is a menu, which a second tap on the same spot merely opens.
"""

from collections.abc import Mapping

from cogs.common.screens.context import Context
from cogs.common.screens.screen import Button, Choice, Row
from cogs.lam2.wording import ICONS
from rules.game import Move
from rules.lam2.forecast import Forecast
from rules.lam2.targets import DECLINE, DONE
from rules.lam2.text.moves import describe, face_of
from rules.lam2.view import View
from rules.text import Text


def controls(context: Context[View], forecasts: Mapping[Move, Forecast]) -> tuple[Row, ...]:
    if not forecasts:
        return ()
    if context.view.decision is None:
        return (tuple(_button(context, move, forecast) for move, forecast in forecasts.items()),)
    best_first = sorted(forecasts, key=lambda move: (move in (DECLINE, DONE), -forecasts[move].points))
    placeholder = Text("Choose, or skip the skill…") if DECLINE in forecasts else Text("Choose…")
    choices = [_choice(context, move, forecasts[move]) for move in best_first]
    return (context.menu("target", context.label(placeholder), choices),)


def _button(context: Context[View], move: Move, forecast: Forecast) -> Button:
    """Blue only for a gain that is not the game's last move, or for the one move that there is."""
    good = (forecast.points > 0 and not forecast.may_end_game) or not context.view.hand
    label = context.label(describe(context.view, move, forecast).label)
    return Button(label, context.move(move), "primary" if good else "secondary")


def _choice(context: Context[View], move: Move, forecast: Forecast) -> Choice:
    info, face = describe(context.view, move, forecast), face_of(context.view, move)
    return context.choice(
        context.label(info.label), move, context.label(info.meaning), ICONS[face.side] if face else ""
    )
