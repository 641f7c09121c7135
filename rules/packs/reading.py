"""From a file's bytes to a pack."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.packs.error_messages import explain
from rules.packs.file_text import file_text
from rules.packs.limits import MOST_PROBLEMS
from rules.packs.model import Pack, PackError
from rules.packs.normalizing import Normalizer
from rules.packs.schema import schema_of
from rules.packs.spelling import closest, folded, one_of, quoted
from rules.packs.toml_parsing import parse_toml

P = TypeVar("P", bound=Pack)


def read_pack(content: bytes, pack_type: type[P]) -> P:
    """Raises `PackError`, and nothing else, whatever the content."""
    games = schema_of(pack_type).inside("game").words
    return read_pack_for(content, dict.fromkeys(games, pack_type))


def read_pack_for(content: bytes, pack_types: Mapping[str, type[P]]) -> P:
    """A pack for whichever of these games the file names."""
    return validate(parse_toml(file_text(content)), pack_types)


def validate(data: dict[str, Any], pack_types: Mapping[str, type[P]]) -> P:
    """From plain data, whatever kind of file it came from."""
    pack_type = _pack_type(data, pack_types)
    schema = schema_of(pack_type)
    data = Normalizer().normalize(data, schema)
    try:
        return pack_type.model_validate(data)
    except ValidationError as error:
        raise PackError(_at_most(explain(error, data, schema))) from None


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
    distinct = list(dict.fromkeys(problems))
    if len(distinct) <= MOST_PROBLEMS:
        return distinct
    return [*distinct[:MOST_PROBLEMS], "There are more problems. Mend these first."]
