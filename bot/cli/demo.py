"""`parlour demo`."""

import importlib.util
from typing import Annotated

import typer

MISSING_EXTRA = """The demo needs the `demo` extra, which is not installed. In the project's folder, run:

    python -m pip install ".[demo]"

For a wheel, put its file name in place of the dot."""


def demo(
    port: Annotated[
        int | None,
        typer.Option(min=1, max=65_535, show_default="1888, or any free one", help="The page's port on loopback."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Play in your browser, with no Discord account. Nothing is kept."""
    if importlib.util.find_spec("simcord") is None:
        typer.echo(MISSING_EXTRA, err=True)
        raise typer.Exit(1)

    import asyncio
    import contextlib

    from bot.demo.launch import DemoError, run_demo

    try:
        with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(run_demo(port, open_browser=not no_browser))
    except DemoError as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
