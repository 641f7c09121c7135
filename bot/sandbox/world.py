"""Discord's state and behaviour: simcord's backend, with what it lacks."""

import io
import re
import time
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, cast

import discord
import simcord.http.routes  # noqa: F401 (registers the routes)
from simcord.backend import errors, models, serializers
from simcord.backend.access import channel_accessible
from simcord.enums import OverwriteType
from simcord.http import router
from simcord.intents import required_intent

from bot.sandbox.backend import LiveBackend, refusals, snapshot
from bot.sandbox.changes import Changes
from bot.sandbox.files import Files
from bot.sandbox.inputs import Inputs
from bot.sandbox.messages import Json, Message, RefusedError

__all__ = ["Upload", "World", "required_intent"]

ENGLISH = "en-US"
NONCES_KEPT = 10_000
NONCE_SECONDS = 300
FIRST_SERVER_MILLISECOND = 720_720 * 400_000
"""Divisible by every shard count up to 16, so that the nth server is on shard n % count."""

_MESSAGES = re.compile(r"/channels/(\d+)/messages(/.*)?")
_NEW_THREAD = re.compile(r"/channels/\d+/messages/(\d+)/threads")


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    data: bytes
    alt: str | None = None


class World:
    def __init__(self, bot_name: str) -> None:
        self.changes = Changes()
        self.files = Files(self._files_in_use)
        self.watchers: list[Callable[[Message], None]] = []
        self.closed_dms: set[int] = set()
        self.on_answer: Callable[[int, Json], None] = lambda interaction_id, response: None
        self._backend = backend = LiveBackend(self._changed)
        self.inputs = Inputs(backend)
        self._nonces: OrderedDict[str, tuple[float, int, int]] = OrderedDict()
        self._servers_made = 0
        backend.cdn = cast(Any, self.files)
        backend.bot_user.name = bot_name
        self.bot_id = backend.bot_user.id
        self.application_id = backend.application_id
        self.on_event(self._announce)

    def on_event(self, listener: Callable[[str, Json], None]) -> None:
        self._backend.subscribers.append(cast(Any, listener))

    def _announce(self, event: str, payload: Json) -> None:
        self.changes.announce(int(payload.get("channel_id") or payload.get("id") or 0))

    def _changed(self, channel_id: int, message: models.Message | None) -> None:
        self.changes.announce(channel_id)
        if message and self.watchers:
            seen = snapshot(self._backend, message)
            for watcher in self.watchers:
                watcher(seen)

    def _files_in_use(self) -> set[int]:
        channels = self._backend.messages.values()
        return {int(file["id"]) for channel in channels for message in channel.values() for file in message.attachments}

    # The bot's calls

    def request(self, method: str, path: str, body: Any, query: dict[str, str], uploads: list[Upload]) -> Any:
        files = [SimpleNamespace(filename=u.name, fp=io.BytesIO(u.data), description=u.alt) for u in uploads]
        nonce = None
        with refusals():
            if (head := _NEW_THREAD.fullmatch(path)) and self.has_channel(int(head[1])):
                raise RefusedError("A thread has already been created for this message", 400, 160004)
            if method != "GET" and (match := _MESSAGES.fullmatch(path)):
                sending = method == "POST" and not match[2]
                self._check_write(self._backend.get_channel(int(match[1])), sending, body or {}, uploads)
                nonce = str(body["nonce"]) if sending and body.get("enforce_nonce") else None
                if nonce and (earlier := self._sent_with(nonce)):
                    return earlier
            result = router.dispatch(self._backend, method, path, json=body, params=query, files=files)
        if nonce:
            self._nonces[nonce] = (time.monotonic(), int(result["channel_id"]), int(result["id"]))
            if len(self._nonces) > NONCES_KEPT:
                self._nonces.popitem(last=False)
        if path.startswith("/interactions/"):
            self.on_answer(int(path.split("/")[2]), body)
        return result

    def _check_write(self, channel: models.Channel, sending: bool, body: Json, uploads: list[Upload]) -> None:
        """The refusals that simcord does not model."""
        if sending and self.closed_dms.intersection(channel.recipient_ids):
            raise RefusedError("Cannot send messages to this user", 403, 50007)
        needed = ["attach_files"] * bool(uploads) + ["embed_links"] * bool(sending and body.get("embeds"))
        if needed:
            self._backend.require_permissions(channel.guild_id, self.bot_id, channel.id, *needed)
        if (thread := channel.thread_metadata) and thread.archived:
            if not sending:
                raise RefusedError("Thread is archived", 400, 50083)
            if thread.locked:
                raise RefusedError("Thread is locked", 403, 160005)
            self.set_archived(channel.id, archived=False, locked=False)

    def _sent_with(self, nonce: str) -> Json | None:
        if len(nonce) > 25:
            raise errors.invalid_form_body("nonce: Must be 25 or fewer characters long.")
        if (sent := self._nonces.get(nonce)) and time.monotonic() - sent[0] < NONCE_SECONDS:
            return snapshot(self._backend, self._backend.get_message(sent[1], sent[2])).payload
        return None

    # Setting the scene

    def add_server(self, name: str) -> int:
        id = (FIRST_SERVER_MILLISECOND + self._servers_made) << 22
        self._servers_made += 1
        return self._backend.create_guild(name, id=id).id

    def remove_server(self, server_id: int) -> None:
        with refusals():
            self._backend.remove_guild(server_id)

    def add_user(self, name: str) -> tuple[int, int]:
        """The ids of a new user and of their DM channel."""
        id = self._backend.make_user(name).id
        return id, self._backend.get_dm_channel(id).id

    def add_member(self, server_id: int, user_id: int, *, moderator: bool) -> None:
        rights = discord.Permissions(manage_guild=True, manage_messages=True, manage_channels=True)
        roles = [self.add_role(server_id, "Moderator", rights.value)] if moderator else []
        self._backend.add_member(server_id, user_id, roles=roles)

    def add_role(self, server_id: int, name: str, permissions: int = 0) -> int:
        return self._backend.create_role(server_id, name, permissions=permissions, mentionable=True).id

    def add_channel(self, server_id: int, name: str) -> int:
        return self._backend.create_channel(server_id, name).id

    def add_thread(self, channel_id: int, name: str) -> int:
        return self._backend.create_thread(channel_id, name, self.bot_id).id

    def delete_channel(self, channel_id: int) -> None:
        with refusals():
            server_id = self._backend.get_channel(channel_id).guild_id
            for thread in self.channels(server_id) if server_id else ():
                if thread["parent_id"] == str(channel_id):
                    self._backend.delete_channel(int(thread["id"]))
            self._backend.delete_channel(channel_id)

    def delete_message(self, channel_id: int, message_id: int) -> None:
        with refusals():
            self._backend.delete_message(channel_id, message_id)

    def deny(self, channel_id: int, permissions: tuple[str, ...]) -> None:
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        with refusals():
            target = self._backend.get_channel(channel_id).permission_channel_id()
            self._backend.set_overwrite(target, models.Overwrite(self.bot_id, OverwriteType.MEMBER, deny=denied))

    def set_archived(self, channel_id: int, *, archived: bool, locked: bool) -> None:
        with refusals():
            self._backend.get_thread(channel_id)
            self._backend.edit_channel(channel_id, {}, thread_metadata={"archived": archived, "locked": locked})

    def expire_tokens(self) -> None:
        now = self._backend.now_iso()
        for interaction in self._backend.interactions.values():
            interaction.expires_at = now

    # Looking

    def server_ids(self) -> list[int]:
        return list(self._backend.guilds)

    def server_payload(self, server_id: int) -> Json:
        """As a bot with no privileged intent gets it: no other members, and no archived threads."""
        payload = cast(Json, serializers.guild_create_payload(self._backend, self._backend.get_guild(server_id)))
        payload["members"] = [member for member in payload["members"] if member["user"]["id"] == str(self.bot_id)]
        payload["threads"] = [thread for thread in payload["threads"] if not thread["thread_metadata"]["archived"]]
        return payload

    def user_payload(self, user_id: int) -> Json:
        return cast(Json, serializers.user_payload(self._backend.get_user(user_id)))

    def channels(self, server_id: int) -> list[Json]:
        guild = self._backend.guilds.get(server_id)
        channels = [self._backend.channels[id] for id in (*guild.channel_ids, *guild.thread_ids)] if guild else []
        return [cast(Json, serializers.channel_payload(self._backend, channel)) for channel in channels]

    def roles(self, server_id: int) -> dict[int, str]:
        """Names by id, without @everyone and the bot's own role."""
        roles = self._backend.get_guild(server_id).roles.values()
        return {role.id: role.name for role in roles if role.id != server_id and not role.managed}

    def has_channel(self, channel_id: int) -> bool:
        return channel_id in self._backend.channels

    def has_commands(self) -> bool:
        return any(self._backend.commands.values())

    def descriptions(self, root_name: str) -> dict[str, str]:
        """By locale, with English first."""
        command = self._backend.find_command(root_name, None) or {}
        return {ENGLISH: command.get("description", ""), **(command.get("description_localizations") or {})}

    def messages(self, channel_id: int, user_id: int | None) -> Iterator[Message]:
        """What a user (or the public) sees in a channel, newest first."""
        if user_id is None or channel_accessible(self._backend, channel_id, user_id):
            for message in reversed(list(self._backend.messages.get(channel_id, {}).values())):
                if message.visible_to(user_id):
                    yield snapshot(self._backend, message)

    def message(self, channel_id: int, message_id: int) -> Message | None:
        message = self._backend.messages.get(channel_id, {}).get(message_id)
        return snapshot(self._backend, message) if message else None

    def replies(self, interaction_id: int) -> list[Message]:
        """The new messages that an interaction's token has made."""
        if (made := self._backend.interactions.get(interaction_id)) is None:
            return []
        ids = [id for id in (made.message_id, *made.followup_ids) if id and id != made.source_message_id]
        return [message for id in ids if (message := self.message(made.channel_id, id))]
