from pathlib import Path

import aiohttp
from prometheus_client import REGISTRY

from bot.runtime import metrics
from tests.servers import free_port


async def test_the_port_reports_health_and_metrics():
    port, answers = free_port(), iter(["The disk is full.", ""])
    metrics.MOVES.labels(game="patience").inc()
    async with (
        metrics.serving("127.0.0.1", port, lambda: next(answers)),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as session,
    ):
        ill = await session.get("/health")
        assert (ill.status, await ill.text()) == (503, "unhealthy\nThe disk is full.\n")
        assert (await session.get("/health")).status == 200
        assert 'parlour_moves_total{game="patience"} 1.0' in await (await session.get("/metrics")).text()


def test_the_manual_lists_every_metric():
    manual = (Path(__file__).parents[3] / "docs/hosts/operating.md").read_text()
    ours = [metric.name for metric in REGISTRY.collect() if metric.name.startswith("parlour_")]
    assert ours
    assert [name for name in ours if f"`{name}" not in manual] == []
