"""The page on a small phone: nothing that a player needs is covered, lost or out of sight."""

import pytest
from playwright.async_api import expect

from tests.bot.sandbox.scripted import button, option, rows

pytestmark = pytest.mark.slow

IS_ON_TOP = """element => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 4, bottom - 4].every((y) => element.contains(document.elementFromPoint(middle, y)));
}"""


@pytest.fixture(params=[(320, 568), (390, 760)], ids=["320", "390"])
def open_phone(request, scene, open_tab):
    width, height = request.param
    return lambda: open_tab(scene.address, phone=True, width=width, height=height)


def answer_privately(interaction):
    return {"type": 4, "data": {"content": "A secret", "flags": 64}}


async def test_the_title_is_not_covered(open_phone):
    page = await open_phone()
    await page.evaluate("document.fonts.ready")
    assert await page.locator(".masthead .name").evaluate("name => name.scrollWidth <= name.clientWidth")
    assert await page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]


async def test_the_welcome_opens_at_its_top_and_leads_to_the_help_in_one_tap(scene, open_phone):
    games = [{"name": name, "description": "A game: with a line about it"} for name in ("lam2", "sherlock", "terrors")]
    scene.bot.sync(*games, {"name": "parlour", "description": "-", "options": [option(1, "help")]})
    scene.bot.respond = answer_privately
    page = await open_phone()
    await expect(page.locator(".game")).to_have_count(3)
    learn = page.get_by_role("button", name="Learn to play")
    await expect(learn).to_be_in_viewport(ratio=1)
    await learn.tap()
    await expect(page.locator(".private .cause")).to_contain_text("Ada used /parlour")
    assert [data["options"][0]["name"] for data in scene.bot.heard] == ["help"]


async def test_suggestions_are_not_hidden_behind_send(scene, open_phone):
    options = [*(option(3, f"word{number}") for number in range(8)), option(3, "pack", autocomplete=True)]
    scene.bot.sync({"name": "toy", "description": "-", "options": [*options, option(3, "last")]})
    choices = [{"name": f"Pack {number}", "value": str(number)} for number in range(3)]
    scene.bot.respond = lambda interaction: {"type": 8, "data": {"choices": choices}}
    page = await open_phone()
    await page.locator("#channel").get_by_label("Command").fill("/toy")
    await page.keyboard.press("Enter")
    await page.locator("[name=pack]").evaluate("box => { box.scrollIntoView(false); box.focus(); }")
    await expect(page.locator(".completions .choice")).to_have_count(3)
    for part in await page.locator("[name=pack], .completions .choice, #sheet footer .gilt").all():
        assert await part.evaluate(IS_ON_TOP)


async def test_a_reader_who_scrolled_up_keeps_their_place_and_is_told_of_new_messages(scene, open_phone):
    for number in range(20):
        scene.bot.send(scene.channel, f"Message {number}.")
    page = await open_phone()
    cue, reading = page.locator("#channel").get_by_role("button", name="New messages"), page.get_by_text("Message 3.")
    scene.bot.send(scene.channel, "Seen at once")
    await expect(page.get_by_text("Seen at once")).to_be_in_viewport()
    await expect(cue).to_be_hidden()

    await reading.scroll_into_view_if_needed()
    place = await reading.bounding_box()
    scene.bot.send(scene.channel, "Far below")
    await expect(cue).to_be_in_viewport(ratio=1)
    assert await reading.bounding_box() == place
    await cue.tap()
    await expect(page.get_by_text("Far below")).to_be_in_viewport()
    await expect(cue).to_be_hidden()

    await reading.scroll_into_view_if_needed()
    scene.bot.send(scene.channel, "Reached by hand")
    await expect(cue).to_be_visible()
    await page.locator("#channel .scroll").evaluate("pane => pane.scrollTo(0, 0)")
    await expect(cue).to_be_hidden()


async def test_a_reload_keeps_a_dismissed_reply_away_and_your_dms_in_front(scene, open_phone):
    scene.bot.send(scene.ada.dm, "Your turn", components=rows([button("Peek")]))
    scene.bot.respond = answer_privately
    page = await open_phone()
    await page.get_by_role("button", name="Your DMs").tap()
    await page.get_by_role("button", name="Peek").tap()
    await page.get_by_role("button", name="Dismiss").tap()
    await expect(page.locator(".private")).to_have_count(0)
    await page.reload()
    await expect(page.get_by_text("Your turn", exact=True)).to_be_visible()
    await expect(page.locator(".private")).to_have_count(0)


async def test_one_players_unread_dms_are_not_shown_as_the_next_players(scene, open_phone):
    page = await open_phone()
    scene.bot.send(scene.ada.dm, "Your turn")
    await expect(page.locator(".switch .unread")).to_be_visible()
    await page.get_by_label("You are").select_option(label="Bram")
    await expect(page.locator(".switch .unread")).to_have_count(0)
