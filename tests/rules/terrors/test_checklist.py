"""One test for each statement of The Reptile Tomb's rulebook."""

import pytest

from rules.game import Refusal
from rules.terrors import GAME
from rules.terrors.cards.faces import ABBEY as ABBEY_FACE
from rules.terrors.cards.steps import verbs_of
from tests.rules.terrors.scenes import ABBEY, END, HOUSE, HOUSE_HAVENS, Scene, begun

NEW_OVERLORDS = [face for face in HOUSE.cards.overlord_faces if face.uses_terror]
BITE, FEAST = ("ability", 0), ("ability", 1)


def gives_terror(card):
    return "terror" in verbs_of(card.play + card.horde + (card.use.program if card.use else ()))


def test_01_two_influence_cards_are_chosen_and_the_rest_leave_play():
    state = begun(HOUSE, (4, 5))
    cards = [HOUSE.cards.faces[card] for card in state.sides[0].hand + state.sides[0].deck]
    assert {face for face in cards if face.kind == "influence"} == set(HOUSE.cards.overlord_faces[4].influence[:2])


def test_02_nobody_begins_with_terror_tokens():
    state = begun(HOUSE, (0, 4))
    assert [side.terror for side in state.sides] == [0, 0]


def test_03_tokens_come_from_the_trigger_and_influence_cards_and_stay_on_the_overlord():
    assert {card.face.kind for card in HOUSE.cards.by_id if gives_terror(card)} == {"influence"}
    assert all(any(gives_terror(HOUSE.cards.by_id[card.id]) for card in face.influence) for face in NEW_OVERLORDS)
    assert Scene({"terror": 2}).play().do(END).me.terror == 2


def test_04_six_tokens_is_the_most():
    assert Scene(terror=6).do(END, END).me.terror == 6


@pytest.mark.parametrize("face", NEW_OVERLORDS, ids=lambda face: face.name)
def test_05_a_new_overlord_gains_a_token_as_its_action_phase_starts_without_an_action(face):
    state = begun(HOUSE, (face.id, 0))
    assert state.sides[0].terror == 1
    assert not any(state.uses)


def test_06_new_overlords_pay_tokens_for_abilities_and_base_overlords_do_not():
    for face in HOUSE.cards.overlord_faces:
        assert {bool(ability.terror) for ability in face.abilities} == {face in NEW_OVERLORDS}


def test_07_an_overlord_action_pays_and_then_resolves():
    scene = Scene(terror=3).do(FEAST)
    assert (scene.me.terror, scene.me.coin) == (1, 3)
    assert scene.offered("ability") == [BITE]


def test_08_each_ability_has_its_own_limit_and_each_use_is_paid():
    scene = Scene(terror=6).do(BITE, BITE, BITE)
    assert (scene.me.terror, scene.me.power) == (3, 6)
    assert scene.offered("ability") == [FEAST]
    with pytest.raises(Refusal):
        scene.do(BITE)


def test_09_base_rules_govern_the_new_cards():
    scene = Scene()
    scene.game, scene.state = HOUSE, begun(HOUSE, (4, 5))
    scene.me = scene.state.sides[0]
    scene.set(scene.me, coin=20)
    scene.street("Bat Beast", "Canopic Jar", "Sewer Rats", "Sewer Rats", "Sewer Rats")
    scene.do(("buy", 0), ("buy", 1))
    assert (scene.names(scene.me.discard), scene.names(scene.me.relics)) == (["Bat Beast"], ["Canopic Jar"])


def test_10_four_shuffled_havens_lie_under_the_first_four_slots():
    streets = [HOUSE_HAVENS.view(HOUSE_HAVENS.setup(2, seed)[0], None).street for seed in range(200)]
    orders = {tuple(slot.haven.faction for slot in street[:4]) for street in streets}
    assert len(orders) == 24
    assert all(sorted(order) == ["beast", "mortal", "spirit", "undead"] for order in orders)


def test_11_westminster_abbey_lies_under_the_fifth_slot_and_has_no_faction():
    haven = Scene(havens=True).view.street[4].haven
    assert haven == ABBEY_FACE
    assert (haven.name, haven.faction) == ("Westminster Abbey", None)


def test_12_buying_a_monster_from_its_own_haven_triggers_it_at_once():
    scene = Scene(havens=True, coin=4)
    scene.street("Ghoul", "Ghoul", "Wolf", "Wolf", "Wolf")
    assert scene.do(("buy", 0)).me.power == 0
    assert scene.do(("buy", 1)).me.power == 2


def test_13_st_james_park_is_the_beast_haven_and_bat_beast_is_a_beast():
    factions = {face.name: face.faction for face in (*HOUSE.cards.haven_faces, *HOUSE.cards.faces)}
    assert factions["St. James's Park"] == factions["Bat Beast"] == "beast"


def test_14_the_abbey_destroys_the_fifth_card_for_one_token():
    assert ABBEY not in Scene(havens=True).moves
    scene = Scene(havens=True, terror=2).play("Wolf").do(ABBEY)
    assert (scene.me.terror, scene.names(scene.state.destroyed)) == (1, ["Hound"])


def test_15_the_street_slides_towards_the_abbey_and_the_market_fills_the_gap():
    scene = Scene(havens=True, terror=1)
    top = scene.names(scene.state.market[-1:])
    assert scene.names(scene.do(ABBEY).state.street) == [*top, "Wolf", "Ghoul", "Thief", "Shade"]


def test_16_the_abbey_may_be_used_as_often_as_it_is_paid_for():
    scene = Scene(havens=True, terror=6).do(*[ABBEY] * 6)
    assert len(scene.state.destroyed) == 6
    assert ABBEY not in scene.moves


def test_17_the_box_holds_four_overlords_51_cards_and_five_locations():
    tomb = GAME.house_pack("reptile-tomb")
    assert [each.name for each in tomb.overlords] == ["Sobek", "Prometheus", "Cain", "Elizabeth"]
    assert sum(getattr(card, "copies", 1) for card in tomb.cards()) == 51
    assert len({slot.haven for slot in Scene(havens=True).view.street}) == 5
