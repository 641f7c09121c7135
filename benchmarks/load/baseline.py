"""A stateless discord.py bot. It answers each click with the calls that the real bot made for it, from a recording.

So it has no rules, no store and no drawing: only the work of discord.py, for the same text, controls and bytes.
"""

import gc
import json
import logging
import os
import sys
from io import BytesIO
from pathlib import Path
from typing import Any

import discord
import yarl

Json = dict[str, Any]

PICTURE = os.urandom(2**20)


class Baseline(discord.AutoShardedClient):
    def __init__(self, recording: list[Any]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            shard_count=1,
        )
        self._recording = recording

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data: Json = dict(interaction.data or {})
        for method, path, body, files in self._recording[int(data["custom_id"].partition(":")[0])]:
            await self._call(interaction, method, path, body, files)

    async def _call(self, interaction: discord.Interaction, method: str, path: str, body: Json, files: Any) -> None:
        match method, path.split("/")[1:]:
            case _, ["interactions", *_] if body["type"] == discord.InteractionResponseType.message_update.value:
                await interaction.response.edit_message(**_arguments(body["data"], files))
            case _, ["interactions", *_]:
                await interaction.response.defer()
            case _, ["webhooks", *_]:
                await interaction.edit_original_response(**_arguments(body, files))
            case "POST", ["channels", channel, "messages"]:
                await self.get_partial_messageable(int(channel)).send(**_arguments(body, files, "files"))
            case "PATCH", ["channels", channel, "messages", message]:
                place = self.get_partial_messageable(int(channel))
                await place.get_partial_message(int(message)).edit(**_arguments(body, files))
            case _:
                raise NotImplementedError(f"{method} {path}")


def _arguments(body: Json, files: list[Any], files_argument: str = "attachments") -> Json:
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(body.get("components") or ()):
        for item in row["components"]:
            view.add_item(_item(item, number))
    view.stop()
    arguments: Json = {"content": body.get("content"), "embeds": [], "view": view}
    if "attachments" in body:
        uploads = [discord.File(BytesIO(PICTURE[:size]), name, description=alt) for name, size, alt in files]
        arguments[files_argument] = uploads
    return arguments


def _item(item: Json, row: int) -> discord.ui.Item[Any]:
    if item["type"] == discord.ComponentType.button.value:
        given = {name: item[name] for name in ("label", "custom_id", "url", "disabled") if name in item}
        return discord.ui.Button(style=discord.ButtonStyle(item["style"]), row=row, **given)
    options = [discord.SelectOption.from_dict(option) for option in item["options"]]
    return discord.ui.Select(custom_id=item["custom_id"], placeholder=item.get("placeholder"), options=options, row=row)


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["PARLOUR_DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(os.environ["PARLOUR_DISCORD_GATEWAY_URL"])
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    baseline = Baseline(json.loads(Path(sys.argv[1]).read_bytes()))
    gc.set_threshold(int(sys.argv[2]))
    gc.freeze()  # Or the garbage collector would walk through the recording, and charge the baseline for it.
    baseline.run(os.environ["DISCORD_TOKEN"], log_level=logging.WARNING)
