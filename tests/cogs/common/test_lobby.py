import discord
import pytest

from cogs.common.input.opening import parse_timer
from rules.game import Refusal
from tests.harness import controls_of, labels_of, reply_of, text_of


async def test_the_starter_is_seated_as_host_and_the_cards_are_called_house_cards(room):
    await room.open("lam2", room.people(1))
    assert labels_of(room.table()) == ["Join", "Leave", "How to play", "Add computer", "Begin"]
    assert "**Ada** · host" in text_of(room.table())
    assert "House cards" in text_of(room.table())


@pytest.mark.parametrize("label", ["Begin", "Add computer"])
async def test_only_the_host_begins_or_adds_computers(room, label):
    ada, bram = room.people(2)
    await room.open("lam2", [ada, bram])
    before = text_of(room.table())
    assert "Only the host" in reply_of(await bram.click(room.table(), label=label))
    assert text_of(room.table()) == before


async def test_a_game_needs_enough_players_and_nobody_sits_twice(room):
    (ada,) = room.people(1)
    await room.open("lam2", [ada])
    assert "needs 2 players" in reply_of(await ada.click(room.table(), label="Begin"))
    assert "already have a seat" in reply_of(await ada.click(room.table(), label="Join"))


async def test_hosting_passes_on_and_an_empty_lobby_closes(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada, bram], computers=1)
    await ada.click(room.table(), label="Leave")
    assert "**Bram** · host" in text_of(room.table())
    await bram.slash(room.channel, "lam2 leave")
    assert "Everyone left" in text_of(room.table())
    assert "table is open" in reply_of(await ada.slash(room.channel, "lam2 start"))


async def test_someone_whom_the_host_removed_cannot_rejoin(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada, bram], computers=1)
    assert "Only the host" in reply_of(await room.pick(bram, room.table(), "remove", "Cogsworth"))
    await room.pick(ada, room.table(), "remove", str(bram.id))
    await room.pick(ada, room.table(), "remove", "Cogsworth")
    assert "Players (1 of 6)" in text_of(room.table())
    assert "removed you" in reply_of(await bram.click(room.table(), label="Join"))


async def test_the_host_chooses_the_computers_level(room):
    (ada,) = room.people(1)
    await room.open("lam2", [ada], computers=1)
    await room.pick(ada, room.table(), "level", "hard")
    assert "🤖 · hard" in text_of(room.table())


async def test_an_idle_lobby_expires(room):
    await room.open("lam2", room.people(1))
    await room.skip(14 * 60)
    assert "Join" in labels_of(room.table())
    await room.skip(61)
    assert "nobody began" in text_of(room.table())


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
    assert "**Deck:** 52 cards" in text_of(room.table())


async def test_a_second_start_links_to_the_first_and_offers_a_thread(room):
    ada, bram = room.people(2)
    await room.open("lam2", [ada])
    offer = await bram.slash(room.channel, "lam2 start", games=3)
    assert str(room.table().id) in reply_of(offer)
    await bram.click(offer.response, label="Open mine in a thread")
    assert "was used" in reply_of(await bram.click(offer.response, label="Open mine in a thread"))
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
    assert "drew" in text_of(room.table(thread)) and "drew" not in text_of(room.table())


@pytest.mark.parametrize(
    ("game", "denied", "named"),
    [
        ("lam2", "send_messages", "Send Messages"),
        ("lam2", "embed_links", "Embed Links"),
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
    assert "use /sherlock" in reply_of(await ada.slash(room.channel, "lam2 table"))


@pytest.mark.parametrize("game", ["lam2", "sherlock", "terrors"])
async def test_the_rules_fit_a_phone_with_the_differences_a_click_away(room, game):
    (ada,) = room.people(1)
    first = (await ada.slash(room.channel, f"{game} rules")).response
    assert len(text_of(first)) < 900
    page = next(control for control in controls_of(first) if "box" in control["label"].lower())
    assert "house" in reply_of(await ada.click(first, custom_id=page["custom_id"])).lower()


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [("90", 90), ("90s", 90), (" 10 M ", 600), ("1.5h", 5400), ("2 minutes", 120), ("1d", 86_400)],
)
def test_timers_are_read_as_people_write_them(typed, seconds):
    assert parse_timer(typed) == seconds


@pytest.mark.parametrize("typed", ["", "soon", "-5", "0", "2d", "1e9", "10x", "9" * 5000, "١٢"])
def test_a_bad_timer_is_refused(typed):
    with pytest.raises(Refusal, match="timer"):
        parse_timer(typed)
