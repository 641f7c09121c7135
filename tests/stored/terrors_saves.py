"""Made `terrors-format-1.json.gz`: saves of Terrors of London, with all that the release be072f3 did from each.

It runs only against that release. From the root of a checkout of be072f3:

    PYTHONPATH=. python -B PATH/TO/terrors_saves.py OUTPUT.json.gz
"""

import gzip
import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

from bot.tables.games import frozen
from rules.terrors import GAME
from tests.rules.terrors.generated import generated_game

HOUSE_GAMES, GENERATED_PACKS = 40, 40
SAVES_OF_A_KIND = 3
MOST_MOVES = 12
RULE_STEPS = 5


def kinds(game, state):
    """The decision that is open, and all that is special about what waits beneath it."""
    if state.phase != "action" or not state.pending:
        return {f"{state.phase}, {sum(bool(side.influence) for side in state.sides)} ready"}
    _, left, source = state.pending[-1]
    waiting = [(game.box.steps[number].verb, number < RULE_STEPS) for number, _, _ in state.pending]
    found = {f"{'open' if depth == 0 else 'waiting'} {step}" for depth, step in enumerate(reversed(waiting))}
    return found | {f"source {max(-2, min(0, source))}", f"left {min(2, left)}"}


def save(game, state):
    stored, moves = game.dump(state), []
    for seat in game.actors(state):
        for move in game.legal_moves(state, seat):
            after = game.load(stored)
            game.apply(after, seat, move)
            moves.append({"seat": seat, "move": move, "after": json.loads(game.dump(after))})
    return {"state": stored, "moves": moves}


def saves(game, seeds, seen):
    for seed in seeds:
        (state, _), rng = game.setup(2, seed), Random(seed)
        while actors := game.actors(state):
            seat, found = rng.choice(actors), kinds(game, state)
            moves = game.legal_moves(state, seat)
            if len(moves) <= MOST_MOVES and min(seen[kind] for kind in found) < SAVES_OF_A_KIND:
                seen.update(found)
                yield save(game, state)
            game.apply(state, seat, rng.choice([move for move in moves if move != ("end",)] or moves))


def table(game, seeds, seen):
    box = game.box
    return {
        "options": game.options.model_dump(),
        "packs": {name: frozen(pack)[1] for name, pack in game.packs.items()},
        "cards": [[face.name, face.kind] for face in box.faces],
        "overlords": [face.name for face in box.overlord_faces],
        "havens": [face.name for face in box.haven_faces],
        "steps": [[step.verb, step.owner if n >= RULE_STEPS else "", step.amount] for n, step in enumerate(box.steps)],
        "saves": list(saves(game, seeds, seen)),
    }


def main(output):
    tables = [table(GAME(GAME.options_type(havens=havens)), range(HOUSE_GAMES), Counter()) for havens in (False, True)]
    seen = Counter()
    for seed in range(GENERATED_PACKS):
        tables.append(table(generated_game(Random(seed)), range(3), seen))
    with Path(output).open("xb") as file:
        file.write(gzip.compress(json.dumps([each for each in tables if each["saves"]]).encode(), mtime=0))


if __name__ == "__main__":
    main(sys.argv[1])
