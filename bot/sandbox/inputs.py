"""What users send to Discord: commands, clicks, choices and reactions."""

from collections import deque

from simcord import interactions
from simcord.backend import Backend, errors, serializers
from simcord.backend.access import reaction_permissions
from simcord.enums import AppCommandType, InteractionType, OptionType

from bot.sandbox.backend import refusals
from bot.sandbox.messages import MEMBER_MENU, ROLE_MENU, Json, Message, RefusedError

TOKENS_KEPT = 10_000


class Inputs:
    def __init__(self, backend: Backend) -> None:
        self.locales: dict[int, str] = {}
        """The language of each user's app, if it is not English."""
        self._backend = backend
        self._interactions: deque[int] = deque()

    def commands(self, user_id: int, channel_id: int) -> dict[str, Json]:
        """Each command that this user may run here, by its full name."""
        with refusals():
            roots = self._backend.visible_commands(user_id=user_id, channel_id=channel_id)
        return {" ".join(path): leaf for root in roots for path, leaf in interactions.command_leaves(root)}

    def member_commands(self, user_id: int, channel_id: int) -> dict[str, Json]:
        """Each command that this user finds here in the menu of a member, by its name."""
        with refusals():
            found = self._backend.visible_commands(user_id=user_id, channel_id=channel_id, type=AppCommandType.USER)
        return {command["name"]: command for command in found}

    def run_command(self, user_id: int, channel_id: int, name: str, values: Json, focused: str | None = None) -> int:
        """Send a slash command, or a request to complete its `focused` option. Gives the interaction's id."""
        with refusals():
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
        with refusals():
            data["target_id"] = self._resolve_user(target_id, channel_id, data["resolved"])
            return self._interact(InteractionType.APPLICATION_COMMAND, user_id, channel_id, data, None)

    def _resolve_role(self, role_id: int, channel_id: int, resolved: Json) -> str:
        role = self._backend.get_role(self._backend.get_channel(channel_id).guild_id or 0, role_id)
        resolved.setdefault("roles", {})[str(role_id)] = serializers.role_payload(role)
        return str(role_id)

    def _resolve_user(self, user_id: int, channel_id: int, resolved: Json) -> str:
        resolved.setdefault("users", {})[str(user_id)] = serializers.user_payload(self._backend.get_user(user_id))
        guild = self._backend.guilds.get(self._backend.get_channel(channel_id).guild_id or 0)
        if guild and user_id in guild.members:
            member = serializers.member_payload(self._backend, guild, guild.members[user_id], with_user=False)
            resolved.setdefault("members", {})[str(user_id)] = member
        return str(user_id)

    def use_control(self, user_id: int, message: Message, data: Json) -> int:
        with refusals():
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
        with refusals():
            channel = self._backend.get_channel(message.channel_id)
            stored = self._backend.get_message(channel.id, message.id)
            if stored.is_ephemeral:
                raise RefusedError("Private replies take no reactions.")
            if channel.thread_metadata and channel.thread_metadata.archived:
                raise RefusedError("Thread is archived", 400, 50083)
            needed = reaction_permissions(stored, emoji, reacted=present)
            self._backend.require_permissions(channel.guild_id, user_id, channel.id, *needed)
            self._backend.set_reaction(channel.id, message.id, emoji, user_id, present)
