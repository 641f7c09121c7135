"""The commands that games share: in DMs, across threads, with several tables, and as Discord knows them."""

import pytest

from bot.client import Parlour
from bot.runtime import slash_commands
from cogs.common.screens import words
from cogs.common.screens.screen import Screen
from cogs.lam2.screens import Lam2Screens
from tests.cogs.parlour.helpers import actions_of, another_server, control_of, pages_from
from tests.harness import labels_of, moves_of, open_room, reply_of, text_of

IN_DMS = {"games", "me", "help", "forget", "hand", "rules", "cards", "pause", "leave", "end"}


async def in_a_thread(room, people, **options):
    await people[0].slash(room.channel, "lam2 start", thread=True, **options)
    thread = room.channel.threads[-1]
    for person in people[1:]:
        await person.click(room.table(thread), label="Join")
    await people[0].click(room.table(thread), label="Begin")
    return thread


async def choose(room, person, asked, channel):
    return await room.pick(person, asked.response, "at-table", str((await room.loaded(channel)).stored.id))


async def phases(room, *channels):
    return [(await room.loaded(channel)).record.phase for channel in channels]


async def test_every_command_answers_in_a_dm_and_the_others_say_to_use_a_server(room):
    ada = room.person("Ada")
    required = {"add": {"file": ("pack.toml", b"")}, "export": {"game": "lam2"}, "remove": {"pack": "Ours"}}
    required["default"] = required["export"]
    required["strike"] = {"member": ada.user}
    for command in ada.available_commands(room.channel):
        name = command.split()[-1]
        options = {"game": "lam2"} if command == "parlour tournament start" else required.get(name, {})
        reason = await room.refusal(ada.user.slash(command, **options))
        expected = "no-table" if name in ("hand", "pause", "leave", "end") else None
        assert reason == (expected if name in IN_DMS and "season" not in command else "server-only"), command


async def test_a_turn_is_played_paused_and_conceded_from_a_dm(room):
    ada, bram = people = room.people(2)
    await room.begin("lam2", people, first=ada)
    hand = (await ada.user.slash("lam2 hand")).response
    await room.move(ada, hand, next(move for move in moves_of(hand) if move[0].endswith(":draw")))
    for person in people:
        await person.user.slash("lam2 pause")
    assert (await room.loaded()).record.paused
    await bram.user.slash("lam2 leave")
    assert {"draw", "conceded"} <= set(await room.events())


async def test_a_channel_finds_your_table_in_its_threads_and_no_further(room):
    ada, bram, *others = room.people(4)
    thread = await in_a_thread(room, [ada, bram], first=ada)
    assert f"<#{thread.id}>" in reply_of(await ada.slash(room.channel, "lam2 table"))
    await room.begin("lam2", others)
    assert moves_of((await ada.slash(room.channel, "lam2 hand")).response)
    _, abroad, ada_abroad = another_server(room, ada)
    for person, channel in [(ada, room.guild.create_text_channel("other")), (ada_abroad, abroad)]:
        assert await room.refusal(person.slash(channel, "lam2 leave")) == "no-table"
    await ada.slash(room.channel, "lam2 leave")
    assert await phases(room, thread, room.channel) == ["closed", "playing"]


@pytest.mark.parametrize(("command", "event"), [("leave", "conceded"), ("end", None)])
async def test_with_several_tables_it_asks_which_and_asks_again_before_your_part_ends(room, command, event):
    ada, _ = people = room.people(2)
    first, second = [await in_a_thread(room, people) for _ in range(2)]
    question = (await choose(room, ada, await ada.slash(room.channel, f"lam2 {command}"), second)).response
    before = (await room.loaded(second)).record
    assert before.phase == "playing" and not any(player.vote_until for player in before.players)
    await room.click(ada, question, custom_id=control_of(question, command)["custom_id"])
    voted = [any(player.vote_until for player in (await room.loaded(one)).players) for one in (first, second)]
    assert event in await room.events(second) if event else voted == [False, True]
    assert await phases(room, first) == ["playing"]


async def test_leaving_a_lobby_that_has_begun_meanwhile_asks_anew(room):
    ada, bram = people = room.people(2)
    await in_a_thread(room, people)
    await room.open("lam2", people)
    question = (await choose(room, bram, await bram.user.slash("lam2 leave"), room.channel)).response
    await ada.click(room.table(), label="Begin")
    again = (await room.click(bram, question, "Leave")).response
    assert "leave" in actions_of(again) and await phases(room, room.channel) == ["playing"]


async def test_a_moderators_rights_count_only_where_the_table_is(room):
    moderator, *others = people = [room.person("Mod", moderator=True), *room.people(2)]
    thread = await in_a_thread(room, people)
    await moderator.slash(room.channel, "lam2 end")
    assert await room.refusal(moderator.user.slash("lam2 end")) == "voted"
    await room.begin("lam2", others)
    question = (await choose(room, moderator, await moderator.slash(room.channel, "lam2 end"), room.channel)).response
    await room.click(moderator, question, "Close it")
    assert await phases(room, thread, room.channel) == ["playing", "closed"]
    await moderator.slash(thread, "lam2 end")
    assert "ended-by-moderator" in await room.events(thread)


async def test_an_option_that_cannot_be_converted_is_answered(room):
    ada, stranger = room.person("Ada"), room.env.create_user("Stranger")
    assert await room.refusal(ada.slash(room.channel, "lam2 start", first=stranger)) == "not-a-member"
    assert room.public() == []


async def test_cards_pages_through_a_hundred_long_names_and_opens_each(room, monkeypatch):
    cards = {f"{number:03}_{'W' * 36}": Screen((f"Card {number}",)) for number in range(100)}
    ada = room.person("Ada")
    await room.open("lam2", [ada])
    monkeypatch.setattr(Lam2Screens, "cards", lambda self, game: cards)
    shown = (await ada.slash(room.channel, "lam2 cards")).response
    pages = await pages_from(room, ada, shown)
    offered = [choice for _, controls in pages for choice in controls[0]["options"]]
    assert [choice["label"] for choice in offered] == list(cards)
    assert all(name.replace("_", "\\_") in "".join(text for text, _ in pages) for name in cards)
    card = (await room.pick(ada, shown, "cards", offered[-1]["value"])).response
    assert text_of(card) == "Card 99"
    assert text_of((await ada.click(card, label="All cards")).response) == pages[-1][0]


async def test_cards_asks_which_table_only_if_their_cards_differ(room):
    ada, _ = people = room.people(2)
    for _ in range(2):
        await in_a_thread(room, people)
    assert "at-table" not in actions_of((await ada.user.slash("lam2 cards")).response)
    original = await in_a_thread(room, people, deck="original")
    assert "Dracula" in reply_of(await choose(room, ada, await ada.user.slash("lam2 cards"), original))
    assert "All cards" in labels_of((await ada.user.slash("lam2 cards", card="Dracula")).response)


async def test_a_card_has_its_picture_in_a_dm_unless_you_play_in_text(fake_redis, monkeypatch):
    async with open_room(monkeypatch, pictures=True) as room:
        ada = room.person("Ada").user
        assert (await ada.slash("lam2 cards", card="Dracula")).response.attachments
        await ada.slash("parlour me", pictures=False)
        assert not (await ada.slash("lam2 cards", card="Dracula")).response.attachments


def syncs(room):
    return sum(call.method == "PUT" and call.path.endswith("/commands") for call in room.env.http_requests)


async def test_commands_are_sent_again_only_if_another_copy_has_overwritten_them(room):
    ada, backend = room.person("Ada"), room.env.backend
    await room.restart()
    assert syncs(room) == 1
    backend.register_commands(None, [{"name": "lam2", "description": "Another copy's"}])
    await room.restart()
    assert syncs(room) == 2
    mention = f"</parlour help:{backend.find_command('parlour', None)['id']}>"
    assert mention in reply_of(await ada.slash(room.channel, "parlour games"))


async def test_what_discord_adds_or_leaves_out_is_no_difference_but_a_deep_change_is(room):
    def as_discord_gives(part):
        kept = {name: value for name, value in part.items() if value not in (False, [], None)}
        return kept | ({"options": list(map(as_discord_gives, kept["options"]))} if "options" in kept else {})

    tree = room.bot.tree
    ours = [await command.get_translated_payload(tree, tree.translator) for command in tree.get_commands()]
    theirs = [as_discord_gives(command) | {"id": "1", "version": "2"} for command in ours]
    assert await slash_commands.are_current(tree, reversed(theirs))
    next(child for child in theirs[0]["options"] if "options" in child)["options"][0]["description"] = "Another"
    assert not await slash_commands.are_current(tree, theirs)


async def test_a_process_that_does_not_sync_takes_the_ids_from_the_store(room):
    ids = dict(words.command_ids)
    other = Parlour(room.settings.model_copy(update={"shard_count": 2, "shard_ids": [1]}))
    other.store, other._connection.application_id = room.bot.store, room.bot.application_id
    await other._follow_command_ids()
    assert other.command_ids == ids and "lam2" in ids
