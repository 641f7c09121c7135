"""Saves of Terrors of London that be072f3 wrote, each with its own packs. `terrors_saves.py` made them."""

import gzip
import json
import re
from dataclasses import asdict
from functools import cache
from pathlib import Path

import pytest

from rules.terrors import GAME, game
from rules.terrors.cards import steps
from rules.terrors.cards.compiled import Cards
from rules.terrors.migrations import format_1_steps

TABLES = json.loads(gzip.decompress((Path(__file__).parent / "terrors-format-1.json.gz").read_bytes()))
KINDS = {
    *("choose", "pay", "sift", "discard", "sacrifice", "cycle", "destroy", "destroy_street", "destroy_relic"),
    *("recover", "recover_top", "take", "haunt", "repeat", "rise", "make_room"),
}
WITHDRAWN = {(8, 0): ("option", 0)}
"""By table and save, what be072f3 offered and we do not, on purpose: here, a price for an effect that does nothing."""
each_table = pytest.mark.parametrize("number", range(len(TABLES)))


@cache
def game_at(number):
    table = TABLES[number]
    packs = {name: GAME.pack_type.model_validate_json(content) for name, content in table["packs"].items()}
    return GAME(GAME.options_type.model_validate(table["options"]), packs)


def printed(name):
    """Without the number that tells namesakes apart."""
    return re.sub(r" \(\d+\)$", "", name)


def described(step):
    return [step.verb, printed(step.owner), step.amount]


def known_part(value, old):
    """Without the fields that were added after `old` was written."""
    if isinstance(old, dict) and isinstance(value, dict):
        return {field: known_part(value[field], old[field]) for field in old}
    if isinstance(old, list) and len(old) == len(value):
        return list(map(known_part, value, old))
    return value


def check_position(terrors, table, state, old):
    now = asdict(state)
    now["pending"] = [[described(terrors.cards.steps[path]), *rest] for path, *rest in state.pending]
    then = old | {"pending": [[table["steps"][number], *rest] for number, *rest in old["pending"]]}
    assert known_part(now, then) == then


def check_save(terrors, table, save, stored):
    state = terrors.load(stored)
    check_position(terrors, table, state, json.loads(save["state"]))
    offered = [(seat, move) for seat in terrors.actors(state) for move in terrors.legal_moves(state, seat)]
    withdrawn = WITHDRAWN.get((TABLES.index(table), table["saves"].index(save)))
    kept = [each for each in save["moves"] if tuple(each["move"]) != withdrawn]
    assert len(kept) == len(save["moves"]) - bool(withdrawn)
    assert offered == [(each["seat"], tuple(each["move"])) for each in kept]
    for each in kept:
        state = terrors.load(stored)
        terrors.apply(state, each["seat"], tuple(each["move"]))
        check_position(terrors, table, state, each["after"])


def test_the_saves_cover_every_kind_of_decision():
    states = [(number, game_at(number).load(save["state"])) for number, t in enumerate(TABLES) for save in t["saves"]]
    asking = [game_at(number).cards.steps[state.pending[-1][0]].verb for number, state in states if state.pending]
    assert len(asking) >= 50 and set(asking) == KINDS
    assert {state.phase for _, state in states} == {"overlords", "influence", "action"}
    waiting = {path for _, state in states for path, _, _ in state.pending}
    assert waiting >= {"play_all", "rise", "forced_discard", "make_room", "refill"}


@each_table
def test_each_save_offers_the_same_moves_with_the_same_results(number):
    for save in TABLES[number]["saves"]:
        check_save(game_at(number), TABLES[number], save, save["state"])


@each_table
def test_cards_overlords_and_havens_keep_their_numbers(number):
    cards, table = game_at(number).cards, TABLES[number]
    assert [[face.printed_name, face.kind] for face in cards.faces] == table["cards"]
    assert [printed(face.name) for face in cards.overlord_faces] == table["overlords"]
    assert [printed(face.name) for face in cards.haven_faces] == table["havens"]


@each_table
def test_every_step_number_of_format_1_leads_to_the_step_that_it_meant(number):
    paths = list(format_1_steps(game_at(number)))
    assert len(set(paths)) == len(paths)
    assert [described(game_at(number).cards.steps[path]) for path in paths] == TABLES[number]["steps"]


@each_table
def test_a_new_rule_step_does_not_alter_what_a_save_resolves(number, monkeypatch):
    before, table = game_at(number), TABLES[number]
    monkeypatch.setattr(steps, "RULE_STEPS", (steps.Step("new_rule", "coin"), *reversed(steps.RULE_STEPS)))
    monkeypatch.setattr(game, "compiled", Cards)
    after = GAME(before.options, before.packs)
    assert next(iter(after.cards.steps)) == "new_rule"
    for save in table["saves"]:
        for stored in (save["state"], before.dump(before.load(save["state"]))):
            check_save(after, table, save, stored)


def old_decision():
    return next(state for save in TABLES[0]["saves"] if (state := json.loads(save["state"]))["pending"])


@pytest.mark.parametrize(
    "spoil",
    [
        lambda stored: stored.update(format=len(GAME.migrations) + 2),
        lambda stored: stored.update(later=1),
        lambda stored: stored["state"].update(later=1),
        lambda stored: stored["state"]["sides"][0].update(later=1),
        lambda stored: stored["state"]["sides"][0].update(play=[{"card": 0, "later": 1}]),
        lambda stored: stored["state"]["chance"].update(later=1),
        lambda stored: stored["state"]["pending"].insert(0, ["later", 1, -1]),
    ],
    ids=["format", "beside the state", "state", "side", "card in play", "chance", "step"],
)
def test_what_a_newer_version_wrote_is_refused(spoil):
    terrors = game_at(0)
    stored = json.loads(terrors.dump(terrors.load(json.dumps(old_decision()))))
    assert terrors.load(json.dumps(stored)).pending
    spoil(stored)
    with pytest.raises(ValueError):
        terrors.load(json.dumps(stored))


@pytest.mark.parametrize("number", [-1, 100_000])
def test_a_step_number_that_format_1_never_had_is_refused(number):
    with pytest.raises(ValueError):
        game_at(0).load(json.dumps(old_decision() | {"pending": [[number, 1, -1]]}))
