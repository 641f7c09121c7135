"""Discord's state and behaviour: simcord's backend, with what it lacks. No other module imports simcord."""

import io
import pickle
import re
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Any, cast

import discord
import simcord.http.routes  # noqa: F401 (registers the routes)
from simcord import components, interactions
from simcord._clock import Clock
from simcord.backend import Backend, errors, models, serializers
from simcord.backend.access import channel_accessible, reaction_permissions
from simcord.enums import AppCommandType, InteractionType, OptionType, OverwriteType
from simcord.http import router
from simcord.intents import required_intent

from bot.sandbox.changes import Changes
from bot.sandbox.files import Files
from bot.sandbox.messages import MEMBER_MENU, ROLE_MENU, Json, Message, RefusedError

__all__ = ["Upload", "World", "required_intent", "snapshot"]

MESSAGES_KEPT = 100
"""In each channel; and as many ephemeral ones again, so that those never push a public message out."""
ENGLISH = "en-US"
TOKENS_KEPT = 10_000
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


def _quick_copy(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


# simcord deep-copies each body up to six times, which was a third of the sandbox's work.
vars(components)["deepcopy"] = _quick_copy
vars(router)["copy"] = SimpleNamespace(deepcopy=_quick_copy)


class _RealClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class _Backend(Backend):
    """Runs in real time, keeps no transcript, and reports changes to ephemeral messages too."""

    def __init__(self, changed: Callable[[int, models.Message | None], None]) -> None:
        self._last_id = 0
        self._changed = changed
        super().__init__(clock=_RealClock())
        self.transcript = self.http_requests = cast(Any, deque(maxlen=0))

    def snowflake(self) -> int:
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - discord.utils.DISCORD_EPOCH) << 22)
        return self._last_id

    def emit(self, event: str, payload: Mapping[str, Any]) -> None:
        if event == "MESSAGE_REACTION_ADD":
            message = self.get_message(int(payload["channel_id"]), int(payload["message_id"]))
            payload = {**payload, "message_author_id": str(message.author_id)}
        super().emit(event, payload)

    def commit_message(self, message: models.Message, *, broadcast: bool = True) -> models.Message:
        super().commit_message(message, broadcast=broadcast)
        stored = self.messages[message.channel_id]
        if len(stored) > MESSAGES_KEPT:
            alike = [other.id for other in stored.values() if other.is_ephemeral == message.is_ephemeral]
            for id in alike[:-MESSAGES_KEPT]:
                del stored[id]
        self._changed(message.channel_id, message)
        return message

    def edit_message(self, channel_id: int, message_id: int, fields: dict[str, Any]) -> models.Message:
        message = super().edit_message(channel_id, message_id, fields)
        self._changed(message.channel_id, message)
        return message

    def delete_message(self, channel_id: int, message_id: int) -> None:
        super().delete_message(channel_id, message_id)
        self._changed(channel_id, None)


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except errors.BackendError as error:
        raise RefusedError(error.message, error.status, error.code) from None
    except errors.SetupError as error:
        raise RefusedError(str(error)) from None


def snapshot(backend: Backend, message: models.Message) -> Message:
    invoker = (message.interaction_metadata or {}).get("user")
    return Message(
        id=message.id,
        channel_id=message.channel_id,
        payload=cast(Json, serializers.message_payload(backend, message)),
        only_for=int(invoker["id"]) if invoker and message.is_ephemeral else None,
        pings=tuple(message.ping_user_ids),
        reactions={reaction.emoji: tuple(reaction.user_ids) for reaction in message.reactions},
    )


class World:
    def __init__(self, bot_name: str) -> None:
        self.changes = Changes()
        self.files = Files(self._files_in_use)
        self.watchers: list[Callable[[Message], None]] = []
        self.closed_dms: set[int] = set()
        self.locales: dict[int, str] = {}
        """The language of each user's app, if it is not English."""
        self.on_answer: Callable[[int, Json], None] = lambda interaction_id, response: None
        self._backend = backend = _Backend(self._changed)
        self._nonces: OrderedDict[str, tuple[float, int, int]] = OrderedDict()
        self._interactions: deque[int] = deque()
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
        with _refusals():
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
        with _refusals():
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
        with _refusals():
            server_id = self._backend.get_channel(channel_id).guild_id
            for thread in self.channels(server_id) if server_id else ():
                if thread["parent_id"] == str(channel_id):
                    self._backend.delete_channel(int(thread["id"]))
            self._backend.delete_channel(channel_id)

    def delete_message(self, channel_id: int, message_id: int) -> None:
        with _refusals():
            self._backend.delete_message(channel_id, message_id)

    def deny(self, channel_id: int, permissions: tuple[str, ...]) -> None:
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        with _refusals():
            target = self._backend.get_channel(channel_id).permission_channel_id()
            self._backend.set_overwrite(target, models.Overwrite(self.bot_id, OverwriteType.MEMBER, deny=denied))

    def set_archived(self, channel_id: int, *, archived: bool, locked: bool) -> None:
        with _refusals():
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

    def commands(self, user_id: int, channel_id: int) -> dict[str, Json]:
        """Each command that this user may run here, by its full name."""
        with _refusals():
            roots = self._backend.visible_commands(user_id=user_id, channel_id=channel_id)
        return {" ".join(path): leaf for root in roots for path, leaf in interactions.command_leaves(root)}

    def member_commands(self, user_id: int, channel_id: int) -> dict[str, Json]:
        """Each command that this user finds here in the menu of a member, by its name."""
        with _refusals():
            found = self._backend.visible_commands(user_id=user_id, channel_id=channel_id, type=AppCommandType.USER)
        return {command["name"]: command for command in found}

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

    # What users do

    def run_command(self, user_id: int, channel_id: int, name: str, values: Json, focused: str | None = None) -> int:
        """Send a slash command, or a request to complete its `focused` option. Gives the interaction's id."""
        with _refusals():
            root_name, *path = name.split() or [""]
            roots = self._backend.visible_commands(user_id=user_id, channel_id=channel_id)
            if (root := next((root for root in roots if root["name"] == root_name), None)) is None:
                raise RefusedError(f"There is no command /{name} here.")
            leaf, nesting = interactions.walk_to_subcommand(root, path)
            declared = {option["name"]: option for option in leaf.get("options") or ()}
            resolvers = {OptionType.USER: self._resolve_user, OptionType.ROLE: self._resolve_role}
            ids = {key for key, option in declared.items() if option["type"] in resolvers and key in values}
            # simcord checks users and roles by its own handles, which need its own bot.
            plain = {"options": [option for key, option in declared.items() if key not in ids]}
            given = {key: value for key, value in values.items() if key not in ids}
            checked = interactions.check_options(name, plain, given, partial=focused is not None)
            options: list[Json] = []
            resolved: Json = {}
            for key in (key for key in values if key in checked or key in ids or key == focused):
                value, kind = values[key], declared[key]["type"]
                if kind in resolvers:
                    value = resolvers[kind](value, channel_id, resolved)
                elif kind == OptionType.ATTACHMENT:
                    value = interactions.store_interaction_attachment(
                        self._backend, channel_id, *checked[key], resolved
                    )  # type: ignore[call-arg]
                options.append(
                    {"name": key, "type": kind, "value": value} | ({"focused": True} if key == focused else {})
                )
            data = {"id": root["id"], "name": root["name"], "type": 1, "resolved": resolved}
            data["options"] = interactions.nest_options(root, nesting, options)
            kinds = InteractionType
            kind = kinds.APPLICATION_COMMAND_AUTOCOMPLETE if focused else kinds.APPLICATION_COMMAND
            return self._interact(kind, user_id, channel_id, data, None)

    def run_member_command(self, user_id: int, channel_id: int, name: str, target_id: int) -> int:
        if (command := self.member_commands(user_id, channel_id).get(name)) is None:
            raise RefusedError(f"A member's menu has no {name} here.")
        data: Json = {"id": command["id"], "name": name, "type": AppCommandType.USER, "resolved": {}}
        with _refusals():
            data["target_id"] = self._resolve_user(target_id, channel_id, data["resolved"])
            return self._interact(InteractionType.APPLICATION_COMMAND, user_id, channel_id, data, None)

    def _resolve_role(self, role_id: int, channel_id: int, resolved: Json) -> str:
        role = self._backend.get_role(self._backend.get_channel(channel_id).guild_id or 0, role_id)
        resolved.setdefault("roles", {})[str(role_id)] = serializers.role_payload(role)
        return str(role_id)

    def _resolve_user(self, user_id: int, channel_id: int, resolved: Json) -> str:
        resolved.setdefault("users", {})[str(user_id)] = self.user_payload(user_id)
        guild = self._backend.guilds.get(self._backend.get_channel(channel_id).guild_id or 0)
        if guild and user_id in guild.members:
            member = serializers.member_payload(self._backend, guild, guild.members[user_id], with_user=False)
            resolved.setdefault("members", {})[str(user_id)] = member
        return str(user_id)

    def use_control(self, user_id: int, message: Message, data: Json) -> int:
        with _refusals():
            if not self._backend.get_message(message.channel_id, message.id).visible_to(user_id):
                raise errors.unknown_message()
            if resolve := {MEMBER_MENU: self._resolve_user, ROLE_MENU: self._resolve_role}.get(data["component_type"]):
                resolved: Json = {}
                data = data | {"values": [resolve(int(id), message.channel_id, resolved) for id in data["values"]]}
                data["resolved"] = resolved
            return self._interact(InteractionType.MESSAGE_COMPONENT, user_id, message.channel_id, data, message)

    def _interact(self, kind: int, user_id: int, channel_id: int, data: Json, source: Message | None) -> int:
        backend = self._backend
        guild_id = backend.get_channel(channel_id).guild_id
        backend.require_permissions(guild_id, user_id, channel_id)
        made, payload = interactions.base_payload(
            backend, type=kind, channel_id=channel_id, guild_id=guild_id, user_id=user_id, data=data
        )
        payload["locale"] = self.locales.get(user_id, payload["locale"])
        if source:
            made.source_message_id, payload["message"] = source.id, source.payload
        self._interactions.append(made.id)
        if len(self._interactions) > TOKENS_KEPT:
            del backend.interaction_tokens[backend.interactions.pop(self._interactions.popleft()).token]
        backend.emit("INTERACTION_CREATE", payload)
        return made.id

    def set_reaction(self, user_id: int, message: Message, emoji: str, *, present: bool) -> None:
        with _refusals():
            channel = self._backend.get_channel(message.channel_id)
            stored = self._backend.get_message(channel.id, message.id)
            if stored.is_ephemeral:
                raise RefusedError("Private replies take no reactions.")
            if channel.thread_metadata and channel.thread_metadata.archived:
                raise RefusedError("Thread is archived", 400, 50083)
            needed = reaction_permissions(stored, emoji, reacted=present)
            self._backend.require_permissions(channel.guild_id, user_id, channel.id, *needed)
            self._backend.set_reaction(channel.id, message.id, emoji, user_id, present)
