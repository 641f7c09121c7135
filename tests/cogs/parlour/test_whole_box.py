"""Playing with only one's own cards: a second pack, none, a server's default, and names that clash."""

import pytest

from rules.catalog import export_pack, game_type
from tests.cogs.parlour.boxes import BASE, TOMB, add, deck, toml
from tests.cogs.parlour.helpers import fast_forward
from tests.cogs.terrors.duel import menu_of, overlord
from tests.harness import controls_of, reply_of, text_of

HOUSE = None
HELL, LONDON = deck("Hell"), deck("London", "original")


@pytest.fixture
def ada(room, quick_checks):
    return room.person("Ada", moderator=True)


async def on_table(room, channel=None):
    """Each set's pack."""
    game = (await room.loaded(channel)).game
    return [HOUSE if pack == game.house_pack(name) else pack.name for name, pack in game.packs.items()]


async def opened(room, person, game, **options):
    assert await room.refusal(person.slash(room.channel, f"{game} start", **options)) is None
    found, lobby = await on_table(room), text_of(room.table())
    assert all(f"**{name}**" in lobby for name in found if name != HOUSE)
    assert ("ouse cards" in lobby) == (HOUSE in found)
    await person.slash(room.channel, f"{game} end")
    return found


async def default(room, person, game, **options):
    return await person.slash(room.channel, "parlour pack default", game=game, **options)


async def suggested(room, person, command, option, **filled):
    return [choice["value"] for choice in await person.autocomplete(room.channel, command, option, "", **filled)]


async def set_option(room, host, name, value):
    page = (await host.click(room.table(), label="Options")).response
    menu = next(each for each in controls_of(page) if each["custom_id"].endswith(f":{name}"))
    await room.pick(host, page, menu["custom_id"], value)


@pytest.mark.parametrize(
    ("game", "packs", "options", "expected"),
    [
        ("terrors", [BASE, TOMB], {"pack": "attic", "expansion": "CELLAR", "havens": True}, ["Attic", "Cellar"]),
        ("terrors", [BASE], {"pack": "Attic", "expansion": " None"}, ["Attic"]),
        ("terrors", [], {"expansion": "none"}, [HOUSE]),
        ("lam2", [HELL, LONDON], {"pack": "London", "expansion": "Hell"}, ["Hell", "London"]),
    ],
)
async def test_a_box_is_played_to_the_end_and_again_in_a_rematch(room, ada, game, packs, options, expected):
    for pack in packs:
        await add(room, ada, pack)
    await room.begin(game, [ada, room.person("Bram")], **options)
    await room.restart()
    assert await on_table(room) == expected
    await fast_forward(room)
    await ada.click(room.table(), label="Rematch")
    assert (await room.loaded()).record.phase == "lobby" and await on_table(room) == expected


async def test_the_packs_that_are_named_bring_their_sets_to_the_table(room, ada):
    await add(room, ada, BASE, TOMB, HELL, LONDON)
    assert await opened(room, ada, "terrors", expansion="Cellar") == [HOUSE, "Cellar"]
    assert await opened(room, ada, "terrors", pack="Attic", expansion="Reptile Tomb") == ["Attic", HOUSE]
    assert await opened(room, ada, "lam2", pack="London") == ["London"]
    assert await opened(room, ada, "lam2", expansion="London") == [HOUSE, "London"]
    assert await opened(room, ada, "lam2", pack="London", expansion="none") == ["London"]
    assert await suggested(room, ada, "terrors start", "expansion") == ["Attic", "Cellar", "none", "reptile-tomb"]


async def test_what_cannot_be_played_is_refused_and_opens_nothing(room, ada):
    await add(room, ada, BASE, TOMB, HELL, LONDON, BASE | {"name": "Lonely", "overlords": BASE["overlords"][:1]})
    for game, options, reason, cause in [
        ("terrors", {"expansion": "Celar"}, "no-pack", "Celar"),
        ("terrors", {"expansion": "none", "havens": True}, "havens", "Havens"),
        ("terrors", {"pack": "Cellar", "expansion": "none"}, "pack", "base set"),
        ("terrors", {"pack": "Lonely", "expansion": "none"}, "pack", "overlords"),
        ("terrors", {"pack": "Attic", "expansion": "Lonely"}, "same-set", "base"),
        ("lam2", {"pack": "Hell", "expansion": "London", "deck": "original"}, "pack", "deck"),
        ("lam2", {"expansion": "none", "deck": "combined"}, "pack", "deck"),
    ]:
        assert await room.refusal(ada.slash(room.channel, f"{game} start", **options)) == reason
        assert cause in reply_of(await ada.slash(room.channel, f"{game} start", **options))
    assert not room.public()


async def test_the_host_takes_the_expansion_out_and_gets_the_very_same_one_back(room, ada):
    await add(room, ada, BASE, TOMB)
    await room.open("terrors", [ada], pack="Attic", expansion="Cellar", havens=True)
    await set_option(room, ada, "expansion", "False")
    assert await on_table(room) == ["Attic"] and "Cellar" not in text_of(room.table())
    assert not (await room.loaded()).game.options.havens
    await ada.slash(room.channel, "parlour pack remove", pack="Cellar")
    await set_option(room, ada, "expansion", "True")
    assert await on_table(room) == ["Attic", "Cellar"]


async def test_a_default_serves_every_way_of_opening_a_table_but_learning(room, ada):
    bram = room.person("Bram")
    await add(room, ada, BASE, TOMB)
    await default(room, ada, "terrors", pack="Attic", expansion="Cellar")
    await room.restart()
    assert "**Attic** and **Cellar**" in reply_of(await bram.slash(room.channel, "parlour pack list"))
    assert await opened(room, bram, "terrors") == ["Attic", "Cellar"]
    assert await opened(room, bram, "lam2") == [HOUSE]

    async def help_page():
        return (await bram.slash(room.channel, "parlour help")).response

    await bram.click(await help_page(), custom_id="play::terrors")
    assert await on_table(room) == ["Attic", "Cellar"]
    await bram.click((await bram.slash(room.channel, "terrors start")).response, label="Open mine in a thread")
    await bram.click((await bram.context_menu(room.channel, "Challenge", ada)).response, label="Terrors of London")
    await bram.click((await bram.click(await help_page(), label="Learn to play")).response, custom_id="learn::terrors")
    in_threads = [await on_table(room, thread) for thread in sorted(room.channel.threads, key=lambda each: each.id)]
    assert in_threads == [["Attic", "Cellar"], ["Attic", "Cellar"], [HOUSE, HOUSE]]


async def test_what_start_names_comes_before_the_default(room, ada):
    await add(room, ada, BASE, TOMB, BASE | {"name": "Loft"}, HELL, LONDON)
    await default(room, ada, "terrors", pack="Attic", expansion="Cellar")
    assert await suggested(room, ada, "terrors start", "pack") == ["Attic", "Cellar", "Loft", "house"]
    assert await opened(room, ada, "terrors", pack="Loft") == ["Loft", "Cellar"]
    assert await opened(room, ada, "terrors", expansion="none") == ["Attic"]
    assert await opened(room, ada, "terrors", pack="house") == [HOUSE, HOUSE]
    await default(room, ada, "terrors", pack="Attic", expansion="none")
    assert await opened(room, ada, "terrors") == ["Attic"]
    assert await opened(room, ada, "terrors", havens=True) == ["Attic", HOUSE]
    assert await opened(room, ada, "terrors", pack="Cellar") == ["Attic", "Cellar"]
    await default(room, ada, "lam2", pack="London")
    assert await opened(room, ada, "lam2") == ["London"]
    assert await opened(room, ada, "lam2", deck="sherlock-in-hell") == [HOUSE]
    assert await opened(room, ada, "lam2", deck="combined") == [HOUSE, "London"]


async def test_a_default_is_checked_follows_its_packs_and_can_be_cleared(room, ada):
    await add(room, ada, BASE, TOMB)
    await default(room, ada, "terrors", pack="Attic", expansion="Cellar")
    assert await room.refusal(default(room, ada, "terrors", pack="Cellar", expansion="none")) == "pack"
    assert "**Attic** and **Cellar**" in reply_of(await default(room, ada, "terrors"))
    assert "⚠️" in text_of(await add(room, ada, BASE | {"name": "Cellar"}))
    assert len(await opened(room, ada, "terrors")) == 2
    await ada.slash(room.channel, "parlour pack remove", pack="cellar")
    await add(room, ada, TOMB)
    assert await opened(room, ada, "terrors") == ["Attic", HOUSE]
    await default(room, ada, "terrors", pack="house")
    assert await opened(room, ada, "terrors") == [HOUSE, HOUSE]


@pytest.mark.parametrize("name", ["original", "Sherlock-in-Hell", "Sherlock in Hell", "none", "house"])
async def test_a_pack_named_like_a_house_set_or_a_word_of_ours_hides_nothing(room, ada, name):
    own, squatter = deck("Own", "original") | {"name": name}, deck("Squatter") | {"name": f"{name} (this server)"}
    await add(room, ada, own, squatter)
    files = set()
    for label in await suggested(room, ada, "parlour pack export", "pack", game="lam2"):
        exported = await ada.slash(room.channel, "parlour pack export", game="lam2", pack=label)
        files |= {room.env.backend.cdn.get(file.url) for file in exported.response.attachments}
    house = {export_pack("lam2", each).encode() for each in game_type("lam2").house_sets}
    assert files >= {toml(own), toml(squatter), *house}
    assert await opened(room, ada, "lam2", pack=name) == [name]
    tables = [
        await opened(room, ada, "lam2", expansion=e) for e in await suggested(room, ada, "lam2 start", "expansion")
    ]
    assert [HOUSE, name] in tables and [HOUSE] in tables and [HOUSE, HOUSE] in tables
    labels = await suggested(room, ada, "lam2 cards", "pack")
    assert len({reply_of(await ada.slash(room.channel, "lam2 cards", pack=label)) for label in labels}) == 4


async def test_two_overlords_of_one_name_are_two_entries_and_each_is_played_as_itself(room, ada):
    bram, name = room.person("Bram"), game_type("terrors").house_pack("reptile-tomb").overlords[0].name
    await add(room, ada, BASE | {"overlords": [overlord(name, ["Toad", "Hex"])]})
    await room.begin("terrors", [ada, bram], first=ada, pack="Attic")
    for person, label in ((ada, f"{name} (2) ("), (bram, f"{name} (30 ")):
        menu = menu_of(room.dm(person), "overlord")
        (choice,) = [option for option in menu["options"] if option["label"].startswith(label)]
        await room.pick(person, room.dm(person), menu["custom_id"], choice["value"])
    assert "Toad" in text_of(room.dm(bram)) and "Toad" not in text_of(room.dm(ada))
    assert "Toad" in reply_of(await ada.slash(room.channel, "terrors cards", card=name))
    assert "Toad" not in reply_of(await ada.slash(room.channel, "terrors cards", card=f"{name} (2)"))
