"""Computer players in this game."""

from random import Random

import pytest

from rules.computer.choosing import choose
from rules.computer.tactics import tactics_for
from tests.rules.lam2.positions import Position, house, plain
from tests.rules.lam2.test_properties import hide_differently


def chosen(position, level):
    view = position.view(position.state.actor)
    return position.choices()[view.moves.index(choose(position.game, view, level, seed=1))]


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_changing_only_what_a_seat_cannot_see_never_changes_its_move(level, monkeypatch):
    game, rng = house(), Random(1)
    monkeypatch.setattr(type(tactics_for(game)), "iterations", 12)
    state, _ = game.setup(3, 1)
    while (seat := state.actor) is not None:
        other, seed = hide_differently(game, state, seat, rng), rng.getrandbits(32)
        move = choose(game, game.view(state, seat), level, seed)
        assert other != state and choose(game, game.view(other, seat), level, seed) == move
        game.apply(state, seat, move)


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("mine", "choice"), [("Knight, Knight", "draw"), ("", "play Thief")])
def test_a_computer_draws_the_last_card_only_when_ahead(level, mine, choice):
    position = Position(plain(), ["Thief"], [mine, "Widow"], deck="Maid")
    assert chosen(position, level) == choice
