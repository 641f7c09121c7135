"""Prometheus metrics, and the optional port that serves them beside a health check."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, Counter, Histogram, generate_latest

MOVES = Counter("parlour_moves", "Moves committed.", ["game"])
TABLES_OPENED = Counter("parlour_tables_opened", "Tables opened.", ["game"])
TABLES_CLOSED = Counter("parlour_tables_closed", "Tables finished or closed.", ["game"])
DISCORD_CALLS = Counter("parlour_discord_calls", "Calls to Discord that count towards its rate limit.")
DISCORD_FAILURES = Counter("parlour_discord_failures", "Calls to Discord that failed.")
REDIS_FAILURES = Counter("parlour_redis_failures", "Calls to Redis that failed.")
UNREADABLE_RECORDS = Counter("parlour_unreadable_records", "Reads of a record that is corrupt or from a newer version.")
RESPONSE_SECONDS = Histogram(
    "parlour_response_seconds",
    "Time taken to answer a click or a command.",
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 5),
)


@asynccontextmanager
async def serving(address: str, port: int, trouble: Callable[[], str]) -> AsyncIterator[None]:
    """Answer `GET /health` and `GET /metrics` for as long as the block runs. `trouble` is empty while all is well."""

    async def health(_: web.Request) -> web.Response:
        return web.Response(status=503, text=f"unhealthy\n{why}\n") if (why := trouble()) else web.Response(text="ok\n")

    async def metrics(_: web.Request) -> web.Response:
        return web.Response(body=generate_latest(), headers={"Content-Type": CONTENT_TYPE_PLAIN_0_0_4})

    app = web.Application()
    app.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, address, port).start()
        yield
    finally:
        await runner.cleanup()
