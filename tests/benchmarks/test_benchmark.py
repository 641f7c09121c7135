"""The benchmarks run, and the baseline does the same work. No time is asserted."""

import sys

import pytest

from benchmarks.cost.versions import Trial, in_turns
from benchmarks.load import moves, scale, storage
from benchmarks.load.__main__ import SIZES, Report
from benchmarks.load.rig import ROOT, new_rig
from benchmarks.load.stage import LAM2

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")]


def sent(run):
    """What each click led to, whatever the order of the tables."""

    def shown(call):
        body = call.body.get("data", call.body)
        return call.method, body.get("content"), body.get("components") or [], call.files

    return {click.control.rpartition("move:")[2]: list(map(shown, click.calls)) for click in run.clicks}


async def test_the_baseline_sends_the_same_text_controls_and_bytes_as_the_bot():
    found = await moves.compare(LAM2, tables=6, clicks=6, pictures=True)
    clicks = found.ours.peak.clicks
    assert len(clicks) == 6 and not any(click.failed for click in clicks + found.baseline.peak.clicks)
    assert any(call.files for click in clicks for call in click.calls)
    assert sent(found.baseline.peak) == sent(found.ours.peak)


async def test_slow_clicks_are_charged_for_the_edits_that_were_put_off_and_quick_ones_share_them():
    common = {"game": "terrors", "players": 2, "tables": 3, "rounds": 2, "pictures": False}
    trials = {pace: Trial(ROOT, common | {"quick": pace == "quick"}) for pace in ("slow", "quick")}
    slow, quick = (await in_turns("moves", trials, rounds=2)).values()
    assert slow["calls"] >= slow["moves"] == 6
    assert quick["calls"] == 2 * 6 < quick["moves"]


async def test_a_race_is_counted_to_its_end():
    (found,) = (await in_turns("whole_races", {"today": Trial(ROOT, {"games": 1})})).values()
    assert found["calls"] > 5 * 7 and found["seconds"] > 60


async def test_the_report_covers_growth_and_storage(capsys):
    report = Report(SIZES["tiny"])
    for part in (report.scale, report.storage):
        await part()
    printed = capsys.readouterr().out
    assert f"From 5 to {5 * scale.GROWTH} open tables" in printed
    assert all(kind.label in printed for kind in storage.KINDS)


async def test_an_ended_table_is_within_its_size_and_all_its_keys_expire():
    async with new_rig() as rig:
        found = await storage.footprint(rig.stage, LAM2, games=1)
        total, lasting = await storage.lasting_keys(rig.stage)
    assert 5_000 < found.sizes[0] <= 20_000
    assert total > 2 and lasting == []
