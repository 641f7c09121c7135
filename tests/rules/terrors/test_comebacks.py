"""The house decks' answer to runaway leads. Run with `-m slow -s` to see the figures."""

from statistics import fmean

import pytest

from tests.rules.terrors.scenes import HOUSE, sensible_game


@pytest.mark.slow
def test_a_bad_first_hand_or_an_early_wound_does_not_decide_the_game():
    poorer, wounded = [], []
    for seed in range(2000):
        first_coin, health = [0, 0], None
        for state, seat in sensible_game(HOUSE, seed):
            if state.round == 1:
                first_coin[seat] = max(first_coin[seat], state.sides[seat].coin)
            elif state.round == 5 and health is None:
                health = [side.health for side in state.sides]
        winners = HOUSE.outcome(state).winners
        for results, amounts, gap in ((poorer, first_coin, 2), (wounded, health, 5)):
            if amounts and max(amounts) - min(amounts) >= gap:
                results.append(amounts.index(min(amounts)) in winners)
    print(f"\n2 or more Coin less on the first turn: won {fmean(poorer):.1%} of {len(poorer)} games")
    print(f"5 or more health behind after four rounds: won {fmean(wounded):.1%} of {len(wounded)} games")
    assert min(fmean(poorer), fmean(wounded)) > 0.3
