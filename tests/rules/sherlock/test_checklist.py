"""The rulebook, line by line."""

from collections import Counter

import pytest

from rules.game import GAME_OVER
from rules.sherlock import GAME
from rules.sherlock.cards import ALIBIS, MORIARTY, SUSPECTS
from rules.sherlock.state import Flaw
from tests.rules.sherlock.scenes import LINEUP, NO_MATCH, NOBODY, ONLY_THE_OWL, OWL, THREE_TIGERS, VARIANT, Scene


def test_the_box_holds_27_different_suspects_and_four_of_each_of_nine_alibis():
    assert len(set(SUSPECTS)) == 27
    assert Counter(ALIBIS) == {feature: 4 for suspect in SUSPECTS for feature in suspect}
    assert len(ALIBIS) == 36


@pytest.mark.parametrize(("players", "share"), [(2, 18), (3, 12), (4, 9), (6, 6)])
def test_1_alibis_are_dealt_equally_and_six_suspects_are_face_up(players, share):
    state, _ = GAME().setup(players, 1)
    assert [len(pile) for pile in state.alibis] == [share] * players
    assert (len(state.lineup), len(state.pile)) == (6, 21)
    other, _ = GAME().setup(players, 2)
    assert other.lineup != state.lineup and other.alibis != state.alibis


def test_2_the_leader_flips_first_and_turns_go_clockwise():
    scene = Scene(first=2).flip("owl", "owl", "owl", "owl")
    assert [flip.seat for flip in scene.view.flips] == [2, 0, 1, 2]


def test_3_a_turn_is_one_announced_flip_from_your_own_pile_and_it_stays_visible():
    scene = Scene()
    scene.state.alibis[0][-1], scene.state.alibis[1][-1] = "tiger", "top hat"
    assert [(event.kind, event.to) for event in scene.wait()] == [("flip", None)]
    scene.wait()
    assert scene.view.flips == ((0, "tiger"), (1, "top hat"))
    assert [len(pile) for pile in scene.state.alibis] == [11, 11, 12]


@pytest.mark.parametrize("tiger", [0, 1, 2])
def test_4_an_alibi_clears_every_suspect_with_that_feature(tiger):
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.accuse(0, tiger)
    scene.accuse(1, OWL)
    assert scene.verdict.mistakes == ((0, tiger, Flaw("cleared", "tiger")),)


def test_4_a_repeated_alibi_does_nothing():
    scene = Scene().flip(*THREE_TIGERS)
    scene.accuse(0, 0)
    scene.flip("elephant").accuse(1, OWL)
    assert scene.view.scores == (0, 1, 0)


def test_5_anyone_may_accuse_at_any_moment_and_the_earliest_counts():
    scene = Scene().flip(*ONLY_THE_OWL)
    assert scene.game.actors(scene.state) == [0, 1, 2]
    scene.accuse(2, OWL)
    assert scene.refusal(0, OWL, round=1) == "other-round"
    assert scene.view.scores == (0, 0, 1)


def test_6_with_all_six_cleared_the_answer_is_moriarty():
    scene = Scene().flip(*NOBODY)
    scene.accuse(1, MORIARTY)
    assert (scene.verdict.culprits, scene.view.scores) == ((MORIARTY,), (0, 1, 0))


def test_6_moriarty_is_wrong_while_one_suspect_stands():
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.accuse(1, MORIARTY)
    scene.sit_out_round()
    assert scene.verdict.mistakes == ((1, MORIARTY, Flaw("suspects-left", standing=1)),)


def test_7_a_right_accuser_keeps_the_suspect():
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.accuse(1, OWL)
    assert (scene.state.won, scene.view.scores) == ([LINEUP[OWL]], (0, 1, 0))


def test_7_a_wrong_accuser_is_out_for_this_round_only():
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.accuse(0, 3)
    assert (scene.view.out, scene.refusal(0, OWL)) == ((0,), "out")
    scene.accuse(1, OWL)
    scene.wait()
    assert scene.game.actors(scene.state) == [0, 1, 2]


def test_8_the_culprit_is_replaced_and_the_taker_leads():
    scene = Scene().flip(*ONLY_THE_OWL)
    top = scene.state.pile[-1]
    scene.accuse(2, OWL)
    scene.wait()
    assert scene.view.lineup == (*LINEUP[:OWL], top)
    assert [flip.seat for flip in scene.view.flips] == [2]


def test_8_each_player_reshuffles_their_own_alibis():
    scene = Scene()
    before = [list(pile) for pile in scene.state.alibis]
    scene.sit_out_round()
    for old, new in zip(before, scene.state.alibis, strict=True):
        assert old != new and sorted(old) == sorted(new)


def test_9_five_cards_win():
    scene = Scene()
    scene.state.scores = [3, 1, 1]
    scene.flip(*NOBODY).accuse(0, MORIARTY)
    assert scene.outcome is None
    scene.flip(*NOBODY).accuse(0, MORIARTY)
    assert scene.outcome.places == (1, 2, 2)
    assert (scene.events[-1].kind, scene.view.winners) == (GAME_OVER, (0,))
    assert scene.refusal(1, MORIARTY) == "game-over"


def test_10_a_second_copy_overrides_all_others_and_convicts_all_who_match():
    scene = Scene(variant=VARIANT).flip("tiger", "owl", "tiger")
    scene.sit_out_round()
    assert (scene.verdict.culprits, scene.verdict.proof, scene.verdict.by_repeat) == ((0, 1, 2), ("tiger",), True)


def test_11_each_player_may_touch_two_cards_and_keeps_those_won():
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    scene.accuse(0, 0)
    scene.accuse(0, 1)
    assert scene.refusal(0, 2) == "no-touches"
    scene.accuse(2, 2)
    assert (scene.view.scores, scene.view.pile, len(scene.view.lineup)) == ((2, 0, 1), 18, 6)


def test_11_no_match_means_moriarty_worth_one_card():
    scene = Scene(variant=VARIANT).flip(*NO_MATCH)
    scene.accuse(2, MORIARTY)
    assert (scene.view.round, scene.view.scores, scene.view.pile) == (2, (0, 0, 1), 20)


def test_12_the_flipper_of_the_duplicate_leads():
    scene = Scene(variant=VARIANT).flip("owl", "owl")
    scene.accuse(2, OWL)
    assert scene.view.leader == 1


def test_12_the_game_stops_at_the_last_card_and_most_cards_win():
    scene = Scene(variant=VARIANT)
    scene.lay_out(pile=1)
    scene.state.scores = [6, 10, 4]
    scene.flip(*ONLY_THE_OWL).accuse(0, OWL)
    assert scene.outcome.places == (2, 1, 3)
