"""Choosing a computer's move without stalling the event loop."""

import logging
import secrets

from bot.runtime.process_pool import ProcessPool
from rules.computer.choosing import choose
from rules.computer.tactics import Level
from rules.game import AnyGame, Move, View

SEARCHES_QUEUED = 8
"""Per worker. Past it a hard computer plays its quick move, rather than keep its table waiting."""

log = logging.getLogger(__name__)


async def choose_move(pool: ProcessPool, game: AnyGame, view: View, level: Level) -> Move:
    seed = secrets.randbits(63)
    if level == "hard" and len(view.moves) > 1 and pool.backlog < SEARCHES_QUEUED:
        try:
            return await pool.run(choose, game, view, level, seed)
        except Exception as error:
            log.warning("A search failed (%s), so the computer plays its quick move", type(error).__name__)
    return choose(game, view, "normal" if level == "hard" else level, seed)
