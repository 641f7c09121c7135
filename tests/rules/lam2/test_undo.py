"""Undo is allowed exactly when nothing hidden was learned and no chance was used."""

from random import Random

import pytest

from tests.rules.lam2.positions import Position, census, house, plain
from tests.rules.lam2.test_properties import random_game
from tests.rules.long_runs import LAM2_GAMES, with_seeds
from tests.rules.properties import check_game

THEN_CHOOSE = {"do": "discard"}


def undoable(position, choice):
    before = position.state.copy()
    move = before.moves[position.choices().index(choice)]
    after = position.do(choice).state
    assert (after.turn, after.actor) == (before.turn, 0)
    return position.game.can_undo(before, after, 0, move)


def with_skill(*effects, hands=("Star", "Maid"), **fields):
    return Position(plain(*effects, THEN_CHOOSE, **fields), hands, ["Rat, Maid", "Knight, Ghoul"])


def test_a_half_made_swap_can_be_backed_out_of_step_by_step():
    position = with_skill({"do": "swap"})
    assert all(undoable(position, choice) for choice in ("play Star", "Rat", "Knight"))


def test_an_optional_look_can_be_backed_out_of_until_it_is_taken():
    position = with_skill({"do": "draw", "look": 3}, optional=True)
    assert [undoable(position, choice) for choice in ("play Star", "use")] == [True, False]


@pytest.mark.parametrize(
    "effect",
    [
        {"do": "draw"},
        {"do": "peek"},
        {"do": "peek", "from": "faction"},
        {"do": "shuffle"},
        {"do": "swap-hands"},
        {"do": "discard", "random": True},
        {"do": "discard", "from": "deck"},
        {"do": "discard", "from": "your-hand", "card": "monster", "count": "all", "who": "others"},
    ],
)
def test_what_shows_something_hidden_or_uses_chance_is_final(effect):
    assert not undoable(with_skill(effect), "play Star")


@pytest.mark.parametrize("effect", [{"do": "bury", "from": "deck"}, {"do": "reveal"}, {"do": "skip"}])
def test_what_teaches_the_mover_nothing_can_be_undone(effect):
    assert undoable(with_skill(effect, hands=("Star, Rat", "Maid")), "play Star")


def test_looking_at_what_one_knows_already_can_be_undone():
    position = with_skill({"do": "peek"})
    position.state.seen[position.state.hands[1][0]] |= 1
    assert undoable(position, "play Star")


@with_seeds(4, LAM2_GAMES // 40)
def test_no_undoable_move_of_any_pack_depends_on_what_is_hidden(seeds):
    for seed in seeds:
        rng = Random(seed)
        game = random_game(rng) if seed % 5 else house("combined")
        check_game(game, rng.choice(game.seats), seed, census, audit_share=1)


def test_a_copy_of_a_state_shares_nothing_that_play_changes():
    game, rng = house("combined", games=2), Random(1)
    state, _ = game.setup(4, 1)
    while state.actor is not None:
        stored, copy = game.dump(state), state.copy()
        game.apply(copy, copy.actor, rng.choice(copy.moves))
        assert game.dump(state) == stored
        state = copy


def test_answering_anothers_skill_is_no_turn_of_ones_own_and_does_not_split_theirs():
    game = plain({"do": "discard", "from": "your-hand", "who": "others"}, THEN_CHOOSE)
    position = Position(game, ["Star", "Maid, Rat"], ["Rat", "Ghoul"])
    turn = game.own_turn(position.state, 0)
    assert game.own_turn(position.do("play Star").state, 1) is None
    assert game.own_turn(position.do("Maid").state, 0) == turn
    assert game.own_turn(position.do("Rat").state, 1) not in (None, turn)


def test_scores_run_on_through_a_match():
    position = Position(plain(games=2), ["Knight"], ["Patron", "Maid"], deck="Rat")
    assert position.game.scores(position.do("play Knight").state) == (4, -1)
    assert position.game.scores(position.do("draw").state) == (4, -1)
