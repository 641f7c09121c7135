"""The Discord client, and the services that its cogs use."""

import logging
from importlib import import_module

import discord
import yarl
from discord import app_commands
from discord.ext import commands

from bot import clock
from bot.runtime.outages import DM_SHARD, SILENCE, Uptime
from bot.runtime.process_pool import ProcessPool
from bot.runtime.rate_limit import RateLimit, wait_to_identify
from bot.settings import Settings
from bot.store import keys
from bot.store.connection import connect
from bot.store.database import Database
from bot.store.records import digest
from bot.tables.service import Tables
from bot.tables.timers import Timers
from rules import catalog

EXTENSIONS = ("common", *catalog.NAMES, "parlour")
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)

log = logging.getLogger(__name__)


class Parlour(commands.AutoShardedBot):
    """The services exist from `setup_hook` on."""

    database: Database
    uptime: Uptime
    tables: Tables
    timers: Timers

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._shard_total = settings.shard_count or 1
        self._own_shards = list(settings.shard_ids or range(self._shard_total))
        # Every click in a DM reaches one shard, and its process then paints that table, so it gets half on top.
        share = (len(self._own_shards) / self._shard_total + (DM_SHARD in self._own_shards)) / 2
        self.rate_limit = RateLimit(settings.rate_limit, share)
        self.pool = ProcessPool(settings.workers)
        self._serving = False
        if settings.discord_api_url and settings.discord_gateway_url:
            discord.http.Route.BASE = str(settings.discord_api_url).rstrip("/")
            discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(str(settings.discord_gateway_url))
        # The bot has no voice, so discord.py's warnings about voice libraries would only worry a host.
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            # Message events are only for noticing that a table's message was deleted.
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=self._shard_total,
            shard_ids=self._own_shards,
        )

    async def setup_hook(self) -> None:
        url = None if self.settings.memory else self.settings.redis_url
        if url is None and not self.settings.memory:
            log.warning("REDIS_URL is not set, so games are held in memory and nothing is kept.")
        self.database = Database(await connect(url.get_secret_value() if url else None))
        self.uptime = Uptime(self.database, self._shard_total, self._own_shards)
        self.tables = Tables(self.database, self.uptime, self.settings.computer_pause)
        self.timers = Timers(self.tables, self.uptime, self.pool)
        self._serving = True
        for name in list(self.cogs):
            await self.remove_cog(name)
        for name in EXTENSIONS:
            # Not load_extension: closing would drop the modules from under any other client in this process.
            await import_module(f"cogs.{name}").setup(self)
        if 0 in self._own_shards:
            await self.sync_commands()
        self.timers.start()
        assert self.application_id is not None
        log.info("Invite the bot with %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))

    async def sync_commands(self) -> None:
        """Discord rations changes to commands, so they are sent only when they differ from the last time."""
        key = keys.whole_bot("commands", self.application_id)
        current = digest([command.to_dict(self.tree) for command in self.tree.get_commands()], size=12)
        if await self.database.call("GET", key) != current.encode():
            await self.tree.sync()
            await self.database.call("SET", key, current)
            log.info("Sent the slash commands to Discord.")

    def healthy(self) -> bool:
        """Every shard is connected, and Redis answered a moment ago."""
        if not self._serving or self.uptime.last_heartbeat is None:
            return False
        return self.uptime.connected and clock.now() - self.uptime.last_heartbeat < SILENCE

    async def close(self) -> None:
        serving, self._serving = self._serving, False
        if serving:
            await self.timers.stop()
        # Unloading the cogs lets the reconciler finish.
        await super().close()
        self.pool.close()
        if serving:
            await self.database.redis.aclose()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        await wait_to_identify(self.database)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.uptime.connect(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.uptime.connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.uptime.disconnect(shard_id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands."""
