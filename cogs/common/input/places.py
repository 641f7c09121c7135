"""Where a table can open: the bot's permissions there, and the thread that it may need."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Self

import discord

from bot.client import Parlour
from bot.clock import HOUR
from bot.store.messages import Posted
from bot.tables.table import Table
from cogs.common.screens import safe_text
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.words import label
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from rules.game import Refusal
from rules.text import Listing, Plural, Text

THREAD_NAME_LIMIT, MOST_NAMES = 100, 3
SLOW_TURN = 6 * HOUR
MINUTES_IN_A_DAY, MINUTES_IN_A_WEEK = 1440, 10080
PATIENCE = 1.5
_PERMISSION_NAMES = {
    "view_channel": Text("View Channel"),
    "send_messages": Text("Send Messages"),
    "send_messages_in_threads": Text("Send Messages in Threads"),
    "create_public_threads": Text("Create Public Threads"),
    "add_reactions": Text("Add Reactions"),
    "read_message_history": Text("Read Message History"),
}


@dataclass(frozen=True, slots=True)
class Place:
    guild: int
    channel: int
    rights: discord.Permissions | None = None
    """The bot's own. They are unknown after a click in a DM, and then Discord's answers decide."""
    in_thread: bool = False

    @classmethod
    def of(cls, interaction: discord.Interaction) -> Self:
        if interaction.guild_id is None or interaction.channel_id is None:
            raise Refusal("no-server", Text("A table needs a channel, so please do that in a server."))
        in_thread = isinstance(interaction.channel, discord.Thread)
        return cls(interaction.guild_id, interaction.channel_id, interaction.app_permissions, in_thread)

    def missing(self, screens: AnyScreens, new_thread: bool, also: Sequence[str] = ()) -> list[Text]:
        needed = ["view_channel", "send_messages_in_threads" if new_thread or self.in_thread else "send_messages"]
        needed += ["create_public_threads"] if new_thread else []
        needed += ["add_reactions", "read_message_history"] if screens.reactions else []
        return [
            _PERMISSION_NAMES[name] for name in dict.fromkeys([*needed, *also]) if not getattr(self.rights, name, True)
        ]

    def require_permissions(self, screens: AnyScreens, new_thread: bool = False, also: Sequence[str] = ()) -> None:
        if missing := self.missing(screens, new_thread, also):
            raise Refusal(
                "permissions",
                Plural(
                    "I need the {names} permission here. A moderator can grant that.",
                    "I need the {names} permissions here. A moderator can grant that.",
                    len(missing),
                    names=Listing(missing),
                ),
            )


async def thread_parent(bot: Parlour, place: Place) -> discord.TextChannel | None:
    """The channel in which a thread for this place would open, if it takes threads."""
    channel = await _channel(bot, place.channel)
    if isinstance(channel, discord.Thread):
        channel = await _channel(bot, channel.parent_id)
    return channel if isinstance(channel, discord.TextChannel) else None


async def new_thread(bot: Parlour, parent: discord.TextChannel, title: str, people: Sequence[str], timer: int) -> int:
    kind = discord.ChannelType.news_thread if parent.is_news() else discord.ChannelType.public_thread
    shape: dict[str, Any] = {"name": _name(title, people), "auto_archive_duration": _minutes(timer), "type": kind.value}
    try:
        thread = await DiscordCalls(bot, parent.guild.id).call(
            lambda: bot.http.start_thread_without_message(parent.id, **shape)
        )
    except failures.DISCORD_FAILED as error:
        if people and failures.code_of(error) in failures.WORDS_REFUSED:
            return await new_thread(bot, parent, title, (), timer)
        raise _no_thread(error) from None
    return int(thread["id"])


async def thread_under(bot: Parlour, guild: int, head: Posted, name: str, timer: int) -> None:
    """It takes the message's id, and a message has only one, so this can be repeated."""
    shape: dict[str, Any] = {"name": name, "auto_archive_duration": _minutes(timer)}
    try:
        await DiscordCalls(bot, guild).call(
            lambda: bot.http.start_thread_with_message(head.channel, head.message, **shape)
        )
    except discord.HTTPException as error:
        if error.code != failures.HAS_A_THREAD:
            raise


async def rename_thread(bot: Parlour, title: str, table: Table) -> None:
    """Discord lets a thread's creator do this, so it is tried only on the thread that was made for the table."""
    record = table.record
    if record.own_thread and not table.stored.sync.nameless:
        names = Names(record.players).plain
        name = _name(title, [names[seat] for seat in record.people])
        await _try_to_edit(bot, table.stored.id.channel, name=name, auto_archive_duration=_minutes(record.setup.timer))


async def put_thread_away(bot: Parlour, thread: int) -> None:
    """Deleting it would take Manage Threads."""
    await _try_to_edit(bot, thread, archived=True)


async def _try_to_edit(bot: Parlour, thread: int, **changes: Any) -> None:
    with suppress(*failures.DISCORD_FAILED):
        async with asyncio.timeout(PATIENCE):
            await DiscordCalls(bot).call(lambda: bot.http.edit_channel(thread, **changes))


async def _channel(bot: Parlour, channel: int) -> object:
    try:
        return bot.get_channel(channel) or await DiscordCalls(bot).call(lambda: bot.fetch_channel(channel))
    except failures.DISCORD_FAILED as error:
        raise _no_thread(error) from None


def _name(title: str, people: Sequence[str]) -> str:
    shown: list[str | Text] = list(people)
    if len(people) > MOST_NAMES:
        shown[MOST_NAMES - 1 :] = [Text("{count} others", count=len(people) - MOST_NAMES + 1)]
    name = label(Text("{players} · {game}", players=Listing(shown), game=title)) if people else title
    return name if len(name) <= THREAD_NAME_LIMIT else safe_text.clip(_name(title, people[:1]), THREAD_NAME_LIMIT)


def _minutes(timer: int) -> int:
    return MINUTES_IN_A_DAY if 0 < timer < SLOW_TURN else MINUTES_IN_A_WEEK


def _no_thread(error: BaseException) -> Refusal:
    if failures.status_of(error) == failures.FORBIDDEN_STATUS:
        return Refusal("permissions", Text("I am not allowed to open a thread there. A moderator can grant that."))
    why = failures.describe(error)
    return Refusal("no-threads", Text("Discord would not open a thread ({why}). Please try again.", why=why))
