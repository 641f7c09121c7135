"""The smallest bot that uses all of the sandbox. Run as a process, with its name and optionally `shard/count`."""

import io
import os
import sys

import discord
import yarl
from discord import app_commands

discord.http.Route.BASE = os.environ["PARLOUR_DISCORD_API_URL"]
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["PARLOUR_DISCORD_GATEWAY_URL"])

name, *sharding = sys.argv[1:]
shard, count = map(int, sharding[0].split("/")) if sharding else (0, 1)


class Bot(discord.AutoShardedClient):
    async def setup_hook(self):
        await tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def on_interaction(self, interaction):
        if interaction.data.get("custom_id") == "redraw":
            await interaction.response.defer()
            file = discord.File(io.BytesIO(b"redrawn"), "next.png", description="The next table")
            await interaction.edit_original_response(content="Redrawn", embeds=[], attachments=[file])
            await interaction.followup.send("Only for you", ephemeral=True)
        elif interaction.data.get("custom_id") == "guests":
            names = [user["username"] for user in interaction.data["resolved"]["users"].values()]
            await interaction.response.send_message(f"Invited {' and '.join(names)}")
        elif interaction.type is discord.InteractionType.component:
            chosen = interaction.data.get("values", [interaction.data["custom_id"]])
            await interaction.response.edit_message(content=f"{name} got {chosen[0]}")

    async def on_raw_reaction_add(self, event):
        if event.message_author_id == self.user.id:
            await self.get_partial_messageable(event.channel_id).send(f"{name} saw {event.emoji}")

    async def on_message(self, message):
        await message.channel.send("I was not meant to hear that")


bot = Bot(intents=discord.Intents(guilds=True, guild_reactions=True), shard_ids=[shard], shard_count=count)
tree = app_commands.CommandTree(bot)
group = app_commands.Group(name="toy", description="A toy")
tree.add_command(group)


def controls():
    view = discord.ui.View()
    view.add_item(discord.ui.Button(label="Press", custom_id="press"))
    view.add_item(discord.ui.Select(custom_id="menu", options=[discord.SelectOption(label="Tea", value="tea")]))
    view.add_item(discord.ui.Button(label="Redraw", custom_id="redraw"))
    view.add_item(discord.ui.UserSelect(custom_id="guests", max_values=2))
    view.stop()
    return view


@group.command()
async def post(interaction: discord.Interaction, private: bool = False):
    embed = discord.Embed(title="Table").set_image(url="attachment://table.png")
    file = discord.File(io.BytesIO(b"picture"), "table.png", description="A table")
    await interaction.response.send_message(name, embed=embed, file=file, view=controls(), ephemeral=private)


@group.command()
async def whisper(interaction: discord.Interaction, member: discord.Member):
    await interaction.response.defer(ephemeral=True)
    try:
        await member.send("Psst", view=controls())
        await interaction.followup.send("Sent")
    except discord.Forbidden as error:
        await interaction.followup.send(f"Refused with {error.code}")


@group.command()
async def read(interaction: discord.Interaction, file: discord.Attachment):
    await interaction.response.send_message(f"{file.filename}: {(await file.read()).decode()}")


@group.command()
async def drink(interaction: discord.Interaction, kind: str):
    thread = await interaction.channel.create_thread(name=kind, type=discord.ChannelType.public_thread)
    await thread.send("Poured")
    await interaction.response.send_message(thread.mention)


@tree.context_menu(name="Challenge")
@app_commands.guild_only()
async def challenge(interaction: discord.Interaction, member: discord.Member):
    await interaction.response.send_message(f"{interaction.user.name} challenges {member.display_name}")


@tree.command()
@app_commands.guild_only()
async def summon(interaction: discord.Interaction, role: discord.Role):
    await interaction.response.send_message(f"Summoned {role.name}")


@drink.autocomplete("kind")
async def drinks(interaction, typed):
    return [app_commands.Choice(name=kind, value=kind) for kind in ("tea", "toddy", "gin") if kind.startswith(typed)]


bot.run(os.environ["DISCORD_TOKEN"], log_level=30)
