"""The ways in which a call to Discord fails."""

import aiohttp
import discord

DISCORD_FAILED = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError, TimeoutError)
CALL_SECONDS = 30
"""Longer than discord.py's own retries take, and far shorter than its five minutes."""

PLACE_GONE = (10003, 10004)
NO_ACCESS = 50001
MESSAGE_GONE = 10008
THREAD_ARCHIVED = 50083
HAS_A_THREAD = 160004
REACTION_REFUSED = (90001, 30010, 10014)
WORDS_REFUSED = (200000, 240000)
UPLOAD_REFUSED = (400001, 50013)
QUARANTINED = 20026
DMS_CLOSED = (50007, 50278)
ALREADY_ANSWERED = 40060

FORBIDDEN_STATUS = 403
LASTING_STATUSES = (400, 403, 404)


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def status_of(error: BaseException) -> int:
    return error.status if isinstance(error, discord.HTTPException) else 0


def describe(error: BaseException) -> str:
    """For the log. An error's own text may quote a message or a token."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__
