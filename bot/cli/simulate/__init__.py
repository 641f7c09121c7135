"""`parlour simulate`: computer players play many games."""

from pathlib import Path
from typing import Annotated

import typer

from bot.cli.simulate.flags import CommandWithGameFlags, given_options

__all__ = ["CommandWithGameFlags", "simulate"]


def simulate(
    context: typer.Context,
    game: Annotated[str, typer.Argument(metavar="GAME", help="The game, as its slash command names it.")],
    players: Annotated[
        str, typer.Option(metavar="LEVELS", help="One for each seat, with commas: random, easy, normal or hard.")
    ] = "normal,normal",
    games: Annotated[int, typer.Option(min=1, metavar="N", help="How many games to play.")] = 1000,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed plays the same games.")] = 1,
    pack: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A card pack to stand in for its house set. Repeatable.")
    ] = None,
    expansion: Annotated[
        str | None, typer.Option(metavar="FILE", help="A second pack, or none to play one set alone.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, metavar="N", show_default="all cores", help="How many processes to use.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print only JSON.")] = False,
) -> None:
    """Let computer players play many games, and report who and what wins."""
    from bot.cli.simulate.series import Series
    from bot.cli.simulate.tables import show
    from bot.cli.simulate.workers import run

    series = Series.from_arguments(game, players, given_options(context), pack or [], expansion, seed)
    report = run(series, games, jobs, quiet=as_json)
    if as_json:
        typer.echo(report.model_dump_json().encode())
    else:
        show(report, series)
