import pytest

from tests.cogs.terrors.duel import Duel


@pytest.fixture
def duel(room):
    return Duel(room)
