"""Each game's own options as command-line flags, made from its options model. One that its schema skips has none."""

from collections.abc import Iterator
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

_RENAMED = {"games": "match"}
"""Options whose names the command has already taken."""
_PREFIX = "option_"


def flag_for(option: str) -> str:
    return "--" + _RENAMED.get(option, option).replace("_", "-")


def given_options(context: typer.Context) -> dict[str, str | bool]:
    """The game's options that were given, still unchecked."""
    options: dict[str, str | bool] = context.meta[__name__]
    return options


class CommandWithGameFlags(TyperCommand):
    """Adds the flags only when the command itself is run, because finding them imports the games."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        from rules.catalog import NAMES

        named = [name for name in NAMES if name in map(str.lower, args)]
        own = [parameter for parameter in self.params if not str(parameter.name).startswith(_PREFIX)]
        self.params = own + _flags(named or list(NAMES))
        rest = super().parse_args(ctx, args)
        values = {name: ctx.params.pop(name) for name in list(ctx.params) if name.startswith(_PREFIX)}
        ctx.meta[__name__] = {name.removeprefix(_PREFIX): value for name, value in values.items() if value is not None}
        return rest


def _flags(games: list[str]) -> list[Any]:
    def carrier() -> None:
        """Typer makes flags only from a function's signature."""

    parameters = {parameter.name: parameter for game in games for parameter in _parameters(game)}
    carrier.__signature__ = Signature(list(parameters.values()))  # type: ignore[attr-defined]
    carrier.__annotations__ = {name: parameter.annotation for name, parameter in parameters.items()}
    app = typer.Typer(add_completion=False)
    app.command()(carrier)
    return list(typer.main.get_command(app).params)


def _parameters(game: str) -> Iterator[Parameter]:
    from rules.catalog import game_type

    options = game_type(game).options_type
    schemas = options.model_json_schema()["properties"]
    for name in schemas:
        field = options.model_fields[name]
        flag, is_switch = flag_for(name), field.annotation is bool
        both_ways = (flag, f"--no-{flag[2:]}")
        words = ", ".join(map(str, schemas[name].get("enum", ())))
        option = typer.Option(
            "/".join(both_ways) if is_switch else flag,
            metavar=None if is_switch else "WORD" if words else "N",
            help=f"{field.description} One of: {words}." if words else field.description,
            show_default=both_ways[not field.default][2:] if is_switch else str(field.default),
            rich_help_panel=f"Options of {game}",
        )
        annotation = Annotated[bool | None, option] if is_switch else Annotated[str | None, option]
        yield Parameter(_PREFIX + name, Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
