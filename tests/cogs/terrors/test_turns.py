"""A turn, as its player sees it."""

from rules.terrors.text import events, prompts
from tests.cogs.terrors.duel import RATS, menu_of, offers
from tests.harness import controls_of, labels_of, moves_of, reply_of, text_of

PLAIN_HAND = ["Penny", "Penny", "Penny", "Cudgel"]
WOLF_FOR_SALE = ["Wolf", "Giant", "Giant", "Giant", "Giant"]


def disabled(message):
    return [
        control["label"] for control in controls_of(message) if control.get("disabled") and control["label"] != "Recap"
    ]


async def test_a_plain_turn_is_three_clicks_and_each_screen_names_the_next(room, duel):
    await duel.begin()
    await duel.arrange(WOLF_FOR_SALE, hand=PLAIN_HAND, terror=1)
    assert "**Penny ×3** · +1 Coin." in duel.reads and "Press **Play all**" in duel.reads
    await duel.press("Play all")
    assert "Buy, then **End turn** for 1 damage." in duel.reads and disabled(duel.hand) == ["Play all"]
    await duel.choose("Buy", "Wolf")
    await duel.press("End turn")
    assert not moves_of(duel.hand) and "dealt 1 damage; gained Wolf" in duel.reads
    called = text_of(room.dm(duel.bram)).split("\n")
    assert "Your turn" in called[0] and called[2] == "💥 **Ada** hit you for **1**."


async def test_a_turn_says_first_all_that_was_done_to_the_reader(room, duel):
    await duel.begin()
    await duel.arrange(hand=["Hag"], power=7, foe={"relics": ["Idol"], "armor": 2})
    await duel.press("Play all")
    await duel.choose("Relic", "Break Idol")
    await duel.press("End turn")
    assert text_of(room.dm(duel.bram)).split("\n")[2:6] == [
        "💥 **Ada** hit you for **4**. Your Armor stopped 2 more.",
        "-# Attack: Hag\u00a0+1.",
        "🔨 **Ada** broke your Idol, now in your discards.",
        "**Ada** cursed you with Hag: a card to discard.",
    ]
    await duel.press("Details", duel.bram)
    await duel.press("Discards", duel.bram)
    assert "**Bram** loses 1 health. **Bram** discards a card." in text_of(room.dm(duel.bram))


async def test_a_blow_names_its_causes_and_the_whole_turn_stays_a_tap_away(room, duel):
    await duel.begin()
    foe = {"relics": ["Idol"], "hand": PLAIN_HAND}
    await duel.arrange(["Hag", *["Giant"] * 4], hand=["Wolf", "Hound"], coin=4, terror=2, foe=foe)
    await duel.press("Play all")
    for menu, choice in [("Horde", "Link"), ("Relic", "Bite"), ("Relic", "Break Idol"), ("Buy", "Hag")]:
        await duel.choose(menu, choice)
    await duel.press("End turn")
    causes = "Horde bonuses\u00a0+4, Bite\u00a0+3, Wolf\u00a0+2, Hound\u00a0+1"
    told = text_of(room.dm(duel.bram))
    assert all(words in told for words in ("for **8**", causes, "spent 2 Power to break", "Hag: “**Bram** loses 1"))
    assert causes in duel.reads

    await duel.press("Play all", duel.bram)
    assert "for **8**" in text_of(room.dm(duel.bram)) and causes not in text_of(room.dm(duel.bram))
    await duel.press("Recap", duel.bram)
    page = text_of(room.dm(duel.bram))
    assert all(words in page for words in (causes, "linked Wolf to Hound", "Horde: +2 Armor.", "Pay 2 Terror: +3"))
    assert "🔒" not in page and not moves_of(room.dm(duel.bram))


async def test_health_that_the_foe_paid_is_explained(room, duel):
    await duel.begin()
    await duel.arrange(hand=[], relics=["Lancet"])
    await duel.choose("Relic", "Use Lancet")
    await duel.press("End turn")
    assert "**Ada** lost 2 health to their own Lancet." in text_of(room.dm(duel.bram))


async def test_the_buy_menu_says_what_links_and_that_a_relic_goes_into_play(duel):
    await duel.begin()
    await duel.arrange(["Wolf", "Wisp", "Idol", "Giant", "Giant"], hand=[], coin=4, discard=["Hound"])
    wolf, wisp, idol, _ = offers(duel.hand, "Buy").values()
    assert "Links with your Hound" in wolf and "Links" not in wisp and "straight into play" in idol


async def test_only_the_answer_that_destroys_the_top_card_is_red(duel):
    await duel.begin()
    await duel.arrange(hand=["Seer"], deck=["Penny"])
    await duel.press("Play all")
    answers = controls_of(duel.hand)[:3]
    assert [each["style"] for each in answers] == [2, 2, 4] and "for good" in answers[2]["label"]


async def test_an_ability_is_offered_with_its_price_and_effect(duel):
    await duel.begin()
    await duel.arrange(hand=[], terror=3)
    assert offers(duel.hand, "ability") == {"Use Bite": "Pay 2 Terror: +3 Power."}
    await duel.choose("ability", "Bite")
    me = await duel.side(duel.ada)
    assert (me.power, me.terror) == (3, 1)


async def test_an_old_button_for_what_would_do_nothing_is_refused_and_costs_nothing(room, duel, monkeypatch):
    await duel.begin()
    with monkeypatch.context() as as_released:
        as_released.setattr("rules.terrors.actions.is_useful", lambda *_: True)
        await duel.arrange(hand=[], relics=["Urn"], coin=1)
    assert await room.refusal(duel.choose("Relic", "Use Urn")) == "no-effect"
    assert (await duel.side(duel.ada)).coin == 1


async def test_undo_backs_out_of_a_choice_step_by_step_until_a_card_is_turned_up(room, duel):
    await duel.begin()
    await duel.arrange(WOLF_FOR_SALE, hand=["Fence"])
    start = (await room.loaded()).record.state
    await duel.press("Play all")
    await duel.press("+3 Power")
    await room.restart()
    await duel.press("Undo")
    assert "+3 Coin" in labels_of(duel.hand)
    await duel.press("Undo")
    assert (await room.loaded()).record.state == start and "Undo" in disabled(duel.hand)
    await duel.press("Play all")
    await duel.press("+3 Coin")
    await duel.choose("Buy", "Wolf")
    assert "Undo" in disabled(duel.hand)


async def test_the_buy_menu_has_what_is_affordable_with_its_icons_text_and_haven_reward(room, duel):
    await duel.begin(havens=True)
    await duel.arrange(["Wolf", "Hound", "Giant", "Sexton", "Wisp"], hand=[], coin=3)
    park = next(haven for haven in (await room.loaded()).game.cards.haven_faces if haven.faction == "beast")
    assert offers(duel.hand, "Buy") == {
        f"Buy Wolf🐺 (3 Coin) 🎁 {park.text}": "+2 Power. Horde: +4 Power.",
        "Buy 🐺Hound (3 Coin)": "+1 Power. Horde: +2 Armor.",
        "Buy 🌙Wisp (3 Coin)": "+1 Armor.",
        "Buy an Acolyte (2 Coin)": "Bought face down: +2 Coin.",
    }
    await duel.choose("Buy", "Wolf")
    assert await duel.shows(events.bought_at_haven, "Wolf", park)
    assert menu_of(duel.hand, "Buy") is None


async def test_only_possible_hordes_are_offered(duel):
    await duel.begin()
    await duel.arrange(hand=["Wolf", "Hound", "Wisp"])
    assert menu_of(duel.hand, "Horde") is None
    await duel.press("Play all")
    links = [each["description"] for each in menu_of(duel.hand, "Horde")["options"] if "Link" in each["label"]]
    assert links == ["Bonus of Wolf: +4 Power.", "Bonus of Hound: +2 Armor."]
    await duel.choose("Horde", "Link")
    assert menu_of(duel.hand, "Horde") is None
    assert (await duel.side(duel.ada)).power == 7 and "🔗 Wolf🐺\n🔗 🐺Hound" in duel.table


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


async def test_end_turn_anyway_lies_above_the_button_that_asked(duel):
    await duel.begin()
    await duel.arrange(hand=[], coin=4, power=5)
    await duel.press("End turn")
    assert labels_of(duel.hand) == ["End turn anyway", "Play all", "End turn", "Recap", "Back"]
    assert disabled(duel.hand) == ["Play all", "End turn"]
    await duel.press("End turn anyway")
    assert await duel.waits_for(duel.bram) and (await duel.side(duel.bram)).health == 25


async def test_a_winning_blow_is_not_questioned_and_the_end_offers_a_rematch(room, duel):
    await duel.begin(havens=True)
    await duel.arrange(hand=["Penny"], coin=5, power=30)
    assert "winning blow" in duel.reads
    await duel.press("End turn")
    assert "**Ada** wins" in duel.table and "**Bram**'s health ran out in round 1." in duel.table
    assert "to play" not in duel.table and "You win" in duel.reads
    lost = text_of(room.dm(duel.bram))
    assert all(words in lost for words in ("Your health ran out", "**Ada** on 30 health", "you on 0 health"))
    assert "Rematch" in labels_of(room.dm(duel.bram))


async def test_a_decision_offers_only_its_answers(duel):
    await duel.begin()
    await duel.arrange(hand=["Fence", "Wolf", "Sexton"], coin=2)
    await duel.choose("one card", "Play Fence")
    assert "**Fence:** Choose one." in duel.reads and "Fence." in duel.table
    assert labels_of(duel.hand)[:2] == ["+3 Coin", "+3 Power"] and disabled(duel.hand) == ["Play all", "End turn"]
    await duel.press("+3 Power")
    await duel.press("Play all")
    assert offers(duel.hand, "Choose")["Haunt Wolf🐺"] == "+2 Power. Horde: +4 Power."
    assert "No thanks" in offers(duel.hand, "Choose")
    await duel.choose("Choose", "Haunt Wolf")
    assert "Wolf🐺 (Haunting)" in duel.table


async def test_sixty_choices_are_all_reached_by_turning_the_menus_pages(duel):
    await duel.begin()
    await duel.arrange(hand=["Digger"], discard=RATS)
    await duel.press("Play all")
    seen = list(offers(duel.hand, "Choose"))
    for _ in range(2):
        await duel.choose("Choose", "More")
        seen += offers(duel.hand, "Choose")
    assert [label for label in seen if label.startswith("Take")] == [f"Take back {rat}" for rat in RATS]
    await duel.choose("Choose", "Take back Rat 60")
    assert await duel.shows(events.took_back, "Rat 60")


async def test_without_pictures_the_table_shows_both_sides_and_the_street(room, duel):
    await duel.begin(havens=True)
    await duel.arrange(WOLF_FOR_SALE, foe={"relics": ["Idol"], "armor": 4, "health": 17}, hand=["Hound"], terror=3)
    await duel.press("Play all")
    assert "**Ada** as Count\n❤️ 30 health, 3 Terror, 0 Coin, 1 Power\n-# In play\n🐺Hound" in duel.table
    assert "**Bram** as Witch\n❤️ 17 health, 4 Armor\nRelic: Idol, Defence 2" in duel.table
    assert "**Wolf🐺** · 3 Coin, Beast" in duel.table and "Westminster Abbey" in duel.table


async def test_details_has_every_text_the_deck_unordered_and_both_discard_piles(room, duel):
    await duel.begin()
    pages = []
    for deck in (["Wolf", "Penny", "Wisp", "Penny"], ["Penny", "Penny", "Wisp", "Wolf"]):
        await duel.arrange(deck=deck, discard=["Hound"], foe={"discard": ["Sexton"], "relics": ["Idol"]})
        await duel.press("Details")
        assert all(
            text in duel.reads for text in ("+9 Power.", "**Bite** · Pay 2 Terror", "Choose: +1 Coin; or +1 Armor")
        )
        await duel.press("My deck")
        pages.append(duel.reads.partition("\n")[2])
        await duel.press("Back")
        await duel.press("Back")
    assert pages[0] == pages[1] and "4 cards" in pages[0] and "**Penny ×2** · +1 Coin." in pages[0]
    await duel.press("Details")
    await duel.press("Discards")
    foes, own = duel.reads.split("Your discards")
    assert "Hound" in own and "Sexton" in foes


async def test_with_closed_dms_a_turn_is_played_from_my_hand(room, duel):
    await duel.begin()
    await duel.arrange(hand=[], foe={"hand": PLAIN_HAND})
    dm = duel.bram.user.dm_channel.id
    room.env.inject_error("POST", f"/channels/{dm}/messages", status=403, code=50007, times=None)
    await duel.press("End turn")
    mention = room.public()[-1]
    assert f"<@{duel.bram.id}>, it is your turn" in mention.content

    opened = await duel.bram.click(mention, label="My hand")
    assert "**Penny ×3**" in reply_of(opened)
    hand = opened.response
    await room.click(duel.bram, hand, "Play all")
    await duel.choose("Buy", "Acolyte", duel.bram, hand)
    await room.click(duel.bram, hand, "End turn")
    assert "**Bram** gained Novice: “+2 Coin.”" in duel.reads and moves_of(duel.hand)
    assert "Your hand" in reply_of(await duel.bram.slash(room.channel, "terrors hand"))


async def test_a_turn_names_the_foes_ability_and_healer_and_the_readers_head_start(room, duel):
    await duel.begin()
    await duel.arrange(hand=["Wolf", "Sexton", "Leech", "Lancet"], health=20, terror=2)
    await duel.choose("ability", "Bite")
    await duel.press("Play all")
    await duel.choose("", "Haunt Wolf")
    await duel.press("End turn")
    told = text_of(room.dm(duel.bram))
    assert "**Ada** played Lancet. **Ada** used Bite. **Ada** Haunted Wolf." in told
    assert "**Ada** healed 2 health (Leech)." in told and "so far" not in told
    await duel.press("End turn", duel.bram)
    await duel.press("End turn anyway", duel.bram)
    assert "Your attack so far: Wolf\u00a0+2." in text_of(duel.hand)


async def test_a_finished_turn_does_not_count_the_foes_next_healing_as_its_own_result(room, duel):
    await duel.begin()
    await duel.arrange(hand=["Leech", "Sexton"], health=20)
    await duel.press("Play all")
    await duel.choose("", "Haunt Leech")
    await duel.press("End turn")
    assert "That left" in duel.reads
    await duel.press("End turn", duel.bram)
    await duel.press("End turn anyway", duel.bram)
    assert (await duel.side(duel.ada)).health == 24 and "24" not in text_of(room.dm(duel.bram)).split("\n", 1)[1]
