"""An owner sees what they made."""

from io import BytesIO

import pytest
from PIL import Image

from cogs.common.art import lettering, sheet
from cogs.common.entries import Entry
from cogs.lam2.screens import Lam2Screens
from cogs.terrors.screens import TerrorsScreens
from tests.cogs.parlour.boxes import BASE, TOMB, add, deck
from tests.cogs.parlour.helpers import another_server, enabled, pages_from
from tests.harness import open_room, reply_of, text_of

LONG_NAMES = [f"{number:03} {'W' * 17}*{'m' * 18}" for number in range(100)]
LONG = deck("Long", cards=[{"name": name, "side": "hero", "skill": [{"do": "draw"}]} for name in LONG_NAMES])


@pytest.fixture
def ada(room, quick_checks):
    return room.person("Ada", moderator=True)


def letters(text):
    return "".join(filter(str.isalnum, text))


async def test_adding_a_pack_answers_with_its_sheet_a_page_at_a_time(fake_redis, monkeypatch, quick_checks):
    async with open_room(monkeypatch, pictures=True) as room:
        ada = room.person("Ada", moderator=True)
        message, files = await add(room, ada, TOMB), []
        while True:
            files += message.attachments
            if "Next" not in enabled(message):
                break
            message = (await room.click(ada, message, "Next")).response
        sizes = [Image.open(BytesIO(room.env.backend.cdn.get(file.url))).size for file in files]
        assert len(sizes) > 1 and all(width == sheet.WIDTH and height <= sheet.TALLEST for width, height in sizes)
        described = " ".join(file.description for file in files)
        assert all(described.count(name) == 1 for name in ("Hiss", "Huntsman", "spirit hall"))
        assert "Huntsman" in text_of((await room.click(ada, message, "Find a card")).response)


async def test_without_pictures_the_sheet_is_text_that_stays_text(room, ada):
    loud = {"name": "@everyone **x**", "faction": "beast", "cost": 1, "wording": "<@1> [a](http://b.c)"}
    message = await add(room, ada, BASE | {"monsters": [*BASE["monsters"], loud]})
    text = "\n".join(text for text, _ in await pages_from(room, ada, message))
    assert not message.attachments and all(card["name"] in text for card in BASE["monsters"] + BASE["relics"])
    assert "everyone" in text and not any(markup in text for markup in ("@everyone", "**x**", "<@1>", "[a]("))


async def test_anyone_pages_through_a_pack_of_a_hundred_long_names_and_reads_a_card(room, ada):
    await add(room, ada, LONG)
    bram = room.person("Bram")
    await room.open("lam2", [bram])
    listed = (await bram.slash(room.channel, "lam2 cards", pack="long")).response
    pages = await pages_from(room, bram, listed)
    offered = [choice for _, controls in pages for choice in controls[0]["options"]]
    assert [choice["label"] for choice in offered] == LONG_NAMES
    assert all(name.replace("*", "\\*") in "".join(text for text, _ in pages) for name in LONG_NAMES)
    card = (await room.pick(bram, listed, "cards", offered[-1]["value"])).response
    assert "099" in text_of(card) and "Draw a card." in text_of(card)
    assert "042" in reply_of(await bram.slash(room.channel, "lam2 cards", pack="Long", card="042"))
    suggestions = await bram.autocomplete(room.channel, "lam2 cards", "card", "057", pack="Long")
    assert [choice["value"] for choice in suggestions] == [LONG_NAMES[57]]


async def test_cards_of_a_pack_are_its_own_alone_and_only_while_this_server_has_it(room, ada):
    await add(room, ada, TOMB)
    listed = (await ada.slash(room.channel, "terrors cards", pack="Cellar")).response
    assert "Huntsman" in text_of(listed) and "Cultist" not in text_of(listed)
    assert "Cultist" in reply_of(await ada.user.slash("terrors cards", pack="base", card="Cultist"))
    _, channel, there = another_server(room, ada)
    assert await room.refusal(there.slash(channel, "terrors cards", pack="Cellar")) == "no-pack"
    await ada.slash(room.channel, "parlour pack remove", pack="Cellar")
    assert await room.refusal(ada.click(listed, label="Sheet of all cards")) == "no-pack"


@pytest.mark.parametrize("screens", [Lam2Screens(), TerrorsScreens()], ids=lambda each: each.game.name)
def test_a_house_sheet_has_every_card_that_can_be_looked_up(screens):
    for pack in map(screens.game.house_pack, screens.game.house_sets):
        assert set(screens.pack_cards(pack)) - {entry.name for entry in screens.sheet(pack)} <= {"Westminster Abbey"}


def test_a_card_longer_than_a_page_is_lettered_whole_and_never_small(lettered):
    lines = ("W" * 300, "吸血鬼" * 30, *["You may destroy a card in the Street. " * 6] * 5)
    pages = sheet.pages((Entry("M" * 40, "bat", ("#000", "#111", "#fff"), "Facts", lines),))
    assert len(pages) > 1
    assert all(Image.open(BytesIO(sheet.draw_page(page))).height <= sheet.TALLEST for page in pages)
    assert min(size for size, _ in lettered) >= sheet.SMALLEST_TYPE
    drawn = "".join(text for _, text in lettered if "M" not in text)
    assert letters(drawn) == letters("".join(("Facts", *lines)))


def test_a_namesake_keeps_its_number_where_a_picture_cuts_its_name():
    _, (line,) = lettering.fit("Methuselah the Elder (2)", lettering.DISPLAY, 22, 130, 0, 22)
    assert line.text.startswith("Meth") and line.text.endswith("…(2)")
