"""From a file's bytes to a pack."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any

from rules.packs.decoding import decode
from rules.packs.limits import MOST_PROBLEMS
from rules.packs.model import Pack, PackError
from rules.packs.parsing import parse
from rules.packs.shapes import shape_of
from rules.packs.tidying import Tidier
from rules.packs.validating import P, validate
from rules.packs.words import closest, folded, one_of, quoted


def read_pack(content: bytes, pack_type: type[P]) -> P:
    """Raises `PackError`, and nothing else, whatever the content."""
    games = shape_of(pack_type).inside("game").words
    return read_pack_for(content, dict.fromkeys(games, pack_type))


def read_pack_for(content: bytes, pack_types: Mapping[str, type[P]]) -> P:
    """A pack for whichever of these games the file names."""
    data, problems = parse(decode(content))
    try:
        pack_type = _pack_type(data, pack_types)
        pack = validate(Tidier().tidy(data, shape_of(pack_type)), pack_type)
    except PackError as error:
        raise PackError(_at_most([*problems, *error.problems])) from None
    if problems:
        raise PackError(problems)
    return pack


def house_text(game: str, set_name: str) -> str:
    return (files(f"rules.{game}") / "cards" / f"{set_name}.toml").read_text(encoding="utf-8")


@cache
def house_pack(game: str, set_name: str, pack_type: type[Pack]) -> Pack:
    return read_pack(house_text(game, set_name).encode(), pack_type)


def _pack_type(data: dict[str, Any], pack_types: Mapping[str, type[P]]) -> type[P]:
    """Stops at a pack for another game or format, all of whose cards would be faults."""
    heading = {folded(key): value for key, value in data.items()}
    version, game = heading.get("format"), heading.get("game")
    if type(version) is int and version > 1:
        raise PackError(["format: this version of Midnight Parlour reads only format 1. Upgrade it, or write 1."])
    if isinstance(game, str) and (likely := closest(game, pack_types)):
        return pack_types[likely]
    advice = "Write " + one_of(f'game = "{name}"' for name in pack_types)
    if isinstance(game, str) and game.isprintable():
        raise PackError([f"game: a pack for {quoted(game)} cannot be used here. {advice}."])
    raise PackError([f"game: the pack does not say what it is for. {advice} at the top of the file."])


def _at_most(problems: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(problems)) or ['Remove the invisible control character "\\u0000".']
    if len(distinct) <= MOST_PROBLEMS:
        return distinct
    return [*distinct[:MOST_PROBLEMS], "There are more problems. Mend these first."]
