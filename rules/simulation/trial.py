"""The whole check of a pack that someone made: read it, then play with it."""

from collections.abc import Mapping

from rules.computer.tactics import Level
from rules.game import AnyGame, Seat
from rules.packs.model import Pack, PackError
from rules.packs.reading import read_pack_for
from rules.simulation.playing import EndlessGame, play

TRIALS = 24
MOST_TRIAL_MOVES = 20_000
MOST_WORK = 120_000
"""For all the trials together, counted in choices that a player had to weigh. A house set needs under half of it."""
WORK_OF_A_MOVE = 4


class _EnoughTried(Exception):
    """A pack with very long turns gets fewer trials, so that its check ends as soon on any machine."""


def check_pack(content: bytes, games: Mapping[str, type[AnyGame]]) -> Pack:
    """The pack in a file, for whichever of the games it names. Raises `PackError`. Slow enough for a worker."""
    pack = read_pack_for(content, {name: game.pack_type for name, game in games.items() if game.pack_type})
    game = games[pack.game]
    table = game(game.options_with(pack.replaces), {pack.replaces: pack})
    work = 0

    def count_work(state: object, seat: Seat) -> None:
        nonlocal work
        work += WORK_OF_A_MOVE + len(table.legal_moves(state, seat))
        if work > MOST_WORK:
            raise _EnoughTried

    for number in range(TRIALS):
        players = table.seats[number % len(table.seats)]
        # One player that looks at the table now and then, so that views and advice are tried too.
        levels: list[Level] = ["random"] * players
        if number % 4 == 0:
            levels[0] = "easy"
        try:
            play(table, levels, seed=1, number=number, most_moves=MOST_TRIAL_MOVES, before_move=count_work)
        except _EnoughTried:
            break
        except EndlessGame as error:
            raise PackError([f"A trial game of {players} players could not be finished: {error}."]) from error
    return pack
