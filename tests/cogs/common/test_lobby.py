import discord
import pytest

from cogs.common.input.durations import parse_timer
from cogs.common.screens.controls import control
from rules.game import Refusal
from tests.harness import controls_of, labels_of, reply_of, text_of


async def test_the_starter_is_seated_as_host_and_the_cards_are_called_house_cards(room):
    await room.open("lam2", room.people(1))
    assert labels_of(room.table()) == ["Join", "Leave", "How to play", "Invite", "Options", "Add computer", "Begin"]
    assert "**Ada** · host" in text_of(room.table())
    assert "House cards" in text_of(room.table())


@pytest.mark.parametrize("label", ["Begin", "Add computer"])
async def test_only_the_host_begins_or_adds_computers(room, label):
    ada, bram = room.people(2)
    await room.open("lam2", [ada, bram])
    before = text_of(room.table())
    assert await room.refusal(bram.click(room.table(), label=label)) == "not-host"
    assert text_of(room.table()) == before


async def test_a_game_needs_enough_players_and_nobody_sits_twice(room):
    (ada,) = room.people(1)
    await room.open("lam2", [ada])
    assert await room.refusal(ada.click(room.table(), label="Begin")) == "too-few"
    assert await room.refusal(ada.click(room.table(), label="Join")) == "seated"


async def test_hosting_passes_on_and_an_empty_lobby_closes(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada, bram], computers=1)
    await ada.click(room.table(), label="Leave")
    assert "**Bram** · host" in text_of(room.table())
    await bram.slash(room.channel, "lam2 leave")
    assert "Everyone left" in text_of(room.table())
    assert await room.refusal(ada.slash(room.channel, "lam2 start")) is None


async def test_someone_whom_the_host_removed_cannot_rejoin(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada, bram], computers=1)
    assert await room.refusal(bram.click(room.table(), label="Options")) == "not-host"
    page = (await ada.click(room.table(), label="Options")).response
    page = (await room.pick(ada, page, "remove", str(bram.id))).response
    await room.pick(ada, page, "remove", "Cogsworth")
    assert "removed you" in text_of(room.dm(bram))
    assert "Players (1 of 6)" in text_of(room.table())
    assert await room.refusal(bram.click(room.table(), label="Join")) == "removed"


async def test_the_host_chooses_the_computers_level(room):
    (ada,) = room.people(1)
    await room.open("lam2", [ada], computers=1)
    await room.pick(ada, room.table(), "level", "hard")
    assert "🤖 · hard" in text_of(room.table())


async def test_an_idle_lobby_expires(room):
    (ada,) = room.people(1)
    await room.open("lam2", [ada])
    await room.skip(14 * 60)
    assert "Join" in labels_of(room.table())
    await room.skip(61)
    assert "nobody began" in text_of(room.table()) and "nobody began" in text_of(room.dm(ada))
    await room.click(ada, room.dm(ada), "Open a new table")
    assert "**Ada** · host" in text_of(room.table())


async def test_a_lobby_outlasts_an_outage(room):
    await room.open("lam2", room.people(1))
    await room.env.advance_time(2)
    await room.jump(1000)
    assert "Join" in labels_of(room.table())


async def test_a_full_table_can_switch_to_the_combined_deck(room):
    *six, gwen = room.people(7)
    await room.open("lam2", six)
    assert "full" in reply_of(await gwen.click(room.table(), label="Join"))
    await six[0].click(room.table(), label="Combine decks for 10 seats")
    assert "Players (6 of 10)" in text_of(room.table())
    await gwen.click(room.table(), label="Join")
    await six[0].click(room.table(), label="Begin")
    record = (await room.loaded()).record
    assert (record.phase, len(record.players), record.setup.options["deck"]) == ("playing", 7, "combined")


async def test_the_enlarge_button_of_version_1_still_combines_the_decks(room, monkeypatch):
    six = room.people(6)

    def old(action, table, argument=""):
        return control("enlarge", table) if argument == "deck=combined" else control(action, table, argument)

    with monkeypatch.context() as patch:
        patch.setattr("cogs.common.screens.lobby.control", old)
        await room.open("lam2", six)
    await six[0].click(room.table(), custom_id=control("enlarge", (await room.loaded()).stored.id))
    assert "Players (6 of 10)" in text_of(room.table())


async def test_five_players_are_offered_a_match_in_one_tap(room):
    *four, edith = room.people(5)
    await room.open("lam2", four)
    assert "Play a match of 3" not in labels_of(room.table())
    await edith.click(room.table(), label="Join")
    assert await room.refusal(edith.click(room.table(), label="Play a match of 3")) == "not-host"
    await four[0].click(room.table(), label="Play a match of 3")
    assert "A match of 3 games" in text_of(room.table()) and "Play a match of 3" not in labels_of(room.table())


@pytest.mark.parametrize("game", ["lam2", "sherlock", "terrors"])
async def test_the_host_can_make_every_change_that_the_options_page_offers(room, game):
    (ada,) = room.people(1)
    await room.open(game, [ada], **{"deck": "combined"} if game == "lam2" else {})
    page = (await ada.click(room.table(), label="Options")).response
    changed = set()
    for menu in reversed(controls_of(page)):
        name = menu["custom_id"].rpartition(":")[2] or "timer"
        changed.add(name)
        for choice in menu["options"]:
            page = (await room.pick(ada, page, menu["custom_id"], choice["value"])).response
            table = await room.loaded()
            assert str((dict(table.game.options) | {"timer": table.record.setup.timer})[name]).removesuffix(
                ".0"
            ) == choice["value"].removesuffix(".0")
            assert choice["label"] in [each["placeholder"] for each in controls_of(page)]
    game_type = room.bot.tables.games.types[game]
    assert changed == {*game_type.options_type.model_fields, *([] if game_type.real_time else ["timer"])}


async def test_options_cannot_seat_fewer_than_are_there(room):
    seven = room.people(7)
    await room.open("lam2", seven, deck="combined")
    page = (await seven[0].click(room.table(), label="Options")).response
    assert await room.refusal(room.pick(seven[0], page, "option", "original")) == "too-many"


async def test_the_lobby_is_true_about_jekyll_and_about_the_clock(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada], computers=1, deck="combined", timer="1h30m")
    assert "Playing Jekyll or Hyde discards the other" in text_of(room.table())
    assert "No clock while you are the only person" in text_of(room.table())
    await bram.click(room.table(), label="Join")
    assert "No clock" not in text_of(room.table()) and "90 minutes for each turn" in text_of(room.table())


async def test_those_who_find_a_table_full_share_a_second_one(room):
    ada, bram, cora, dorian = room.people(4)
    await room.open("terrors", [ada, bram], havens=True, timer="5m")
    for person in (cora, dorian):
        offer = await person.click(room.table(), label="Join")
        await person.click(offer.response, label="Sit at a second table")
    (thread,) = room.channel.threads
    record = (await room.loaded(thread)).record
    assert [player.name for player in record.players] == ["Cora", "Dorian"]
    assert (record.setup.options, record.setup.timer) == ({"havens": True}, 300)


async def test_the_host_hears_once_that_the_lobby_can_begin_and_begins_from_the_dm(room):
    ada, bram, cora = room.people(3)
    await room.open("lam2", [ada, bram, cora])
    await room.restart()
    (notice,) = room.dms(ada)
    assert "can begin" in text_of(notice)
    await room.click(ada, notice, "Begin")
    assert (await room.loaded()).record.phase == "playing"
    assert not any("can begin" in text_of(message) for message in room.dms(ada))


async def test_a_host_with_closed_dms_is_mentioned_until_that_is_untrue(room):
    ada, bram = room.people(2)
    room.env.inject_error("POST", f"/channels/{ada.user.dm_channel.id}/messages", status=403, code=50007, times=None)
    await room.open("lam2", [ada, bram])
    assert text_of(room.public()[-1]).startswith(f"{ada.mention} · Your lobby")
    await bram.click(room.table(), label="Leave")
    assert len(room.public()) == 1


async def test_joining_and_leaving_cannot_pester_the_host(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada])
    for label in ["Join", "Leave"] * 6:
        await bram.click(room.table(), label=label)
    assert sum("can begin" in sent for sent in room.sent_to(ada.user.dm_channel)) == 3


async def test_if_the_host_does_not_come_anyone_seated_can_begin(room):
    ada, bram, cora = room.people(3)
    await room.open("lam2", [ada, bram])
    await room.skip(4 * 60)
    assert await room.refusal(bram.click(room.table(), label="Begin")) == "not-host"
    await room.skip(61)
    assert "Anyone seated can press" in text_of(room.table())
    assert await room.refusal(cora.click(room.table(), label="Begin")) == "not-host"
    await room.click(bram, room.dm(bram), "Begin")
    assert (await room.loaded()).record.phase == "playing"


async def test_a_silent_host_who_has_left_the_server_loses_the_seat(room):
    ada, bram, cora = room.people(3)
    await room.open("lam2", [ada, bram, cora])
    room.env.backend.remove_member(room.guild.id, ada.id)
    await room.skip(5 * 60 + 1)
    record = (await room.loaded()).record
    assert (record.host, [player.name for player in record.players]) == (bram.id, ["Bram", "Cora"])
    assert "can begin" in text_of(room.dm(bram))


async def test_first_says_so_when_it_cannot_be_honoured(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada], computers=1, first=bram)
    assert f"{bram.mention} goes first if they join" in text_of(room.table())
    await ada.click(room.table(), label="Begin")
    assert "chance chose who starts" in text_of(room.dms(ada)[0])


async def test_a_second_start_links_to_the_first_and_offers_a_thread(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada])
    offer = await bram.slash(room.channel, "lam2 start", games=3)
    assert str(room.table().id) in reply_of(offer)
    await bram.click(offer.response, label="Open mine in a thread")
    assert await room.refusal(bram.click(offer.response, label="Open mine in a thread")) == "outdated"
    (thread,) = room.channel.threads
    assert "A match of 3 games" in text_of(room.table(thread))
    assert "**Ada** · host" in text_of(room.table())


async def test_a_user_may_sit_at_several_tables(room):
    (ada,) = room.people(1)
    await room.begin("lam2", [ada], computers=1, first=ada)
    await ada.slash(room.channel, "lam2 start", thread=True, first=ada)
    (thread,) = room.channel.threads
    for label in ("Add computer", "Begin"):
        await ada.click(room.table(thread), label=label)
    here, there = room.dms(ada)
    assert f"<#{room.channel.id}>" in here.content and f"<#{thread.id}>" in there.content
    await room.click(ada, there, "Draw")
    assert len(await room.events(thread)) > len(await room.events())


@pytest.mark.parametrize(
    ("game", "denied", "named"),
    [
        ("lam2", "send_messages", "Send Messages"),
        ("sherlock", "add_reactions", "Add Reactions"),
        ("sherlock", "read_message_history", "Read Message History"),
    ],
)
async def test_a_missing_permission_is_named_before_a_game_starts(room, game, denied, named):
    overwrites = {room.guild.me: discord.PermissionOverwrite(**{denied: False})}
    channel = room.guild.create_text_channel("quiet", overwrites=overwrites)
    assert named in reply_of(await room.person("Ada").slash(channel, f"{game} start"))
    assert not room.public(channel)


async def test_commands_say_when_there_is_no_table_or_another_game(room):
    (ada,) = room.people(1)
    assert "/lam2 start" in reply_of(await ada.slash(room.channel, "lam2 hand"))
    await room.open("sherlock", [ada])
    assert await room.refusal(ada.slash(room.channel, "lam2 table")) == "other-game"


@pytest.mark.parametrize("game", ["lam2", "sherlock", "terrors"])
async def test_the_rules_fit_a_phone_with_the_differences_a_click_away(room, game):
    (ada,) = room.people(1)
    first = (await ada.slash(room.channel, f"{game} rules")).response
    assert len(text_of(first)) < 900
    page = next(control for control in controls_of(first) if "box" in control["label"].lower())
    assert "house" in reply_of(await ada.click(first, custom_id=page["custom_id"])).lower()


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("90", 90),
        ("90s", 90),
        (" 10 M ", 600),
        ("1.5h", 5400),
        ("2 minutes", 120),
        ("1d", 86_400),
        ("1h30m", 5400),
        ("1 hour 30 min", 5400),
        ("1h30", 5400),
        ("1 day, 2 hours and 1s", 93_601),
        (".5h", 1800),
        ("7d", 604_800),
        ("1 week", 604_800),
        ("Off", 0),
    ],
)
def test_timers_are_read_as_people_write_them(typed, seconds):
    assert parse_timer(typed) == seconds


@pytest.mark.parametrize("typed", ["", "soon", "-5", "9", "8d", "1 1", "h", "1h soon", "1e9", "10x", "9" * 5000, "١٢"])
def test_a_bad_timer_is_refused(typed):
    with pytest.raises(Refusal, match="timer"):
        parse_timer(typed)
