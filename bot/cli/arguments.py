"""Arguments that several commands take: a game, a word from a list, a pack file."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

import typer

from rules.catalog import NAMES, game_type
from rules.game import AnyGame
from rules.packs import MOST_WORKBOOK_BYTES, PackError

Word = TypeVar("Word", bound=str)


def one_of(choices: Sequence[Word], given: str, argument: str) -> Word:
    for choice in choices:
        if choice == given.strip().lower():
            return choice
    raise typer.BadParameter(f"{given!r} is not one of: {', '.join(choices)}.", param_hint=argument)


def game_named(given: str) -> type[AnyGame]:
    return game_type(one_of(NAMES, given, "GAME"))


@contextmanager
def pack_file(path: Path) -> Iterator[bytes]:
    """The file's content. Faults found in the block are listed under its name, and end the command."""
    try:
        with path.open("rb") as file:
            content = file.read(MOST_WORKBOOK_BYTES + 1)
    except OSError as error:
        typer.echo(f"Cannot read {path}: {error.strerror}.", err=True)
        raise typer.Exit(1) from error
    try:
        yield content
    except PackError as error:
        count = len(error.problems)
        typer.echo(f"{path} has {count} problem{'s' * (count > 1)}:", err=True)
        for problem in error.problems:
            typer.echo(f"- {problem}", err=True)
        raise typer.Exit(1) from error
