import pytest

from tests.faults.run import Run

pytestmark = pytest.mark.slow


async def test_no_move_is_lost_or_doubled_and_no_table_sticks(tmp_path):
    report = await Run(tmp_path, games=6, kills=3, seed=1, at_once=6, tournaments=1, module="tests.faults.hurried")()
    assert not report.findings
    assert report.faults["kill_bot"] == 3 and all(
        report.faults[name] for name in ("kill_redis", "restore", "fail_over")
    )
    assert report.counts["clicks seen accepted"] > 100 and report.counts["messages shown with a picture"] > 100
    assert report.counts["undos"] and report.counts["moves rolled back"]


async def test_the_checks_catch_planted_faults(tmp_path):
    report = await Run(tmp_path, games=5, kills=0, seed=1, at_once=5, names=["lam2"], module="tests.faults.planted")()
    assert report.kinds >= {"lost", "doubled", "replay", "leak", "stale"}
    for secret in ("an event", "a hand's alt text"):
        assert any(finding.startswith(f"leak: {secret}") for finding in report.findings)
