"""From a file's bytes to a pack."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TypeVar

from pydantic import ValidationError

from rules.packs.model import Pack, PackError

MOST_BYTES = 256 * 1024

P = TypeVar("P", bound=Pack)


def read_pack(content: bytes, pack_type: type[P]) -> P:
    try:
        return pack_type.model_validate(tomllib.loads(content.decode()))
    except (UnicodeDecodeError, tomllib.TOMLDecodeError, ValidationError) as error:
        raise PackError([str(error)]) from error


def house_text(game: str, set_name: str) -> str:
    return (files(f"rules.{game}") / "packs" / f"{set_name}.toml").read_text(encoding="utf-8")


@cache
def house_pack(game: str, set_name: str, pack_type: type[Pack]) -> Pack:
    return read_pack(house_text(game, set_name).encode(), pack_type)
