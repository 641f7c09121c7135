"""The commands, and the picks before the first turn."""

import json

from cogs.common.screens import paging
from cogs.common.screens.context import Context
from cogs.terrors import opening
from cogs.terrors.rules_pages import PAGES
from tests.cogs.terrors.duel import CARDS, add_pack, monster, offers
from tests.harness import labels_of, moves_of, reply_of, text_of

ADAS_INFLUENCE = ("Sealed Letter", "Poison Ring", "False Will", "Black Veil")


async def test_the_commands_and_their_options(room):
    group = room.bot.tree.get_command("terrors")
    assert {command.name for command in group.commands} == {
        "start",
        "hand",
        "table",
        "rules",
        "cards",
        "leave",
        "end",
        "pause",
    }
    options = [option.name for option in group.get_command("start").parameters]
    assert options == ["invite", "havens", "first", "timer", "thread", "pack", "expansion"]


async def test_a_table_can_open_in_a_thread(room):
    answer = await room.person("Ada").slash(room.channel, "terrors start", thread=True)
    assert "Your table is open in <#" in reply_of(answer) and not any(each.embeds for each in room.public())


async def test_a_servers_pack_is_suggested_named_in_the_lobby_and_looked_up(room):
    ada = room.person("Ada")
    assert await room.refusal(ada.slash(room.channel, "terrors start", pack="Attic")) == "no-pack"
    await add_pack(room, CARDS | {"monsters": [monster("Count", 2, {"power": 7})]})
    assert [each["value"] for each in await ada.autocomplete(room.channel, "terrors start", "pack", "at")] == ["Attic"]
    await ada.slash(room.channel, "terrors start", pack="attic")
    assert "pack **Attic**" in text_of(room.table()) and "Without Havens" in text_of(room.table())
    assert "+7 Power." in reply_of(await ada.slash(room.channel, "terrors cards", card="Count"))
    assert "Beast overlord" in reply_of(await ada.slash(room.channel, "terrors cards", card="Count (2)"))


async def test_overlords_are_picked_openly_and_in_turn(room, duel):
    await duel.begin("overlords", havens=True)
    assert not moves_of(room.dm(duel.bram)) and "Witch cannot use Westminster Abbey" in duel.reads
    await duel.press("Their abilities")
    assert "Pay 2 Terror: +3 Power." in duel.reads
    await duel.press("Back")
    await duel.choose("overlord", "Count")
    assert "**Ada** as Count" in duel.table and not moves_of(duel.hand)
    offered = [label.split(" (")[0] for label in offers(room.dm(duel.bram), "overlord")]
    assert "Witch" in offered and "Sobek" in offered and "Count" not in offered


async def test_a_first_game_tells_the_goal_suggests_an_overlord_and_gives_hints(room):
    ada = room.person("Ada")
    await room.begin("terrors", [ada], computers=1, first=ada)
    assert "health to 0" in text_of(room.dm(ada)) and "**Fenris** has the least to learn" in text_of(room.dm(ada))
    assert next(iter(offers(room.dm(ada), "overlord"))).startswith("Fenris")
    await room.click(ada, room.dm(ada), "Hint")
    assert "Pick **Fenris**" in text_of(room.dm(ada))


async def test_influence_is_chosen_at_the_same_time_with_each_cards_whole_text(room, duel):
    await duel.begin("influence")
    assert offers(duel.hand, "Influence") == dict.fromkeys(ADAS_INFLUENCE, "+1 Coin.")
    await duel.choose("Influence", "Toad", duel.bram)
    await duel.keep("Black Veil", "Poison Ring")
    assert "took Poison Ring and Black Veil" in duel.reads
    await duel.choose("Influence", "Hex", duel.bram)
    assert "Round 1" in duel.table and "Play all" in labels_of(duel.hand)


async def test_influence_is_chosen_with_both_overlords_abilities_and_their_terms_in_view(room, duel):
    await duel.begin("influence")
    told = text_of(room.dm(duel.bram))
    assert "Pay 2 Terror: +3 Power." in told and "**Terror** is" in told and "**Haunt**" not in told


async def test_every_house_influence_card_is_whole_in_both_menus(room):
    people = room.people(2)
    await room.begin("terrors", people)
    table, pairs = await room.loaded(), set()
    table.state.phase = "influence"
    for overlord in table.game.cards.overlord_faces:
        for side in table.state.sides:
            side.overlord = overlord.id
        texts = {card.name: str(card.text) for card in overlord.influence}
        for page in ("", *(f"{opening.KEEP_PAGE}{place}" for place in range(len(texts)))):
            context = Context(table, table.state.first, page)
            context.called = True
            (menu,) = paging.fit(opening.hand(context), page, context.open).rows
            assert all(choice.description == texts[choice.label] for choice in menu.choices)
            pairs |= {(overlord.id, choice.value) for choice in menu.choices if page}
    assert len(pairs) == 6 * len(table.game.cards.overlord_faces) >= 48


async def test_no_secret_reaches_the_channel_or_the_foe(room, duel):
    await duel.begin()
    await duel.arrange(hand=["Cudgel"], deck=["Sealed Letter", "Poison Ring", "Digger", "Fence", "Sexton", "Wisp"])
    await duel.press("Play all")
    await duel.press("End turn")
    assert "Poison Ring" in reply_of(await duel.ada.slash(room.channel, "terrors hand"))

    read = [reply_of(await duel.bram.slash(room.channel, "terrors hand"))]
    for page in ("Details", "Discards", "Back", "My deck"):
        await duel.press(page, duel.bram)
        read.append(json.dumps([text_of(room.dm(duel.bram)), moves_of(room.dm(duel.bram))]))
    assert await room.refusal(room.person("Cora").click(room.table(), label="My hand")) == "not-seated"
    everything = "".join([*read, *room.sent_to(room.channel), *room.sent_to(duel.bram.user.dm_channel)])
    assert "Cudgel" in everything and not [name for name in ADAS_INFLUENCE if name in everything]


async def test_the_rules_fit_a_phone_screen_with_the_rest_a_click_away(room):
    ada = room.person("Ada")
    answer = await ada.slash(room.channel, "terrors rules")
    assert "health to 0" in reply_of(answer) and len(reply_of(answer)) < 750
    assert labels_of(answer.response) == [str(page.name) for page in PAGES]
    await room.click(ada, answer.response, "Differences from the box")
    assert all(words in text_of(answer.response) for words in ("house cards", "our guess", "Rally is left out"))


async def test_cards_overlords_and_havens_are_looked_up_with_autocomplete(room):
    ada = room.person("Ada")

    async def look_up(**options):
        return reply_of(await ada.slash(room.channel, "terrors cards", **options))

    assert (await ada.autocomplete(room.channel, "terrors cards", "card", "bat b"))[0]["value"] == "Bat Beast"
    assert len(await ada.autocomplete(room.channel, "terrors cards", "card", "")) == 25
    assert "Beast, costs" in await look_up(card="bat beast")
    assert "Influence cards: keep two" in await look_up(card="Sobek")
    assert "of the Beast faction here" in await look_up(card="St. James's Park")
    assert "Pay 1 Terror" in await look_up(card="abbey")
    assert "Did you mean Sobek" in await look_up(card="Sobec")
    listed = await look_up()
    assert "Bat Beast" in listed and not listed.endswith("…")
