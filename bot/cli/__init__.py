"""The `parlour` command. Each subcommand imports what it needs when it runs, so that `--help` is quick."""

from typing import Annotated

import typer

from bot.cli import pack
from bot.cli.demo import demo
from bot.cli.doctor import doctor
from bot.cli.run import run
from bot.cli.simulate import CommandWithGameFlags, simulate

app = typer.Typer(
    name="parlour",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"Midnight Parlour {version('midnight-parlour')}")
        raise typer.Exit


@app.callback()
def _parlour(
    _version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    """Midnight Parlour: three Victorian card games for Discord. An unofficial fan work."""


app.command()(run)
app.command()(demo)
app.command()(doctor)
app.command(cls=CommandWithGameFlags)(simulate)
app.add_typer(pack.app)


def main() -> None:
    app(prog_name="parlour")
