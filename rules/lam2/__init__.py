"""London After Midnight 2: Sherlock in Hell."""

from rules.lam2.computer.tactics import Lam2Tactics
from rules.lam2.game import Lam2, Lam2Options

GAME = Lam2

__all__ = ["GAME", "Lam2", "Lam2Options", "Lam2Tactics"]
