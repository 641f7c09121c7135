"""Keeps a loopback server to this machine's own programs, and to pages that it served itself."""

import re

from aiohttp import web
from aiohttp.typedefs import Handler

LOOPBACK = "127.0.0.1"
_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")


@web.middleware
async def local_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any website can make a browser call loopback, directly or through a name that it points there."""
    host, own_page = request.headers.get("Host", ""), f"http://{request.host}"
    if not _LOCAL_HOST.fullmatch(host):
        raise web.HTTPForbidden(text=f"This server answers only as {LOOPBACK} or localhost.")
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path != "/"
    if request.headers.get("Origin", own_page) != own_page or embedded:
        raise web.HTTPForbidden(text="This server refuses other origins.")
    return await handler(request)
