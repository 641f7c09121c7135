"""The Discord client, and the services that its cogs use."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from importlib import import_module

import discord
import yarl
from discord import app_commands
from discord.ext import commands, tasks

from bot import clock
from bot.players.ratings import updated_standings
from bot.runtime import slash_commands
from bot.runtime.members import Members
from bot.runtime.outages import Outages
from bot.runtime.process_pool import ProcessPool
from bot.runtime.rate_limit import RateLimit
from bot.runtime.refusals import refusal_trace
from bot.runtime.shards import DM_SHARD, Shards
from bot.runtime.under_way import UnderWay
from bot.settings import Settings
from bot.store.errors import StoreDown
from bot.store.store import Store
from bot.tables.service import Result, Tables
from bot.tables.timers import Display, Timers
from bot.tournaments.results import recorded_result
from bot.tournaments.service import Tournaments
from rules import catalog

EXTENSIONS = (*catalog.NAMES, "parlour")
IDENTIFY_GAP = 5.5
LAST_ANSWERS_SECONDS = 4
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    attach_files=True,
    read_message_history=True,
    add_reactions=True,
    send_messages_in_threads=True,
    create_public_threads=True,
)

log = logging.getLogger(__name__)


class Parlour(commands.AutoShardedBot):
    """The services exist from `setup_hook` on."""

    store: Store
    shard_state: Shards
    outages: Outages
    tables: Tables
    tournaments: Tournaments
    timers: Timers
    display: Display

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self._shard_total = settings.shard_count or 1
        self._own_shards = list(settings.shard_ids or range(self._shard_total))
        # Every click in a DM reaches one shard, and its process then syncs that table, so it gets half on top.
        share = (len(self._own_shards) / self._shard_total + (DM_SHARD in self._own_shards)) / 2
        self.rate_limit = RateLimit(settings.rate_limit, share)
        self.members = Members(self, self.rate_limit)
        self.pool = ProcessPool(settings.workers)
        self.check_pool = ProcessPool(1, niceness=19)
        """For uploaded packs, which must never keep a computer player waiting."""
        self.answers = UnderWay()
        self.command_ids: dict[str, int] = {}
        """By top-level name. A command is tappable only where it is named with its id."""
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
            http_trace=refusal_trace(self.rate_limit.note_refusal),
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=self._shard_total,
            shard_ids=self._own_shards,
        )

    async def setup_hook(self) -> None:
        url = None if self.settings.memory else self.settings.redis_url
        if url is None and not self.settings.memory:
            log.warning("REDIS_URL is not set, so games are held in memory and nothing is kept.")
        self.store = store = await Store.open(url.get_secret_value() if url else None)
        self.shard_state = Shards(self._shard_total, self._own_shards)
        self.outages = Outages(store.processes, self.shard_state)
        results: list[Result] = [
            partial(updated_standings, store.standings),
            partial(recorded_result, store.tournaments),
        ]
        self.tables = Tables(store, self.shard_state, self.settings.computer_pause, results, self.members)
        self.tournaments = Tournaments(store, self.tables)
        self.timers = Timers(self.tables, store, self.shard_state, self.outages, self.pool)
        self._serving = True
        for name in list(self.cogs):
            await self.remove_cog(name)
        # Not load_extension: closing would drop the modules from under any other client in this process.
        self.display = await import_module("cogs.common").setup(self)
        for name in EXTENSIONS:
            await import_module(f"cogs.{name}").setup(self)
        if 0 in self._own_shards:
            await self.sync_commands()
        else:
            self._follow_command_ids.start()
        self.timers.start(self.display)
        assert self.application_id is not None
        log.info("Invite the bot with %s", discord.utils.oauth_url(self.application_id, permissions=PERMISSIONS))

    async def sync_commands(self) -> None:
        """Discord rations changes to commands, so they are sent only if it has others, such as another copy's."""
        assert self.application_id is not None
        registered = await slash_commands.fetch(self)
        if await slash_commands.are_current(self.tree, registered):
            ids = {command["name"]: int(command["id"]) for command in registered}
        else:
            ids = {command.name: command.id for command in await self.tree.sync()}
            log.info("Sent the slash commands to Discord.")
        self.command_ids.update(ids)
        await self.store.processes.save_command_ids(self.application_id, ids)

    @tasks.loop(minutes=1)
    async def _follow_command_ids(self) -> None:
        """The process that syncs them may start after this one."""
        with suppress(StoreDown):
            self.command_ids.update(await self.store.processes.command_ids(self.application_id or 0))

    def trouble(self) -> str:
        """Empty while every shard is connected and Redis takes writes."""
        return self.outages.trouble(clock.now()) if self._serving else "The bot is starting or stopping."

    async def close(self) -> None:
        serving, self._serving = self._serving, False
        self._follow_command_ids.cancel()
        if serving:
            await self.timers.stop()
        await self.answers.stop(LAST_ANSWERS_SECONDS)
        # Unloading the cogs lets the reconciler finish.
        await super().close()
        self.pool.close()
        self.check_pool.close()
        if serving:
            await self.store.close()

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        """Discord takes one new gateway session in five seconds, from all of a bot's processes together."""
        try:
            while not await self.store.processes.claim_login(IDENTIFY_GAP):  # noqa: ASYNC110 (others hold the turn)
                await asyncio.sleep(0.25)
        except StoreDown:
            # Connecting matters more than its pace: players should hear that Redis is down.
            await asyncio.sleep(IDENTIFY_GAP)

    async def on_shard_connect(self, shard_id: int) -> None:
        self.shard_state.connect(shard_id)

    async def on_shard_resumed(self, shard_id: int) -> None:
        self.shard_state.connect(shard_id)

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.shard_state.disconnect(shard_id)

    async def on_message(self, message: discord.Message, /) -> None:
        """There are no text commands."""
