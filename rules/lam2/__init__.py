"""London After Midnight 2: Sherlock in Hell."""

from rules.lam2.explain import Choice, explain
from rules.lam2.game import Lam2, Lam2Options
from rules.lam2.view import Face, View

GAME = Lam2

__all__ = ["GAME", "Choice", "Face", "Lam2", "Lam2Options", "View", "explain"]
