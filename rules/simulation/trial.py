"""The whole check of a pack that someone made: read it, then play with it."""

from collections.abc import Mapping

from rules.computer.tactics import Level
from rules.game import AnyGame
from rules.packs.model import Pack, PackError
from rules.packs.reading import read_pack_for
from rules.simulation.playing import EndlessGame, play

TRIALS = 24
MOST_TRIAL_MOVES = 20_000


def check_pack(content: bytes, games: Mapping[str, type[AnyGame]]) -> Pack:
    """The pack in a file, for whichever of the games it names. Raises `PackError`. Slow enough for a worker."""
    pack = read_pack_for(content, {name: game.pack_type for name, game in games.items() if game.pack_type})
    game = games[pack.game]
    table = game(game.options_with(pack.replaces), {pack.replaces: pack})
    for number in range(TRIALS):
        players = table.seats[number % len(table.seats)]
        # One player that looks at the table now and then, so that views and advice are tried too.
        levels: list[Level] = ["random"] * players
        if number % 4 == 0:
            levels[0] = "easy"
        try:
            play(table, levels, seed=1, number=number, most_moves=MOST_TRIAL_MOVES)
        except EndlessGame as error:
            raise PackError([f"A trial game of {players} players could not be finished: {error}."]) from error
    return pack
