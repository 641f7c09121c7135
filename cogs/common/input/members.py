"""From a member of a server to someone who can be seated or invited."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.client import Parlour
from bot.runtime.members import UNKNOWN_MEMBER
from bot.store.pings import Ping
from bot.store.records import Player
from bot.tables.seating import seated
from cogs.common.input.people import as_player
from cogs.common.screens import reader, safe_text
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from rules.game import Refusal
from rules.text import Text

NO_ANSWER = Text("Discord did not answer me. Please try again in a moment.")


async def player_for(bot: Parlour, interaction: discord.Interaction, guild: int, game: str) -> Player:
    return await seated(bot.store, guild, game, await person_for(bot, interaction, guild))


async def person_for(bot: Parlour, interaction: discord.Interaction, guild: int) -> Player:
    """Whoever clicked. A click in a DM does not show that they are still in the server, nor their name there."""
    person = as_player(interaction.user)
    person.language = reader.code()
    if interaction.guild_id is None and (nickname := await _nickname_in(bot, guild, interaction.user.id)):
        person.name = safe_text.clean_name(nickname, person.name)
    return person


async def guest_for(bot: Parlour, interaction: discord.Interaction, member: discord.Member | discord.User) -> Player:
    """Refuses anyone who should not be invited to this channel."""
    guest = as_player(member)
    name = safe_text.isolate(guest.name)
    if member.id == interaction.user.id:
        raise Refusal("self", Text("You need no invitation. Choose someone else."))
    if member.bot:
        raise Refusal("bot", Text("Bots cannot play. To play against me, press Add computer in a lobby."))
    if not isinstance(member, discord.Member):
        raise _not_a_member()
    if not _can_see(interaction, member):
        raise Refusal(
            "cannot-see", Text("{name} cannot see this channel. Start the game in one that they can.", name=name)
        )
    if not (await bot.store.preferences.get(member.id)).invitations:
        raise Refusal("no-invitations", Text("{name} has turned invitations off, but can still press Join.", name=name))
    return guest


async def fetch_member(bot: Parlour, interaction: discord.Interaction, user: int) -> discord.Member:
    guild = interaction.guild
    assert guild is not None
    try:
        return await DiscordCalls(bot, guild.id).call(lambda: guild.fetch_member(user))
    except failures.DISCORD_FAILED as error:
        gone = failures.code_of(error) == UNKNOWN_MEMBER
        raise _not_a_member() if gone else Refusal("discord", NO_ANSWER) from None


@asynccontextmanager
async def pinging(bot: Parlour, ping: Ping, name: str) -> AsyncIterator[None]:
    """Counts a ping against the limit, unless the work that would send it is refused."""
    match await bot.store.pings.spend(ping):
        case "sender":
            raise Refusal("ping-limit", Text("You have sent many invitations in the last hour. Please try later."))
        case "target":
            enough = Text(
                "{name} has had enough pings for one hour, but can still press Join.", name=safe_text.isolate(name)
            )
            raise Refusal("ping-limit", enough)
    try:
        yield
    except Refusal:
        await bot.store.pings.refund(ping)
        raise


async def _nickname_in(bot: Parlour, guild: int, user: int) -> str | None:
    try:
        member = await DiscordCalls(bot, guild).call(lambda: bot.http.get_member(guild, user))
    except failures.DISCORD_FAILED as error:
        if failures.code_of(error) == UNKNOWN_MEMBER:
            raise Refusal("gone", Text("You are no longer in that server.")) from None
        if failures.code_of(error) in (*failures.PLACE_GONE, failures.NO_ACCESS):
            raise Refusal("gone", Text("I am no longer in that server.")) from None
        raise Refusal("discord", NO_ANSWER) from None
    return member.get("nick")


def _can_see(interaction: discord.Interaction, member: discord.Member) -> bool:
    channel = interaction.channel.parent if isinstance(interaction.channel, discord.Thread) else interaction.channel
    if member.resolved_permissions is not None:
        return member.resolved_permissions.view_channel
    return not isinstance(channel, discord.abc.GuildChannel) or channel.permissions_for(member).view_channel


def _not_a_member() -> Refusal:
    return Refusal("not-a-member", Text("They are not in this server."))
