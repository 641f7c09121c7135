"""The options of Sherlock Express, as its lobby shows and offers them."""

from cogs.common.screens.options import LobbyOptions, Option, Value
from rules.game import AnyGame
from rules.sherlock.options import SherlockOptions
from rules.sherlock.scoring import CARDS_TO_WIN
from rules.text import Duration, Text

PACES = (2, 3, 4, 6, 10)
VARIANTS: dict[Value, Text] = {
    "classic": Text("Classic: first to {count} cards", count=CARDS_TO_WIN),
    "accusing-alibis": Text("Accusing Alibis: a repeated alibi convicts"),
}


class SherlockLobby(LobbyOptions):
    def summary(self, game: AnyGame, players: int) -> list[Text]:
        assert isinstance(game.options, SherlockOptions)
        return [VARIANTS[game.options.variant], _pace(game.options.pace)]

    def options(self, game: AnyGame) -> list[Option]:
        assert isinstance(game.options, SherlockOptions)
        paces = sorted({*PACES, game.options.pace})
        return [Option("variant", VARIANTS), Option("pace", {pace: _pace(pace) for pace in paces})]


def _pace(seconds: float) -> Text:
    return Text("{time} between alibis", time=Duration(round(seconds)))
