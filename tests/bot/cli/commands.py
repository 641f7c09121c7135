import re

from typer.testing import CliRunner

from bot.cli import app


def parlour(*arguments, **runner_options):
    return CliRunner(**runner_options).invoke(app, list(map(str, arguments)), catch_exceptions=False)


def words(output):
    """Without the colours, boxes and line breaks that depend on the terminal."""
    return " ".join(re.sub(r"\x1b\[[\d;]*m|[│─╭╮╰╯]", "", output).split())
