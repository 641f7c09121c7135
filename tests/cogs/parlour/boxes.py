"""Small packs of the tests' own, added as an owner would."""

import json

from tests.cogs.terrors.duel import CARDS, monster, overlord
from tests.harness import reply_of

BASE = CARDS | {"monsters": CARDS["monsters"][:12]}
TOMB = {
    "game": "terrors",
    "name": "Cellar",
    "replaces": "reptile-tomb",
    "guests": ["Wolf"],
    "havens": [
        {"name": f"{faction} hall", "faction": faction, "reward": {"coin": 1}}
        for faction in ("beast", "undead", "mortal", "spirit")
    ],
    "overlords": [overlord("Asp", ["Hiss", "Venom"])],
    "monsters": [monster("Huntsman", 2, {"power": 1, "per": {"of": "play", "named": "Wolf"}}, copies=4)],
}


def deck(name, replaces="sherlock-in-hell", cards=None):
    cards = cards or [
        {"name": f"{name} {side}", "side": side, "copies": 8, "skill": [{"do": "draw"}]} for side in ("hero", "monster")
    ]
    factions = [{"side": side, "bonus": [cards[0]["name"]]} for side in ("hero", "monster") * 3]
    return {"game": "lam2", "name": name, "replaces": replaces, "factions": factions, "cards": cards}


def toml(data):
    return "\n".join(f"{key} = {_value(value)}" for key, value in data.items()).encode()


def _value(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_value(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_value, value))}]" if isinstance(value, list) else json.dumps(value, ensure_ascii=False)


async def add(room, owner, *packs):
    """The answer to the last."""
    for data in packs:
        added = await owner.slash(room.channel, "parlour pack add", file=("pack.toml", toml(data)))
        assert reply_of(added).startswith(("Added", "Replaced")), reply_of(added)
    return added.response
