"""`parlour pack`: make and check card packs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from shlex import quote
from typing import Annotated

import typer

app = typer.Typer(name="pack", no_args_is_help=True, help="Make and check card packs, to play with your own cards.")

Game = Annotated[str, typer.Argument(metavar="GAME", help="The game, as its slash command names it.")]


@app.command()
def export(
    game: Game,
    set_name: Annotated[
        str | None, typer.Option("--set", metavar="SET", show_default="the game's first", help="Which house set.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", show_default="print TOML", help="A new file to write: .xlsx or .toml."),
    ] = None,
) -> None:
    """Give a house pack, as a starting point for your own: a workbook for a spreadsheet, or TOML."""
    from rules.catalog import export_pack, house_pack
    from rules.packs.reading import workbook_of

    if output is None:
        _print(lambda: export_pack(game, set_name))
        return
    if (suffix := output.suffix.lower()) not in (".xlsx", ".toml"):
        raise typer.BadParameter("the name must end in .xlsx or .toml.", param_hint="--output")
    with _names_checked():
        content = workbook_of(house_pack(game, set_name)) if suffix == ".xlsx" else export_pack(game, set_name).encode()
    _write_new(output, content)
    typer.echo(f"Wrote {output}. Edit it, and try it with: parlour pack check {quote(str(output))}", err=True)


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The pack: a workbook (.xlsx) or a TOML file.")],
    sheet: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also draw the cards, as a .png, .jpg or .pdf file.")
    ] = None,
) -> None:
    """List a pack's faults, or try it in quick random games and list its cards. Exits with 1 on a fault."""
    from bot.cli import pack_cards
    from bot.cli.arguments import pack_file
    from rules.catalog import games_with_packs
    from rules.simulation.trial import check_pack

    pack_cards.require_sheet_format(sheet)
    with pack_file(file) as content:
        pack = check_pack(content, games_with_packs())
    verdict = f'"{pack.name}" is sound. It stands in for {pack.replaces} in {pack.game}, and passed its trial games.\n'
    _print(lambda: pack_cards.listed(pack) + verdict)
    if sheet is not None:
        pack_cards.draw(pack, sheet)


@app.command()
def schema(game: Game) -> None:
    """Print the JSON Schema of a game's packs, for completion in an editor."""
    from rules.catalog import export_schema

    _print(lambda: export_schema(game))


def _print(text: Callable[[], str]) -> None:
    with _names_checked():
        # As bytes, so that a redirected file is UTF-8 whatever the terminal's encoding.
        typer.echo(text().encode(), nl=False)


def _write_new(path: Path, content: bytes) -> None:
    """A file that is already there may hold an evening's typing."""
    try:
        if path.is_file() and path.stat().st_size:
            raise typer.BadParameter(f"{path} exists already. Give another name, or delete it.", param_hint="--output")
        path.write_bytes(content)
    except OSError as error:
        typer.echo(f"Cannot write {path}: {error.strerror or error}.", err=True)
        raise typer.Exit(1) from error


@contextmanager
def _names_checked() -> Iterator[None]:
    from rules.packs import PackError

    try:
        yield
    except PackError as error:
        raise typer.BadParameter(str(error)) from error
