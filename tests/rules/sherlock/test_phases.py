"""Ready, the closing of a round, and its verdict."""

from random import Random

import pytest

from rules.computer.tactics import tactics_for
from rules.game import Refusal
from rules.sherlock.cards import MORIARTY
from rules.sherlock.state import Flaw
from rules.sherlock.turns import READY
from tests.rules.sherlock.scenes import NO_MATCH, NOBODY, ONLY_THE_OWL, OWL, THREE_TIGERS, VARIANT, Scene, play_off


def test_the_race_begins_when_all_are_ready_or_by_itself():
    eager, idle = Scene(begun=False), Scene(begun=False)
    assert eager.refusal(0, OWL) == "before-first-flip"
    for seat in range(3):
        assert (eager.view.phase, eager.timed) == ("ready", idle.timed)
        eager.play(seat, READY)
    assert (idle.timed.seconds, idle.timed.after_shown) == (30, True)
    idle.wait()
    assert eager.state == idle.state and (idle.view.phase, idle.view.round) == ("study", 1)


@pytest.mark.parametrize(("begun", "reason"), [(False, "ready-already"), (True, "begun")])
def test_a_second_ready_is_refused(begun, reason):
    scene = Scene(begun=False)
    for seat in range(3 if begun else 1):
        scene.play(seat, READY)
    with pytest.raises(Refusal) as refused:
        scene.play(0, READY)
    assert refused.value.reason == reason


@pytest.mark.parametrize("level", ["random", "easy", "hard"])
def test_computers_are_ready_at_once(level):
    scene = Scene(begun=False)
    plan = tactics_for(scene.game).react(scene.game.view(scene.state, 0), level, Random(1))
    assert (plan.move, plan.seconds) == (READY, 0)


def test_play_can_stop_only_at_ready_and_at_a_verdict_and_the_turn_grows_as_a_round_closes():
    scene, seen = Scene(begun=False), []
    game, state = scene.game, scene.state
    while state.round == 1:
        scene.wait() if seen else None
        seen.append((state.phase, game.between_rounds(state), game.turn(state), game.own_turn(state, 0)))
    assert list(dict.fromkeys(seen)) == [
        ("ready", True, 1, None),
        ("study", False, 1, 1),
        ("flipping", False, 1, 1),
        ("last-call", False, 1, 1),
        ("verdict", True, 2, 1),
        ("study", False, 2, 2),
    ]


@pytest.mark.parametrize(
    ("variant", "alibis", "target"),
    [
        ("classic", ONLY_THE_OWL, OWL),
        ("classic", NOBODY, MORIARTY),
        (VARIANT, ONLY_THE_OWL, OWL),
        (VARIANT, ("owl", "owl"), OWL),
        (VARIANT, NO_MATCH, MORIARTY),
    ],
)
def test_a_right_tap_just_after_the_winners_is_second_and_nothing_shows_meanwhile(variant, alibis, target):
    scene = Scene(players=4, variant=variant).flip(*alibis)
    before = scene.view
    assert scene.tap(2, target) == []
    closing = scene.timed
    assert scene.tap(0, target) == scene.tap(1, 0) == []
    assert (scene.view, scene.timed, closing.seconds, closing.after_shown) == (before, closing, 1.5, False)
    scene.wait()
    verdict = scene.verdict
    assert [[tap.seat for tap in taps] for taps in (verdict.catches, verdict.runners_up, verdict.mistakes)] == [
        [2],
        [0],
        [1],
    ]
    assert (scene.view.phase, scene.game.scores(scene.state)) == ("verdict", (0, 0, 1, 0))


def test_a_play_off_has_a_second_too_and_closes_at_once_when_all_have_tapped():
    scene = play_off()
    scene.lay_out()
    scene.flip(*ONLY_THE_OWL).tap(2, OWL)
    scene.tap(1, OWL)
    assert (scene.outcome.winners, scene.verdict.runners_up) == ((2,), ((1, OWL, None),))


def test_without_a_repeat_a_player_has_one_tap():
    scene = Scene(variant=VARIANT).flip(*ONLY_THE_OWL)
    scene.tap(0, OWL)
    assert scene.refusal(0, 1) == "no-touches"


def test_once_a_scrambles_time_is_up_a_tap_can_be_second_but_wins_nothing():
    scene = Scene(variant=VARIANT).flip(*THREE_TIGERS)
    scene.tap(0, 0)
    assert scene.wait() == []
    scene.tap(1, 1)
    scene.tap(1, 0)
    scene.wait()
    assert (scene.view.scores, scene.verdict.runners_up) == ((1, 0, 0), ((1, 0, None),))
    assert scene.verdict.mistakes == ((1, 1, Flaw("too-late")),)


@pytest.mark.parametrize(("pace", "mistakes", "seconds"), [(4, 0, 8), (4, 2, 12), (1, 0, 5), (20, 1, 14)])
def test_a_verdict_takes_no_taps_and_stays_up_for_as_long_as_it_takes_to_read(pace, mistakes, seconds):
    scene = Scene(players=4, pace=pace).flip(*ONLY_THE_OWL)
    for seat in range(mistakes):
        scene.tap(seat, 0)
    scene.tap(3, OWL)
    scene.wait()
    assert (scene.timed.seconds, scene.timed.after_shown) == (seconds, True)
    assert scene.refusal(2, OWL) == "other-round" and scene.game.interruption(scene.state) is None
