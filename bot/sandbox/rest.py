"""Discord's REST API over HTTP: the token, uploads, rate limits and faults. `World` does the rest."""

import asyncio
import json
import re
import time
from collections import defaultdict
from typing import Any

from aiohttp import BodyPartReader, web

from bot.sandbox.faults import Fault, Faults, Window
from bot.sandbox.gateway import Gateway
from bot.sandbox.messages import RefusedError
from bot.sandbox.record import Call, Record, is_answer
from bot.sandbox.world import Upload, World

SESSION_START_LIMIT = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
PREFIX = "/api/v10"
FILE_LIMIT = 10 * 2**20
_CHANNEL = re.compile(r"/channels/\d+")


class RateLimitedError(RefusedError):
    def __init__(self, retry_after: float, *, everywhere: bool = False) -> None:
        super().__init__("You are being rate limited.", 429)
        self.details = {"retry_after": round(retry_after + 0.001, 3), "global": everywhere}


class Rest:
    def __init__(self, world: World, gateway: Gateway, token: str, faults: Faults, record: Record) -> None:
        self.shard_count = 1
        self._world = world
        self._gateway = gateway
        self._authorization = f"Bot {token}"
        self._faults = faults
        self._record = record
        self._global_window = Window()
        self._channel_windows: defaultdict[str, Window] = defaultdict(Window)

    async def serve(self, request: web.Request) -> web.Response:
        method, path, arrived = request.method, request.path.removeprefix(PREFIX), time.monotonic()
        # discord.py takes a 429 without `Via` for a ban, and JSON with a charset for text.
        headers = {"Content-Type": "application/json", "Via": "1.1 sandbox"}
        error = ""
        try:
            result = await self._answer(request, path, headers)
            status = 204 if result is None else 200
        except RefusedError as refusal:
            status, error = refusal.status, f"{refusal.code} {refusal}"
            result = {"code": refusal.code, "message": str(refusal)}
            if isinstance(refusal, RateLimitedError):
                result |= refusal.details
        except ConnectionError:
            return web.Response(status=400)  # The caller died before it had finished asking.
        self._record.add(Call(arrived, method, path, status, error))
        self._world.changes.announce()
        await self._faults.travel()
        if status == 0 and request.transport:
            request.transport.abort()
        if status == 204:
            del headers["Content-Type"]
            return web.Response(status=204, headers=headers)
        return web.Response(status=status or 500, headers=headers, body=json.dumps(result).encode())

    async def _answer(self, request: web.Request, path: str, headers: dict[str, str]) -> Any:
        body, uploads = await _read(request)
        await self._faults.travel()
        if not is_answer(path):
            if request.headers.get("Authorization") != self._authorization:
                raise RefusedError("401: Unauthorized", 401)
            self._count(request.method, path, headers)
        fault = self._faults.strike(request.method, path)
        if fault and not fault.after:
            await _suffer(fault)
        if path == "/gateway/bot":
            result: Any = {
                "url": self._gateway.url,
                "shards": self.shard_count,
                "session_start_limit": SESSION_START_LIMIT,
            }
        else:
            result = self._world.request(request.method, path, body, dict(request.query), uploads)
        if fault and fault.after:
            await _suffer(fault)
        return result

    def _count(self, method: str, path: str, headers: dict[str, str]) -> None:
        if self._faults.global_limit:
            left, wait = self._global_window.take(self._faults.global_limit, 1)
            if left < 0:
                raise RateLimitedError(wait, everywhere=True)
        reacting = "/reactions" in path
        allowance = self._faults.reaction_limit if reacting else self._faults.channel_limit
        if allowance and (channel := _CHANNEL.match(path)):
            limit, seconds = allowance
            left, wait = self._channel_windows[("reactions" if reacting else method) + channel[0]].take(limit, seconds)
            headers["X-RateLimit-Limit"] = str(limit)
            headers["X-RateLimit-Remaining"] = str(max(left, 0))
            headers["X-RateLimit-Reset-After"] = f"{wait + 0.001:.3f}"
            if left < 0:
                raise RateLimitedError(wait)


async def _suffer(fault: Fault) -> None:
    await asyncio.sleep(fault.delay)
    if fault.status == 429:
        raise RateLimitedError(fault.retry_after)
    if fault.status is not None:
        raise RefusedError("Injected fault", fault.status, fault.code)


async def _read(request: web.Request) -> tuple[Any, list[Upload]]:
    if request.content_type != "multipart/form-data":
        return _parse(await request.read() or b"null"), []
    body: Any = {}
    files = []
    async for part in await request.multipart():
        if isinstance(part, BodyPartReader):
            data = bytes(await part.read())
            if part.filename is None:
                body = _parse(data)
            else:
                files.append((part.filename, data))
    if any(len(data) > FILE_LIMIT for _, data in files):
        raise RefusedError("Request entity too large", 413, 40005)
    described = body.get("data", body).get("attachments") or ()
    alts = {str(item["id"]): item.get("description") for item in described}
    return body, [Upload(name, data, alts.get(str(index))) for index, (name, data) in enumerate(files)]


def _parse(data: bytes) -> Any:
    try:
        return json.loads(data)
    except ValueError:
        raise RefusedError("The request body contains invalid JSON.", 400, 50109) from None
