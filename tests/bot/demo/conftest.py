import shutil
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import async_playwright, expect

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

expect.set_options(timeout=15_000)


@asynccontextmanager
async def chromium():
    """The system's, or else Playwright's own."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=path, args=OFFLINE)
        yield browser
        await browser.close()


@pytest.fixture
async def open_tab():
    """Opens tabs in one browser. The test fails if any of them logs an error."""
    errors = []
    async with chromium() as browser:

        async def opened(address, *, phone=False):
            size = {"width": 360, "height": 740} if phone else {"width": 1280, "height": 900}
            page = await browser.new_page(viewport=size, has_touch=phone)
            page.set_default_timeout(15_000)
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.on("pageerror", lambda error: errors.append(str(error)))
            await page.goto(address)
            await expect(page.locator("#player option")).not_to_have_count(0)
            return page

        yield opened
        assert errors == []
