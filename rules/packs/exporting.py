"""What someone who makes a pack starts from: a house set, and a schema for their editor."""

import json

from rules.catalog import NAMES, game_type
from rules.packs.model import PackError
from rules.packs.reading import house_text
from rules.packs.words import one_of, quoted, spelled


def house_sets() -> dict[str, tuple[str, ...]]:
    """By game, for the games that have packs. The first set is the default."""
    return {name: game_type(name).house_sets for name in NAMES if game_type(name).pack_type}


def export_pack(game: str, set_name: str | None = None) -> str:
    """A house set's file, comments and all. Raises `PackError` if there is no such set."""
    game = _with_packs(game)
    sets = game_type(game).house_sets
    set_name = spelled(set_name or sets[0], sets)
    if set_name not in sets:
        raise PackError([f"{game} has no set {quoted(set_name)}. Choose {one_of(sets)}."])
    return house_text(game, set_name)


def export_schema(game: str) -> str:
    pack_type = game_type(_with_packs(game)).pack_type
    assert pack_type is not None
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **pack_type.model_json_schema()}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def _with_packs(game: str) -> str:
    name = spelled(game, NAMES)
    if name not in NAMES or game_type(name).pack_type is None:
        raise PackError([f"There are no card packs for {quoted(game)}. Choose {one_of(house_sets())}."])
    return name
