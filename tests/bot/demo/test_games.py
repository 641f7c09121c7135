"""Games played in Chromium, against `parlour demo` as a process."""

import asyncio
import re

import pytest
from playwright.async_api import expect

from cogs.sherlock.symbols import REACTIONS
from tests.bot.demo.demo_process import running_demo
from tests.cogs.sherlock.reading import answers_in

pytestmark = pytest.mark.slow

# Counts presses on controls, and the requests that they become, from inside the page.
COUNT_CLICKS = """() => {
    window.clicks = { pressed: 0, sent: 0, failed: [] };
    const moves = "[data-control]:not([data-menu]), #sheet .choice";
    addEventListener("pointerdown", ({ target }) => (clicks.pressed += Boolean(target.closest(moves))), true);
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (data) {
        clicks.sent += JSON.parse(data).verb === "use";
        send.call(this, data);
    };
    const notice = document.querySelector("#notice");
    new MutationObserver(() => clicks.failed.push(notice.textContent)).observe(notice, { childList: true });
}"""


@pytest.fixture
async def demo():
    async with running_demo() as address:
        yield address


def my_turn(page):
    """The DM with a move on it, or with the Continue that stands between two turns in a row."""
    moves = page.locator("[data-control^='move:'], [data-control^='pick:'], [data-key='Continue']")
    return page.locator("#dm .message", has=moves).last


async def press(page, *preferred):
    """Use the first of these controls that is on offer, or else the first of all. Gives its label."""
    controls = my_turn(page).locator("[data-control]:enabled")
    await expect(controls.first).to_be_visible()
    labels = await controls.all_inner_texts()
    label = next((label for wanted in preferred for label in labels if wanted in label), labels[0])
    control = controls.nth(labels.index(label))
    id, is_menu = await control.get_attribute("data-control"), await control.get_attribute("data-menu")
    await control.click(delay=30)
    if is_menu:
        await page.locator("#sheet .choice").first.click()
    # A control that only turns a page keeps its id, but is then disabled or reads differently.
    await expect(page.locator(f"#dm [data-control='{id}']:enabled", has_text=label)).to_have_count(0)
    return label


async def assert_no_click_was_lost(page, at_least):
    clicks = await page.evaluate("clicks")
    assert clicks["pressed"] == clicks["sent"] >= at_least
    assert clicks["failed"] == []
    # The bot answers a stale click with a private message.
    await expect(page.locator("#dm .private")).to_have_count(0)


async def test_a_whole_game_of_london_after_midnight_is_played_in_the_dm_pane(demo, open_tab):
    page = await open_tab(demo)
    await page.evaluate(COUNT_CLICKS)
    await page.locator("[data-game=lam2]").get_by_role("button", name="Play the computer").click()
    rematch = page.locator("#channel").get_by_role("button", name="Rematch")
    await expect(my_turn(page).locator(".picture")).not_to_have_js_property("naturalWidth", 0)
    # Nobody waits for a lone person, so their turn has no deadline.
    await expect(my_turn(page).locator("time")).to_have_count(0)

    async with asyncio.timeout(150):
        while True:
            await expect(my_turn(page).or_(rematch).first).to_be_visible()
            if await rematch.count():
                break
            # Drawing brings the end nearer, and a full hand then forces a play.
            await press(page, "Draw")

    await expect(page.locator("#channel .message").last).to_contain_text(re.compile("wins!|share the win"))
    await expect(page.locator("#dm .message").last).to_contain_text(re.compile("wins!|share the win"))
    await assert_no_click_was_lost(page, at_least=5)


async def test_several_turns_of_terrors_are_played_on_a_phone(demo, open_tab):
    page = await open_tab(demo, phone=True)
    await page.evaluate(COUNT_CLICKS)
    await page.locator("[data-game=terrors]").get_by_role("button", name="Play the computer").tap()
    await page.locator(".switch .unread").tap()

    pressed = []
    async with asyncio.timeout(120):
        while pressed.count("Play all") < 4:
            pressed.append(await press(page, "Pick your", "Keep a", "Choose", "Play all", "Buy a card", "End turn"))

    assert sum("End turn" in label for label in pressed) >= 3
    await expect(page.locator("#dm")).to_contain_text(re.compile("You dealt [^.]*gained"))
    assert await page.evaluate("document.documentElement.scrollWidth") == 360
    await assert_no_click_was_lost(page, at_least=len(pressed))


async def test_two_tabs_race_with_reactions_and_the_first_takes_the_round(demo, open_tab):
    ada = await open_tab(demo)
    await ada.locator("#channel").get_by_label("Command").fill("/sherlock start pace:1")
    await ada.keyboard.press("Enter")
    await ada.get_by_role("button", name="Send").click()
    bram = await open_tab(demo, phone=True)
    await bram.get_by_role("button", name="Join").tap()
    await expect(ada.locator("#channel")).to_contain_text("Players (2 of")
    await ada.locator("#channel").get_by_role("button", name="Begin").click()
    for page in (ada, bram):
        await page.locator("#channel").get_by_role("button", name="Ready").click()

    async with asyncio.timeout(90):
        while (culprit := await solved_round(ada)) is None:
            await asyncio.sleep(0.1)
    message, place = culprit
    # Both fingers are down before either lifts, as the message goes on being repainted.
    for page in (ada, bram):
        await page.locator(f"[data-message='{message}'] [data-emoji]").nth(place).hover()
        await page.mouse.down()
    for page in (bram, ada):
        await page.mouse.up()

    for page in (ada, bram):
        await expect(page.locator("#channel .message").last).to_contain_text("Bram caught")
        await expect(page.locator("#channel .message").last).to_contain_text(re.compile("Ada had .+ right, but second"))
        await expect(page.locator("#channel .message").last).to_contain_text("Bram 1")
        await expect(page.locator("#channel .message").last).to_contain_text("Ada 0")


async def solved_round(page):
    """The open round's message, and the place of the reaction that wins it, once the last alibi is shown."""
    message, lines, alibis, alt = await page.locator("#channel .message").last.evaluate(
        """m => [m.dataset.message, m.innerText, m.querySelector("blockquote")?.innerText ?? "",
                 m.querySelector("img.picture")?.alt ?? ""]"""
    )
    right = alt and answers_in("\n> ".join([lines, *alibis.split("\n")]), alt)
    return (message, REACTIONS.index(right[0])) if right else None


async def test_the_globe_changes_the_language_of_a_new_game(demo, open_tab):
    page = await open_tab(demo, phone=True, width=390)
    await page.get_by_role("button", name="Language").tap()
    await page.get_by_role("button", name="Deutsch").tap()
    await page.locator("[data-game=lam2]").get_by_role("button", name="Play the computer").tap()
    await expect(my_turn(page)).to_contain_text("Deine Seite")
