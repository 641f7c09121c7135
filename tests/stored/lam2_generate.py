"""Writes `lam2-format-1.json.gz`: saves of London After Midnight 2, and what release be072f3 made of each.

It imports that release, and runs with no other. From the root of a checkout of be072f3:

    PYTHONPATH=. python PATH/TO/lam2_generate.py PATH/TO/lam2-format-1.json.gz

The file stands for stored data, so it is not made anew when a test of it fails.
"""

import gzip
import json
import sys
from collections import Counter
from pathlib import Path
from random import Random

from rules.lam2.explain import explain
from rules.lam2.pack import Card

from bot.tables.games import frozen
from tests.rules.lam2.positions import house, plain
from tests.rules.lam2.test_properties import random_game

SAVES_OF_EACH = 2
MOVES_PLAYED_ON = 12
POSITION = (
    *("deck", "discards", "hands", "neighborhoods", "factions", "spent", "seen", "unmasked"),
    *("current", "actor", "turn", "skips", "extra_turns", "moves"),
)


def position(game, state):
    stored = json.loads(game.dump(state))
    return {name: stored[name] for name in POSITION}


def decision_of(game, state):
    if not state.tasks:
        return "over" if state.actor is None else "turn"
    task = state.tasks[-1]
    if task.step == -1:
        return "option"
    step = game.cards.skills[task.kind][task.step]
    if not task.assigned:
        return "who" if step.step.who == "other" else "use"
    if step.needs_other and task.other is None:
        return "player"
    if step.verb == "swap":
        return "swap-give" if step.awaits_offer(task) else "swap-take"
    if step.look and not task.looked:
        return "look"
    return {"use": "use", "more": "more", "done": "no-card", "decline": "no-card"}.get(state.moves[0][0], "card")


def features(game, state):
    """A save is kept if it shows something that too few others do."""
    decision = decision_of(game, state)
    found = {(decision, move[0]) for move in state.moves} | {(decision, "match", bool(state.finished))}
    if state.tasks:
        task = state.tasks[-1]
        copied = state.active is not None and game.cards.kinds[state.active] != task.kind
        found |= {
            (decision, game.cards.skills[task.kind][task.step].verb if task.step >= 0 else ""),
            (decision, "asked by another", task.seat != state.current),
            (decision, "more waiting", len(state.tasks) > 1),
            (decision, "later effect", task.step > 0),
            (decision, "later card", task.done > 0),
            (decision, "copied", copied),
        }
    return found


def save_of(game, state, rng):
    stored, view, choices = game.dump(state), game.view(state, state.actor), []
    for move in state.moves:
        after, info = game.load(stored), explain(view, move)
        game.apply(after, after.actor, move)
        card = info.face and info.face.name
        choices.append({"move": move, "label": info.label, "card": card, "after": position(game, after)})
    later, moves = game.load(stored), []
    while later.actor is not None and len(moves) < MOVES_PLAYED_ON:
        moves.append(rng.choice(later.moves))
        game.apply(later, later.actor, moves[-1])
    outcome = game.outcome(later)
    return {
        "decision": decision_of(game, state),
        "state": stored,
        "choices": choices,
        "played_on": {"moves": moves, "after": position(game, later), "places": outcome and outcome.places},
    }


def games():
    for seed in range(60):
        yield house(("sherlock-in-hell", "original", "combined")[seed % 3], games=1 + seed % 2, rift=seed % 4 < 2)
    for seed in range(60):
        game = random_game(Random(seed))
        effects = [effect for card in game.cards.designs for effect in card.skill]
        # The release resolved a pass by several players one after another, which no save needs to keep.
        if not any(effect.do == "pass" and effect.who in ("others", "everyone") for effect in effects):
            yield game


def wordiest_game():
    """A card whose text was exactly as long as a card could hold, and full of the misspelled plural "heros"."""
    heroes = {"card": "hero", "at_least": 2, "in": "neighborhoods"}
    effect = {"do": "discard", "card": "hero", "count": 2, "when": heroes, "unless": heroes}
    for length in range(1, 41):
        tag = "x" * length
        skill = [effect | {"tag": tag}, effect | {"tag": "undead"}, effect]
        if len(Card(name="Star", side="hero", skill=skill).text) == 400:
            return plain(*skill, tags=[tag])
    raise AssertionError("no tag gives that length")


def main(path):
    packs, tables, kept = {}, {}, Counter()

    def table_of(game):
        hashes = {name: frozen(pack)[0] for name, pack in game.packs.items()}
        packs.update(map(frozen, game.packs.values()))
        table = {"options": game.options.model_dump(), "packs": hashes}
        numbering = {
            "cards": game.cards.names,
            "kinds": [face.name for face in game.cards.faces],
            "factions": [[faction.side, faction.bonus] for faction in game.cards.factions],
        }
        return tables.setdefault(json.dumps(table), table | {"numbering": numbering, "saves": []})

    for seed, game in enumerate(games()):
        rng = Random(seed)
        state, _ = game.setup(rng.choice(game.seats), seed)
        while True:
            found = features(game, state)
            if any(kept[feature] < SAVES_OF_EACH for feature in found):
                kept.update(found)
                table_of(game)["saves"].append(save_of(game, state, Random(seed)))
            if state.actor is None:
                break
            game.apply(state, state.actor, rng.choice(state.moves))
    table_of(wordiest_game())
    content = json.dumps({"packs": packs, "tables": list(tables.values())}, separators=(",", ":"))
    path.write_bytes(gzip.compress(content.encode(), mtime=0))
    print(Counter(save["decision"] for table in tables.values() for save in table["saves"]))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
