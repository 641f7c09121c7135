"""The load benchmark runs, and its baseline does the same work. No time is asserted."""

import sys

import pytest

from benchmarks.load import moves, races, scale, storage
from benchmarks.load.__main__ import SIZES, Report
from benchmarks.load.rig import new_rig
from benchmarks.load.stage import LAM2

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")]


def sent(run):
    """What each click led to, whatever the order of the tables."""

    def shown(call):
        body = call.body.get("data", call.body)
        return call.method, body.get("content"), body.get("embeds") or [], body.get("components") or [], call.files

    return {click.control.rpartition("move:")[2]: list(map(shown, click.calls)) for click in run.clicks}


async def test_the_baseline_sends_the_same_text_controls_and_bytes_as_the_bot():
    found = await moves.compare(LAM2, tables=6, clicks=6, pictures=True)
    clicks = found.ours.peak.clicks
    assert len(clicks) == 6 and not any(click.failed for click in clicks + found.baseline.peak.clicks)
    assert any(call.files for click in clicks for call in click.calls)
    assert sent(found.baseline.peak) == sent(found.ours.peak)


async def test_the_report_covers_growth_storage_and_races(capsys):
    report = Report(SIZES["tiny"])
    for part in (report.scale, report.storage, report.races):
        await part()
    printed = capsys.readouterr().out
    assert f"From 5 to {5 * scale.GROWTH} open tables" in printed and races.SHERLOCK.label in printed
    assert all(kind.label in printed for kind in storage.KINDS)


async def test_an_ended_table_is_within_its_size_and_all_its_keys_expire():
    async with new_rig() as rig:
        found = await storage.footprint(rig.stage, LAM2, games=1)
        total, lasting = await storage.lasting_keys(rig.stage)
    assert 5_000 < found.sizes[0] <= 20_000
    assert total > 2 and lasting == []
