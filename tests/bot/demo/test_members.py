"""Members and commands, reached by tapping."""

import pytest
from playwright.async_api import expect

from tests.bot.sandbox.scripted import option, rows

pytestmark = pytest.mark.slow


async def heard(scene, count):
    await scene.club.sandbox.until(lambda: len(scene.bot.heard) == count)
    return scene.bot.heard[-1]


async def test_a_menu_of_members_takes_as_many_as_it_allows(scene, open_tab):
    menu = {"type": 5, "custom_id": "invite", "placeholder": "Invite", "max_values": 2}
    scene.bot.send(scene.channel, "A lobby", components=rows(menu))
    page = await open_tab(scene.address, phone=True)
    await page.get_by_role("button", name="Invite").tap()
    sheet = page.locator("#sheet")
    for name in ("Bram", "Clara", "Jasper"):
        await sheet.get_by_role("button", name=name).tap()
    await expect(sheet.get_by_role("button", name="Select")).to_be_disabled()
    await sheet.get_by_role("button", name="Clara").tap()
    await sheet.get_by_role("button", name="Select").tap()
    data = await heard(scene, 1)
    assert [data["resolved"]["members"][id] and int(id) for id in data["values"]] == [
        scene.club.member(name).id for name in ("Bram", "Jasper")
    ]


async def test_a_members_commands_open_from_their_name_and_from_the_list(scene, open_tab):
    bram, clara = scene.club.member("Bram"), scene.club.member("Clara")
    scene.bot.sync({"name": "Challenge", "type": 2})
    scene.bot.respond = lambda interaction: {"type": 4, "data": {"content": "Challenged"}}
    scene.bot.send(scene.channel, f"<@{bram.id}> won")
    page = await open_tab(scene.address, phone=True)
    await page.get_by_role("link", name="@Bram").tap()
    await page.get_by_role("button", name="Challenge").tap()
    assert (await heard(scene, 1))["target_id"] == str(bram.id)
    await expect(page.locator(".cause")).to_contain_text("Ada used Challenge")

    await page.get_by_role("button", name="Members").tap()
    await page.get_by_role("button", name="Clara").tap()
    await page.get_by_role("button", name="Challenge").tap()
    assert (await heard(scene, 2))["target_id"] == str(clara.id)


async def test_a_command_mention_fills_the_composer_where_the_command_can_be_used(scene, open_tab):
    anywhere = {"name": "toy", "description": "-", "contexts": [0, 1], "options": [option(1, "games")]}
    scene.bot.sync(anywhere, {"name": "deal", "description": "-", "contexts": [0]})
    scene.bot.respond = lambda interaction: {"type": 4, "data": {"content": "No games"}}
    scene.bot.send(scene.ada.dm, "Try </toy games:1> or </deal:2>")
    page = await open_tab(scene.address, phone=True)
    await page.get_by_role("button", name="Your DMs").tap()
    await page.get_by_role("link", name="/deal").tap()
    await expect(page.locator("#notice")).to_be_visible()
    await page.get_by_role("link", name="/toy games").tap()
    await expect(page.locator("#dm").get_by_label("Command")).to_have_value("/toy games ")
    await page.locator("#dm .suggestions").get_by_role("button", name="/toy games").tap()
    await expect(page.locator("#dm .message").last).to_contain_text("No games")
