"""What all of our slash commands have in common: where they work, and an answer if one cannot be run."""

import logging

import discord
from discord import app_commands
from discord.ext import commands

from cogs.common.input.answers import Answer, respond
from rules.game import Refusal
from rules.text import Command, Text

IN_DMS = {"in_dms": True}
"""The `extras` of a command that works in a DM."""

log = logging.getLogger(__name__)


@app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
class CommandGroup(commands.GroupCog):
    """Discord lists all of a group's commands in a DM, or none."""

    def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        command = interaction.command
        if interaction.guild_id is None and not (command and command.extras.get("in_dms")):
            raise app_commands.NoPrivateMessage
        return True


def server_only() -> Refusal:
    return Refusal(
        "server-only",
        Text(
            "That works only in a server: use it in a channel there. Here, {games} lists your tables.",
            games=Command("parlour games"),
        ),
    )


async def answer_failed_command(interaction: discord.Interaction, error: app_commands.AppCommandError) -> None:
    """discord.py would only log it, and leave the person with "The application did not respond"."""

    async def work() -> Answer:
        raise _refusal(error) or error

    if interaction.type is discord.InteractionType.application_command:
        await respond(interaction, work)


def _refusal(error: app_commands.AppCommandError) -> Refusal | None:
    match error:
        case app_commands.NoPrivateMessage():
            return server_only()
        case app_commands.TransformerError(type=discord.AppCommandOptionType.user):
            return Refusal("not-a-member", Text("That person is not in this server. Pick a member from the list."))
        case app_commands.TransformerError():
            return Refusal("bad-option", Text("I cannot use one of those options. Pick its value from the list."))
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            log.warning("Discord's slash commands are not this version's. Restarting the bot sends them again.")
            return Refusal(
                "unknown-command",
                Text("That command is from another version of me. If it stays so, ask my host to restart me."),
            )
    return None
