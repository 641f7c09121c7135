"""The demo needs nothing from the checkout."""

import site
import subprocess
import sys
import venv

import pytest
from playwright.async_api import expect

from rules.catalog import NAMES, game_type
from tests.bot.demo.demo_process import CHECKOUT, running_demo

pytestmark = pytest.mark.slow


def install_wheel(folder):
    """Into a new environment, which borrows this one's dependencies but not its editable install of the project."""
    venv.create(folder / "venv", symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", folder, CHECKOUT], check=True)
    [wheel], [packages] = folder.glob("*.whl"), folder.glob("venv/lib/python*/site-packages")
    subprocess.run([*pip, "install", "--no-deps", "--no-compile", wheel], check=True)
    (packages / "dependencies.pth").write_text("\n".join(site.getsitepackages()))
    return folder / "venv" / "bin" / "parlour"


async def test_every_game_starts_in_a_demo_run_from_the_installed_wheel(tmp_path, open_tab):
    parlour = install_wheel(tmp_path)
    async with running_demo([parlour], tmp_path) as address:
        page = await open_tab(address)
        for game in NAMES:
            await page.get_by_role("button", name="New game").click()
            await page.locator(f"#sheet [data-game={game}]").get_by_role("button", name="Play the computer").click()
            await expect(page.locator("#channels option:checked")).to_have_text(f"# {game}-1")
            if game_type(game).real_time:
                await page.locator("#channel").get_by_role("button", name="Ready").click()
            await expect(page.locator("#channel .picture").last).not_to_have_js_property("naturalWidth", 0)
        await page.close()
