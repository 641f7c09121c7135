"""Sees every answer that Discord holds against our address, even those that discord.py retries by itself."""

from collections.abc import Callable

import aiohttp

HELD_AGAINST_US = (401, 403, 429)


def refusal_trace(note_refusal: Callable[[], None]) -> aiohttp.TraceConfig:
    async def answered(_session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        response = request.response
        if response.status in HELD_AGAINST_US and response.headers.get("X-RateLimit-Scope") != "shared":
            note_refusal()

    trace = aiohttp.TraceConfig()
    trace.on_request_end.append(answered)
    return trace
