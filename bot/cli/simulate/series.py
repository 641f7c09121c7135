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
from rules.game import AnyGame, Options, Refusal
from rules.packs import Pack, PackError, read_pack
from rules.packs.spelling import folded
from rules.sets import NO_EXPANSION, fitted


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
        cls,
        name: str,
        players: str,
        given: Mapping[str, str | bool],
        paths: Sequence[Path],
        expansion: str | None,
        seed: int,
    ) -> "Series":
        game_type = game_named(name)
        levels = tuple(one_of(get_args(Level), level, "--players") for level in players.split(","))
        if game_type.pack_type is None and (paths or expansion is not None):
            raise typer.BadParameter(
                f"{game_type.name} has no card packs.", param_hint="--pack" if paths else "--expansion"
            )
        second = None if expansion is None else folded(expansion) != NO_EXPANSION
        is_file = second and folded(expansion or "") not in game_type.house_sets
        packs = _packs(game_type, [*paths, Path(expansion)] if expansion and is_file else paths)
        if second is False and len(packs) > 1:
            raise typer.BadParameter("it plays one set alone, and there are two packs.", param_hint="--expansion")
        try:
            series = cls(game_type, fitted(game_type, _options(game_type, given), packs, second), packs, levels, seed)
            seats = series.game().seats
        except Refusal as error:
            raise typer.BadParameter(str(error)) from error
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
        assert game_type.pack_type is not None
        with pack_file(path) as content:
            pack = read_pack(content, game_type.pack_type)
        if pack.replaces in packs:
            raise typer.BadParameter(f"two packs stand in for the {pack.replaces} set.", param_hint="--pack")
        packs[pack.replaces] = pack
    return packs


def _options(game_type: type[AnyGame], given: Mapping[str, str | bool]) -> Options:
    values = {name: value.strip().lower() if isinstance(value, str) else value for name, value in given.items()}
    try:
        return game_type.options_type.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        flag = flag_for(str(fault["loc"][0])) if fault["loc"] else None
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        raise typer.BadParameter(f"{message.rstrip('.')}.", param_hint=flag) from error
