"""Servers, channels and users: Discord from the players' side."""

import time
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

from bot.sandbox.messages import MEMBER_MENU, ROLE_MENU, Control, Json, Message, RefusedError
from bot.sandbox.record import Record
from bot.sandbox.world import ENGLISH, World

T = TypeVar("T")

DEADLINE = 3.0
PATIENCE = 15.0
_KINDS = {4: "message", 5: "thinking", 6: "deferred", 7: "update", 8: "choices", 9: "modal"}


class UnansweredError(TimeoutError):
    """The bot missed Discord's three seconds, so the user sees "This interaction failed"."""


@dataclass(eq=False, slots=True)
class Action:
    """A command or click that has been sent. Await it for the bot's first response."""

    world: World = field(repr=False)
    id: int
    channel_id: int
    sent_at: float = field(default_factory=time.monotonic)
    seconds: float | None = None
    """The time to the first response."""
    kind: str | None = None
    """The first response: message, thinking, deferred, update, choices or modal."""
    choices: list[Json] = field(default_factory=list)

    def __await__(self) -> Generator[Any, None, Self]:
        return self._answered().__await__()

    async def _answered(self) -> Self:
        try:
            await self.world.changes.until(lambda: self.kind, self.sent_at + DEADLINE - time.monotonic(), self.id)
        except TimeoutError:
            if self.kind is None:
                raise UnansweredError("The bot did not answer within 3 seconds.") from None
        return self

    @property
    def replies(self) -> list[Message]:
        """The new messages made in answer, as they are now. An update of the clicked message is not one."""
        return [message for message in self.world.replies(self.id) if not message.loading]

    async def reply(self, timeout: float = PATIENCE) -> Message:
        """Wait for the first of `replies`."""
        await self
        return (await self.world.changes.until(lambda: self.replies, timeout, self.channel_id))[0]


class Actions:
    """Matches the bot's first responses to the actions that wait for them."""

    def __init__(self, world: World, record: Record) -> None:
        self.world = world
        self._record = record
        self._waiting: OrderedDict[int, Action] = OrderedDict()
        world.on_answer = self._answered

    def track(self, interaction_id: int, channel_id: int) -> Action:
        action = self._waiting[interaction_id] = Action(self.world, interaction_id, channel_id)
        while next(iter(self._waiting.values())).sent_at < action.sent_at - 2 * DEADLINE:
            self._waiting.popitem(last=False)
        self._record.interactions += 1
        return action

    def _answered(self, interaction_id: int, response: Json) -> None:
        if action := self._waiting.pop(interaction_id, None):
            action.seconds = time.monotonic() - action.sent_at
            action.kind = _KINDS[response["type"]]
            action.choices = (response.get("data") or {}).get("choices", [])
            self._record.answered += 1
            self._record.response_times.append(action.seconds)
            self.world.changes.announce(action.id)


@dataclass(frozen=True, slots=True)
class Channel:
    """A server's channel, a thread, or a user's DMs."""

    world: World = field(repr=False)
    id: int
    name: str
    parent_id: int | None = None

    @property
    def exists(self) -> bool:
        return self.world.has_channel(self.id)

    @property
    def messages(self) -> list[Message]:
        """All but ephemeral messages, oldest first."""
        return list(self.world.messages(self.id, None))[::-1]

    async def until(self, check: Callable[[], T | None], timeout: float = PATIENCE) -> T:
        """The first true result of `check`, tried whenever this channel changes."""
        return await self.world.changes.until(check, timeout, self.id)

    def add_thread(self, name: str) -> "Channel":
        return Channel(self.world, self.world.add_thread(self.id, name), name, self.id)

    def deny(self, *permissions: str) -> None:
        """Take permissions from the bot, named as in discord.py, in place of any taken before."""
        self.world.deny(self.id, permissions)

    def restore(self) -> None:
        self.deny()

    def archive(self, *, locked: bool = False) -> None:
        self.world.set_archived(self.id, archived=True, locked=locked)

    def delete(self) -> None:
        self.world.delete_channel(self.id)


class User:
    """Acts at once, and raises `RefusedError` for what Discord's own app would not let a user do."""

    def __init__(self, actions: Actions, name: str) -> None:
        self._actions = actions
        self._world = actions.world
        self.name = name
        self.id, dm_id = self._world.add_user(name)
        self.dm = Channel(self._world, dm_id, f"DMs of {name}")
        self._dismissed: set[int] = set()

    def __repr__(self) -> str:
        return f"<User {self.name}>"

    @property
    def locale(self) -> str:
        """The language of this user's app."""
        return self._world.inputs.locales.get(self.id, ENGLISH)

    @locale.setter
    def locale(self, locale: str) -> None:
        self._world.inputs.locales[self.id] = locale
        self._world.changes.announce()

    def close_dms(self) -> None:
        self._world.closed_dms.add(self.id)

    def open_dms(self) -> None:
        self._world.closed_dms.discard(self.id)

    def messages(self, channel: Channel) -> list[Message]:
        """What this user sees, their ephemeral messages included, oldest first."""
        return list(self._newest_first(channel))[::-1]

    def _newest_first(self, channel: Channel) -> Iterator[Message]:
        return (message for message in self._world.messages(channel.id, self.id) if message.id not in self._dismissed)

    def dismiss(self, message: Message) -> None:
        """Hide an ephemeral message for good. The bot is not told, and its edits still succeed."""
        if message.only_for != self.id:
            raise RefusedError("Only your own private replies can be dismissed.")
        self._dismissed.add(message.id)
        self._world.changes.announce(message.channel_id)

    def find(self, channel: Channel, text: str = "", *, button: str | None = None) -> Message | None:
        """The newest message that holds this text, and a usable button with this label."""
        for message in self._newest_first(channel):
            if not message.loading and text in message.text and (button is None or message.button(button)):
                return message
        return None

    async def sees(
        self, channel: Channel, text: str = "", *, button: str | None = None, timeout: float = PATIENCE
    ) -> Message:
        """Wait until `find` succeeds."""
        try:
            return await channel.until(lambda: self.find(channel, text, button=button), timeout)
        except TimeoutError:
            latest = self.messages(channel)[-3:]
            raise TimeoutError(f"{self.name} saw no {text=}, {button=} in {channel.name}, only {latest}") from None

    def commands(self, channel: Channel) -> dict[str, Json]:
        return self._world.inputs.commands(self.id, channel.id)

    def slash(self, channel: Channel, command: str, /, **options: Any) -> Action:
        """Run a command such as `lam2 start`. Give a member as a `User`, a role as its id, a file as (name, bytes)."""
        return self._command(channel, command, options, None)

    def autocomplete(self, channel: Channel, command: str, option: str, typed: str, /, **filled: Any) -> Action:
        """Type into an option. Once awaited, the action holds the `choices`."""
        return self._command(channel, command, {**filled, option: typed}, option)

    def _command(self, channel: Channel, command: str, options: Json, focused: str | None) -> Action:
        values = {name: value.id if isinstance(value, User) else value for name, value in options.items()}
        return self._actions.track(
            self._world.inputs.run_command(self.id, channel.id, command, values, focused), channel.id
        )

    def member_commands(self, channel: Channel) -> list[str]:
        return list(self._world.inputs.member_commands(self.id, channel.id))

    def member_command(self, channel: Channel, command: str, member: "User | int") -> Action:
        """Run a command from the context menu of a member."""
        target = member.id if isinstance(member, User) else member
        return self._actions.track(
            self._world.inputs.run_member_command(self.id, channel.id, command, target), channel.id
        )

    def click(self, message: Message, button: str | Control) -> Action:
        """Press a button of the message as it was seen: if it has since been edited, the click is a stale one."""
        control = message.button(button) if isinstance(button, str) else button
        if control is None:
            raise RefusedError(f"There is no usable button {button!r} on {message}.")
        return self._use(message, control, {})

    def select(self, message: Message, *values: "str | User", menu: Control | None = None) -> Action:
        """Choose from `menu`, or else the first that fits: options by value or label, members, or roles by id."""
        wanted = [str(value.id) if isinstance(value, User) else value for value in values]
        for control in [menu] if menu else message.menus:
            known = {label: value for value, label in control.options.items()} | {key: key for key in control.options}
            if control.payload["type"] in (MEMBER_MENU, ROLE_MENU):
                known = {id: id for id in wanted if id.isdecimal()}
            allowed = range(control.payload.get("min_values", 1), control.payload.get("max_values", 1) + 1)
            if len(wanted) in allowed and all(value in known for value in wanted):
                return self._use(message, control, {"values": [known[value] for value in wanted]})
        raise RefusedError(f"No menu of {message} takes {values}.")

    def _use(self, message: Message, control: Control, data: Json) -> Action:
        data |= {"custom_id": control.id, "component_type": control.payload["type"]}
        return self._actions.track(self._world.inputs.use_control(self.id, message, data), message.channel_id)

    def react(self, message: Message, emoji: str) -> None:
        self._world.inputs.set_reaction(self.id, message, emoji, present=True)

    def unreact(self, message: Message, emoji: str) -> None:
        self._world.inputs.set_reaction(self.id, message, emoji, present=False)


class Server:
    def __init__(self, actions: Actions, name: str) -> None:
        self._actions = actions
        self._world = actions.world
        self.name = name
        self.id = self._world.add_server(name)

    @property
    def channels(self) -> list[Channel]:
        """Channels, then threads, those that the bot opened among them."""
        return [
            Channel(self._world, int(item["id"]), item["name"], int(item["parent_id"] or 0) or None)
            for item in self._world.channels(self.id)
        ]

    @property
    def threads(self) -> list[Channel]:
        return [channel for channel in self.channels if channel.parent_id]

    @property
    def roles(self) -> dict[int, str]:
        return self._world.roles(self.id)

    def add_role(self, name: str) -> int:
        return self._world.add_role(self.id, name)

    def add_channel(self, name: str = "general") -> Channel:
        return Channel(self._world, self._world.add_channel(self.id, name), name)

    def add_user(self, name: str, *, moderator: bool = False) -> User:
        """A new user who is a member here. A moderator may manage the server, its channels and its messages."""
        return self.admit(User(self._actions, name), moderator=moderator)

    def admit(self, user: User, *, moderator: bool = False) -> User:
        self._world.add_member(self.id, user.id, moderator=moderator)
        return user

    def remove_bot(self) -> None:
        self._world.remove_server(self.id)
