"""The normal player."""

from random import Random

from rules.computer.choosing import choose
from rules.computer.tactics import tactics_for
from rules.lam2.computer.policy import MOST_EFFORT, Policy
from tests.rules.lam2.positions import HERO, MONSTER, Position, house, plain


def test_normal_aims_at_the_leader():
    game = plain({"do": "discard"})
    position = Position(game, ["Star"], ["", "Widow", "Widow, Widow, Widow"], factions=(HERO, MONSTER, HERO + 1))
    assert choose(game, position.do("play Star").view(), "normal", 1)[:2] == ("table", 2)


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
    policy = Policy(game.cards, (0,) * 100, Position(game, ["Parrot"], table, factions=range(6)).state, 0)
    assert policy.best_move() in policy.state.moves
    assert MOST_EFFORT < policy.effort < 2 * MOST_EFFORT
