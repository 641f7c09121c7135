"""A pack's cards as a list, and as a sheet. The cogs word and draw them, and are loaded by name as the client does."""

from importlib import import_module
from pathlib import Path
from typing import Any

import typer

from rules.packs import Pack

SHEET_FORMATS = (".png", ".jpg", ".jpeg", ".pdf")


def listed(pack: Pack) -> str:
    return "".join(
        f"{entry.name}: {entry.facts}\n" + "".join(f"    {line}\n" for line in entry.lines) + "\n"
        for entry in _entries(pack)
    )


def require_sheet_format(path: Path | None) -> None:
    if path is not None and path.suffix.lower() not in SHEET_FORMATS:
        raise typer.BadParameter("the name must end in .png, .jpg or .pdf.", param_hint="--sheet")


def draw(pack: Pack, path: Path) -> None:
    try:
        import_module("cogs.common.art.sheet").save(_entries(pack), path)
    except OSError as error:
        typer.echo(f"Cannot write {path}: {error.strerror or error}.", err=True)
        raise typer.Exit(1) from error
    typer.echo(f"Drew the cards in {path}.", err=True)


def _entries(pack: Pack) -> Any:
    return import_module(f"cogs.{pack.game}.sheet").entries(pack)
