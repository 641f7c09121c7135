import asyncio
from io import BytesIO

import discord
import pytest
from openpyxl import load_workbook

from bot.store import keys
from bot.store.packs import PACKS_PER_SERVER, ServerPack
from rules.catalog import export_pack, house_sets
from rules.game import Refusal
from rules.packs import MOST_WORKBOOK_BYTES
from tests.cogs.parlour.helpers import another_server, fast_forward, pack_file, pages_from
from tests.harness import labels_of, reply_of, text_of
from tests.rules.packs.workbook.editing import cell, read, saved

SETS = [(game, name) for game, names in house_sets().items() for name in names]


@pytest.fixture
def ada(room, quick_checks):
    return room.person("Ada", moderator=True)


async def pack(room, person, command, **options):
    return await person.slash(room.channel, f"parlour pack {command}", **options)


def attached(room, result, suffix=".toml"):
    (file,) = (each for each in result.response.attachments if each.filename.endswith(suffix))
    return file.filename, room.env.backend.cdn.get(file.url)


async def suggested(person, channel, command, typed="", **filled):
    return [choice["value"] for choice in await person.autocomplete(channel, command, "pack", typed, **filled)]


async def cards_here(room, person):
    pages = await pages_from(room, person, (await person.slash(room.channel, "lam2 cards")).response)
    return " ".join(text for text, _ in pages)


@pytest.mark.parametrize(("game", "house_set"), SETS)
async def test_each_house_set_can_be_exported_and_added_again(room, ada, game, house_set):
    file = attached(room, await pack(room, ada, "export", game=game, pack=house_set.upper()))
    assert file == (f"{game}-{house_set}.toml", export_pack(game, house_set).encode())
    assert reply_of(await pack(room, ada, "add", file=file)).startswith("Added")
    assert f"in place of `{house_set}`" in reply_of(await pack(room, ada, "list"))


async def test_a_pack_is_listed_replaced_exported_as_written_and_removed(room, ada):
    assert "no packs yet" in reply_of(await pack(room, ada, "list"))
    await pack(room, ada, "add", file=pack_file())
    name, content = pack_file("OUR BOX", Watson="Wätson")
    as_saved = content.decode().replace("\n", "\r\n").encode("utf-16")
    assert "Replaced **OUR BOX**" in reply_of(await pack(room, ada, "add", file=(name, as_saved)))
    assert "(1 of 20)" in reply_of(await pack(room, ada, "list"))
    exported = await pack(room, ada, "export", game="lam2", pack=" our  box")
    assert attached(room, exported) == ("lam2-our-box.toml", content)
    assert await suggested(ada, room.channel, "parlour pack export", "o", game="lam2") == [
        "OUR BOX",
        "original",
        "sherlock-in-hell",
    ]
    assert await suggested(ada, room.channel, "parlour pack remove") == ["OUR BOX"]
    assert "Removed **OUR BOX**" in reply_of(await pack(room, ada, "remove", pack="our box"))
    assert await room.refusal(pack(room, ada, "remove", pack="our box")) == "no-pack"
    assert await room.refusal(pack(room, ada, "export", game="lam2", pack="Our Box")) == "no-pack"


@pytest.mark.parametrize(("game", "title", "heading", "typed", "printed"), [
    ("lam2", "Cards", "Skill", "draw 2 cards then shuffle the deck", "Draw two cards, then shuffle the deck."),
    ("terrors", "Monsters", "Play", "gain three power, draw a card", "+3 Power. Draw a card."),
])  # fmt: skip
async def test_a_workbook_is_exported_edited_added_and_exported_again(room, ada, game, title, heading, typed, printed):
    name, content = attached(room, await pack(room, ada, "export", game=game), ".xlsx")
    workbook = load_workbook(BytesIO(content))
    cell(workbook["Pack"], "Name", 2).value = "Our Box"
    effect = cell(workbook[title], heading, 2)
    effect.value = typed.replace("card", "crad")
    refused = reply_of(await pack(room, ada, "add", file=(name, saved(workbook))))
    assert f'sheet "{title}", cell {effect.coordinate}' in refused and printed in refused
    effect.value = typed
    added = await pack(room, ada, "add", file=(name, saved(workbook)))
    assert reply_of(added).startswith("Added **Our Box**")
    assert printed in " ".join(text for text, _ in await pages_from(room, ada, added.response))
    again = await pack(room, ada, "export", game=game, pack="Our Box")
    name, content = attached(room, again, ".xlsx")
    assert name == f"{game}-our-box.xlsx" and load_workbook(BytesIO(content))[title][effect.coordinate].value == printed
    assert read(content) == read(attached(room, again)[1]) == read(workbook)


async def test_a_pack_that_gives_no_workbook_is_still_exported_as_written(room, ada):
    old = ServerPack(name="Old", replaces="original", content="{}", source="# mine")
    await room.bot.store.packs.put(room.guild.id, "lam2", old)
    exported = await pack(room, ada, "export", game="lam2", pack="Old")
    assert attached(room, exported)[1] == b"# mine" and "could not make a workbook" in reply_of(exported)


async def test_a_name_that_two_games_share_is_not_removed_by_guess(room, ada):
    await pack(room, ada, "add", file=pack_file())
    await pack(room, ada, "add", file=pack_file(game="terrors", house_set="base"))
    assert await room.refusal(pack(room, ada, "remove", pack="Our Box")) == "ambiguous"
    await pack(room, ada, "remove", pack="Our Box", game="lam2")
    assert await suggested(ada, room.channel, "lam2 start") == []
    assert await suggested(ada, room.channel, "terrors start") == ["Our Box"]


async def test_every_pack_command_but_the_list_takes_manage_server(room, ada):
    await pack(room, ada, "add", file=pack_file())
    bram = room.person("Bram")
    tries = {"add": {"file": pack_file("Mine")}, "export": {"game": "lam2"}, "remove": {"pack": "Our Box"}}
    tries["default"] = {"game": "lam2", "pack": "Our Box"}
    for command, options in tries.items():
        assert await room.refusal(pack(room, bram, command, **options)) == "not-manager"
    assert "Our Box" in reply_of(await pack(room, bram, "list"))
    assert await suggested(bram, room.channel, "lam2 start") == ["Our Box"]


async def test_a_file_too_large_is_never_downloaded_and_a_failed_download_is_named(room, ada, monkeypatch):
    reads = []

    async def read(attachment):
        reads.append(attachment.size)
        raise ConnectionResetError

    monkeypatch.setattr(discord.Attachment, "read", read)
    assert "2,049 KB" in reply_of(await pack(room, ada, "add", file=("big.xlsx", b"#" * (MOST_WORKBOOK_BYTES + 1))))
    assert await room.refusal(pack(room, ada, "add", file=("big.xlsx", b"#" * MOST_WORKBOOK_BYTES))) == "download"
    assert reads == [MOST_WORKBOOK_BYTES]


async def test_a_faulty_file_names_its_fault_and_leaves_the_earlier_pack(room, ada):
    await pack(room, ada, "add", file=pack_file())
    for content, cause in [(b"\x89PNG", "a picture"), (b"", "is empty"), (pack_file()[1] + b"\n= 1", "line ")]:
        refused = await pack(room, ada, "add", file=("pack.toml", content))
        assert "not added" in reply_of(refused) and cause in reply_of(refused) and not refused.response.attachments
    assert attached(room, await pack(room, ada, "export", game="lam2", pack="Our Box"))[1] == pack_file()[1]


async def test_many_problems_come_as_plain_text_and_whole_in_a_file(room, ada):
    cards = "".join(f'\n[[cards]]\nname = "@everyone <@1> **{n}"\nside = "herro"\nicons = 1' for n in range(40))
    refused = await pack(room, ada, "add", file=("pack.toml", pack_file()[1] + cards.encode()))
    shown, listed = reply_of(refused), attached(room, refused, ".txt")[1].decode()
    assert len(shown) < 2000 and "\\*\\*0" in shown and "@everyone" not in shown and "<@1>" not in shown
    assert all(f'**{number}"' in listed for number in range(40))


async def test_a_packs_name_stays_text_wherever_it_is_shown(room, ada):
    name = "@everyone **x** [a](http://b.c) <@1>"
    shown = [reply_of(await pack(room, ada, "add", file=pack_file(name))), reply_of(await pack(room, ada, "list"))]
    await room.open("lam2", [ada], pack=name)
    shown += [text_of(room.table()), reply_of(await pack(room, ada, "export", game="lam2", pack=name))]
    shown += [reply_of(await pack(room, ada, "remove", pack=name))]
    for message in shown:
        assert "@\u200beveryone \\*\\*x\\*\\* \\[a\\]" in message and "<@1>" not in message


async def test_the_limit_holds_when_packs_come_at_once_and_a_full_server_can_still_replace(room, ada):
    store = room.bot.store.packs
    packs = [ServerPack(name=f"Box {n}", replaces="original", content="", source="") for n in range(25)]
    results = await asyncio.gather(*(store.put(room.guild.id, "lam2", one) for one in packs), return_exceptions=True)
    assert sum(isinstance(result, Refusal) for result in results) == 25 - PACKS_PER_SERVER
    assert await room.refusal(pack(room, ada, "add", file=pack_file())) == "too-many"
    kept = (await store.names(room.guild.id))[0][1]
    assert "Replaced" in reply_of(await pack(room, ada, "add", file=pack_file(kept)))


async def test_a_full_list_of_long_names_is_paged_whole(room, ada):
    names = [f"{number:02}{'W' * 38}" for number in range(PACKS_PER_SERVER)]
    for name in names:
        one = ServerPack(name=name, replaces="original", content="", source="")
        await room.bot.store.packs.put(room.guild.id, "lam2", one)
    pages = await pages_from(room, ada, (await pack(room, ada, "list")).response)
    assert len(pages) > 1 and all(sum(name in text for text, _ in pages) == 1 for name in names)


async def test_a_pack_that_cannot_be_read_is_named_and_can_be_removed(room, ada):
    await room.bot.store.database.call(
        "HSET", keys.beside(room.guild.id, "server-packs", room.guild.id), "lam2:Old", "{"
    )
    assert "cannot be read" in reply_of(await pack(room, ada, "list"))
    assert await room.refusal(ada.slash(room.channel, "lam2 start", pack="Old")) == "unreadable"
    assert "Removed" in reply_of(await pack(room, ada, "remove", pack="Old"))


async def test_a_pack_stands_in_for_its_own_set_alone_or_combined(room, ada):
    added = await pack(room, ada, "add", file=pack_file(house_set="original", Dracula="Orlok"))
    assert "`pack:` Our Box" in reply_of(added)
    assert await room.refusal(ada.slash(room.channel, "lam2 start", pack="Our Box", deck="sherlock-in-hell")) == "pack"
    for deck in ("original", "combined"):
        await room.open("lam2", [ada], pack="our box", deck=deck)
        assert "pack **Our Box**" in text_of(room.table())
        cards = await cards_here(room, ada)
        assert "Orlok" in cards and "Dracula" not in cards and ("Watson" in cards) == (deck == "combined")
        await ada.slash(room.channel, "lam2 end")


async def test_replacing_or_removing_a_pack_never_disturbs_its_table(room, ada):
    people = [ada, room.person("Bram")]
    await pack(room, ada, "add", file=pack_file(Watson="Hastings"))
    await room.begin("lam2", people, pack="Our Box")
    for command, options in [("add", {"file": pack_file(Watson="Bunter")}), ("remove", {"pack": "Our Box"})]:
        await pack(room, ada, command, **options)
        await room.restart()
        assert "Hastings" in await cards_here(room, ada)
    await fast_forward(room)
    assert "wins" in text_of(room.table()) and "Rematch" in labels_of(room.table())
    assert await room.refusal(ada.click(room.table(), label="Rematch")) == "no-pack"


async def test_one_server_cannot_reach_the_packs_of_another(room, ada):
    await pack(room, ada, "add", file=pack_file())
    # Not even from the same partition.
    twin = next(n for n in range(10**17, 10**18) if keys.partition_of(n) == keys.partition_of(room.guild.id))
    _, channel, there = another_server(room, ada, moderator=True, id=twin)
    assert await suggested(there, channel, "lam2 start") == []
    assert "no packs yet" in reply_of(await there.slash(channel, "parlour pack list"))
    assert await room.refusal(there.slash(channel, "lam2 start", pack="Our Box")) == "no-pack"
    assert await room.refusal(there.slash(channel, "parlour pack export", game="lam2", pack="Our Box")) == "no-pack"
    assert await room.refusal(there.slash(channel, "parlour pack remove", pack="Our Box")) == "no-pack"
    assert await suggested(ada, room.channel, "lam2 start", "box") == ["Our Box"]


@pytest.mark.slow
async def test_a_pack_and_its_problems_come_back_from_a_real_worker(room):
    ada = room.person("Ada", moderator=True)
    assert "Added" in reply_of(await pack(room, ada, "add", file=pack_file(game="terrors", house_set="base")))
    assert "did you mean" in reply_of(await pack(room, ada, "add", file=pack_file(icons="icosn"))).lower()
    workbook = attached(room, await pack(room, ada, "export", game="terrors", pack="Our Box"), ".xlsx")
    assert "Replaced" in reply_of(await pack(room, ada, "add", file=workbook))
    await room.open("terrors", [ada], pack="Our Box")
    assert "pack **Our Box**" in text_of(room.table())
