"""Stored states of earlier formats, brought up to date."""

from collections.abc import Iterator
from typing import Any

from rules.game import AnyGame, Migration

Json = dict[str, Any]

# Format 1 numbered steps in the order in which it compiled them. That order is written out here, and reads only a
# table's own packs, so that it stays right whatever becomes of the compiler and the vocabulary.
_RULE_STEPS = ("play_all", "rise", "forced_discard", "make_room", "refill")
# fmt: off
_VERBS = (
    "power", "coin", "armor", "terror", "restore", "damage", "draw", "lose_health", "foe_terror", "foe_discard",
    "discount", "deliver", "acolyte", "discard", "cycle", "sift", "destroy", "destroy_street", "destroy_relic",
    "recover", "recover_top", "take", "haunt", "repeat", "haunt_this", "destroy_this",
)
# fmt: on
_PAID_IN_CARDS = ("discard", "destroy", "destroy_this")


def _name_pending_steps(game: AnyGame, state: Json) -> None:
    """Format 2 stores a step's path in place of its number."""
    if state["pending"]:
        paths = dict(enumerate(format_1_steps(game)))
        state["pending"] = [[paths[number], left, source] for number, left, source in state["pending"]]


MIGRATIONS: tuple[Migration, ...] = (_name_pending_steps,)


def format_1_steps(game: AnyGame) -> Iterator[str]:
    """The path of each step, in the order of format 1's numbers."""
    packs = {name: game.packs[name].model_dump(by_alias=True) for name in ("base", "reptile-tomb")}

    def in_packs(field: str) -> list[tuple[str, Json]]:
        return [entry for name, pack in packs.items() for entry in _entries(name, pack, field)]

    yield from _RULE_STEPS
    for path, card in in_packs("starters") + in_packs("acolytes"):
        yield from _effect(path, card, "play")
    for path, monster in in_packs("monsters"):
        yield from _effect(path, monster, "horde")
        yield from _effect(path, monster, "play")
    for path, relic in in_packs("relics"):
        yield from _activation(path, relic)
    for path, overlord in in_packs("overlords"):
        yield from _overlord(path, overlord)
    for path, haven in in_packs("havens"):
        yield from _effect(path, haven, "reward")


def _entries(path: str, table: Json, field: str) -> list[tuple[str, Json]]:
    return [(f"{path}/{field}/{index}", entry) for index, entry in enumerate(table.get(field, ()))]


def _words(path: str, table: Json, words: tuple[str, ...]) -> list[str]:
    return [f"{path}/{word}" for word in words if table[word]]


def _overlord(path: str, overlord: Json) -> Iterator[str]:
    for where, card in _entries(path, overlord, "influence"):
        yield from _effect(where, card, "play")
    yield from _effect(path, overlord, "trigger")
    for where, ability in _entries(path, overlord, "abilities"):
        yield from _activation(where, ability)
    for where, card in _entries(path, overlord, "starters"):
        yield from _effect(where, card, "play")


def _activation(path: str, owner: Json) -> Iterator[str]:
    yield from _words(f"{path}/price", owner["price"], _PAID_IN_CARDS)
    yield from _effect(path, owner, "use")


def _effect(path: str, owner: Json, field: str) -> Iterator[str]:
    for where, clause in _entries(path, owner, field):
        yield from _clause(where, clause)


def _clause(path: str, clause: Json) -> Iterator[str]:
    yield from _words(path, clause, _VERBS)
    if clause.get("choose"):
        yield from _effect(path, clause, "choose")
        yield f"{path}/choose"
    if clause.get("otherwise"):
        yield from _clause(f"{path}/otherwise", clause["otherwise"])
    if clause["pay"]:
        yield from _words(f"{path}/pay", clause["pay"], _PAID_IN_CARDS)
        yield f"{path}/pay"
    if clause["when"]:
        yield f"{path}/when"
