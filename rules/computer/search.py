"""The `hard` player of every game that takes turns: playouts on guesses of the hidden cards.

Every move under consideration is played out on the same guesses with the same luck, so that their differences show
after few playouts. After each round the worse half is dropped. The search knows only the protocol and one view.
"""

from math import ceil, log2, sqrt
from random import Random
from statistics import fmean

from rules.computer.tactics import tactics_for
from rules.game import Game, Move, S, V

PLAYOUTS_PER_MOVE = 4
"""With fewer than this for each, only the first candidates are searched."""


def search(game: Game[S, V], view: V, rng: Random, iterations: int | None = None) -> Move:
    """Spends at most `iterations` playouts, by default as many as the game's tactics allow."""
    budget = tactics_for(game).iterations if iterations is None else iterations
    advice = tactics_for(game).advise(view, rng)
    rivals = [move for move in tactics_for(game).candidates(view) if move != advice]
    del rivals[max(0, budget // PLAYOUTS_PER_MOVE - 1) :]
    if not rivals:
        return advice

    gains: dict[Move, list[float]] = {move: [] for move in rivals}
    for rounds_left in range(ceil(log2(len(rivals))) + 1, 0, -1):
        moves = len(rivals) + 1
        guesses = min(max(1, budget // rounds_left // moves), budget // moves)
        budget -= guesses * moves
        for _ in range(guesses):
            seed = rng.getrandbits(64)
            usual = _play_out(game, view, advice, seed)
            for move in rivals:
                gains[move].append(_play_out(game, view, move, seed) - usual)
        rivals.sort(key=lambda move: -fmean(gains[move]))
        del rivals[ceil(len(rivals) / 2) :]
    return rivals[0] if _is_convincing(gains[rivals[0]], tactics_for(game).confidence) else advice


def _play_out(game: Game[S, V], view: V, move: Move, seed: int) -> float:
    assert view.seat is not None
    tactics, rng = tactics_for(game), Random(seed)
    state = game.guess(view, rng)
    last_turn = None if tactics.horizon is None else game.turn(state) + tactics.horizon
    game.apply(state, view.seat, move)
    while (actors := game.actors(state)) and (last_turn is None or game.turn(state) < last_turn):
        game.apply(state, actors[0], tactics.playout_move(state, actors[0], rng))
    return tactics.estimate(state, view.seat)


def _is_convincing(gains: list[float], confidence: float) -> bool:
    mean = fmean(gains)
    spread = sqrt(fmean([(gain - mean) ** 2 for gain in gains]))
    return mean > confidence * spread / sqrt(len(gains))
