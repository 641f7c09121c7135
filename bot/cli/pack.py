"""`parlour pack`: make and check card packs."""

from collections.abc import Callable
from pathlib import Path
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
) -> None:
    """Print a house pack, as a starting point for your own."""
    from rules.catalog import export_pack

    _print(lambda: export_pack(game, set_name))


@app.command()
def check(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The pack, a TOML file.")],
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
    from rules.packs import PackError

    try:
        # As bytes, so that a redirected file is UTF-8 whatever the terminal's encoding.
        typer.echo(text().encode(), nl=False)
    except PackError as error:
        raise typer.BadParameter(str(error)) from error
