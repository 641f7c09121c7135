"""The rulings in docs/players/sherlock-reference.md, by number."""

from dataclasses import replace

import pytest

from rules.game import TABLE, Refusal
from rules.sherlock import GAME
from rules.sherlock.cards import MORIARTY
from rules.sherlock.state import Flaw
from tests.rules.sherlock.scenes import (
    LINEUP,
    NO_MATCH,
    NOBODY,
    ONLY_THE_OWL,
    OWL,
    THREE_TIGERS,
    VARIANT,
    Scene,
    play_off,
)


def test_g1_the_table_flips_at_the_pace_after_a_pause_for_study():
    scene = Scene(pace=3)
    assert (scene.view.phase, scene.timed.seconds) == ("study", 6)
    scene.wait()
    assert (scene.view.phase, scene.timed.seconds, len(scene.view.flips)) == ("flipping", 3, 1)


def test_g2_flipping_stops_at_an_answer_and_a_last_call_follows():
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.wait()
    assert (scene.view.phase, len(scene.view.flips), scene.timed.seconds) == ("last-call", 2, 10)
    scene.accuse(0, OWL)
    assert scene.view.scores == (1, 0, 0)


@pytest.mark.parametrize("variant", ["classic", VARIANT])
@pytest.mark.parametrize("seat", [None, 0])
def test_g2_a_solved_round_looks_like_an_open_one_for_one_pause(variant, seat):
    solved, unsolved = Scene(variant=variant).flip(*ONLY_THE_OWL), Scene(variant=variant).flip("tiger", "owl")
    assert solved.accuse(1, 0) == unsolved.accuse(1, 0)
    assert solved.timed == unsolved.timed
    views = [replace(scene.game.view(scene.state, seat), flips=()) for scene in (solved, unsolved)]
    assert views[0] == views[1]


def test_g3_an_early_accusation_is_wrong_even_if_the_suspect_proves_guilty():
    scene = Scene().flip("tiger")
    scene.accuse(0, OWL)
    scene.accuse(2, MORIARTY)
    scene.flip("elephant").accuse(1, OWL)
    assert scene.view.scores == (0, 1, 0)
    assert [mistake.flaw for mistake in scene.verdict.mistakes] == [
        Flaw("too-early", standing=3),
        Flaw("suspects-left", standing=3),
    ]


def test_g3_a_click_before_the_first_flip_is_ignored():
    assert Scene().refusal(0, OWL) == "before-first-flip"


def test_g4_a_player_who_is_out_does_not_flip():
    scene = Scene().flip("owl")
    scene.accuse(1, OWL)
    assert [flip.seat for flip in scene.flip("owl", "owl", "owl").view.flips] == [0, 2, 0, 2]


def test_g4_the_other_piles_flip_when_those_still_in_have_run_out():
    scene = Scene(players=6).flip("owl")
    for seat in range(1, 6):
        scene.accuse(seat, OWL)
    assert [flip.seat for flip in scene.flip(*["owl"] * 7).view.flips] == [0] * 6 + [1, 2]


@pytest.mark.parametrize("order", [(0, 2), (2, 0)])
def test_g5_first_means_first_received(order):
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    for seat in order:
        scene.accuse(seat, 1)
    scene.time_out()
    assert [catch.seat for catch in scene.verdict.catches] == [order[0]]


def test_g6_a_click_on_an_earlier_round_costs_nothing():
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.accuse(0, OWL)
    scene.wait()
    assert scene.refusal(1, OWL, round=1) == "other-round"


def test_g6_repeated_clicks_other_targets_and_non_players_change_nothing():
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    scene.accuse(0, 0)
    assert scene.refusal(0, 0) == "same-target"
    assert scene.refusal(0, 7) == "unknown-move"
    assert scene.refusal(5, 1) == "not-racing"


def test_g7_the_survivor_gets_no_free_point():
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.accuse(0, 0)
    scene.accuse(1, 0)
    assert (scene.view.round, scene.view.scores) == (1, (0, 0, 0))
    scene.accuse(2, OWL)
    assert scene.view.scores == (0, 0, 1)


@pytest.mark.parametrize(("alibis", "answer"), [(ONLY_THE_OWL, (OWL,)), (("tiger",), ())])
def test_g8_with_everyone_out_the_round_is_void_at_once(alibis, answer):
    scene = Scene().flip(*alibis)
    for seat in range(3):
        scene.accuse(seat, 0)
    view = scene.view
    assert (scene.verdict.ending, scene.verdict.culprits) == ("all-out", answer)
    assert (view.scores, view.lineup, view.out, view.flips, view.leader) == ((0, 0, 0), tuple(LINEUP), (), (), 1)
    assert scene.game.turn(scene.state) == 2


def test_g9_an_unclaimed_round_is_void():
    scene = Scene().flip(*NOBODY)
    scene.sit_out_round()
    assert (scene.verdict.ending, scene.verdict.culprits, scene.view.leader) == ("unclaimed", (MORIARTY,), 1)


def test_g9_rounds_without_a_click_never_end_the_game():
    scene = Scene()
    for _ in range(5):
        scene.sit_out_round()
    assert (scene.outcome, scene.view.round) == (None, 6)


def test_g10_five_players_get_seven_alibis_and_one_stays_out():
    scene = Scene(players=5)
    spare = list(scene.state.spare)
    scene.sit_out_round()
    assert [len(pile) for pile in scene.state.alibis] == [7] * 5
    assert scene.state.spare == spare and len(spare) == 1


def test_g11_moriarty_leaves_the_line_up_and_gives_the_top_card():
    scene = Scene().flip(*NOBODY)
    top = scene.state.pile[-1]
    scene.accuse(0, MORIARTY)
    assert (scene.state.lineup, scene.state.won, scene.view.pile) == (LINEUP, [top], 20)


@pytest.mark.parametrize(
    ("variant", "alibis", "leader"), [("classic", NOBODY, 2), (VARIANT, NOBODY, 2), (VARIANT, NO_MATCH, 1)]
)
def test_g12_the_catcher_of_moriarty_leads_unless_a_duplicate_convicted_him(variant, alibis, leader):
    scene = Scene(variant=variant).flip(*alibis)
    scene.accuse(2, MORIARTY)
    assert scene.view.leader == leader


@pytest.mark.parametrize(("alibis", "target"), [(ONLY_THE_OWL, OWL), (NOBODY, MORIARTY)])
def test_g13_an_empty_pile_is_remade_from_the_cards_won_earlier(alibis, target):
    scene = Scene(players=6)
    scene.lay_out(pile=0)
    scene.state.scores = [4, 4, 4, 4, 4, 1]
    scene.flip(*alibis).accuse(5, target)
    assert (scene.view.scores, len(scene.view.lineup), scene.view.pile) == ((4, 4, 4, 4, 4, 2), 6, 20)
    assert LINEUP[OWL] not in scene.state.pile
    assert (LINEUP[OWL] in scene.state.won) == (target == OWL)


def test_g13_a_win_needs_no_new_pile():
    scene = Scene(players=6)
    scene.lay_out(pile=0)
    scene.state.scores = [4, 4, 4, 4, 4, 1]
    scene.flip(*ONLY_THE_OWL).accuse(0, OWL)
    assert (scene.outcome.winners, scene.game.summary(scene.state).notes) == ((0,), ())


def test_g14_deduction_applies_in_the_variant_and_five_cards_do_not_win():
    scene = Scene(variant=VARIANT)
    scene.state.scores = [4, 0, 0]
    scene.flip(*ONLY_THE_OWL).accuse(0, OWL)
    assert (scene.view.scores, scene.outcome) == ((5, 0, 0), None)


def test_g15_a_duplicate_convicts_cleared_suspects_and_lockouts_remain():
    scene = Scene(variant=VARIANT).flip("owl")
    scene.accuse(0, OWL)
    scene.flip("owl")
    assert scene.refusal(0, OWL) == "out"
    scene.accuse(1, OWL)
    assert scene.view.scores == (0, 1, 0)


@pytest.mark.parametrize(
    ("target", "flaw"),
    [(OWL, Flaw("no-match", "tiger")), (MORIARTY, Flaw("suspect-matched", "tiger"))],
)
def test_g16_a_wrong_touch_locks_out_and_cards_won_stay_won(target, flaw):
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    scene.accuse(0, 0)
    scene.accuse(0, target)
    scene.accuse(1, target)
    assert scene.refusal(1, 1) == "out"
    scene.time_out()
    assert (scene.view.scores, scene.verdict.mistakes) == ((1, 0, 0), ((0, target, flaw), (1, target, flaw)))


def test_g17_being_beaten_to_a_culprit_uses_a_touch_and_nothing_more():
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    scene.accuse(0, 0)
    scene.accuse(1, 0)
    scene.accuse(1, 1)
    assert scene.refusal(1, 2) == "no-touches"
    scene.time_out()
    assert (scene.view.scores, scene.verdict.mistakes) == ((1, 1, 0), ())


def test_g17_nothing_moves_mid_scramble():
    scene = Scene(players=4, variant=VARIANT).flip(*THREE_TIGERS)
    before = scene.view, scene.game.view(scene.state, 3)
    assert [scene.accuse(0, 0), scene.accuse(1, 0), scene.accuse(2, OWL)] == [[], [], []]
    assert (scene.view, scene.game.view(scene.state, 3)) == before


def test_g18_a_scramble_closes_four_seconds_after_the_first_claim():
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    scene.accuse(0, 0)
    closing = scene.timed
    scene.accuse(2, 1)
    assert (scene.timed, closing.seconds, closing.after_shown) == (closing, 4, False)
    scene.time_out()
    assert (scene.view.scores, scene.view.lineup[2], scene.view.pile) == ((1, 0, 1), LINEUP[2], 19)


def test_g18_a_scramble_closes_when_nobody_may_touch():
    scene = Scene(players=2, variant=VARIANT).flip(*THREE_TIGERS)
    for seat, target in [(0, 0), (0, 1), (1, OWL)]:
        scene.accuse(seat, target)
    assert (scene.view.round, scene.view.scores) == (2, (2, 0))


def test_g18_an_unclaimed_duplicate_is_void_and_its_flipper_leads():
    scene = Scene(variant=VARIANT).flip("owl", "tiger", "tiger")
    scene.sit_out_round()
    assert (scene.verdict.ending, scene.view.leader, scene.view.lineup) == ("unclaimed", 2, tuple(LINEUP))


@pytest.mark.parametrize(
    ("pile", "alibis", "targets"),
    [(2, THREE_TIGERS, [0, 1]), (1, THREE_TIGERS, [0, 1]), (1, NO_MATCH, [MORIARTY])],
    ids=["exact refill", "short refill", "Moriarty's prize"],
)
def test_g19_every_claim_is_awarded_and_an_empty_pile_ends_the_game(pile, alibis, targets):
    scene = Scene(variant=VARIANT)
    scene.lay_out(pile)
    scene.flip(*alibis)
    for target in targets:
        scene.accuse(1, target)
    scene.sit_out_round()
    assert (scene.view.scores, scene.outcome.winners, scene.view.round) == ((0, len(targets), 0), (1,), 1)


def test_g20_a_tie_is_played_off_under_the_base_rules_with_fresh_suspects():
    scene = play_off()
    assert (scene.view.play_off, scene.view.racers, scene.view.pile) == (True, (1, 2), 21)
    assert scene.state.lineup != LINEUP
    scene.lay_out()
    scene.flip(*THREE_TIGERS, "elephant")
    assert [flip.seat for flip in scene.view.flips] == [1, 2, 1]
    assert scene.refusal(0, OWL) == "not-racing"
    scene.accuse(2, OWL)
    assert scene.outcome.places == (3, 2, 1)


def test_g20_three_void_play_offs_share_the_win():
    scene = play_off()
    scene.flip("owl").interrupt()
    for _ in range(3):
        assert scene.outcome is None
        scene.sit_out_round()
    assert scene.outcome.places == (3, 1, 1)
    assert scene.view.winners == (1, 2)


def test_g21_two_to_six_play_and_chance_picks_the_leader_unless_one_is_named():
    game = GAME()
    assert {game.setup(3, seed)[0].leader for seed in range(20)} == {0, 1, 2}
    assert {game.setup(3, seed, first=0)[0].leader for seed in range(20)} == {0}
    for players in (1, 7):
        with pytest.raises(Refusal) as refused:
            game.setup(players, 1)
        assert refused.value.reason == "player-count"


def test_g22_an_interruption_voids_only_the_open_round():
    scene = Scene(variant=VARIANT)
    scene.state.scores = [2, 1, 0]
    assert scene.game.interruption(scene.state) is None
    scene.flip(*THREE_TIGERS).accuse(0, 0)
    scene.interrupt()
    assert (scene.verdict.ending, scene.view.scores, scene.view.round) == ("interrupted", (2, 1, 0), 2)


def test_g22_an_interruption_takes_no_card_from_a_round_that_is_decided():
    scene = Scene().flip(*ONLY_THE_OWL)
    scene.tap(1, OWL)
    scene.interrupt()
    assert (scene.verdict.ending, scene.view.scores) == ("caught", (0, 1, 0))


def test_g22_each_wait_is_its_own_move_and_starts_once_shown():
    scene, waits = Scene(begun=False), []
    while scene.view.round < 4:
        waits.append(scene.timed)
        scene.wait()
        with pytest.raises(Refusal) as refused:
            scene.play(TABLE, waits[-1].move)
        assert refused.value.reason == "not-due"
    assert len({wait.move for wait in waits}) == len(waits)
    assert all(wait.after_shown for wait in waits)
