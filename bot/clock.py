"""The one source of the time."""

import discord

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR


def now() -> float:
    # Not time.time(): a simulated Discord moves this clock.
    return discord.utils.utcnow().timestamp()
