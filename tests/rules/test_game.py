"""Storing a state, shown with a toy game."""

import json
from dataclasses import dataclass, field

import pytest

from rules.game import Game
from rules.text import WHO, Text


@dataclass(frozen=True, slots=True)
class Piece:
    square: int
    crowned: bool = False


@dataclass(slots=True)
class State:
    pieces: list[Piece]
    turn: int = 1
    notes: list[str] = field(default_factory=list)
    prompt: Text | None = None


def toy(*migrations):
    game_type = type("Toy", (Game,), {"state_type": State, "migrations": migrations})
    game_type.__abstractmethods__ = frozenset()
    return game_type()


def noting(note):
    return lambda game, state: state.setdefault("notes", []).append(note)


def stored(version, **fields):
    return json.dumps({"format": version, "state": {"pieces": [], **fields}})


def test_a_field_is_written_only_when_it_is_set():
    assert json.loads(toy().dump(State([Piece(3)]))) == {"format": 1, "state": {"pieces": [{"square": 3}]}}
    assert json.loads(toy().dump(State([Piece(3, crowned=True)], turn=0, notes=["a"])))["state"] == {
        "pieces": [{"square": 3, "crowned": True}],
        "turn": 0,
        "notes": ["a"],
    }


@pytest.mark.parametrize("state", [State([]), State([Piece(0, True)], 7, ["é"], Text("{who} moves.", who=WHO[1]))])
def test_a_state_comes_back_as_it_was_and_is_not_migrated_again(state):
    game = toy(noting("to 2"))
    assert game.load(game.dump(state)) == state


def test_the_number_of_migrations_sets_the_format():
    assert json.loads(toy(noting("to 2"), noting("to 3")).dump(State([])))["format"] == 3


@pytest.mark.parametrize(
    ("text", "notes"),
    [('{"pieces": []}', ["to 2", "to 3"]), (stored(1), ["to 2", "to 3"]), (stored(2), ["to 3"]), (stored(3), [])],
    ids=["no version", "1", "2", "3"],
)
def test_migrations_run_in_order_from_the_stored_format(text, notes):
    assert toy(noting("to 2"), noting("to 3")).load(text).notes == notes


def test_a_migration_is_given_the_game_and_may_rename_a_field():
    games = []

    def rename(game, state):
        games.append(game)
        state["pieces"] = state.pop("men")

    game = toy(rename)
    assert game.load('{"men": [{"square": 2}]}') == State([Piece(2)])
    assert games == [game]


@pytest.mark.parametrize("version", [3, 99, 0, -1])
def test_a_newer_or_impossible_format_is_refused(version):
    with pytest.raises(ValueError, match=f"format {version}"):
        toy(noting("to 2")).load(stored(version))


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("fields", [{"novelty": 1}, {"pieces": [{"square": 1, "novelty": 1}]}], ids=["top", "nested"])
def test_an_unknown_field_is_refused(version, fields):
    with pytest.raises(ValueError, match="novelty"):
        toy(noting("to 2")).load(stored(version, **fields))


@pytest.mark.parametrize(
    "text",
    [
        *("", "{", "null", "[]", "{}", '{"format": 1}', '{"format": 1, "state": []}'),
        '{"format": 1, "state": {"pieces": []}, "novelty": 1}',
        *(stored("1"), stored(1, turn="soon"), stored(1, pieces=[{}]), stored(1, prompt=[])),
    ],
)
def test_a_corrupt_state_is_refused(text):
    with pytest.raises(ValueError):
        toy().load(text)


@pytest.mark.parametrize("fields", [{}, {"men": 1}, {"men": []}, {"men": [1]}])
def test_a_state_that_trips_a_migration_is_refused(fields):
    def rename(game, state):
        state["pieces"] = [state.pop("men")[0].copy()]

    with pytest.raises(ValueError, match="format 1"):
        toy(rename).load(json.dumps(fields))
