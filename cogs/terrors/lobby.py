"""The options of Terrors of London, as its lobby shows and offers them."""

from cogs.common.screens.options import LobbyOptions, Option, Value
from rules.game import AnyGame
from rules.terrors.game import TerrorsOptions
from rules.text import Text

HAVENS: dict[Value, Text] = {False: Text("Without Havens"), True: Text("With Havens and Westminster Abbey")}


class TerrorsLobby(LobbyOptions):
    def summary(self, game: AnyGame, players: int) -> list[Text]:
        assert isinstance(game.options, TerrorsOptions)
        return [HAVENS[game.options.havens]]

    def options(self, game: AnyGame) -> list[Option]:
        return [Option("havens", HAVENS)]
