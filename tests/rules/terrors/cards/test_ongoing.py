"""Effects that last, triggers, a compulsory destroy, and "that many"."""

import pytest

from rules.terrors.state import MOST_TRIGGERS
from tests.rules.terrors.scenes import ABBEY, ALL, END, REPTILE, SKIP, Scene, monster, tomb_data

CHOICE = {"choose": [{"armor": 1}, {"coin": 1}]}


def charm(ongoing, name="Charm", **fields):
    return {"name": name, "cost": 0, "defence": 4, "ongoing": ongoing, **fields}


def whenever(occasion, then=None, **only):
    return {"whenever": occasion, "then": then or {"armor": 1}, **({"only": only} if only else {})}


def with_charm(ongoing, effect=None, **position):
    return Scene(effect, relic_cards=[charm(ongoing)], relics=["Charm"], **position)


def fired(scene):
    return [event.text.arguments["card"].name for event in scene.events if event.kind == "trigger"]


def test_cheaper_lowers_the_price_of_every_matching_card_but_not_below_nothing():
    scene = with_charm({"cheaper": 3, "only": {"faction": "beast"}})
    assert [slot.price for slot in scene.view.street] == [0, 2, 2, 5, 0]
    assert (scene.offered("buy"), scene.offered("relic")) == ([("buy", 0), ("buy", 4)], [])
    assert scene.do(("buy", 0), ("buy", 4)).me.coin == 0
    assert scene.do(END).view.street[1].price == 2


def test_extra_draw_counts_a_monster_that_is_about_to_be_cleared_away():
    scene = with_charm({"extra_draw": 1}, monsters=[monster("Seer", ongoing={"extra_draw": 2})], play=["Seer"])
    assert (scene.view.next_hand, len(scene.do(END).me.hand), len(scene.do(END).foe.hand)) == (8, 8, 5)


def test_a_purchase_sets_off_a_trigger_after_the_havens_reward_and_a_free_gain_does_not():
    scene = with_charm(whenever("buy", CHOICE), {"take": 1}, havens=True, coin=4, health=30).do(("buy", 0))
    assert (scene.me.health, scene.view.street[0].card is None, fired(scene)) == (33, False, ["Charm"])
    assert fired(scene.do(("option", 0), ("acolyte",))) == ["Charm"]
    assert fired(scene.do(("option", 0)).play().pick("Ghoul")) == []


def test_only_matching_plays_set_it_off_and_never_the_foes():
    scene = with_charm(whenever("play", kind="monster"), hand=["Wolf", "Cultist", "Ghoul"]).do(ALL)
    assert scene.me.armor == 2
    assert fired(scene.do(END).play("Wolf")) == []


def test_a_card_is_not_set_off_by_itself():
    leader = monster("Leader", ongoing=[whenever("play"), whenever("destroy")], play={"destroy": 1, "zones": ["play"]})
    scene = Scene(monsters=[leader], relic_cards=[charm(whenever("buy"))])
    scene.street("Charm", "Wolf", "Wolf", "Wolf", "Wolf")
    assert scene.do(("buy", 0)).play("Leader").pick("Leader").play("Wolf").me.armor == 0


@pytest.mark.parametrize(
    ("effect", "answer"),
    [
        ({"destroy": 1}, ("pick", "hand", 0)),
        ({"destroy_street": 1}, ("pick", "street", 0)),
        ({"destroy_relic": 1}, ("pick", "foe-relics", 0)),
        ({"sift": 1}, ("option", 2)),
        ({"pay": {"destroy_this": True}, "coin": 1}, ("option", 0)),
        ({"power": 4}, ("break", 0)),
        ({"terror": 1}, ABBEY),
    ],
)
def test_every_way_to_destroy_sets_it_off(effect, answer):
    scene = with_charm(whenever("destroy"), effect, havens=True, hand=["Wolf"])
    scene.set(scene.foe, relics=["Cane"])
    assert scene.play().do(answer).me.armor == 1


def test_the_start_of_a_turn_comes_after_forced_discards():
    scene = with_charm(whenever("turn-starts", {"draw": 1}), must_discard=1).do(END, END)
    assert (len(scene.me.hand), fired(scene)) == (5, [])
    assert (len(scene.pick("Cultist").me.hand), fired(scene)) == (5, ["Charm"])


def test_triggers_wait_for_the_card_and_go_by_event_then_overlord_relics_and_monsters():
    tomb = tomb_data(overlords=[REPTILE | {"ongoing": whenever("play")}])
    charms = [charm(whenever("destroy"), "Urn"), charm(whenever("play"), "New"), charm(whenever("play"), "Old")]
    leader = monster("Leader", ongoing=whenever("play"))
    position = {"relics": ["Urn", "Old", "New"], "play": ["Leader"]}
    scene = Scene([{"destroy_street": 1}, CHOICE], tomb=tomb, relic_cards=charms, monsters=[leader], **position)
    assert fired(scene.play().pick("Wolf")) == []
    assert fired(scene.do(("option", 1))) == ["Reptile", "Old", "New", "Leader", "Urn"]


def test_a_trigger_whose_card_has_left_play_or_whose_condition_fails_is_silent():
    leader = monster("Leader", ongoing=whenever("play"))
    idle = whenever("play", {"when": {"of": "deficit"}, "armor": 1})
    scene = with_charm(idle, {"destroy": 1, "zones": ["play"]}, monsters=[leader], play=["Leader"])
    assert (fired(scene.play().pick("Leader")), scene.me.armor) == ([], 0)


def test_a_chain_of_triggers_stops_at_the_bound_and_the_next_turn_starts_afresh():
    chain = whenever("destroy", {"armor": 1, "destroy": 1, "zones": ["discard"], "must": True})
    scene = with_charm(chain, {"destroy_street": 1}, discard=["Wolf"] * 99).play().pick("Wolf")
    assert scene.me.armor == MOST_TRIGGERS
    assert scene.do(END, END).play().pick("Ghoul").me.armor > 0


def test_waiting_triggers_are_stored_by_their_place_in_the_pack_and_can_be_undone():
    scene = with_charm([whenever("play", CHOICE), whenever("play")], hand=["Wolf", "Wolf"])
    before = scene.game.load(scene.game.dump(scene.state))
    scene.do(ALL)
    paths = ["play_all", "base/relics/3/ongoing/1", "base/relics/3/ongoing/0/then/0/choose"]
    assert [path for path, _, _ in scene.state.pending] == paths
    assert scene.game.can_undo(before, scene.state, 0, ALL)
    scene.state = scene.game.load(scene.game.dump(scene.state))
    assert scene.do(("option", 0), ("option", 0)).state.sides[0].armor == 4


def test_play_all_puts_a_trigger_into_play_before_what_sets_it_off():
    cards = {"relic_cards": [charm(whenever("play"))], "monsters": [monster("Leader", ongoing=whenever("play"))]}
    assert Scene(**cards, hand=["Cultist", "Wolf", "Charm"]).do(ALL).me.armor == 2
    assert Scene(**cards, hand=["Cultist", "Wolf", "Leader"]).do(ALL).me.armor == 2


def test_a_compulsory_destroy_cannot_be_declined():
    assert SKIP not in Scene({"destroy_street": 1, "must": True}).play().moves
    scene = Scene({"destroy": 2, "must": True}, discard=["Wolf"]).play()
    assert (scene.names(scene.state.destroyed), scene.view.decision) == (["Wolf"], None)


@pytest.mark.parametrize(("held", "moves"), [("Wolf", [("pick", "hand", 0)]), ("Cultist", [SKIP])])
def test_a_compulsory_destroy_asks_whatever_the_hand_holds(held, moves):
    assert Scene({"destroy": 1, "must": True, "only": {"kind": "monster"}}, hand=[held]).play().moves == moves


@pytest.mark.parametrize("picked", range(3))
def test_that_many_counts_the_picks_of_the_word_before(picked):
    effect = [{"discard": 1, "destroy": 2, "zones": ["hand"]}, {"that_many": True, "power": 3, "armor": 1}]
    scene = Scene(effect, hand=["Wolf"] * 4).play().pick("Wolf")
    for _ in range(picked):
        scene.pick("Wolf")
    me = scene.do(*scene.offered("skip")).me
    assert (me.power, me.armor) == (3 * picked, picked)
