"""Asking people to a table: the lobby's Invite page, the server's role, and Challenge in a member's menu."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.client import Parlour
from bot.store.pings import Ping
from bot.tables import invitations, lobby
from bot.tables.table import Table
from cogs.common.input import members
from cogs.common.input.answers import Answer, reply, respond
from cogs.common.input.clicks import Click
from cogs.common.input.opening import open_table
from cogs.common.input.people import made_by
from cogs.common.screens import lobby_pages, safe_text
from cogs.common.screens.game import AnyScreens
from rules.game import Refusal
from rules.text import Text


def challenge_command(bot: Parlour, games: Mapping[str, AnyScreens]) -> app_commands.ContextMenu:
    @app_commands.guild_only()
    async def ask_which_game(interaction: discord.Interaction, member: discord.User) -> None:
        async def work() -> Answer:
            await members.guest_for(bot, interaction, member)
            return Answer(lobby_pages.challenge_screen(games.values(), member.id))

        await respond(interaction, work)

    return app_commands.ContextMenu(name="Challenge", callback=ask_which_game)


async def challenge(click: Click) -> Answer:
    game, _, user = click.control.argument.partition(".")
    member = await members.fetch_member(click.bot, click.interaction, int(user))
    answer = await open_table(click.bot, click.interaction, click.games[game], invite=member)
    return Answer(answer.screen, in_place=True)


async def invite_page(click: Click) -> Answer:
    table = await click.load()
    invitations.require_may_invite(table, click.user)
    lobby.require_room(table)
    return await _page(click, table)


async def invite(click: Click) -> Answer:
    """Each pick is judged alone."""
    table, bot, outcomes = await click.load(), click.bot, []
    invitations.require_may_invite(table, click.user)
    data: dict[str, Any] = dict(click.interaction.data or {})
    for user in map(int, data.get("values", ())):
        try:
            member = await members.fetch_member(bot, click.interaction, user)
            guest = await members.guest_for(bot, click.interaction, member)
            async with members.pinging(
                bot, Ping(click.table_id.guild, click.user, user, click.interaction.id), guest.name
            ):
                edit = partial(invitations.invite, user=click.user, guest=guest)
                table = await bot.tables.change(
                    click.table_id, (click.interaction.id, user), made_by(click.interaction.user, edit)
                )
            outcomes.append(Text("✉️ {name} is invited.", name=safe_text.isolate(guest.name)))
        except Refusal as refusal:
            outcomes.append(refusal.text)
    return await _page(click, table, *outcomes)


async def ping_role(click: Click) -> Answer:
    if (role := await _role(click)) is None:
        raise Refusal("no-role", Text("This server no longer has a role for lobbies to ping."))
    if not (role.mentionable or click.interaction.app_permissions.mention_everyone):
        raise Refusal("unmentionable", Text("I may not mention that role. A moderator can allow it in its settings."))
    async with members.pinging(
        click.bot, Ping(click.table_id.guild, click.user, role.id, click.interaction.id), role.name
    ):
        table = await click.change(partial(invitations.ping_role, user=click.user, role=role.id))
    return await _page(click, table, Text("📣 The role is pinged."))


async def decline(click: Click) -> Answer:
    await click.change(partial(invitations.decline, user=click.user))
    return reply(Text("You declined, and the seat is free again."))


async def _page(click: Click, table: Table, *outcomes: Text) -> Answer:
    role = await _role(click)
    return Answer(lobby_pages.invite_screen(table, role.name if role else None, outcomes), in_place=click.in_private)


async def _role(click: Click) -> discord.Role | None:
    role, guild = (await click.bot.store.server_settings.get(click.table_id.guild)).role, click.interaction.guild
    found = guild.get_role(role) if guild and role else None
    return None if found is None or found.is_default() else found
