"""What a move is said to gain is what it gains."""

from random import Random

import pytest

from rules.lam2.effects import Resolver
from rules.lam2.scoring import points
from rules.lam2.turns import Turns
from tests.rules.lam2.positions import Position, house, plain
from tests.rules.lam2.test_properties import random_game
from tests.rules.long_runs import LAM2_GAMES, with_seeds


def forecast_of(position):
    return position.game.forecasts(position.view())["play", 0]


@pytest.mark.parametrize(
    ("game", "table", "gain"),
    [
        (plain({"do": "discard", "card": "hero"}), ["Knight", ""], -1),
        (plain({"do": "discard", "card": "hero"}), ["Patron", ""], -1),
        (plain({"do": "discard", "card": "hero"}), ["Knight", "Maid"], 1),
        (plain({"do": "discard", "card": "hero"}, optional=True), ["Knight", ""], 1),
        (plain({"do": "steal"}), ["", "Patron, Rat"], 3),
        (plain({"do": "steal"}), ["Patron", "Patron, Rat"], 2),
        (plain({"do": "discard", "from": "your-neighborhood", "who": "everyone"}), ["Knight", "Maid, Rat"], -1),
    ],
)
def test_a_play_counts_what_its_skill_forces_and_the_bonus(game, table, gain):
    forecast = forecast_of(Position(game, ["Star"], table))
    assert (forecast.points, forecast.unsure) == (gain, False)


@pytest.mark.parametrize("top", ["Knight", "Ghoul"])
def test_a_hidden_card_makes_it_unsure_and_is_not_counted(top):
    forecast = forecast_of(Position(plain({"do": "place", "from": "deck"}), ["Star"], top=top))
    assert (forecast.points, forecast.unsure) == (1, True)


def test_a_skill_without_a_target_is_idle_and_one_that_draws_may_end_the_game():
    assert forecast_of(Position(plain({"do": "steal"}), ["Star"])).idle
    assert forecast_of(Position(plain({"do": "draw"}), ["Star"], deck="Maid")).may_end_game
    assert not forecast_of(Position(plain({"do": "draw"}), ["Star"], deck="Maid, Rat")).may_end_game


@with_seeds(6, LAM2_GAMES // 20)
def test_a_sure_forecast_comes_true_for_whoever_goes_on_to_choose_best(seeds):
    checked = 0
    for seed in seeds:
        rng = Random(seed)
        game = random_game(rng) if seed % 2 else house("combined", rift=seed % 4 == 0)
        state, _ = game.setup(rng.choice(game.seats), seed)
        while (seat := state.actor) is not None:
            move = rng.choice(state.moves)
            forecast = game.forecasts(game.view(state, seat))[move]
            if not forecast.unsure:
                end = played_out(game, state.copy(), seat, move, rng)
                before, after = (points(game.cards, state.factions[seat], s.neighborhoods[seat]) for s in (state, end))
                assert after - before == forecast.points, (seed, move)
                assert end.deck or forecast.may_end_game, (seed, move)
                checked += 1
            game.apply(state, seat, move)
    assert checked > 200


class OneTurn(Turns):
    def _end_turn(self, state, events):
        pass


def played_out(game, state, seat, move, rng):
    """To the end of the turn, or of the reactions to its start."""
    turns = OneTurn(Resolver(game.cards, game.options.rift), 1)
    turns.make(state, seat, move)
    while state.pending and state.deck:
        forecasts = game.forecasts(game.view(state, seat))
        best = max(forecasts, key=lambda move: (forecasts[move].points, forecasts[move].unsure), default=None)
        turns.make(state, state.actor, best or rng.choice(state.moves))
    return state
