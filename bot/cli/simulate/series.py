"""The games to simulate, checked from the command line's words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import typer
from pydantic import ValidationError

from bot.cli.arguments import game_named, one_of, pack_file
from bot.cli.simulate.flags import flag_for
from rules.computer.tactics import Level
from rules.game import AnyGame, Options
from rules.packs import Pack, PackError, read_pack


@dataclass(frozen=True, slots=True)
class Series:
    """All that a worker process needs to play any game of the series."""

    game_type: type[AnyGame]
    options: Options
    packs: dict[str, Pack]
    levels: tuple[Level, ...]
    seed: int

    @classmethod
    def from_arguments(
        cls, name: str, players: str, given: Mapping[str, str | bool], paths: Sequence[Path], seed: int
    ) -> "Series":
        game_type = game_named(name)
        levels = tuple(one_of(get_args(Level), level, "--players") for level in players.split(","))
        packs = _packs(game_type, paths)
        series = cls(game_type, _options(game_type, given, list(packs)), packs, levels, seed)
        try:
            seats = series.game().seats
        except PackError as error:
            raise typer.BadParameter(str(error), param_hint="--pack") from error
        if len(levels) not in seats:
            allowed = f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else seats[0]
            message = f"{game_type.name} takes {allowed} players with these options, not {len(levels)}."
            raise typer.BadParameter(message, param_hint="--players")
        return series

    def game(self) -> AnyGame:
        return self.game_type(self.options, self.packs)


def _packs(game_type: type[AnyGame], paths: Sequence[Path]) -> dict[str, Pack]:
    packs: dict[str, Pack] = {}
    for path in paths:
        if game_type.pack_type is None:
            raise typer.BadParameter(f"{game_type.name} has no card packs.", param_hint="--pack")
        with pack_file(path) as content:
            pack = read_pack(content, game_type.pack_type)
        if pack.replaces in packs:
            raise typer.BadParameter(f"two packs stand in for the {pack.replaces} set.", param_hint="--pack")
        packs[pack.replaces] = pack
    return packs


def _options(game_type: type[AnyGame], given: Mapping[str, str | bool], sets: Sequence[str]) -> Options:
    """The given options, over the plainest ones that put the packs on the table."""
    for base in (game_type.options_type(), *map(game_type.options_with, sets)):
        options = _changed(base, given)
        if set(sets) <= set(game_type.sets_for(options)):
            return options
    message = f"these options do not put {' and '.join(sets)} on the table, so a pack would go unused."
    raise typer.BadParameter(message, param_hint="--pack")


def _changed(base: Options, given: Mapping[str, str | bool]) -> Options:
    values = {name: value.strip().lower() if isinstance(value, str) else value for name, value in given.items()}
    try:
        return base.model_validate(base.model_dump() | values)
    except ValidationError as error:
        fault = error.errors()[0]
        flag = flag_for(str(fault["loc"][0])) if fault["loc"] else None
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise typer.BadParameter(f"{message.rstrip('.')}.", param_hint=flag) from error
