"""One test or more for each ruling in docs/players/terrors-reference.md."""

import pytest

from rules.terrors import GAME
from tests.rules.terrors.scenes import ABBEY, END, HOUSE, Scene, tomb_data


def with_park(reward):
    havens = tomb_data()["havens"]
    return tomb_data(havens=[{**havens[0], "reward": reward}, *havens[1:]])


def test_g1_a_bought_slot_is_refilled_in_place():
    scene = Scene(havens=True, coin=2)
    top, havens = scene.names(scene.state.market[-1:]), scene.state.havens.copy()
    assert scene.names(scene.do(("buy", 2)).state.street) == ["Wolf", "Ghoul", *top, "Shade", "Hound"]
    assert scene.state.havens == havens


def test_g1_the_haven_reward_comes_before_the_refill():
    scene = Scene(havens=True, coin=2, tomb=with_park({"destroy_street": 1})).do(("buy", 0))
    assert (scene.view.street[0].card, scene.names(scene.me.discard)) == (None, ["Wolf"])
    assert all(slot.card for slot in scene.pick("Shade").view.street)


def test_g2_r3_is_read_as_restore_3_which_a_pack_can_change():
    assert Scene(havens=True, coin=2, health=30).do(("buy", 0)).me.health == 33
    assert Scene(havens=True, coin=2, tomb=with_park({"power": 3})).do(("buy", 0)).me.power == 3


def test_g3_the_other_havens_give_one_resource_each():
    assert [(face.name, face.faction, str(face.text)) for face in HOUSE.cards.haven_faces[1:]] == [
        ("Highgate Cemetery", "undead", "+2 Power."),
        ("Whitechapel", "mortal", "+1 Coin."),
        ("Tower of London", "spirit", "+3 Armor."),
    ]


def test_g4_every_purchase_of_a_matching_monster_triggers_a_haven_even_for_nothing():
    scene = Scene({"discount": 9}, havens=True, coin=5)
    scene.state.market += scene.ids(["Shade"])
    assert scene.play().do(("buy", 3), ("buy", 3)).me.armor == 6


def test_g4_relics_gifts_and_the_fifth_slot_trigger_no_haven():
    scene = Scene({"take": 1}, havens=True, coin=5, health=30)
    scene.state.market += scene.ids(["Cane"])
    scene.play().pick("Wolf").do(("buy", 0), ("buy", 4))
    assert (scene.me.health, scene.names(scene.me.relics)) == (30, ["Cane"])


def test_g4_a_havens_coin_cannot_fund_the_same_purchase():
    assert ("buy", 2) not in Scene(havens=True, coin=1).moves
    assert Scene(havens=True, coin=2).do(("buy", 2)).me.coin == 1


def test_g5_base_overlords_get_haven_rewards_but_cannot_use_the_abbey():
    scene = Scene(havens=True, elder=True).do(END, END)
    scene.me.coin = 9
    assert ABBEY not in scene.moves
    assert scene.do(("buy", 1)).me.power == 2
    assert [face.uses_terror for face in HOUSE.cards.overlord_faces] == [False] * 4 + [True] * 4


def test_g6_the_abbey_is_no_overlord_action_destroys_any_card_and_triggers_no_haven():
    scene = Scene(havens=True, terror=1, health=30)
    scene.street("Ghoul", "Thief", "Shade", "Wolf", "Cane")
    scene.state.market += scene.ids(["Wolf"])
    scene.do(ABBEY)
    assert (scene.names(scene.state.destroyed), scene.state.uses) == (["Cane"], [0, 0])
    assert (scene.me.health, scene.me.power, scene.me.coin, scene.me.armor) == (30, 0, 0, 0)


def test_g6_the_abbey_cannot_be_used_within_another_action():
    assert ABBEY not in Scene(havens=True, terror=1, relics=["Mask"]).do(("relic", 0)).moves


def test_g7_an_empty_market_leaves_gaps_which_slide_like_cards():
    scene = Scene(havens=True, terror=3, coin=5)
    scene.state.market.clear()
    assert scene.names(scene.do(("buy", 3), ABBEY).state.street) == [None, "Wolf", "Ghoul", "Thief", None]
    assert ABBEY not in scene.moves
    assert scene.game.outcome(scene.do(END).state) is None


def test_g8_a_gain_of_terror_stops_at_six_and_the_rest_of_the_card_resolves():
    scene = Scene([{"terror": 2}, {"coin": 1}], terror=5).play()
    assert (scene.me.terror, scene.me.coin) == (6, 1)


@pytest.mark.parametrize(("number", "health"), [(25, 13), (26, 9), (28, 7)])
def test_g9_from_round_26_nothing_restores_and_both_lose_health_through_armor(number, health):
    scene = Scene({"restore": 3, "armor": 9}, health=10)
    scene.round(number)
    scene.play().do(END)
    assert scene.foe.health == 45
    assert (scene.do(END).me.health, scene.foe.health) == (health, 45 - max(0, number - 25))


def test_g9_a_game_without_a_blow_is_over_by_round_34():
    scene = Scene()
    while scene.moves:
        scene.do(END)
    assert (scene.state.round, scene.game.summary(scene.state).notes) == (34, ("stalemate",))


@pytest.mark.parametrize(("health", "places"), [(1, (2, 1)), (2, (1, 1)), (3, (1, 2))])
def test_g10_if_both_fall_together_the_higher_health_wins(health, places):
    scene = Scene(health=health)
    scene.foe.health = 2
    scene.round(30)
    assert scene.game.outcome(scene.do(END, END).state).places == places


def test_g11_a_turn_allows_three_minutes_between_actions():
    assert (GAME.turn_seconds, GAME.clock_restarts_each_move) == (180, True)


def test_g12_the_acolyte_reminder_only_shows_the_price():
    assert Scene().view.acolyte_cost == 2
    assert Scene({"discount": 2}, coin=1).play().offered("acolyte") == []
