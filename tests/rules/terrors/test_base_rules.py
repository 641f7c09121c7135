"""One test or more for each rule of the base game, numbered as in docs/players/terrors-reference.md."""

from collections import Counter

import pytest

from rules.game import GAME_OVER, Refusal
from rules.terrors import GAME
from tests.rules.terrors.scenes import ABBEY, ALL, END, HOUSE, Scene, begun, monster, relic


def test_01_two_players_fight_until_one_has_no_health():
    assert list(HOUSE.seats) == [2]
    with pytest.raises(Refusal):
        HOUSE.setup(3, 1)
    scene = Scene(power=45).do(END)
    assert scene.game.outcome(scene.state).places == (1, 2)
    assert scene.events[-1].kind == GAME_OVER


def test_02_overlords_are_picked_openly_in_turn_with_no_mirror_match():
    factions = {face.name: face.faction for face in HOUSE.cards.overlord_faces}
    assert factions == {
        **{"Methuselah": "undead", "Fenris": "beast", "Lilith": "mortal", "Azazael": "spirit"},
        **{"Sobek": "beast", "Prometheus": "spirit", "Cain": "undead", "Elizabeth": "mortal"},
    }
    state, _ = HOUSE.setup(2, 1, first=1)
    assert list(HOUSE.actors(state)) == [1]
    HOUSE.apply(state, 1, ("overlord", 3))
    assert HOUSE.view(state, None).sides[1].overlord.name == "Azazael"
    assert HOUSE.legal_moves(state, 0) == [("overlord", number) for number in (0, 1, 2, 4, 5, 6, 7)]


def test_02_an_opposed_faction_can_still_be_bought():
    scene = Scene(coin=5)
    assert len(scene.offered("buy")) == 5


def test_03_overlords_start_at_their_own_full_health():
    assert [side.health for side in begun(HOUSE, (0, 3)).sides] == [40, 50]


def test_04_a_deck_is_five_cultists_three_fanatics_and_two_of_four_influence_cards():
    side = begun(HOUSE).sides[0]
    faces = [HOUSE.cards.faces[card] for card in side.deck + side.hand]
    starters = Counter((face.name, str(face.text)) for face in faces if face.kind == "starter")
    assert starters == {("Cultist", "+1 Coin."): 5, ("Fanatic", "+1 Power."): 3}
    assert len(faces) == 10
    assert {len(face.influence) for face in HOUSE.cards.overlord_faces} == {4}


def test_04_influence_is_chosen_in_secret_at_the_same_time():
    views = []
    for pair in ((0, 1), (2, 3)):
        state, _ = HOUSE.setup(2, 1, first=0)
        HOUSE.apply(state, 0, ("overlord", 0))
        HOUSE.apply(state, 1, ("overlord", 1))
        turn, moves = HOUSE.turn(state), HOUSE.legal_moves(state, 0)
        assert (list(HOUSE.actors(state)), len(moves)) == ([0, 1], 6)
        events = HOUSE.apply(state, 1, ("influence", *pair))
        assert (HOUSE.turn(state), HOUSE.legal_moves(state, 0), HOUSE.legal_moves(state, 1)) == (turn, moves, [])
        views.append((HOUSE.view(state, 0), HOUSE.view(state, None), [event for event in events if event.to != 1]))
    assert views[0] == views[1]


def test_05_eight_acolytes_a_street_of_five_and_a_market_of_68_and_35():
    state, _ = HOUSE.setup(2, 1)
    assert (len(state.acolytes), len(state.street), len(state.market)) == (8, 5, 68 + 35 - 5)
    base = GAME.house_pack("base")
    assert sum(card.copies for card in (*base.monsters, *base.relics)) == 68


def test_06_a_random_first_player_draws_four_and_the_other_five():
    assert {HOUSE.setup(2, seed)[0].first for seed in range(20)} == {0, 1}
    state = begun(HOUSE, first=1)
    assert (state.active, [len(side.hand) for side in state.sides]) == (1, [5, 4])


def test_07_a_turn_starts_with_armor_expiring_then_terror_then_haunted_cards():
    scene = Scene({"armor": 2, "per": {"of": "terror"}, "haunt_this": True}, armor=9).play().do(END, END)
    assert (scene.me.terror, scene.me.armor) == (1, 2)


def test_07_haunted_cards_resolve_in_the_order_chosen():
    counter = monster("Counter", play={"power": 1, "per": {"of": "armor"}, "haunt_this": True})
    for first, power in (("Subject", 3), ("Counter", 0)):
        scene = Scene({"armor": 3, "haunt_this": True}, monsters=[counter]).play("Counter").play().do(END, END)
        assert scene.pick(first).me.power == power
        assert scene.view.decision is None


def test_08_actions_come_in_any_order_one_at_a_time_and_the_foe_never_responds():
    scene = Scene(coin=2, terror=1, hand=["Cultist"], relics=["Mask"]).do(("buy", 0), ("ability", 0), ("relic", 0))
    assert list(scene.game.actors(scene.state)) == [0]
    with pytest.raises(Refusal) as refused:
        scene.play("Cultist")
    assert refused.value.reason == "decision-pending"
    assert scene.do(("option", 0)).play("Cultist").me.coin == 2


def test_09_playing_a_card_is_free_and_resolves_its_main_effect():
    scene = Scene().play("Wolf")
    assert (scene.me.power, scene.me.coin, scene.names(scene.me.play)) == (2, 0, ["Wolf"])


def test_10_a_bought_monster_goes_to_the_discard_pile():
    scene = Scene(coin=3)
    assert ("buy", 3) not in scene.moves
    assert (scene.names(scene.do(("buy", 0)).me.discard), scene.me.coin) == (["Wolf"], 1)


def test_10_a_bought_relic_goes_into_play_and_works_at_once():
    scene = Scene(coin=3)
    scene.street("Cane", "Wolf", "Wolf", "Wolf", "Wolf")
    assert scene.do(("buy", 0), ("relic", 0)).me.power == 1


def test_11_acolytes_cost_two_are_bought_unseen_and_never_refill():
    scene = Scene(coin=18)
    before = scene.view
    scene.state.acolytes.reverse()
    assert scene.view == before
    scene.do(*[("acolyte",)] * 8)
    assert Counter(str(face.text) for face in scene.view.sides[0].discard) == {"+2 Coin.": 4, "+1 Power, +1 Coin.": 4}
    assert not any(face.faction or face.left or face.right for face in scene.view.sides[0].discard)
    assert (scene.me.coin, scene.offered("acolyte")) == (2, [])


def test_12_monsters_link_where_a_right_icon_meets_the_same_left_icon():
    assert Scene(play=["Hound", "Ghoul"]).offered("horde") == [("horde", 0, 1, 0), ("horde", 0, 1, 1)]
    assert Scene(play=["Wolf", "Ghoul"]).offered("horde") == []


def test_12_blank_edges_never_link():
    assert Scene(play=["Shade", "Shade", "Ghoul", "Cultist"]).offered("horde") == []


def test_12_a_chain_grows_at_either_end_and_n_monsters_fire_one_ability_fewer():
    scene = Scene(play=["Wolf", "Hound", "Ghoul", "Thief"]).do(("horde", 0, 1, 0))
    assert set(scene.offered("horde")) == {
        ("horde", 1, 2, 1),
        ("horde", 1, 2, 2),
        ("horde", 3, 0, 3),
        ("horde", 3, 0, 1),
    }
    scene.do(("horde", 3, 0, 3), ("horde", 1, 2, 2))
    assert scene.me.hordes == [[3, 0, 1, 2]]
    assert (scene.me.power, scene.me.coin, scene.me.armor, scene.offered("horde")) == (1, 3, 1, [])


def test_12_chains_never_merge_or_close_into_rings():
    scene = Scene(play=["Wolf"] * 4).do(("horde", 0, 1, 0), ("horde", 2, 3, 2))
    assert (scene.me.hordes, scene.offered("horde")) == ([[0, 1], [2, 3]], [])


def test_13_a_relic_stays_and_works_once_a_turn():
    scene = Scene(relics=["Cane"]).do(("relic", 0))
    assert scene.offered("relic") == []
    assert scene.do(END, END).offered("relic") == [("relic", 0)]


def test_13_a_fourth_relic_makes_you_discard_one_of_the_older_three():
    scene = Scene(relics=["Cane", "Cane", "Lamp"]).play("Mask")
    assert set(scene.picks()) == {"Cane", "Lamp"}
    scene.pick("Lamp")
    assert (scene.names(scene.me.relics), scene.names(scene.me.discard)) == (["Cane", "Cane", "Mask"], ["Lamp"])


def test_13_a_relic_that_leaves_and_returns_does_not_work_again():
    bomb = relic("Bomb", {"draw": 1}, price={"destroy_this": True})
    scene = Scene(relic_cards=[bomb], relics=["Bomb"], deck=[]).do(("relic", 0)).play("Bomb")
    assert (scene.names(scene.me.relics), scene.offered("relic")) == (["Bomb"], [])


def test_13_another_copy_of_a_used_relic_still_works():
    assert Scene(relics=["Cane", "Cane"]).do(("relic", 0), ("relic", 1)).me.power == 2


def test_14_a_base_ability_works_once_every_turn():
    scene = Scene(elder=True).do(("ability", 0), ("option", 0))
    assert scene.offered("ability") == []
    assert scene.do(END, END).offered("ability") == [("ability", 0)]


def test_14_limits_on_paid_abilities_are_counted_by_turn():
    scene = Scene(terror=6).do(("ability", 1))
    assert ("ability", 1) not in scene.moves
    assert ("ability", 1) in scene.do(END, END).moves


def test_15_power_removes_armor_and_then_health():
    scene = Scene(power=5, relics=["Cane"])
    scene.set(scene.foe, armor=3, relics=["Lamp"])
    scene.do(("attack",))
    assert (scene.foe.armor, scene.foe.health, scene.me.power) == (0, 43, 0)


def test_15_a_relic_falls_to_its_whole_defence_whatever_the_armor_and_is_replayed_free():
    scene = Scene(power=3)
    scene.set(scene.foe, armor=9, relics=["Lamp"])
    assert scene.offered("break") == []
    scene.play("Wolf").do(("break", 0))
    assert (scene.me.power, scene.foe.armor, scene.names(scene.foe.discard)) == (1, 9, ["Lamp"])
    assert scene.names(scene.do(END).play("Lamp").foe.relics) == ["Lamp"]
    assert {face.defence for face in HOUSE.cards.faces if face.kind == "relic"} <= {3, 4, 5, 6}


def test_16_restore_stops_at_the_cap_and_armor_adds_up_until_your_next_turn():
    scene = Scene({"restore": 3, "armor": 2}, health=41).play().play().do(END)
    assert (scene.me.health, scene.me.armor) == (45, 4)
    assert scene.do(END).me.armor == 0


def test_17_a_haunted_monster_stays_works_again_and_may_join_a_new_horde():
    scene = Scene().play("Wolf").play("Haunter").pick("Wolf").do(END, END)
    assert (scene.names(scene.me.play), scene.me.power, scene.state.this_turn.played) == (["Wolf"], 2, [])
    assert scene.play("Hound").offered("horde")


def test_17_only_monsters_haunt_and_never_two_turns_running():
    scene = Scene().play("Cultist").play("Wolf").play("Haunter")
    assert set(scene.picks()) == {"Wolf", "Haunter"}
    assert set(scene.pick("Wolf").do(END, END).play("Haunter").picks()) == {"Haunter"}
    assert Scene({"haunt_this": True}).play().do(END, END, END).me.play == []


def test_18_destroying_removes_a_card_from_the_game_unless_it_is_a_relic_in_play():
    scene = Scene({"destroy": 1, "destroy_relic": 1}, discard=["Lamp"])
    scene.set(scene.foe, relics=["Cane"])
    scene.play().pick("Lamp").pick("Cane")
    assert (scene.names(scene.state.destroyed), scene.names(scene.foe.discard)) == (["Lamp"], ["Cane"])


def test_19_clean_up_discards_spends_power_and_loses_coin():
    scene = Scene(hand=["Fanatic"], play=["Wolf", "Hound"], relics=["Cane"], coin=4, power=2)
    scene.do(("horde", 0, 1, 0), END)
    assert sorted(scene.names(scene.me.discard)) == ["Fanatic", "Hound", "Wolf"]
    assert (scene.me.hordes, scene.me.coin, scene.me.power, scene.foe.health) == ([], 0, 0, 42)
    assert scene.names(scene.me.relics) == ["Cane"]


def test_20_discards_are_reshuffled_only_when_a_card_must_be_drawn():
    scene = Scene(deck=["Cultist"] * 5, discard=["Wolf"]).do(END)
    assert (scene.me.deck, scene.names(scene.me.discard)) == ([], ["Wolf"])
    scene = Scene(deck=["Cultist"] * 2, discard=["Wolf"]).do(END)
    assert sorted(scene.names(scene.me.hand)) == ["Cultist", "Cultist", "Wolf"]


def test_20_there_is_no_hand_limit():
    assert len(Scene({"draw": 10}, hand=["Wolf"] * 4).play().me.hand) == 14


def test_21_health_is_checked_after_every_effect():
    scene = Scene([{"lose_health": 3}, {"restore": 9}], health=3).play()
    assert scene.game.outcome(scene.state).winners == (1,)


def test_21_effects_do_what_they_can_but_costs_are_paid_in_full():
    assert Scene({"discard": 3, "power": 1}, hand=["Wolf"]).play().me.power == 1
    scene = Scene({"pay": {"discard": 2}, "power": 5}, hand=["Wolf"]).play()
    assert (scene.me.power, len(scene.me.hand), scene.view.decision) == (0, 1, None)


def test_21_the_foe_chooses_discards_as_their_turn_starts():
    scene = Scene({"foe_discard": 1})
    scene.set(scene.foe, hand=["Wolf", "Cultist"])
    assert len(scene.play().foe.hand) == 2
    assert scene.names(scene.do(END).pick("Cultist").foe.hand) == ["Wolf"]
    assert scene.do(END, END).view.decision is None


def test_22_the_haven_variant_is_an_option():
    scene = Scene(terror=3, coin=2, health=30).do(("buy", 0))
    assert (scene.me.health, ABBEY in scene.moves) == (30, False)
    assert not any(slot.haven for slot in scene.view.street)


def test_a_plain_turn_is_three_moves():
    scene = Scene(hand=["Cultist", "Cultist", "Fanatic", "Wolf"], relics=["Cane"]).do(ALL, ("buy", 0))
    assert scene.view.waste == ()
    assert scene.do(END).foe.health == 41


def test_play_all_pauses_for_a_decision_and_carries_on_with_drawn_cards():
    scene = Scene({"cycle": 1}, hand=["Subject", "Wolf", "Fanatic"]).do(ALL)
    assert set(scene.picks()) == {"Wolf", "Fanatic"}
    assert sorted(scene.names(scene.pick("Fanatic").me.play)) == ["Cultist", "Subject", "Wolf"]


def test_play_all_saves_cards_that_count_for_last_and_leaves_choices_alone():
    scene = Scene({"coin": 1, "per": {}}, hand=["Subject", "Wolf", "Shade"], relics=["Mask"], terror=2).do(ALL)
    assert (scene.me.coin, scene.me.terror, scene.offered("relic"), scene.offered("all")) == (3, 2, [("relic", 0)], [])


def test_play_all_uses_a_relic_that_counts_cards_last_and_keeps_one_that_would_do_nothing():
    collar = relic("Collar", {"coin": 1, "per": {"kind": "monster"}})
    jar = relic("Jar", {"when": {"of": "deficit"}, "armor": 1})
    scene = Scene(relic_cards=[collar, jar], relics=["Collar", "Jar"], hand=["Wolf", "Shade"]).do(ALL)
    assert (scene.me.coin, scene.offered("relic"), scene.offered("all")) == (2, [], [])
    assert scene.state.used_relics == scene.ids(["Collar"])


def test_fifty_cards_is_the_most_played_in_a_turn():
    scene = Scene(hand=["Cultist"] * 60).do(ALL)
    assert (scene.me.coin, scene.offered("play"), scene.offered("all")) == (50, [], [])
