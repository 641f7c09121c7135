"""The normal player."""

from random import Random

import pytest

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


def test_it_names_the_player_whom_the_rest_of_the_skill_is_best_aimed_at():
    game = plain({"do": "peek"}, {"do": "steal", "other": "same"})
    for table, choice in ((["", "Rat", "Knight"], "player 2"), (["", "Knight", "Rat"], "player 1")):
        assert best_choice(Position(game, ["Star", "Rat", "Rat"], table, factions=(0, 1, 3)).do("play Star")) == choice


def test_it_spares_its_own_best_card():
    position = Position(plain({"do": "discard", "all_but": 2}), ["Star"], ["Rat, Maid, Knight", "Ghoul, Widow"])
    assert best_choice(position.do("play Star")) == "Knight"


@pytest.mark.parametrize(("watched", "choice"), [("Maid", "play Widow"), ("Widow", "play Maid")])
def test_it_plays_round_a_rivals_reaction(watched, choice):
    game = plain(reaction={"on": "play", "whose": "others", "named": [watched], "skill": [{"do": "steal"}]})
    assert best_choice(Position(game, ["Maid, Widow, Rat"], ["Knight", "Star"])) == choice


@pytest.mark.parametrize(
    "ongoing",
    [
        {"lasting": {"does": "score", "card": "hero"}},
        {"lasting": {"does": "guard", "min_icons": 2}},
        {"reaction": {"on": "turn", "skill": [{"do": "revive"}]}},
    ],
)
def test_it_values_a_card_for_what_it_goes_on_doing(ongoing):
    position = Position(plain(**ongoing), ["Thief"], ["Knight", "Maid, Star"], "Knight")
    assert best_choice(position.do("play Thief")) == "Star"


def best_choice(position):
    move = tactics_for(position.game).advise(position.view(), Random(1))
    return position.choices()[position.state.moves.index(move)]
