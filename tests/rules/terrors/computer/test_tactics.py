"""The computer players."""

from itertools import islice
from random import Random

import pytest

from rules.computer.choosing import choose
from rules.computer.tactics import tactics_for
from tests.rules.terrors.scenes import ABBEY, END, HOUSE, HOUSE_HAVENS, SKIP, Scene, monster, relic, sensible_game
from tests.rules.terrors.test_viewing import with_other_secrets


def advice(scene):
    return tactics_for(scene.game).advise(scene.view, Random(1))


def test_normal_beats_random():
    wins = 0
    for seed in range(20):
        (state, _), rng, normal = HOUSE.setup(2, seed), Random(seed), seed % 2
        while actors := HOUSE.actors(state):
            seat = actors[0]
            moves = HOUSE.legal_moves(state, seat)
            HOUSE.apply(
                state, seat, tactics_for(HOUSE).playout_move(state, seat, rng) if seat == normal else rng.choice(moves)
            )
        wins += HOUSE.outcome(state).winners == (normal,)
    assert wins >= 19


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_changing_only_what_a_seat_cannot_see_never_changes_its_move(level):
    game, rng = HOUSE_HAVENS, Random(1)
    for state, seat in islice(sensible_game(game, 3), 3, 60, 6):
        other = with_other_secrets(game, state, seat, rng)
        assert other != state
        assert choose(game, game.view(other, seat), level, 7) == choose(game, game.view(state, seat), level, 7)


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_every_overlord_gets_picked(level):
    view = HOUSE.view(HOUSE.setup(2, 1, first=0)[0], 0)
    assert {choose(HOUSE, view, level, seed) for seed in range(60)} == set(view.moves)


def test_normal_values_cards_that_it_has_never_met_by_their_effects():
    cards = [monster("Dud", play={"power": 1, "lose_health": 3}), monster("Gem", play={"power": 4, "draw": 1})]
    scene = Scene(monsters=cards, coin=2)
    scene.street("Dud", "Wolf", "Gem", "Dud", "Dud")
    assert advice(scene) == ("buy", 2)


@pytest.mark.parametrize(
    "ongoing",
    [
        {"cheaper": 2},
        {"extra_draw": 1},
        {"whenever": "buy", "then": {"power": 3}},
        {"whenever": "play", "then": {"power": 1}},
        {"whenever": "destroy", "then": {"power": 9}},
        {"whenever": "turn-starts", "then": {"power": 4}},
    ],
)
def test_normal_values_what_lasts(ongoing):
    curse = {"whenever": "play", "then": {"lose_health": 1}}
    cards = [relic("Gem", [], ongoing=ongoing), relic("Dud", {"power": 3}, ongoing=curse)]
    scene = Scene(relic_cards=cards, coin=3)
    scene.street("Dud", "Cane", "Gem", "Shade", "Shade")
    assert advice(scene) == ("buy", 2)


def test_normal_buys_what_its_relics_reward_or_cheapen():
    for ongoing, coin in (({"whenever": "buy", "then": {"power": 9}}, 2), ({"cheaper": 2}, 0)):
        charm = relic("Charm", [], ongoing=ongoing | {"only": {"faction": "undead"}})
        assert advice(Scene(relic_cards=[charm], relics=["Charm"], coin=coin)) == ("buy", 1)


def test_normal_picks_for_that_many_and_for_a_trigger_what_it_would_not_otherwise():
    burn, urn = {"destroy_street": 1}, relic("Urn", [], ongoing={"whenever": "destroy", "then": {"power": 3}})
    assert advice(Scene(burn, coin=9).play()) == SKIP
    assert advice(Scene([burn, {"that_many": True, "power": 3}], coin=9).play()) != SKIP
    assert advice(Scene(burn, coin=9, relic_cards=[urn], relics=["Urn"]).play()) != SKIP


def test_normal_spends_its_tokens_for_the_kill():
    scene = Scene(terror=1, power=3)
    scene.foe.health = 5
    assert advice(scene) == ("ability", 0)
    assert advice(scene.do(("ability", 0))) == END


def test_normal_destroys_a_weak_card_and_keeps_a_good_one():
    scene = Scene({"destroy": 1}, discard=["Wolf", "Fanatic"]).play()
    assert advice(scene) == scene.picks()["Fanatic"]


def test_normal_links_so_that_the_chain_can_grow():
    scene = Scene(play=["Thief", "Hound", "Wolf", "Ghoul"])
    while scene.offered("horde"):
        scene.do(advice(scene))
    assert scene.me.hordes == [[0, 2, 1, 3]]


def test_hard_considers_the_abbey_and_finds_a_winning_choice():
    scene = Scene(havens=True, terror=1)
    assert ABBEY in tactics_for(scene.game).candidates(scene.view)
    scene = Scene({"choose": [{"coin": 9}, {"power": 2}]})
    scene.foe.health = 2
    assert choose(scene.game, scene.play().view, "hard", 1) == ("option", 1)


def test_the_estimate_favours_health_and_a_better_deck():
    def chance(**mine):
        scene = Scene(**mine)
        return tactics_for(scene.game).estimate(scene.state, 0)

    assert chance(health=10) < chance() < chance(discard=["Wolf"] * 5)


def test_easy_plays_its_whole_hand_in_every_turn_but_does_not_always_follow_normal():
    strayed = 0
    for seed in range(6):
        (state, _), rng = HOUSE.setup(2, seed), Random(seed)
        while actors := HOUSE.actors(state):
            view, luck = HOUSE.view(state, actors[0]), rng.getrandbits(32)
            move, me, foe = choose(HOUSE, view, "easy", luck), state.sides[actors[0]], state.sides[1 - actors[0]]
            assert move != END or not me.hand or me.power >= foe.health + foe.armor
            strayed += state.round > 0 and move != choose(HOUSE, view, "normal", luck)
            HOUSE.apply(state, actors[0], move)
    assert strayed > 20
