"""The shared properties, over the house packs and over generated ones.

`TERRORS_GAMES=5000 pytest -m slow tests/rules/terrors/test_properties.py` is the long run.
"""

from collections import Counter
from itertools import permutations, product
from random import Random

import pytest

from rules.computer.tactics import tactics_for
from rules.terrors.position import Position
from rules.terrors.state import EMPTY, MOST_RELICS, MOST_TERROR
from rules.terrors.text.moves import describe
from rules.text import PLAIN
from tests.rules.long_runs import TERRORS_GAMES
from tests.rules.properties import check_game, random_step
from tests.rules.terrors.generated import generated_game, greediest_game
from tests.rules.terrors.scenes import HOUSE, HOUSE_HAVENS

TABLES = list(product(permutations(range(8), 2), (HOUSE, HOUSE_HAVENS)))


def census(game):
    def count(state):
        cards = Counter(state.market + state.street + state.acolytes + state.destroyed)
        for side in state.sides:
            assert 0 <= side.terror <= MOST_TERROR and min(side.coin, side.power, side.armor) >= 0
            assert len(side.relics) <= MOST_RELICS + bool(state.pending) or state.phase == "over"
            cards.update(side.deck + side.hand + side.discard + side.relics + [each.card for each in side.play])
            if state.round:
                assert side.health <= game.cards.overlord_faces[side.overlord].health
                cards.subtract([*game.cards.overlords[side.overlord].starters, *side.influence])
        return {card: copies for card, copies in cards.items() if copies and card != EMPTY}

    return count


def stepper(overlords=None, sense=0.5):
    """Random moves reach odd corners, and sensible ones reach dear cards."""

    def step(game, state, rng):
        seat, move = random_step(game, state, rng)
        if overlords and state.phase == "overlords":
            return seat, ("overlord", overlords[state.turn])
        if rng.random() < 0.1:
            view = game.view(state, seat)
            assert all(PLAIN(describe(view, each).label) for each in view.moves[:50])
        if state.round and rng.random() < sense:
            return seat, tactics_for(game).playout_move(state, seat, rng)
        return seat, move

    return step


def check_house_game(number):
    overlords, game = TABLES[number % len(TABLES)]
    step = stepper(overlords, Random(number).choice([0, 0.7, 0.9]))
    return check_game(game, 2, number, census(game), step, audit_share=0.03)


@pytest.mark.parametrize("number", range(0, len(TABLES), 5))
def test_house_games_keep_the_shared_properties_and_fit_in_45_kb(number):
    state, events = check_house_game(number)
    if state.round <= 20:
        assert len(HOUSE.dump(state)) + sum(len(str(event.text).encode()) + 24 for event in events) < 45_000


@pytest.mark.slow
def test_every_pairing_keeps_the_shared_properties():
    for number in range(TERRORS_GAMES):
        check_house_game(number)


@pytest.mark.slow
def test_every_house_effect_resolves(monkeypatch):
    """Games go on until the rarest effect has come up, so that no change of cards makes this a matter of luck."""
    steps, push = HOUSE.cards.steps, Position.push
    assert HOUSE_HAVENS.cards.steps is steps
    # A trigger's own step only holds its effect, whose steps are counted.
    waiting = {path for path, step in steps.items() if step.owner and not step.verb.startswith("on_")}

    def watched(turn, program, *source):
        waiting.difference_update(step.path for step in program)
        push(turn, program, *source)

    monkeypatch.setattr(Position, "push", watched)
    for number in range(3000):
        overlords, game = TABLES[number % len(TABLES)]
        (state, _), rng, step = game.setup(2, number), Random(number), stepper(overlords, 0.7)
        while game.actors(state):
            game.apply(state, *step(game, state, rng))
        if not waiting:
            break
    assert sorted(waiting) == []


def check_generated(seed):
    game = generated_game(Random(seed))
    check_game(game, 2, seed, census(game), stepper(), audit_share=0.04)


@pytest.mark.parametrize("seed", range(20))
def test_a_generated_pack_keeps_the_shared_properties(seed):
    check_generated(seed)


@pytest.mark.slow
def test_many_generated_packs_keep_the_shared_properties():
    for seed in range(20, 20 + TERRORS_GAMES // 4):
        check_generated(seed)


@pytest.mark.parametrize("seed", range(8))
def test_no_turn_is_endless_even_for_a_player_who_never_wants_to_stop(seed):
    rng = Random(seed)
    game = greediest_game() if seed == 0 else generated_game(rng)
    state, _ = game.setup(2, seed)
    for _ in range(20_000):
        if state.round > 2 or not (actors := game.actors(state)):
            return
        moves = game.legal_moves(state, actors[0])
        eager = [move for move in moves if move[0] not in ("end", "skip")]
        game.apply(state, actors[0], rng.choice(eager or moves))
    pytest.fail("the turn does not end")
