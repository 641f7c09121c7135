"""The games on offer. Each name is a package in `rules` that exports `GAME`, and an extension in `cogs`."""

import json
from importlib import import_module

from rules.game import AnyGame
from rules.packs import Pack, PackError
from rules.packs.spelling import one_of, quoted, spelled

NAMES = ("lam2", "sherlock", "terrors")


def game_type(name: str) -> type[AnyGame]:
    found: type[AnyGame] = import_module(f"rules.{name}").GAME
    return found


def games_with_packs() -> dict[str, type[AnyGame]]:
    return {name: game_type(name) for name in NAMES if game_type(name).pack_type}


def house_sets() -> dict[str, tuple[str, ...]]:
    """By game, for the games that have packs. The first set is the default."""
    return {name: game.house_sets for name, game in games_with_packs().items()}


def export_pack(game_name: str, set_name: str | None = None) -> str:
    """A house set's file, for names as someone typed them. Raises `PackError` if there is no such set."""
    game = _game_with_packs(game_name)
    return game.house_text(_house_set(game, set_name))


def house_pack(game_name: str, set_name: str | None = None) -> Pack:
    """The cards of that file."""
    game = _game_with_packs(game_name)
    return game.house_pack(_house_set(game, set_name))


def export_schema(game_name: str) -> str:
    pack_type = _game_with_packs(game_name).pack_type
    assert pack_type is not None
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **pack_type.model_json_schema()}
    return json.dumps(schema, indent=2, ensure_ascii=False) + "\n"


def _house_set(game: type[AnyGame], typed: str | None) -> str:
    if (name := spelled(typed or game.house_sets[0], game.house_sets)) not in game.house_sets:
        raise PackError([f"{game.name} has no set {quoted(name)}. Choose {one_of(game.house_sets)}."])
    return name


def _game_with_packs(typed: str) -> type[AnyGame]:
    games = games_with_packs()
    if (name := spelled(typed, games)) not in games:
        raise PackError([f"There are no card packs for {quoted(typed)}. Choose {one_of(games)}."])
    return games[name]
