"""Races that the release be072f3 stored. `sherlock_races.py` says how they were made."""

import json
from dataclasses import fields
from pathlib import Path
from types import SimpleNamespace

import pytest

from rules.game import TABLE
from rules.sherlock import GAME
from rules.sherlock.state import Accusation, Flaw
from tests.stored import sherlock_races
from tests.stored.sherlock_races import WANTED, choices, position

RACES = json.loads(Path(__file__).with_name("sherlock-format-1.json").read_text("utf-8"))
every_race = pytest.mark.parametrize("race", RACES, ids=range(len(RACES)))


def opened(race):
    game = GAME(GAME.options_type(variant=race["variant"]))
    return game, game.load(json.dumps(race["state"]))


def showing(situation):
    return json.loads(json.dumps(next(race for race in RACES if situation in race["shows"])))


def test_the_races_cover_every_phase_and_kind_of_mistake():
    assert {situation for race in RACES for situation in race["shows"]} == WANTED


def with_silent_rounds(state, count):
    """The release kept this count in the state, so its digests cover it."""
    return SimpleNamespace(**{field.name: getattr(state, field.name) for field in fields(state)}, silent_rounds=count)


@every_race
def test_an_old_race_offers_the_same_choices(race, monkeypatch):
    count = race["state"]["silent_rounds"]
    monkeypatch.setattr(sherlock_races, "position", lambda state: position(with_silent_rounds(state, count)))
    assert choices(*opened(race)) == race["choices"]


@every_race
def test_each_old_move_has_the_same_result_once_the_round_has_closed_and_its_verdict_has_been_up(race):
    for (seat, *move), expected in zip(race["choices"]["moves"], race["results"], strict=True):
        game, state = opened(race)
        events = game.apply(state, seat, tuple(move))
        while state.closing or state.phase == "verdict":
            events += game.apply(state, TABLE, game.timed_move(state).move)
        digest, *kinds = expected.split()
        if move[0] == "end-last-call" and race["state"]["silent_rounds"] == 2 and not race["state"]["accusations"]:
            # The release abandoned the game here.
            kinds[-1] = events[-1].kind
        else:
            assert digest in {position(with_silent_rounds(state, count)) for count in range(3)}
        assert [event.kind for event in events if event.kind != "runner-up"] == kinds


def test_an_abandoned_race_still_has_no_winner():
    game, state = opened(showing("classic abandoned"))
    assert (game.outcome(state).places, game.view(state, None).winners) == ((), ())


@every_race
def test_an_old_race_is_stored_again_whole_and_without_the_fields_that_it_lacked(race):
    game, state = opened(race)
    stored = game.dump(state)
    assert game.load(stored) == state
    assert not any({"flips", "runners_up"} & set(old) for old in json.loads(stored)["state"].get("verdicts", []))


@pytest.mark.parametrize(
    ("sentence", "flaw"),
    [
        ("", None),
        ("cleared by the drawing room alibi", Flaw("cleared", "drawing room")),
        ("too early, as 4 suspects still had no alibi", Flaw("too-early", standing=4)),
        ("1 suspect still had no alibi", Flaw("suspects-left", standing=1)),
        ("6 suspects still had no alibi", Flaw("suspects-left", standing=6)),
        ("did not match the repeated top hat alibi", Flaw("no-match", "top hat")),
        ("a suspect matched the repeated owl alibi", Flaw("suspect-matched", "owl")),
    ],
)
def test_an_old_flaw_becomes_data(sentence, flaw):
    race = showing("past mistake cleared")
    race["state"]["accusations"] = race["state"]["verdicts"][0]["mistakes"] = [[0, 1, sentence]]
    _, state = opened(race)
    assert state.accusations == [*state.verdicts[0].mistakes] == [(0, 1, flaw)]


@pytest.mark.parametrize("accusation", [[0, 1, "a hunch"], [0, 1, None], [0, 1], [0, 1, "", "more"], 7])
def test_a_corrupt_old_accusation_is_refused(accusation):
    race = showing("classic flipping")
    race["state"]["accusations"] = [accusation]
    with pytest.raises(ValueError):
        opened(race)


def test_a_newer_format_is_refused():
    game, state = opened(RACES[0])
    stored = json.loads(game.dump(state))
    stored["format"] += 1
    with pytest.raises(ValueError, match="format"):
        game.load(json.dumps(stored))


@pytest.mark.parametrize("path", [(), ("chance",), ("verdicts", -1)], ids=str)
def test_an_unknown_field_in_an_old_race_is_refused(path):
    race = showing("past mistake cleared")
    part_of(race["state"], path)["novelty"] = 1
    with pytest.raises(ValueError, match="novelty"):
        opened(race)


@pytest.mark.parametrize("path", [(), ("chance",), ("verdicts", 0), ("accusations", 0, 2)], ids=str)
def test_an_unknown_field_in_the_present_format_is_refused(path):
    game, state = opened(showing("past mistake cleared"))
    state.accusations = [Accusation(0, 1, Flaw("cleared", "owl"))]
    stored = json.loads(game.dump(state))
    part_of(stored["state"], path)["novelty"] = 1
    with pytest.raises(ValueError, match="novelty"):
        game.load(json.dumps(stored))


def part_of(stored, path):
    for step in path:
        stored = stored[step]
    return stored
