"""Who reads which language."""

from random import Random

import discord
import pytest

from bot.runtime import slash_commands
from bot.tables import lobby
from bot.tournaments.rounds import NOTICE
from cogs import locales
from cogs.common.input import answers
from rules import catalog
from rules.text import CardName, Text, Wording
from tests.cogs.parlour.helpers import in_bot, pack_file
from tests.harness import controls_of, labels_of, reply_of, text_of
from tests.languages.visiting import all_said

LABELS = ("My hand", "Details", "Join", "Begin", "Undo", "Table", "Turn hints off", "Rematch", "Refresh")


def said(code, text):
    return Wording(language=locales.language(code))(Text(text) if isinstance(text, str) else text)


def language_of(message):
    """By its buttons."""
    labels = set(labels_of(message))
    known = {code: len(labels & {said(code, label) for label in LABELS}) for code in locales.CODES}
    (code,) = (code for code, count in known.items() if count == max(known.values()))
    return code


async def press(room, person, message, action):
    custom_id = next(each["custom_id"] for each in controls_of(message) if each.get("custom_id", "").startswith(action))
    return await room.click(person, message, custom_id=custom_id)


@pytest.fixture
async def pair(room):
    """Ada's app is German, and Bram's is French."""
    ada, bram = room.person("Ada", moderator=True), room.person("Bram")
    room.locales = {ada.id: "de", bram.id: "fr"}
    return ada, bram


async def begin(room, ada, bram, **options):
    await ada.slash(room.channel, "lam2 start", first=ada, **options)
    await press(room, bram, room.table(), "join:")
    await press(room, ada, room.table(), "begin:")


async def test_the_table_follows_its_opener_and_each_dm_its_player(room, pair):
    ada, bram = pair
    await begin(room, ada, bram)
    await room.restart()
    await room.take_turn(ada)
    assert [language_of(one) for one in (room.table(), room.dm(ada), room.dm(bram))] == ["de", "de", "fr"]
    assert language_of((await press(room, bram, room.table(), "hand:")).response) == "fr"


async def test_a_servers_setting_overrules_the_opener_for_new_tables(room, pair):
    ada, bram = pair
    await ada.slash(room.channel, "parlour settings", language="es")
    await begin(room, ada, bram)
    await ada.slash(room.channel, "parlour settings", language="auto")
    await room.take_turn(ada)
    assert [language_of(one) for one in (room.table(), room.dm(bram))] == ["es", "fr"]
    await bram.slash(other := room.guild.create_text_channel("other"), "sherlock start")
    assert language_of(room.table(other)) == "fr"


async def test_a_players_choice_overrules_their_app_at_once_and_can_be_taken_back(room, pair):
    ada, bram = pair
    await begin(room, ada, bram)
    answer = (await ada.slash(room.channel, "parlour me", language="pt-BR")).response
    assert [language_of(one) for one in (answer, room.dm(ada), room.table())] == ["pt-BR", "pt-BR", "de"]
    answer = (await room.pick(ada, answer, "me::language", "auto")).response
    assert [language_of(one) for one in (answer, room.dm(ada))] == ["de", "de"]


async def test_dms_follow_a_change_of_app_language_from_the_next_move(room, pair):
    ada, bram = pair
    await begin(room, ada, bram)
    room.locales[ada.id] = "es-419"
    await room.take_turn(ada)
    await room.take_turn(bram)
    assert language_of(room.dm(ada)) == "es"


async def test_a_lobbys_dm_follows_its_reader_though_they_have_lost_their_seat(room, pair):
    ada, bram = pair
    await ada.slash(room.channel, "lam2 start")
    await press(room, bram, room.table(), "join:")
    await room.change(lambda table: lobby.remove(table, ada.id, str(bram.id)))
    removed = Text("The host removed you from a lobby of {game}.", game="London After Midnight 2")
    assert said("fr", removed) in text_of(room.dm(bram))


async def test_a_refusal_is_in_the_apps_language_even_with_redis_down(room, pair, fake_redis, caplog):
    fake_redis.connected = False
    assert reply_of(await pair[1].slash(room.channel, "lam2 hand")) == said("fr", answers.STORE_DOWN)
    fake_redis.connected = True
    caplog.clear()


async def test_a_replay_follows_its_reader(room, pair):
    ada, bram = pair
    await begin(room, ada, bram)
    room.locale = "de"
    await room.play_out(pair, Random(1))
    replay = text_of((await press(room, bram, room.table(), "replay:")).response)
    assert said("fr", "The start") in replay and said("de", "The start") not in replay


async def test_house_cards_are_found_by_their_translated_names_and_an_owners_keep_theirs(room, pair):
    ada, _ = pair
    translated = said("de", CardName("Queen Victoria"))
    assert translated != "Queen Victoria"
    assert translated in reply_of(await ada.slash(room.channel, "lam2 cards", card=translated))
    await ada.slash(room.channel, "parlour pack add", file=pack_file("Ours"))
    await ada.slash(room.channel, "lam2 start", pack="Ours", deck="combined")
    for options in ({"pack": "Ours"}, {}):
        assert "Queen Victoria" in reply_of(await ada.slash(room.channel, "lam2 cards", card="Victoria", **options))
    werewolf = said("de", CardName("Werewolf"))
    assert werewolf in reply_of(await ada.slash(room.channel, "lam2 cards", card=werewolf))


async def test_an_owners_names_are_kept_all_through_a_game_and_its_replay(room, pair):
    ada, bram = pair
    await ada.slash(room.channel, "parlour pack add", file=pack_file("Ours"))
    await begin(room, ada, bram, pack="Ours")
    room.locale = "de"
    await room.play_out(pair, Random(1))
    replay = (await press(room, ada, room.table(), "replay:")).response
    await room.click(ada, replay, room.word("Next"))
    names = set(catalog.house_pack("lam2").names())
    everything = " ".join(all_said(room))
    changed = {said("de", CardName(name)) for name in names} - names
    assert not [name for name in changed if len(name) > 8 and name in everything]
    assert sum(name in everything for name in names) > 5


async def test_a_tournament_and_its_tables_follow_its_opener(room, pair):
    ada, bram = pair
    await ada.slash(room.channel, "parlour tournament start", game="lam2")
    live = room.public()[-1]
    for person in (ada, bram, room.person("Cora")):
        await person.click(live, label=said("de", "Join"))
    await ada.click(room.public()[-1], label=said("de", "Begin"))
    await room.skip(NOTICE + 1)
    (table,) = [await room.bot.tables.load(one) for one in await room.bot.store.tables.in_guild(room.guild.id)]
    assert (table.record.language, language_of(room.dm(bram))) == ("de", "fr")
    assert {player.name: player.language for player in table.players} == {"Ada": "de", "Bram": "fr", "Cora": "en"}


async def test_commands_keep_their_names_and_are_described_in_every_language(room):
    def parts(part):
        return [part, *(inner for option in part.get("options") or () for inner in parts(option))]

    (registered,) = await in_bot(room, slash_commands.fetch(room.bot))
    for command in (each for each in registered if each["type"] == discord.AppCommandType.chat_input.value):
        for part in parts(command):
            assert set(part["description_localizations"]) == {"de", "es-ES", "es-419", "fr", "pt-BR"}
            assert not part.get("name_localizations")
        longest = (
            max(map(len, [each["description"], *each["description_localizations"].values()])) for each in parts(command)
        )
        choices = [choice for part in parts(command) for choice in part.get("choices") or ()]
        named = sum(len(each["name"]) + len(str(each.get("value", ""))) for each in (*parts(command), *choices))
        assert sum(longest) + named <= 8000
    assert await slash_commands.are_current(room.bot.tree, registered)
