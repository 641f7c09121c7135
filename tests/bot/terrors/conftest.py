import pytest

from tests.bot.terrors.duel import Duel


@pytest.fixture
def duel(room):
    return Duel(room)
