"""Saves that release be072f3 made, from `lam2_generate.py`. Each has its own packs, and no sentence is compared."""

import gzip
import json
from pathlib import Path

import pytest

from rules.lam2 import GAME, Lam2Options
from rules.lam2.cards.compiled import Cards
from rules.lam2.cards.pack import Lam2Pack
from rules.lam2.cards.vocabulary import Effect
from rules.lam2.text.moves import face_of

RELEASED = json.loads(gzip.decompress(Path(__file__).with_name("lam2-format-1.json.gz").read_bytes()))
TABLES = RELEASED["tables"]
DECISIONS = ("option", "who", "player", "use", "look", "card", "more", "no-card", "swap-give", "swap-take")


def game_of(table):
    packs = {name: Lam2Pack.model_validate_json(RELEASED["packs"][key]) for name, key in table["packs"].items()}
    return GAME(Lam2Options(**table["options"]), packs)


def saves(decision):
    for table in TABLES:
        if found := [save for save in table["saves"] if save["decision"] == decision]:
            game = game_of(table)
            yield from ((game, save) for save in found)


def after(game, stored, moves, names):
    state = game.load(stored)
    for move in moves:
        game.apply(state, state.actor, tuple(move))
    return state, json.loads(json.dumps({name: getattr(state, name) for name in names}))


def check_plays_as_released(game, stored, save):
    state = game.load(stored)
    view = game.view(state, state.actor)
    assert list(view.moves) == [tuple(choice["move"]) for choice in save["choices"]]
    for move, choice in zip(view.moves, save["choices"], strict=True):
        face = face_of(view, move)
        assert (face and face.name) == choice["card"]
        assert after(game, stored, [move], choice["after"])[1] == choice["after"], choice["label"]
    later = save["played_on"]
    state, position = after(game, stored, later["moves"], later["after"])
    outcome = game.outcome(state)
    assert (position, outcome and list(outcome.places)) == (later["after"], later["places"])


def test_there_are_at_least_50_saves_in_mid_decision_of_every_kind():
    decisions = [save["decision"] for table in TABLES for save in table["saves"] if json.loads(save["state"])["tasks"]]
    assert len(decisions) >= 50 and set(decisions) == set(DECISIONS)


@pytest.mark.parametrize("decision", [*DECISIONS, "turn", "over"])
def test_an_old_save_offers_the_same_moves_with_the_same_results(decision):
    for game, save in saves(decision):
        check_plays_as_released(game, save["state"], save)


@pytest.mark.parametrize("decision", DECISIONS)
def test_a_step_added_by_the_compiler_does_not_alter_what_a_save_resolves(decision, monkeypatch):
    written_before = [game.dump(game.load(save["state"])) for game, save in saves(decision)]
    compiled = Cards._steps

    def renumbered(cards, design):
        return [cards._step(99, Effect(do="shuffle")), *reversed(compiled(cards, design))]

    monkeypatch.setattr(Cards, "_steps", renumbered)
    for stored, (game, save) in zip(written_before, saves(decision), strict=True):
        check_plays_as_released(game, stored, save)
        check_plays_as_released(game, save["state"], save)


def test_every_frozen_pack_opens_and_is_numbered_as_it_was():
    for table in TABLES:
        cards = game_of(table).cards
        assert table["numbering"] == {
            "cards": list(cards.names),
            "kinds": [face.name for face in cards.faces],
            "factions": [[faction.side, list(faction.bonus)] for faction in cards.factions],
        }


@pytest.fixture
def mid_match():
    """A game, and a state of it as JSON of the present format, with a decision open and a game finished."""
    game, save = next((game, save) for game, save in saves("card") if json.loads(save["state"])["finished"])
    return game, json.loads(game.dump(game.load(save["state"])))


def test_a_save_holds_no_moves_and_only_the_fields_that_are_set(mid_match):
    _, stored = mid_match
    assert "moves" not in stored["state"]
    assert stored["state"]["pending"][-1].keys() == {"kind", "seat", "effect", "assigned"}


def test_a_newer_format_is_refused(mid_match):
    game, stored = mid_match
    with pytest.raises(ValueError, match="format"):
        game.load(json.dumps(stored | {"format": stored["format"] + 1}))


@pytest.mark.parametrize(
    "path", [(), ("state",), ("state", "chance"), ("state", "pending", 0), ("state", "finished", 0)]
)
def test_an_unknown_field_is_refused(mid_match, path):
    game, stored = mid_match
    part = stored
    for key in path:
        part = part[key]
    part["novelty"] = 1
    with pytest.raises(ValueError, match="novelty" if path else "not a state"):
        game.load(json.dumps(stored))


def test_an_unknown_field_in_an_old_save_is_refused():
    game, save = next(saves("card"))
    stored = json.loads(save["state"])
    with pytest.raises(ValueError, match="novelty"):
        game.load(json.dumps(stored | {"novelty": 1}))
    with pytest.raises(ValueError, match="longer"):
        game.load(json.dumps(stored | {"tasks": [[*stored["tasks"][0], 1]]}))


def test_an_effect_that_the_pack_does_not_have_is_refused(mid_match):
    game, stored = mid_match
    stored["state"]["pending"][-1]["effect"] = 9
    with pytest.raises(ValueError, match="these cards"):
        game.load(json.dumps(stored))
