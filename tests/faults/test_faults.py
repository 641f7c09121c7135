import pytest

from tests.faults.run import Run

pytestmark = pytest.mark.slow


async def test_no_move_is_lost_or_doubled_and_no_table_sticks(tmp_path):
    report = await Run(tmp_path, games=12, kills=4, seed=1, at_once=6)()
    assert not report.findings
    assert report.faults["kill_bot"] == 4 and report.faults["kill_redis"] and report.accepted > 100


async def test_the_checks_catch_planted_faults(tmp_path):
    report = await Run(tmp_path, games=3, kills=0, seed=1, at_once=3, names=["lam2"], planted=True)()
    assert report.kinds >= {"lost", "doubled", "replay", "leak", "stale"}
