import pytest

from bot.runtime.process_pool import ProcessPool
from rules.simulation import trial


@pytest.fixture
def quick_checks(monkeypatch):
    """Packs are checked in this process, with one trial game."""

    async def run(self, function, *arguments):
        return function(*arguments)

    monkeypatch.setattr(ProcessPool, "run", run)
    monkeypatch.setattr(trial, "TRIALS", 1)
