import pytest

from bot.thinking import Thinkers
from rules.packs import checking


@pytest.fixture
def quick_checks(monkeypatch):
    """Packs are checked in this process, with one trial game."""

    async def run(self, function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(Thinkers, "run", run)
    monkeypatch.setattr(checking, "TRIALS", 1)
