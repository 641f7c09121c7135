"""Computer players in this game."""

from random import Random

import pytest

from rules.computer.choosing import choose
from rules.computer.tactics import tactics_for
from rules.lam2.computer.policy import MOST_EFFORT, Judge
from rules.lam2.text.moves import explain
from tests.rules.lam2.positions import HERO, MONSTER, Position, house, plain
from tests.rules.lam2.test_properties import hide_differently


def choice(position, level):
    view = position.view(position.state.actor)
    return explain(view, choose(position.game, view, level, seed=1)).label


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


@pytest.mark.parametrize(("card", "side"), [("Knight", "hero"), ("Ghoul", "monster")])
def test_guesses_infer_a_faction_from_what_its_holder_plays(card, side):
    position = Position(plain(), ["", f"{card}, {card}"]).do("Draw", f"Play {card}", "Draw", f"Play {card}")
    game, rng = position.game, Random(1)
    sides = [game.cards.factions[game.guess(position.view(), rng).factions[1]].side for _ in range(200)]
    assert 170 < sides.count(side) < 200


def test_a_gift_says_nothing_about_the_side_of_whoever_gets_it():
    position = Position(plain({"do": "give"}), ["Star"], ["Ghoul"]).do("Play Star")
    assert position.view().record.leanings == (3, 0)


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("mine", "label"), [("Knight, Knight", "Draw"), ("", "Play Thief")])
def test_a_computer_draws_the_last_card_only_when_ahead(level, mine, label):
    position = Position(plain(), ["Thief"], [mine, "Widow"], deck="Maid")
    assert choice(position, level) == label


def test_normal_aims_at_the_leader():
    game = plain({"do": "discard"})
    position = Position(game, ["Star"], ["", "Widow", "Widow, Widow, Widow"], factions=(HERO, MONSTER, HERO + 1))
    assert choose(game, position.do("Play Star").view(), "normal", 1)[:2] == ("table", 2)


def test_normal_beats_random():
    game, rng, wins = house(), Random(1), 0
    for seed in range(60):
        state, _ = game.setup(2, seed)
        while (seat := state.actor) is not None:
            game.apply(
                state, seat, rng.choice(state.moves) if seat else tactics_for(game).playout_move(state, seat, rng)
            )
        wins += game.outcome(state).winners == (0,)
    assert wins >= 45


def test_an_outlandish_pack_costs_a_bounded_effort():
    skill = [{"do": "give", "from": "neighborhoods", "who": "everyone"}] * 3
    game, table = plain(*skill, copies=20), ["Star, Star, Star, Maid, Rat"] * 6
    judge = Judge(game.cards, (0,) * 100, Position(game, ["Parrot"], table, factions=range(6)).state, 0)
    assert judge.best_move() in judge.state.moves
    assert MOST_EFFORT < judge.effort < 2 * MOST_EFFORT
