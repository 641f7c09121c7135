"""From a file's bytes to a pack, and back."""

from collections.abc import Mapping
from typing import Any, TypeVar

import tomli_w

from rules.packs.file_text import file_text
from rules.packs.model import Pack, PackError
from rules.packs.schema import schema_of
from rules.packs.spelling import closest, folded, one_of, quoted
from rules.packs.toml_parsing import parse_toml
from rules.packs.validation import validated

P = TypeVar("P", bound=Pack)


def read_pack(content: bytes, pack_type: type[P]) -> P:
    """Raises `PackError`, and nothing else, whatever the content."""
    games = schema_of(pack_type).inside("game").words
    return read_pack_for(content, dict.fromkeys(games, pack_type))


def read_pack_for(content: bytes, pack_types: Mapping[str, type[P]]) -> P:
    """A pack for whichever of these games the file names."""
    if is_workbook(content):
        # The bot reads its house packs at every start, and needs no spreadsheet library for them.
        from rules.packs.workbook.reading import read_workbook

        return read_workbook(content, pack_types)
    data = parse_toml(file_text(content))
    return validated(data, _pack_type(data, pack_types))


def is_workbook(content: bytes) -> bool:
    """By its content, whatever the file is called. Any zip archive counts, to be refused later by its own name."""
    return content.startswith(b"PK\x03\x04")


def toml_of(pack: Pack, content: bytes) -> str:
    """The pack that was read from this file as TOML: as its owner wrote it, if they did."""
    if is_workbook(content):
        return tomli_w.dumps(pack.model_dump(mode="json", by_alias=True, exclude_defaults=True))
    return file_text(content)


def workbook_of(pack: Pack) -> bytes:
    """Slow enough for a worker, since each effect is read back."""
    from rules.packs.workbook.writing import write_workbook

    return write_workbook(pack)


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
