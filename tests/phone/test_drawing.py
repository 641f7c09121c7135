"""The sizes that docs/programmers/testing.md states, and markdown as Discord draws it."""

import io
from datetime import UTC, datetime

import discord
import pytest
from PIL import Image

from tests.bot.sandbox.scripted import picture
from tests.phone import SCREEN_HEIGHT, capture, conversation, open_phone

pytestmark = pytest.mark.slow

BARE = 8 + 22 + 8
"""The author's line and the margins."""
LEFT_EDGES = """(line, words) => words.map((word) => {
    const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT), range = new Range();
    while (!texts.nextNode().data.includes(word));
    range.setStart(texts.currentNode, texts.currentNode.data.indexOf(word));
    range.setEnd(texts.currentNode, range.startOffset + word.length);
    return range.getBoundingClientRect().left;
})"""


@pytest.fixture
async def phone():
    async with open_phone() as phone:
        yield phone


@pytest.fixture
def send(room):
    async def sent(content=None, *items, size=None):
        view = discord.ui.View()
        for item in items:
            view.add_item(item)
        view.stop()
        files = [discord.File(io.BytesIO(picture(size=size).data), "table.jpg")] if size else []
        message = await room.bot.get_channel(room.channel.id).send(content, view=view, files=files)
        return capture(room, message)

    return sent


def buttons(*labels):
    return [discord.ui.Button(label=label, custom_id=label) for label in labels]


async def test_each_part_has_its_stated_height(phone, send):
    expected = [
        (await send("One line"), 22),
        (await send("One\n\nThree 🎩 `code` <t:0:t>"), 66),
        (await send("-# Subtext"), 18),
        (await send("# Large\n## Medium\n### Small"), 30 + 26 + 22 + 4 * 8),
        (await send("- One\n- Two"), 44 + 3 * 4),
        (await send(size=(620, 400)), 8 + 200),
        (await send(size=(400, 900)), 8 + 350),
        (await send(None, *buttons("One", "Two", "Three")), 48),
        (await send(None, *buttons("Play Abaddon", "Play Wiggins", "Draw a card")), 96),
        (await send(None, *buttons("A very long label " * 4)), 48),
        (await send(None, discord.ui.UserSelect(custom_id="invite")), 52),
    ]
    assert await phone.heights([seen for seen, _ in expected]) == [BARE + height for _, height in expected]
    assert (await phone.page.locator(".content").first.bounding_box())["width"] == 310


async def test_a_screenshot_is_as_tall_as_the_measure(phone, send, tmp_path):
    seen = await send("Words that wrap. " * 30, *buttons("Draw"), size=(900, 800))
    await phone.save_message(seen, tmp_path / "message.png")
    [height] = await phone.heights([seen])
    with Image.open(tmp_path / "message.png") as saved:
        assert saved.size == (780, 2 * height) and height > SCREEN_HEIGHT


async def test_an_open_menu_shows_every_option_whole(room, phone, send, tmp_path):
    options = [discord.SelectOption(label=f"Card {n}", description="What it does", emoji="🎩") for n in range(25)]
    await send("Your turn", discord.ui.Select(custom_id="pick", placeholder="Buy a card", options=options))
    messages = conversation(room, room.person("Ada"), room.channel)
    await phone.save_screen(messages, tmp_path / "menu.png", menu="Buy")
    last = phone.page.locator(".choice").last
    assert (await last.inner_text()).split() == ["🎩", "Card", "24", "What", "it", "does"]
    box = await last.bounding_box()
    assert box["y"] + box["height"] <= phone.page.viewport_size["height"]
    with pytest.raises(LookupError, match="no menu matches 'Sell'"):
        await phone.save_screen(messages, tmp_path / "menu.png", menu="Sell")


async def test_times_and_mentions_are_worded(room, phone, send):
    await room.skip(1000)
    soon = int((await send("Now")).view["now"]) + 180
    then = int(datetime(2026, 3, 4, 21, 5, 9, tzinfo=UTC).timestamp())
    role, ada = room.guild.create_role("Night owls"), room.person("Ada")
    worded = {
        f"<t:{then}:t>": "9:05 PM",
        f"<t:{then}:T>": "9:05:09 PM",
        f"<t:{then}:f>": "March 4, 2026 at 9:05 PM",
        f"<t:{soon}:R>": "in 3 minutes",
        f"<@&{role.id}> <@{ada.id}> <#{room.channel.id}>": "@Night owls @Ada #games",
        "</lam2 start:12> [the rules](https://example.test/)": "/lam2 start the rules",
    }
    await phone.heights([await send("\n".join(worded))])
    lines = await phone.page.locator(".line").all_inner_texts()
    assert [" ".join(line.split()) for line in lines] == list(worded.values())


async def test_a_non_breaking_space_keeps_an_emoji_with_its_word(phone, send):
    for space, stays_behind in [(" ", True), ("\u00a0", False)]:
        await phone.heights([await send(f"Words that fill most of a line 🎩{space}Mephistopheles")])
        [left] = await phone.page.locator(".line").evaluate(LEFT_EDGES, ["🎩"])
        assert (left > 64) == stays_behind


async def test_a_name_turns_its_line_round_unless_it_is_isolated(phone, send):
    for name, in_order in [("**ليلى**", False), ("\u2068**ليلى**\u2069", True)]:
        await phone.heights([await send(f"{name} · 4 points")])
        edges = await phone.page.locator(".line").evaluate(LEFT_EDGES, ["ليلى", "4", "points"])
        assert (edges == sorted(edges)) == in_order
