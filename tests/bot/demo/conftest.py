import asyncio
from types import SimpleNamespace

import pytest
from aiohttp.test_utils import TestServer
from playwright.async_api import expect

from bot.demo.club import Club
from bot.demo.site import create_site
from bot.sandbox import Sandbox
from tests.bot.sandbox.scripted import ScriptedBot
from tests.phone.browser import chromium

expect.set_options(timeout=15_000)


@pytest.fixture
async def open_tab():
    """Opens tabs in one browser. The test fails if any of them logs an error."""
    errors = []
    async with chromium() as browser:

        async def opened(address, *, phone=False, width=360, height=740):
            size = {"width": width, "height": height} if phone else {"width": 1280, "height": 900}
            page = await browser.new_page(viewport=size, has_touch=phone, locale="en-US", timezone_id="UTC")
            page.set_default_timeout(15_000)
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.on("pageerror", lambda error: errors.append(str(error)))
            await page.goto(address)
            await expect(page.locator("#player option")).not_to_have_count(0)
            return page

        yield opened
        assert errors == []


@pytest.fixture
async def scene():
    """The demo's page, with the test playing the bot."""
    async with Sandbox() as sandbox:
        club, bot = Club(sandbox), ScriptedBot(sandbox).listen(asyncio.get_running_loop())
        async with TestServer(create_site(club)) as site:
            address = str(site.make_url("/"))
            yield SimpleNamespace(club=club, bot=bot, address=address, channel=club.latest, ada=club.members[0])
