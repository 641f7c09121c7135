"""The options of Terrors of London, as its lobby shows and offers them."""

from cogs.common.screens.options import LobbyOptions, Option, Value
from rules.game import AnyGame, Options
from rules.terrors.game import TerrorsOptions
from rules.text import Text

HAVENS: dict[Value, Text] = {False: Text("Without Havens"), True: Text("With Havens and Westminster Abbey")}
EXPANSION: dict[Value, Text] = {True: Text("With the expansion"), False: Text("The base set alone")}


class TerrorsLobby(LobbyOptions):
    def summary(self, game: AnyGame, players: int) -> list[Text]:
        options = _options(game)
        return [HAVENS[options.havens] if options.expansion else EXPANSION[False]]

    def options(self, game: AnyGame) -> list[Option]:
        havens = [Option("havens", HAVENS)] if _options(game).expansion else []
        return [Option("expansion", EXPANSION), *havens]

    def changed(self, options: Options, name: str, value: Value) -> Options:
        """The Havens go back in the box with the expansion."""
        alone = name == "expansion" and not value
        return super().changed(super().changed(options, "havens", False) if alone else options, name, value)


def _options(game: AnyGame) -> TerrorsOptions:
    assert isinstance(game.options, TerrorsOptions)
    return game.options
