"""Serves the page, its files, and one websocket for each tab."""

import asyncio
import contextlib
import json
import mimetypes
from importlib.resources import files
from pathlib import Path

from aiohttp import WSCloseCode, WSMsgType, web

from bot.demo.club import Club
from bot.demo.tab import Tab
from bot.sandbox.loopback import local_only

PAGE = Path(__file__).with_name("page")
# Named here because Windows' registry can give scripts a type that browsers refuse.
TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
FONTS = {
    "display.ttf": ("fontpkg_playfair_display", "PlayfairDisplay[wght].ttf"),
    "text.ttf": ("fontpkg_inter", "Inter[opsz,wght].ttf"),
}
PICTURE_TYPES = ("image/jpeg", "image/png", "image/webp")
REQUEST_LIMIT = 15 * 2**20
"""Discord's largest upload, in base64."""
SAFETY_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
UNCHANGING = {"Cache-Control": "private, max-age=86400, immutable"}


def page_routes() -> list[web.RouteDef]:
    """The files that are the same for everyone: the page, its scripts, styles and fonts."""
    paths = {path.name: path for path in PAGE.iterdir() if path.suffix in TYPES}

    async def page(request: web.Request) -> web.StreamResponse:
        if (path := paths.get(request.match_info["name"] or "index.html")) is None:
            raise web.HTTPNotFound
        headers = {"Content-Type": f"{TYPES[path.suffix]}; charset=utf-8", "Cache-Control": "no-cache"}
        return web.FileResponse(path, headers=headers)

    return [web.get("/fonts/{name}", _font), web.get("/{name:[^/]*}", page)]


async def _font(request: web.Request) -> web.Response:
    if (font := FONTS.get(request.match_info["name"])) is None:
        raise web.HTTPNotFound
    data = (files(font[0]) / "files" / font[1]).read_bytes()
    return web.Response(body=data, content_type="font/ttf", headers=UNCHANGING)


class Site:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._tabs: set[Tab] = set()

    async def attachment(self, request: web.Request) -> web.Response:
        if (data := self._club.sandbox.world.files.read(request.path)) is None:
            raise web.HTTPNotFound
        kind = mimetypes.guess_type(request.path)[0]
        # Anything but a picture is a download, so that no upload can run as this page.
        shown_as = kind if kind in PICTURE_TYPES else "application/octet-stream"
        return web.Response(body=data, content_type=shown_as, headers=UNCHANGING)

    async def live(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(max_msg_size=REQUEST_LIMIT, compress=False, timeout=1)
        await socket.prepare(request)
        club, taken = self._club, {tab.user for tab in self._tabs}
        wanted = club.member(request.query.get("player", ""))
        user = next((user for user in (wanted, *club.members) if user and user not in taken), club.members[0])
        tab = Tab(club, socket, user, club.channel(request.query.get("channel", "")) or club.latest)
        self._tabs.add(tab)
        async with asyncio.TaskGroup() as tasks:
            updates = tasks.create_task(tab.keep_up())
            try:
                async for frame in socket:
                    with contextlib.suppress(ValueError):
                        if frame.type is WSMsgType.TEXT and isinstance(asked := json.loads(frame.data), dict):
                            tasks.create_task(tab.answer(asked))
            finally:
                self._tabs.discard(tab)
                updates.cancel()
        return socket

    async def close(self, app: web.Application) -> None:
        await asyncio.gather(*(tab.socket.close(code=WSCloseCode.GOING_AWAY) for tab in self._tabs))


async def _add_safety_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(SAFETY_HEADERS)


def create_site(club: Club) -> web.Application:
    site = Site(club)
    app = web.Application(middlewares=[local_only])
    app.router.add_get("/live", site.live)
    app.router.add_get("/attachments/{id}/{name}", site.attachment)
    app.add_routes(page_routes())
    app.on_response_prepare.append(_add_safety_headers)
    app.on_shutdown.append(site.close)
    return app
