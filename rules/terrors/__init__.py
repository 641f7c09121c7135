"""Terrors of London: The Reptile Tomb, a deck-building duel."""

from rules.terrors.computer.tactics import TerrorsTactics
from rules.terrors.game import Terrors

GAME = Terrors

__all__ = ["GAME", "Terrors", "TerrorsTactics"]
