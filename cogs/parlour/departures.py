"""Deletes a server's data some time after the bot was removed from it, and never for any other reason."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord.ext import commands, tasks

from bot import clock
from bot.client import Parlour
from bot.players.erasure import Erasure
from bot.runtime.ordering import KeyedWorkers
from bot.store.errors import StoreDown
from bot.store.servers import REMOVED_DAYS
from cogs.common.sync import failures

NOT_A_MEMBER = (10004, 50001)

log = logging.getLogger(__name__)


class Departures(commands.Cog):
    """A process judges only the servers of its own shards, and only once Discord has listed a shard's servers."""

    def __init__(self, bot: Parlour) -> None:
        self.bot = bot
        self._servers = bot.store.servers
        self._ready_shards: set[int] = set()
        self._before_gap: dict[int, list[discord.Guild]] = {}
        self._left_behind: dict[int, discord.Guild] = {}
        """A new gateway session replaces the servers that it lists in discord.py's cache, and leaves the others."""
        self._sweeper: KeyedWorkers[str] = KeyedWorkers(lambda _: self._sweep())

    async def cog_load(self) -> None:
        self._hourly.start()

    async def cog_unload(self) -> None:
        self._hourly.cancel()
        await self._sweeper.stop()

    @tasks.loop(hours=1)
    async def _hourly(self) -> None:
        if self._ready_shards:
            self._sweeper.wake("sweep")

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._before_gap[shard] = [guild for guild in self.bot.guilds if guild.shard_id == shard]

    @commands.Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._ready_shards.discard(shard)
        earlier = self._before_gap.pop(shard, [])
        self._left_behind |= {guild.id: guild for guild in earlier if self.bot.get_guild(guild.id) is guild}

    @commands.Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._ready_shards.add(shard)
        self._sweeper.wake("sweep")

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self._left_behind.pop(guild.id, None)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        self._left_behind.pop(guild.id, None)
        # What Redis misses here or below, the next sweep makes good.
        with suppress(StoreDown):
            await self._servers.note_presence(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(StoreDown):
            await self._servers.note_removal(guild.id, clock.now())

    async def _sweep(self) -> None:
        for guild, removed_at in (await self._servers.all()).items():
            with suppress(StoreDown):
                await self._review(guild, removed_at)

    async def _review(self, guild: int, removed_at: int | None) -> None:
        if not self._is_missing(guild):
            if removed_at is not None and self._is_listed(guild):
                await self._servers.note_presence(guild)
        elif removed_at is None:
            await self._servers.note_removal(guild, clock.now())
        elif clock.now() - removed_at >= REMOVED_DAYS * clock.DAY and await self._discord_agrees(guild):
            await Erasure(self.bot.store, self.bot.tournaments).server(guild)
            log.info("Deleted the data of a server that removed the bot %d days ago.", REMOVED_DAYS)

    def _is_listed(self, guild: int) -> bool:
        """A server that is down is still listed, as unavailable."""
        cached = self.bot.get_guild(guild)
        return cached is not None and cached is not self._left_behind.get(guild)

    def _is_missing(self, guild: int) -> bool:
        shards = self.bot.shard_state
        return shards.shard_of(guild) in self._ready_shards and shards.hears(guild) and not self._is_listed(guild)

    async def _discord_agrees(self, guild: int) -> bool:
        """Deleting cannot be undone, so the gateway's word alone is not enough."""
        await self.bot.rate_limit.wait()
        try:
            async with asyncio.timeout(failures.CALL_SECONDS):
                await self.bot.fetch_guild(guild, with_counts=False)
        except failures.DISCORD_FAILED as error:
            return failures.code_of(error) in NOT_A_MEMBER and self._is_missing(guild)
        await self._servers.note_presence(guild)
        return False
