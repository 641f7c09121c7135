"""The page as a general viewer of messages, with the test playing the bot."""

import asyncio
import time

import pytest
from playwright.async_api import expect

from bot.sandbox.world import Upload
from tests.bot.sandbox.scripted import button, menu, option, picture, rows

pytestmark = pytest.mark.slow


async def test_markdown_is_drawn_and_users_text_stays_text(scene, open_tab):
    hostile = "<img src=x onerror=alert(1)> [a](javascript:alert(1))"
    elsewhere = scene.club.server.add_channel("elsewhere")
    table = scene.bot.send(elsewhere, "The table")
    url = f"https://discord.com/channels/{scene.club.server.id}/{elsewhere.id}/{table.id}"
    body = (
        f"**\\*\\*Bram\\*\\*** and *Clara\\_*, <@{scene.ada.id}> in <#{elsewhere.id}>\n"
        f"-# Ends <t:{int(time.time()) + 50}:R>\n\\- [back to \\[it\\]]({url})"
    )
    embed = {"title": hostile, "description": body, "image": {"url": "attachment://table.jpg"}}
    controls = rows(button(hostile), menu(hostile, "menu", hostile))
    uploads = [picture(), Upload("log.txt", b"log")]
    scene.bot.send(scene.ada.dm, hostile, uploads, embeds=[embed | {"footer": {"text": hostile}}], components=controls)

    page = await open_tab(scene.address, phone=True)
    await page.get_by_role("button", name="Your DMs").tap()
    message = page.locator("#dm .message")
    await expect(message.get_by_text(hostile, exact=True)).to_have_count(5)
    await expect(message.locator(".line").nth(1)).to_have_text("**Bram** and Clara_, @Ada in #elsewhere")
    await expect(message.locator("strong, em")).to_have_text(["**Bram**", "Clara_"])
    await expect(message.get_by_alt_text("A green table")).to_have_js_property("naturalWidth", 90)
    await expect(message.locator("a[download]")).to_have_text("log.txt1 KB")
    countdown = message.locator("small time")
    await expect(countdown).not_to_have_text(await countdown.inner_text())
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await page.get_by_role("link", name="back to [it]").tap()
    await expect(page.locator("#channel .messages").get_by_text("The table")).to_be_visible()


async def test_no_click_or_open_menu_is_lost_to_a_repaint(scene, open_tab):
    def controls(turn):
        return rows(button("Draw", f"draw-{turn}"), menu("Play a card", f"play-{turn}", "Watson", "Hyde"))

    async def repaint_for_ever():
        for turn in range(1, 10**6):
            scene.bot.edit(table, content=f"Turn {turn}", components=controls(turn))
            await asyncio.sleep(0.02)

    async def push_the_table_up():
        await asyncio.sleep(0.1)
        scene.bot.send(scene.channel, "A new message\n" * 3)

    table = scene.bot.send(scene.channel, "Turn 0", components=controls(0))
    page = await open_tab(scene.address)
    repainting = asyncio.create_task(repaint_for_ever())
    for _ in range(10):
        await page.get_by_role("button", name="Draw").click(delay=60)

    await page.get_by_role("button", name="Draw").hover()
    await page.mouse.down()
    await push_the_table_up()
    await asyncio.sleep(0.2)
    await page.mouse.up()
    await expect(page.get_by_text("A new message").first).to_be_visible()

    await page.get_by_role("button", name="Play a card").click()
    await push_the_table_up()
    await expect(page.locator("#channel .message")).to_have_count(3)
    await page.get_by_role("button", name="Hyde").click()
    await scene.club.sandbox.until(lambda: len(scene.bot.heard) == 12)
    repainting.cancel()
    assert [data["custom_id"][:4] for data in scene.bot.heard] == ["draw"] * 11 + ["play"]
    assert scene.bot.heard[-1]["values"] == ["hyde"]


async def test_commands_take_every_kind_of_option_and_private_replies_stay_private(scene, open_tab):
    def respond(interaction):
        if interaction["type"] == 4:
            return {"type": 8, "data": {"choices": [{"name": "Dr. Watson", "value": "watson"}]}}
        return {"type": 4, "data": {"content": "A secret", "flags": 64}}

    options = [
        option(3, "card", autocomplete=True),
        option(3, "deck", choices=[{"name": "Both", "value": "combined"}]),
        option(4, "games", min_value=1, max_value=4),
        option(5, "rift"),
        option(6, "first"),
        option(8, "role"),
        option(11, "file"),
    ]
    scene.bot.sync({"name": "toy", "description": "-", "options": [option(1, "start", options=options)]})
    scene.bot.respond = respond
    page = await open_tab(scene.address)
    await page.locator("#channel").get_by_label("Command").fill("/toy st games:3 rift: false colour:red")
    await page.keyboard.press("Enter")
    await page.get_by_role("button", name="Dr. Watson").click()
    await page.locator("[name=deck]").select_option(label="Both")
    await expect(page.locator(".problem")).to_have_text("Left out: colour:red")
    await page.locator("[name=first]").select_option(label="Bram")
    await page.locator("[name=role]").select_option(label="Card players")
    await page.locator("[name=file]").set_input_files({"name": "a.toml", "mimeType": "text/plain", "buffer": b"\xff"})
    await page.get_by_role("button", name="Send").click()
    await expect(page.locator(".private")).to_contain_text("A secret")

    heard = scene.bot.heard[-1]
    *values, role, file = [item["value"] for item in heard["options"][0]["options"]]
    assert values == ["watson", "combined", 3, False, str(scene.club.member("Bram").id)]
    assert heard["resolved"]["roles"][role]["name"] == "Card players"
    assert scene.club.sandbox.world.files.read(heard["resolved"]["attachments"][file]["url"]) == b"\xff"

    await page.get_by_label("You are").select_option(label="Bram")
    await expect(page.locator(".private")).to_have_count(0)
    await page.get_by_label("You are").select_option(label="Ada")
    await page.get_by_role("button", name="Dismiss").click()
    await expect(page.locator(".private")).to_have_count(0)
