"""Routes every click and reaction, and hears what happens to channels and messages."""

import asyncio
import re
from collections.abc import Iterable, Mapping
from contextlib import nullcontext, suppress
from functools import partial
from typing import Any

import discord
from discord.ext import commands

from bot.client import Parlour
from bot.store.errors import StoreDown, Unreadable
from bot.store.messages import DELETED, TABLE_SLOT
from bot.tables import play
from bot.tables.table import Table
from cogs.common.input import lobby_actions, play_actions
from cogs.common.input.answers import Answer, respond
from cogs.common.input.clicks import Action, Click
from cogs.common.input.people import made_by
from cogs.common.screens.context import Context
from cogs.common.screens.controls import Control
from cogs.common.screens.game import AnyScreens
from cogs.common.sync.reconciler import LOST_REACTIONS, Observation, Reconciler
from cogs.common.sync.retry import CHANNEL_GONE
from rules.game import Event, Refusal
from rules.text import Text

_EMOJI_VARIANTS = re.compile("[\ufe0f\U0001f3fb-\U0001f3ff]")


class Router(commands.Cog):
    def __init__(self, bot: Parlour) -> None:
        self.bot = bot
        self.games: dict[str, AnyScreens] = {}
        self._actions = lobby_actions.ACTIONS | play_actions.ACTIONS
        self._slow_actions = set(lobby_actions.SLOW_ACTIONS)
        self.reconciler = Reconciler(bot, self.games)
        self._race_emoji: set[str] = set()

    @classmethod
    def of(cls, bot: Parlour) -> "Router":
        router = bot.get_cog(cls.__name__)
        assert isinstance(router, cls)
        return router

    def host(self, screens: AnyScreens) -> None:
        self.games[screens.game.name] = screens
        self._race_emoji.update(map(_bare, screens.reactions))
        self.bot.tables.games.register(screens.game)

    def add_actions(self, actions: Mapping[str, Action], slow: Iterable[str] = ()) -> None:
        """Those that are `slow` show as "thinking" first."""
        self._actions |= actions
        self._slow_actions.update(slow)

    async def cog_unload(self) -> None:
        await self.reconciler.stop()

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type is not discord.InteractionType.component or interaction.message is None:
            return
        data: dict[str, Any] = dict(interaction.data or {})
        control = Control.parse(data.get("custom_id", "")) or Control("")
        click = Click(self.bot, self.games, interaction, control, next(iter(data.get("values", ())), ""))
        work = partial(self._actions.get(control.action, _unknown), click)
        dm_table = control.table if interaction.guild_id is None else None
        with self.reconciler.answering(dm_table, interaction.message.id) if dm_table else nullcontext() as answer:
            delivered = await respond(interaction, work, control.action in self._slow_actions)
            if answer is not None and click.shows is not None:
                answer.observation = click.shows if delivered else Observation(reopened=click.shows.reopened)

    @commands.Cog.listener()
    async def on_raw_reaction_add(self, event: discord.RawReactionActionEvent) -> None:
        emoji, own_id = _bare(event.emoji.name or ""), self.bot.user and self.bot.user.id
        ours = event.message_author_id in (None, own_id) and event.user_id != own_id
        if not ours or event.guild_id is None or event.emoji.id is not None or emoji not in self._race_emoji:
            return
        request = (event.message_id, event.user_id, emoji)
        edit = made_by(event.member, partial(self._react, event, emoji))
        # Nothing may be awaited before this call: it fixes the reaction's place in the race.
        with suppress(Refusal, StoreDown, Unreadable):
            await self.bot.tables.race(event.guild_id, event.channel_id, request, edit)

    def _react(self, event: discord.RawReactionActionEvent, emoji: str, table: Table) -> None:
        table.require_playing()
        screens, posted = self.games[table.record.setup.game], table.stored.posted.get(TABLE_SLOT)
        offered = [_bare(reaction) for reaction in screens.reactions]
        context: Context[Any] = Context(table)
        current = posted is not None and (posted.message, posted.key) == (
            event.message_id,
            screens.message_key(context),
        )
        if not current or emoji not in offered:
            raise Refusal("outdated", Text("That reaction is not part of the open round."))
        play.take_shared_move(table, event.user_id, screens.reaction(context, offered.index(emoji)))

    @commands.Cog.listener()
    async def on_raw_reaction_remove(self, event: discord.RawReactionActionEvent) -> None:
        """Taking a reaction off never accuses. But if it was ours, its button may have gone with it."""
        if self.bot.user is not None and event.user_id == self.bot.user.id:
            await self._reactions_lost(event)

    @commands.Cog.listener("on_raw_reaction_clear")
    @commands.Cog.listener("on_raw_reaction_clear_emoji")
    async def _reactions_lost(
        self, event: discord.RawReactionActionEvent | discord.RawReactionClearEvent | discord.RawReactionClearEmojiEvent
    ) -> None:
        await self._observe(event.guild_id, event.channel_id, {event.message_id}, LOST_REACTIONS)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        await self._observe(event.guild_id, event.channel_id, {event.message_id}, Observation(DELETED))

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        await self._observe(event.guild_id, event.channel_id, event.message_ids, Observation(DELETED))

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        # Its threads go with it, with no event of their own.
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        await asyncio.gather(*(self._channel_deleted(channel.guild.id, place) for place in (channel.id, *threads)))

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self._channel_deleted(event.guild_id, event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(StoreDown):
            for table_id in await self.bot.store.tables.in_guild(guild.id):
                await self.bot.tables.close(
                    table_id, Event("bot-removed", Text("The bot was removed from the server."))
                )

    async def _observe(self, guild: int | None, channel: int, messages: set[int], seen: Observation) -> None:
        with suppress(StoreDown):
            if guild is not None and (table_id := await self.bot.store.tables.in_channel(guild, channel)):
                self.reconciler.observe(table_id, messages, seen)

    async def _channel_deleted(self, guild: int, channel: int) -> None:
        # If this is missed, the reconciler finds out with its next call.
        with suppress(StoreDown):
            if table_id := await self.bot.store.tables.in_channel(guild, channel):
                await self.bot.tables.close(table_id, CHANNEL_GONE)


async def _unknown(click: Click) -> Answer:
    raise Refusal("outdated", Text("That button no longer does anything."))


def _bare(emoji: str) -> str:
    return _EMOJI_VARIANTS.sub("", emoji)
