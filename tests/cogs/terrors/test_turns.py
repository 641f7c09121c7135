"""A turn, as its player sees it."""

from rules.terrors.text import events, prompts
from tests.cogs.terrors.duel import RATS, menu_of, offers
from tests.harness import controls_of, labels_of, moves_of, reply_of, text_of

PLAIN_HAND = ["Penny", "Penny", "Penny", "Cudgel"]
WOLF_FOR_SALE = ["Wolf", "Giant", "Giant", "Giant", "Giant"]


async def test_a_plain_turn_is_three_clicks_and_each_screen_names_the_next(room, duel):
    await duel.begin()
    await duel.arrange(WOLF_FOR_SALE, hand=PLAIN_HAND, terror=1)
    assert "**Penny** ×3 · +1 Coin." in duel.reads and "Press Play all" in duel.reads
    calls = len(room.limited_calls())

    await duel.press("Play all")
    assert "3 Coin" in duel.reads and "You can buy a card. Then press End turn to deal 1 damage." in duel.reads
    await duel.choose("Buy", "Wolf")
    await duel.press("End turn")

    assert not moves_of(duel.hand) and "dealt 1 damage; gained Wolf" in duel.reads
    called = text_of(room.dm(duel.bram))
    assert "Your turn" in called and "**Ada** dealt 1 damage; gained Wolf." in called and "**29** health" in called
    assert len(room.limited_calls()) - calls == 4, "an edit of the table for each click, and one DM"


async def test_play_all_keeps_its_place_so_that_a_second_tap_does_nothing(duel):
    await duel.begin()
    await duel.arrange(hand=["Cudgel"])
    await duel.press("Play all")
    first = next(control for control in controls_of(duel.hand) if "label" in control)
    assert (first["label"], first["disabled"]) == ("Play all", True)


async def test_an_ability_is_a_button_that_names_its_price(duel):
    await duel.begin()
    await duel.arrange(hand=[], terror=3, coin=10)
    assert labels_of(duel.hand)[:4] == ["Play all", "End turn", "Bite (2 Terror)", "Bribe (10 Coin)"]
    await duel.press("Bite (2 Terror)")
    assert "3 Power" in duel.reads and "1 Terror" in duel.table and "Bite (2 Terror)" not in labels_of(duel.hand)


async def test_the_buy_menu_has_what_is_affordable_with_its_text_and_haven_reward(room, duel):
    await duel.begin(havens=True)
    await duel.arrange(["Wolf", "Hound", "Giant", "Sexton", "Wisp"], hand=[], coin=3)
    park = next(haven for haven in (await room.loaded()).game.cards.haven_faces if haven.faction == "beast")
    assert offers(duel.hand, "Buy") == {
        f"Wolf (3 Coin, Beast) 🎁 {park.text}": "+2 Power. Horde: +4 Power.",
        "Hound (3 Coin, Beast)": "+1 Power. Horde: +2 Armor.",
        "Wisp (3 Coin, Spirit)": "+1 Armor.",
        "Acolyte (2 Coin)": "Bought face down: +2 Coin.",
    }
    await duel.choose("Buy", "Wolf")
    assert await duel.shows(events.bought_at_haven, "Wolf", park)
    assert menu_of(duel.hand, "Buy") is None


async def test_only_possible_hordes_are_offered(duel):
    await duel.begin()
    await duel.arrange(hand=["Wolf", "Hound", "Wisp"])
    assert menu_of(duel.hand, "Horde") is None
    await duel.press("Play all")
    link = "Link Wolf → Hound"
    assert offers(duel.hand, "Horde") == {"Wolf: +4 Power.": link, "Hound: +2 Armor.": link}
    await duel.choose("Horde", "Wolf")
    assert menu_of(duel.hand, "Horde") is None
    assert (await duel.side(duel.ada)).power == 7 and "Horde: Wolf🐺 🔗 🐺Hound" in duel.table


async def test_end_turn_asks_first_exactly_when_it_would_waste_something(room, duel):
    await duel.begin()
    nothing = {"hand": [], "relics": [], "coin": 0, "power": 0, "terror": 0}
    for own, foe_relics, waste in [
        ({"hand": ["Penny"]}, [], prompts.unplayed(1)),
        ({"coin": 2}, [], prompts.unspent(2)),
        ({"relics": ["Idol"]}, [], prompts.unused(["Idol"])),
        ({"terror": 6}, [], prompts.unused(["Bite"])),
        ({"power": 2}, ["Idol"], prompts.unbroken(["Idol"])),
    ]:
        await duel.arrange(foe={"relics": foe_relics}, **nothing | own)
        await duel.press("End turn")
        assert "End turn anyway" in labels_of(duel.hand) and str(waste.warning) in duel.reads
        await duel.press("Back")
        assert "End turn anyway" not in labels_of(duel.hand) and await duel.waits_for(duel.ada)

    # Too little for any card or Relic, and Terror keeps.
    await duel.arrange(foe={"relics": ["Idol"]}, **nothing | {"coin": 1, "power": 1, "terror": 3})
    await duel.press("End turn")
    assert await duel.waits_for(duel.bram) and (await duel.side(duel.bram)).health == 29


async def test_the_question_can_be_answered_by_doing_the_thing_or_by_insisting(duel):
    await duel.begin()
    await duel.arrange(hand=[], coin=4, power=5)
    await duel.press("End turn")
    await duel.choose("Buy", "Acolyte")
    assert await duel.shows(events.bought, "Novice") and "End turn anyway" not in labels_of(duel.hand)
    await duel.press("End turn")
    await duel.press("End turn anyway")
    assert await duel.waits_for(duel.bram) and (await duel.side(duel.bram)).health == 25


async def test_a_winning_blow_is_not_questioned_and_the_end_offers_a_rematch(room, duel):
    await duel.begin(havens=True)
    await duel.arrange(hand=["Penny"], coin=5, power=30)
    assert "winning blow" in duel.reads
    await duel.press("End turn")
    assert all("**Ada** wins" in text_of(each) for each in (room.table(), duel.hand, room.dm(duel.bram)))
    await duel.bram.click(room.table(), label="Rematch")
    assert "With Havens" in duel.table and "**Attic**" in duel.table and "Join" in labels_of(room.table())


async def test_a_decision_offers_only_its_answers(duel):
    await duel.begin()
    await duel.arrange(hand=["Fence", "Wolf", "Sexton"], coin=2)
    await duel.choose("More", "Play Fence")
    assert "Fence: Choose one." in duel.reads and "Deciding on Fence" in duel.table
    assert labels_of(duel.hand)[:3] == ["+3 Coin", "+3 Power", "Look at cards"] and len(moves_of(duel.hand)) == 2
    await duel.press("+3 Power")
    await duel.press("Play all")
    assert offers(duel.hand, "Haunt")["Haunt Wolf"] == "+2 Power. Horde: +4 Power."
    assert "No thanks" in labels_of(duel.hand) and "End turn" not in labels_of(duel.hand)
    await duel.choose("Haunt", "Haunt Wolf")
    assert "Wolf🐺 (Haunting)" in duel.table


async def test_sixty_choices_are_all_reached_by_turning_the_menus_pages(duel):
    await duel.begin()
    await duel.arrange(hand=["Digger"], discard=RATS)
    await duel.press("Play all")
    seen = list(offers(duel.hand, "1 of 3"))
    for page in ("2 of 3", "3 of 3"):
        await duel.choose("discarded", "More")
        seen += offers(duel.hand, page)
    assert [label for label in seen if label != "More…"] == [f"Take back {rat}" for rat in RATS]
    await duel.choose("discarded", "Take back Rat 60")
    assert await duel.shows(events.took_back, "Rat 60")


async def test_the_table_shows_both_sides_the_street_and_the_piles(room, duel):
    await duel.begin(havens=True)
    foe = {"relics": ["Idol"], "armor": 4, "health": 17, "hand": ["Penny"] * 2, "deck": ["Penny"] * 7}
    await duel.arrange(WOLF_FOR_SALE, foe=foe | {"discard": ["Wisp"]}, hand=["Hound"], terror=3)
    await duel.press("Play all")
    assert "**Ada** as Count\n❤️ **30** health · 🛡️ 0 Armor · 🦇 3 Terror\nIn play: 🐺Hound" in duel.table
    assert "**Bram** as Witch\n❤️ **17** health · 🛡️ 4 Armor\nRelics: Idol (Defence 2)" in duel.table
    assert "Hand 2 · deck 7 · discards 1" in duel.table and "10 more in the Market" in duel.table
    assert "Wolf🐺 · **3 Coin** · Beast" in duel.table and "Westminster Abbey" in duel.table
    assert all(haven.name in duel.table for haven in (await room.loaded()).game.cards.haven_faces)


async def test_the_deck_is_shown_unordered_and_both_discard_piles_in_full(room, duel):
    await duel.begin()
    pages = []
    for deck in (["Wolf", "Penny", "Wisp", "Penny"], ["Penny", "Penny", "Wisp", "Wolf"]):
        await duel.arrange(deck=deck, discard=["Hound"], foe={"discard": RATS})
        await duel.press("Look at cards")
        pages.append(duel.reads)
        await duel.press("Back")
    assert pages[0] == pages[1] and "4 cards" in pages[0] and "**Penny** ×2 · +1 Coin." in pages[0]

    await duel.press("Look at cards")
    await duel.press("Discards")
    own, foes = duel.reads.split("Your foe's discards")
    assert "Hound" in own and set(RATS) <= set(foes.split("\n"))
    await duel.press("Street")
    assert "+9 Power." in duel.reads
    await duel.press("In play")
    assert "**Bite** · Pay 2 Terror: +3 Power." in duel.reads


async def test_with_closed_dms_a_turn_is_played_from_my_hand(room, duel):
    await duel.begin()
    await duel.arrange(hand=[], foe={"hand": PLAIN_HAND})
    dm = duel.bram.user.dm_channel.id
    room.env.inject_error("POST", f"/channels/{dm}/messages", status=403, code=50007, times=None)
    await duel.press("End turn")
    mention = room.public()[-1]
    assert f"<@{duel.bram.id}>, your turn" in mention.content

    opened = await duel.bram.click(mention, label="My hand")
    assert "**Penny** ×3" in reply_of(opened)
    hand = opened.response
    await room.click(duel.bram, hand, "Play all")
    await duel.choose("Buy", "Acolyte", duel.bram, hand)
    await room.click(duel.bram, hand, "End turn")
    assert "**Bram** dealt 1 damage; gained Novice." in duel.reads and moves_of(duel.hand)
    assert "Your hand" in reply_of(await duel.bram.slash(room.channel, "terrors hand"))
