"""How long the seeded tests run. `LAM2_GAMES` and `TERRORS_GAMES` lengthen all of a game's runs in proportion."""

import os

import pytest

LAM2_GAMES = int(os.environ.get("LAM2_GAMES", "200"))
TERRORS_GAMES = int(os.environ.get("TERRORS_GAMES", "112"))


def with_seeds(quick, slow):
    """Gives a test `seeds`: a few in every run, and further ones among the slow tests."""
    further = pytest.param(range(quick, quick + slow), marks=pytest.mark.slow)
    return pytest.mark.parametrize("seeds", [range(quick), further])
