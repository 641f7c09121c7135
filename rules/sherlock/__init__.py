"""Sherlock Express: a race to deduce the one suspect without an alibi."""

from rules.sherlock.computer.tactics import SherlockTactics
from rules.sherlock.game import SherlockExpress

GAME = SherlockExpress

__all__ = ["GAME", "SherlockExpress", "SherlockTactics"]
