"""`parlour doctor`."""

import typer

_COLOURS = {"ok": "green", "warning": "yellow", "problem": "red"}


def doctor() -> None:
    """Check the settings, Redis and the token, and say how to mend what is wrong."""
    import asyncio

    from bot.cli.checkup import examine

    findings = asyncio.run(examine())
    for finding in findings:
        headline, *remedy = finding.text.splitlines()
        typer.echo(f"{typer.style(f'{finding.verdict:<8}', fg=_COLOURS[finding.verdict])} {headline}")
        for line in remedy:
            typer.echo(f"{'':<8} {line}")
    raise typer.Exit(int(any(finding.verdict == "problem" for finding in findings)))
