"""Whether people are still in a server. Discord tells only privileged bots, so we ask when there is cause."""

import asyncio
from collections.abc import Collection

import discord

from bot.runtime.rate_limit import RateLimit

UNKNOWN_MEMBER = 10007
PATIENCE = 1.0


class Members:
    def __init__(self, client: discord.Client, rate_limit: RateLimit) -> None:
        self._client = client
        self._rate_limit = rate_limit

    async def gone(self, guild: int, users: Collection[int]) -> set[int]:
        """Only those whom Discord promptly says are not there. Any doubt counts in a person's favour."""
        asked = {user: asyncio.create_task(self._is_gone(guild, user)) for user in users}
        if asked:
            # Not cancelled: during a global rate limit, that would leave discord.py's gate shut.
            await asyncio.wait(asked.values(), timeout=PATIENCE)
        return {user for user, answer in asked.items() if answer.done() and answer.result()}

    async def _is_gone(self, guild: int, user: int) -> bool:
        await self._rate_limit.wait(guild)
        try:
            await self._client.http.get_member(guild, user)
        except Exception as error:
            return isinstance(error, discord.NotFound) and error.code == UNKNOWN_MEMBER
        return False
