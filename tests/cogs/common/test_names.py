import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from bot.store.records import Player
from cogs.common.input.people import made_by
from cogs.common.screens.names import Names
from cogs.common.spelling import clusters, looks
from rules.text import WHO, Text
from tests.harness import controls_of, text_of

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)
PIECES = ["Sam", "Sаm", "SAM", "antha", " ", "(u0)", "#2", "Player 2", "ليلى", "٣", "\u202e", "\u3164", "雪", "🇩🇪", "*"]
any_name = st.lists(st.sampled_from(PIECES), max_size=6).map("".join) | st.text(max_size=32)
tables = st.lists(st.tuples(any_name, st.sampled_from(["person", "no username", "computer"])), max_size=10).map(
    lambda seats: [
        Player(user=None if kind == "computer" else seat, name=name, username=f"u{seat}" * (kind == "person"))
        for seat, (name, kind) in enumerate(seats)
    ]
)


def people(*names):
    return [Player(user=seat, name=name, username=f"user{seat}") for seat, name in enumerate(names)]


def shown(markdown):
    return re.sub(r"\\(.)", r"\1", markdown)


def all_differ(names):
    return sum(len(looks(name)) for name in names) == len(set().union(*map(looks, names)))


@pytest.mark.parametrize("twin", ["Sam", "sam", "Ｓａｍ", "Sa\u200dm", "Sаm", "ЅАМ", "SΑΜ", "𝓢𝓪𝓶", "Sarn", "S a m"])
def test_look_alikes_get_their_usernames(twin):
    assert Names(people("Sam", "Ada", twin)).plain == ("Sam (user0)", "Ada", f"{twin} (user2)")


def test_names_that_differ_are_left_as_written():
    names = ("Sam", "Sam 🐱", "Sam 🐶", "Samuel", "Zoë", "Zoe", "Нина", "李明", "李朋", "Young")
    assert Names(people(*names)).plain == names


def test_nobody_passes_for_a_computer_or_a_seat():
    players = [*people("Cogsworth", "Player 2", "Bob 🤖", "you"), Player(name="Cogsworth")]
    expected = ("Cogsworth (user0)", "Player 2 (user1)", "Bob 🤖 (user2)", "you (user3)", "Cogsworth")
    assert Names(players).plain == expected


def test_twins_stored_without_usernames_get_their_seat_numbers():
    assert Names([Player(user=1, name="Sam"), Player(user=2, name="Sam")]).plain == ("Sam #1", "Sam #2")


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Samantha Jones", "Samantha Smith", "Bartholomew"], ["Sa…Jones", "Sa…Smith", "Barthol…"]),
        (["Samantha", "Samantha"], ["Samant…0", "Samant…1"]),
        (["🇩🇪🇩🇪🇩🇪🇩🇪🇩🇪"], ["🇩🇪🇩🇪🇩🇪…"]),
    ],
)
def test_a_short_name_keeps_what_tells_it_apart(names, short):
    assert [Names(people(*names)).short(seat, 8) for seat in range(len(names))] == short


@seeded
@given(tables, st.integers(4, 20))
def test_all_names_are_visible_and_differ_at_any_width(players, width):
    names = Names(players)
    short = [shown(names.short(seat, width)) for seat in range(len(players))]
    assert all_differ(names.plain) and all_differ(short)
    assert all(cell_len(name) <= width for name in short)
    assert all(looks(name) != {""} and len(clusters(name)) < 60 for name in (*names.plain, *short))


@seeded
@given(tables)
def test_no_name_gives_its_line_a_direction(players):
    names = Names(players)
    for seat in range(len(players)):
        line = Text("{who} 3 · 4", who=WHO[seat])
        for text in (names.say(line), names.label(line), names.short(seat, 8)):
            outside = re.sub("\u2068[^\u2066-\u2069\u202a-\u202e]*\u2069", "", text)
            turning = {"R", "AL", "AN", "RLO", "RLE", "LRO", "LRE", "PDF", "RLI", "LRI", "FSI", "PDI", "B"}
            assert not turning & set(map(unicodedata.bidirectional, outside))


def member(room, username, nick):
    return room.guild.add_member(room.env.create_user(username), nick=nick)


def rename(room, person, nick):
    room.env.backend.edit_member(room.guild.id, person.id, {"nick": nick})


async def name_of(room, person):
    table = await room.loaded()
    return table.players[table.require_seat(person.id)].name


async def test_two_sams_and_an_invisible_member_each_find_their_own_line_and_menu_entry(room):
    host, *guests = member(room, "ghost", "\u3164"), member(room, "sam_k", "Sam"), member(room, "sammy", "Sam")
    await room.open("lam2", [host, *guests])
    assert {"ghost", "Sam (sam_k)", "Sam (sammy)"} <= set(re.findall(r"\*\*(.+?)\*\*", shown(text_of(room.table()))))
    options = (await host.click(room.table(), label="Options")).response
    entries = {each["label"]: each["value"] for menu in controls_of(options) for each in menu.get("options", ())}
    assert [entries["Sam (sam_k)"], entries["Sam (sammy)"]] == [str(guest.id) for guest in guests]


async def test_a_click_or_command_in_the_server_renews_a_name_and_a_dm_leaves_it(room):
    ada, bram = member(room, "ada", "Countess"), member(room, "bram", "Stoker")
    await room.open("lam2", [ada, bram])
    rename(room, ada, "Lady L")
    await ada.click(room.table(), label="Begin")
    assert "Lady L" in text_of(room.table()) and "Countess" not in text_of(room.table())
    for _ in range(2):
        await room.take_turn(room.to_move([ada, bram]))
    assert [await name_of(room, ada), await name_of(room, bram)] == ["Lady L", "Stoker"]
    rename(room, bram, "Count")
    await bram.slash(room.channel, "lam2 pause")
    await room.restart()
    assert await name_of(room, bram) == "Count"


async def test_a_nickname_in_another_server_stays_there(room):
    ada = member(room, "ada", "Countess")
    await room.open("lam2", [ada])
    elsewhere = room.env.create_guild("Elsewhere")
    elsewhere.add_member(ada.user, nick="Stranger")
    await room.skip(1)
    stranger = await room.bot.get_guild(elsewhere.id).fetch_member(ada.id)
    await room.bot.tables.change((await room.loaded()).stored.id, "request", made_by(stranger, lambda table: None))
    assert (stranger.display_name, await name_of(room, ada)) == ("Stranger", "Countess")


async def test_a_reaction_renews_a_name(room):
    ada, bram = room.people(2)
    await room.begin("sherlock", [ada, bram])
    while not (await room.loaded()).actors or (table := await room.loaded()).game.between_rounds(table.state):
        await room.skip(1)
    rename(room, bram, "Lestrade")
    await bram.react(room.table(), str(room.table().reactions[0].emoji))
    assert await name_of(room, bram) == "Lestrade"


async def test_the_statistics_follow_a_new_name_and_tell_twins_apart(room):
    sam, bram = member(room, "sam_k", "Sam"), member(room, "bram", "Stoker")
    await room.begin("lam2", [sam, bram])
    for _ in range(6):
        await room.take_turn(room.to_move([sam, bram]))
    rename(room, bram, "Sam")
    await bram.slash(room.channel, "lam2 leave")
    board = await room.bot.store.standings.best(room.guild.id, "lam2", 10)
    assert Names.on_board(board).plain == ("Sam (sam_k)", "Sam (bram)")
