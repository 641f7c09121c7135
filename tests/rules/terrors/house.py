"""The house cards' effects, for tests of how they are written."""

from rules.terrors import GAME

PACKS = [GAME.house_pack(name) for name in GAME.house_sets]
OVERLORDS = {overlord.name: overlord for pack in PACKS for overlord in pack.overlords}


def house_effects():
    """Each effect, with the name of what has it."""
    parts = [
        part for pack in PACKS for part in (*pack.starters, *pack.acolytes, *pack.monsters, *pack.relics, *pack.havens)
    ]
    parts += [part for overlord in OVERLORDS.values() for part in (overlord, *overlord.abilities, *overlord.influence)]
    fields = ("play", "horde", "use", "trigger", "reward")
    effects = [(part.name, getattr(part, field, ())) for part in parts for field in fields]
    effects += [(part.name, each.then) for part in parts for each in getattr(part, "ongoing", ())]
    return [(name, effect) for name, effect in effects if effect]


def house_clauses():
    return [(name, clause) for name, effect in house_effects() for sentence in effect for clause in sentence.clauses()]
