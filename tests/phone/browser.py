"""One headless Chromium page, as wide as a phone, that draws messages as the demo does."""

import base64
import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright

from bot.demo.site import page_routes

SCREEN_WIDTH, SCREEN_HEIGHT = 390, 660
ABOVE_A_MENU = 80
BATCH = 200
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Without these, letters are rounded to whole pixels at some scales, and lines break elsewhere.
EXACT_TEXT = ["--font-render-hinting=none", "--enable-font-subpixel-positioning"]


@asynccontextmanager
async def chromium():
    """The system's, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=OFFLINE + EXACT_TEXT)
        yield browser
        await browser.close()


@asynccontextmanager
async def open_phone(width=SCREEN_WIDTH, scale=2):
    """`scale` is how many of a screenshot's pixels make one px. It changes no height."""

    async def screen(request):
        return web.FileResponse(Path(__file__).with_name("screen.html"))

    app = web.Application()
    app.add_routes([web.get("/phone/screen", screen), *page_routes()])
    async with TestServer(app) as server, chromium() as browser:
        size = {"width": width, "height": SCREEN_HEIGHT}
        page = await browser.new_page(viewport=size, device_scale_factor=scale, locale="en-US", timezone_id="UTC")
        await page.goto(str(server.make_url("/phone/screen")))
        await page.evaluate("phone.ready()")
        yield Phone(page, width)


class Phone:
    def __init__(self, page, width):
        self.page = page
        """Playwright's page, which still holds what was last drawn."""
        self._width = width

    async def heights(self, messages):
        """In px, from above the author's line to below the last control or reaction."""
        heights = []
        for start in range(0, len(messages), BATCH):
            batch = _as_json(messages[start : start + BATCH], _blank_picture)
            heights += await self.page.evaluate("json => phone.heights(json)", batch)
        return heights

    async def buttons(self, messages):
        """Where each button is, measured from the message's foot, which stays put when the message is redrawn."""
        return await self.page.evaluate("json => phone.buttons(json)", _as_json(messages, _blank_picture))

    async def save_message(self, message, path):
        """The whole of one message, however tall."""
        await self._show([message], whole=True)
        await self.page.locator("article").screenshot(path=path)

    async def save_screen(self, messages, path, menu=None):
        """The foot of a conversation. `menu` opens the newest menu whose id or placeholder holds that text.

        A menu that a player would have to scroll makes the picture taller instead.
        """
        menu_height = await self._show(messages, whole=False, menu=None if menu is None else _menu(messages, menu))
        height = max(SCREEN_HEIGHT, menu_height + ABOVE_A_MENU)
        await self.page.set_viewport_size({"width": self._width, "height": height})
        await self.page.screenshot(path=path)

    async def _show(self, messages, whole, menu=None):
        return await self.page.evaluate("all => phone.show(...all)", [_as_json(messages, _real_picture), whole, menu])


def _menu(messages, text):
    controls = (c for seen in reversed(messages) for row in seen.message["components"] for c in row["components"])
    menus = [control for control in controls if "style" not in control]
    for menu in menus:
        if text in menu["custom_id"] or text in menu.get("placeholder", ""):
            return menu
    raise LookupError(f"no menu matches {text!r}, only {[menu['custom_id'] for menu in menus]}")


def _as_json(messages, address):
    """One string, which Playwright passes far faster than nested objects."""

    def inlined(seen):
        files = [file | {"url": address(seen, file)} for file in seen.message["attachments"]]
        return {"message": seen.message | {"attachments": files}, "view": seen.view}

    return json.dumps([inlined(seen) for seen in messages])


def _real_picture(seen, file):
    return "data:image/*;base64," + base64.b64encode(seen.files[file["url"]]).decode()


def _blank_picture(seen, file):
    size = f"width='{file.get('width')}' height='{file.get('height')}'"
    return f"data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg' {size}/>"
