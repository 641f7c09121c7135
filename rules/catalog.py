"""The games on offer. Each name is a package in `rules` that exports `GAME`, and an extension in `cogs`."""

from importlib import import_module

from rules.game import AnyGame

NAMES = ("lam2", "sherlock", "terrors")


def game_type(name: str) -> type[AnyGame]:
    found: type[AnyGame] = import_module(f"rules.{name}").GAME
    return found
