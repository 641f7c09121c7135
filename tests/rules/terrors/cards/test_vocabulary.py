"""Each word of a pack does what its generated text says."""

import pytest

from rules.terrors.cards.vocabulary import Sentence
from rules.terrors.text.cards import effect_text
from rules.text import CardName
from tests.rules.terrors.scenes import END, SKIP, Scene, monster


def text(**words):
    return str(effect_text((Sentence(**words),)))


@pytest.mark.parametrize(
    ("count", "number", "wording"),
    [
        ({}, 4, "each card you have in play"),
        ({"faction": "beast", "other": True}, 1, "each other Beast card you have in play"),
        ({"kind": "monster", "max_cost": 2}, 2, "each monster costing 2 or less you have in play"),
        ({"named": "cultist"}, 1, "each card named “cultist” you have in play"),
        ({"of": "relics"}, 2, "each Relic you have in play"),
        ({"of": "foe-relics"}, 1, "each Relic of the foe's"),
        ({"of": "haunted"}, 1, "each Haunted monster of yours"),
        ({"of": "horde"}, 0, "each monster in your largest Horde"),
        ({"of": "hand"}, 3, "each card in your hand"),
        ({"of": "discard", "every": 2}, 2, "every 2 cards in your discard pile"),
        ({"of": "gained"}, 1, "each card gained this turn"),
        ({"of": "destroyed"}, 0, "each card destroyed this turn"),
        ({"of": "factions"}, 2, "each faction you have in play"),
        ({"of": "terror"}, 5, "each Terror you have"),
        ({"of": "armor"}, 7, "each Armor you have"),
        ({"of": "health", "every": 10}, 3, "every 10 health you have"),
        ({"of": "foe-health"}, 45, "each health the foe has"),
        ({"of": "deficit", "every": 3}, 5, "every 3 health you are behind"),
    ],
)
def test_per_counts(count, number, wording):
    piles = {"play": ["Wolf", "Shade", "Cultist"], "hand": ["Wolf"] * 3, "discard": ["Wolf"] * 4}
    scene = Scene({"power": 1, "per": count}, relics=["Cane", "Lamp"], terror=5, armor=7, health=30, coin=2, **piles)
    scene.set(scene.foe, relics=["Mask"])
    scene.me.play[1].haunting = True
    assert scene.do(("buy", 0)).play().me.power == number
    assert text(power=1, per=count) == f"For {wording}: +1 Power."


def test_a_horde_ability_counts_the_link_that_fired_it():
    alpha = monster("Alpha", left="beast", horde={"coin": 1, "per": {"of": "horde"}})
    assert Scene(monsters=[alpha], play=["Wolf", "Alpha"]).do(("horde", 0, 1, 1)).me.coin == 2


@pytest.mark.parametrize(
    ("bounds", "holds", "wording"),
    [
        ({}, True, "a Relic"),
        ({"at_least": 3}, False, "at least 3 Relics"),
        ({"at_most": 0}, False, "no Relics"),
        ({"at_most": 2}, True, "at most 2 Relics"),
        ({"at_least": 2, "at_most": 2}, True, "exactly 2 Relics"),
        ({"at_least": 1, "at_most": 2}, True, "1 to 2 Relics"),
    ],
)
def test_when_and_otherwise(bounds, holds, wording):
    words = {"when": {"of": "relics", **bounds}, "power": 1, "otherwise": {"coin": 1}}
    me = Scene(words, relics=["Cane", "Lamp"]).play().me
    assert (me.power, me.coin) == (holds, not holds)
    assert text(**words) == f"If you have {wording} in play: +1 Power. Otherwise: +1 Coin."


def test_choose_resolves_one_option():
    scene = Scene({"choose": [{"power": 3}, {"coin": 2}]}).play()
    assert (scene.view.decision.kind, scene.moves) == ("choose", [("option", 0), ("option", 1)])
    assert (scene.do(("option", 1)).me.coin, scene.me.power) == (2, 0)


def test_pay_is_optional_and_takes_every_part_of_its_price():
    price = {"terror": 1, "coin": 1, "power": 1, "health": 1, "discard": 1, "destroy": 1, "destroy_this": True}
    have = {"terror": 1, "coin": 1, "power": 1, "hand": ["Wolf", "Ghoul"]}
    assert Scene({"pay": price, "armor": 5}, **have).play().do(SKIP).me.armor == 0
    scene = Scene({"pay": price, "armor": 5}, **have).play().do(("option", 0)).pick("Wolf")
    me = scene.me
    assert (me.terror, me.coin, me.power, me.health, me.armor, me.hand) == (0, 0, 0, 44, 5, [])
    assert scene.names(scene.do(END).state.destroyed) == ["Ghoul", "Subject"]


def test_the_last_point_of_health_cannot_be_paid():
    assert Scene({"pay": {"health": 2}, "power": 1}, health=2).play().view.decision is None


def test_damage_ignores_armor_and_foe_terror_stops_at_none():
    scene = Scene({"damage": 3, "foe_terror": 2})
    scene.set(scene.foe, armor=5, terror=1)
    assert (scene.play().foe.health, scene.foe.armor, scene.foe.terror) == (42, 5, 0)


def test_a_discount_is_spent_on_one_purchase_and_lasts_one_turn():
    scene = Scene({"discount": 1}, coin=3).play()
    assert scene.view.street[0].price == 1
    assert scene.do(("buy", 0), ("buy", 1)).me.coin == 0
    assert scene.play().do(END).view.discount == 0


@pytest.mark.parametrize("pile", ["deck", "hand"])
def test_deliver_waits_for_the_next_monster(pile):
    scene = Scene({"deliver": pile}, coin=9)
    scene.street("Cane", "Wolf", "Ghoul", "Wolf", "Wolf")
    scene.play().do(("buy", 0), ("buy", 1), ("buy", 2))
    assert (scene.names(getattr(scene.me, pile))[-1], scene.names(scene.me.discard)) == ("Wolf", ["Ghoul"])


def test_acolyte_gains_as_many_as_are_left():
    assert len(Scene({"acolyte": 10}).play().me.discard) == 8


def test_cycle_draws_only_after_a_discard():
    assert len(Scene({"cycle": 2}, hand=["Wolf"]).play().do(SKIP).me.deck) == 10
    scene = Scene({"cycle": 2}, hand=["Wolf"]).play().pick("Wolf").pick("Cultist")
    assert (len(scene.me.deck), len(scene.me.hand), scene.view.decision) == (8, 1, None)


def test_sift_shows_the_top_card_and_stops_when_one_is_kept():
    scene = Scene({"sift": 5}, deck=["Cultist", "Wolf", "Ghoul", "Fanatic"]).play()
    assert CardName("Fanatic") in scene.view.decision.prompt.arguments.values()
    scene.do(("option", 2), ("option", 1), ("option", 0))
    assert (scene.names(scene.state.destroyed), scene.names(scene.me.discard)) == (["Fanatic"], ["Ghoul"])
    assert (scene.view.decision, [face.name for face in scene.view.sides[0].deck_top]) == (None, ["Wolf"])


@pytest.mark.parametrize(("zones", "names"), [(None, {"Wolf", "Ghoul"}), (["play"], {"Thief", "Subject"})])
def test_destroy_picks_from_its_zones(zones, names):
    words = {"destroy": 1, "zones": zones} if zones else {"destroy": 1}
    assert set(Scene(words, hand=["Wolf"], discard=["Ghoul"], play=["Thief"]).play().picks()) == names


def test_a_destroyed_card_in_play_does_nothing_more_and_leaves_at_clean_up():
    words = [{"destroy": 1, "zones": ["play"]}, {"coin": 1, "per": {}, "haunt": 1, "repeat": 1}]
    scene = Scene(words, play=["Wolf"]).play().pick("Wolf")
    assert set(scene.picks()) == {"Subject"}
    assert (scene.do(SKIP).offered("horde"), scene.me.power, scene.me.coin) == ([], 0, 1)
    assert (scene.names(scene.do(END).state.destroyed), scene.names(scene.me.discard)) == (["Wolf"], ["Subject"])


def test_a_haunted_card_that_is_destroyed_first_does_not_work_again():
    scene = Scene({"destroy": 1, "zones": ["play"], "haunt_this": True}).play().do(SKIP)
    scene.play("Wolf").play("Haunter").pick("Wolf").do(END, END).pick("Subject").pick("Wolf")
    assert (scene.me.power, scene.view.decision) == (0, None)


def test_an_effect_that_feeds_on_its_own_result_gives_at_most_99_at_a_time():
    growth = [{"armor": 30, "per": {"of": "armor"}}] * 5
    scene = Scene([*growth, {"draw": 10, "per": {"of": "armor"}}], armor=4).play()
    assert (scene.me.armor, len(scene.me.hand)) == (4 + 5 * 99, 10)


def test_recover_takes_to_the_hand_or_the_deck_within_its_limits():
    words = {"recover": 1, "recover_top": 1, "only": {"kind": "monster"}}
    scene = Scene(words, discard=["Cultist", "Wolf", "Ghoul"]).play()
    assert set(scene.picks()) == {"Wolf", "Ghoul"}
    scene.pick("Wolf").pick("Ghoul")
    assert (scene.names(scene.me.hand), scene.names(scene.me.deck)[-1]) == (["Wolf"], "Ghoul")


def test_take_gains_a_street_card_within_its_limits():
    scene = Scene({"take": 1, "only": {"max_cost": 4}}).play()
    assert "Shade" not in scene.picks()
    assert scene.names(scene.pick("Ghoul").me.discard) == ["Ghoul"]


def test_repeat_never_repeats_a_card_that_repeats():
    scene = Scene({"repeat": 2}, play=["Subject", "Wolf"]).play()
    assert (scene.me.power, scene.view.decision) == (4, None)


def test_an_any_edge_meets_every_icon_but_not_a_blank():
    wild = [monster("Wild", right="any")]
    assert Scene(monsters=wild, play=["Wild", "Ghoul"]).offered("horde") == [("horde", 0, 1, 1)]
    assert Scene(monsters=wild, play=["Wild", "Shade"]).offered("horde") == []


def test_monsters_without_horde_abilities_link_if_that_can_lead_on():
    assert Scene({"power": 1}, play=["Subject"] * 2).offered("horde") == []
    assert Scene({"power": 1}, play=["Subject", "Subject", "Wolf"]).do(("horde", 0, 1)).me.hordes == [[0, 1]]
