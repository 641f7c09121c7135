"""One turn, one phone screen. `python -m tests.phone GAME` prints the figures."""

import pytest

from rules.catalog import NAMES
from tests.phone import figures_by_size, open_phone
from tests.phone.driver import table_sizes

pytestmark = pytest.mark.slow
MEDIAN, NINETY_FIFTH = 660, 760
KINDS = {"turn", "table", "round", "verdict", "result", "result DM"}


@pytest.mark.parametrize(("game", "players"), [(game, players) for game in NAMES for players in table_sizes(game)])
async def test_a_whole_game_with_pictures_fits_a_phone(game, players):
    async with open_phone() as phone:
        (found,) = (await figures_by_size(phone, game, seeds=(7,), sizes=[players])).values()
    measured = {kind: figures for kind, figures in found.items() if kind in KINDS}
    assert len(measured) >= 3
    assert not {
        kind: figures for kind, figures in measured.items() if figures.median > MEDIAN or figures.p95 > NINETY_FIFTH
    }
