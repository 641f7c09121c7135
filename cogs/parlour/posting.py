"""Showing a screen to the whole channel, at a member's request."""

import discord

from bot.client import Parlour
from cogs.common.screens.screen import Button, Screen
from cogs.common.screens.words import label
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from rules.game import Refusal
from rules.text import Text


async def post(bot: Parlour, interaction: discord.Interaction, screen: Screen) -> Button:
    """Gives a link to it. It notifies nobody, and the same screen is not posted twice within a few minutes."""
    guild, channel, rights = interaction.guild_id or 0, interaction.channel_id or 0, interaction.permissions
    if not (
        rights.send_messages_in_threads if isinstance(interaction.channel, discord.Thread) else rights.send_messages
    ):
        raise Refusal("read-only", Text("You cannot send messages here, so I cannot post for you."))
    try:
        sent = await DiscordCalls(bot, guild).post(channel, screen, (channel, screen.digest), silent=True)
    except failures.DISCORD_FAILED as error:
        if failures.status_of(error) == failures.FORBIDDEN_STATUS:
            why = Text("I am not allowed to post here. A moderator can let me see this channel and send messages.")
            raise Refusal("permissions", why) from None
        raise Refusal("discord", Text("Discord did not take my post. Please try again in a moment.")) from None
    return Button(label(Text("Posted")), f"https://discord.com/channels/{guild}/{channel}/{sent.message}", "link")
