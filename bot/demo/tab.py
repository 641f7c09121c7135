"""One browser tab: which player it is, what it has been sent, and what it asks for."""

import asyncio
import base64
import contextlib
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import web

from bot.demo.club import Club
from bot.demo.presenting import present
from bot.sandbox import Channel, Control, Message, RefusedError, UnansweredError, User
from bot.sandbox.messages import Json

CONTROLS_KEPT = 1_000
FRAME_SECONDS = 0.02
USER_OPTION = 6
ROLE_OPTION = 8
FILE_OPTION = 11


class Tab:
    def __init__(self, club: Club, socket: web.WebSocketResponse, user: User, channel: Channel) -> None:
        self.socket = socket
        self.user = user
        self._club = club
        self._channel = channel
        self._shown: Json = {}
        self._messages: dict[int, Message] = {}
        self._controls: OrderedDict[tuple[str, str], tuple[Message, Control]] = OrderedDict()
        """Each control with the last message that showed it, so that a click racing an edit still reaches the bot."""
        self._requests: dict[str, Callable[..., Awaitable[Any]]] = {
            "become": self._become,
            "speak": self._speak,
            "look": self._look,
            "play": self._play,
            "use": self._use,
            "react": self._react,
            "dismiss": self._dismiss,
            "slash": self._slash,
            "member-command": self._member_command,
            "complete": self._complete,
        }

    async def keep_up(self) -> None:
        """Send what has changed, for as long as the tab is open."""
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_json(await self._club.sandbox.until(self._news, timeout=None))
                await asyncio.sleep(FRAME_SECONDS)

    async def answer(self, request: Json) -> None:
        reply: Json = {"answers": request.get("id")}
        try:
            reply["result"] = await self._requests[request["verb"]](**request["arguments"])
        except (RefusedError, UnansweredError) as error:
            reply["error"] = str(error)
        except TimeoutError:
            reply["error"] = "The bot did not get that far. See what it said in the channel."
        except (KeyError, TypeError, ValueError, AttributeError):
            reply["error"] = "The demo did not understand that request."
        with contextlib.suppress(ConnectionError):
            # What the bot changed goes first, so that a spent button never looks ready again.
            if news := self._news():
                await self.socket.send_json(news)
            await self.socket.send_json(reply)

    def _news(self) -> Json:
        club, user, world = self._club, self.user, self._club.sandbox.world
        panes = {"channel": self._channel, "dm": user.dm}
        seen = {name: user.messages(channel) for name, channel in panes.items()}
        state: Json = {
            "me": str(user.id),
            "users": {str(member.id): member.name for member in club.members},
            "bot": {str(world.bot_id): world.user_payload(world.bot_id)["username"]},
            "roles": {str(id): name for id, name in club.server.roles.items()},
            "games": club.games(user.locale),
            "locale": user.locale,
            "locales": club.locales,
            "channels": [{"id": str(c.id), "name": c.name, "thread": bool(c.parent_id)} for c in club.server.channels],
            "commands": {name: user.commands(channel) if channel.exists else {} for name, channel in panes.items()},
            "memberCommands": {name: user.member_commands(c) if c.exists else [] for name, c in panes.items()},
            "panes": {name: {"id": str(panes[name].id), "order": [str(m.id) for m in seen[name]]} for name in panes},
        }
        news = {key: value for key, value in state.items() if self._shown.get(key) != value}
        messages = {message.id: message for pane in seen.values() for message in pane}
        if changed := [message for id, message in messages.items() if self._messages.get(id) != message]:
            news["messages"] = [self._present(message) for message in changed]
        self._shown, self._messages = state, messages
        return news

    def _present(self, message: Message) -> Json:
        for control in message.controls:
            self._controls[key := (str(message.id), control.id)] = (message, control)
            self._controls.move_to_end(key)
        while len(self._controls) > CONTROLS_KEPT:
            self._controls.popitem(last=False)
        return present(message, self._club.sandbox.world.files.read)

    def _show(self, channel: Channel) -> None:
        self._channel = channel
        self._club.sandbox.world.changes.announce()

    def _message(self, id: str) -> Message:
        if (message := self._messages.get(int(id))) is None:
            raise RefusedError("That message is gone.")
        return message

    def _current_control(self, message_id: str, control_id: str) -> tuple[Message, Control]:
        message = self._message(message_id)
        for control in message.controls:
            if control.id == control_id:
                return message, control
        raise RefusedError("That control is gone.")

    def _place(self, pane: str) -> Channel:
        return self.user.dm if pane == "dm" else self._channel

    async def _become(self, name: str) -> None:
        self.user = self._club.member(name) or self.user
        self._messages.clear()
        self._controls.clear()
        self._show(self._channel)

    async def _speak(self, locale: str) -> None:
        if locale not in self._club.locales:
            raise RefusedError("The bot does not speak that language.")
        self.user.locale = locale

    async def _look(self, channel: str) -> None:
        if (found := self._club.channel(channel)) is None:
            raise RefusedError("That channel is gone.")
        self._show(found)

    async def _play(self, game: str, computers: bool) -> None:
        await self._club.open_table(self.user, game, self._show, computers=computers)

    async def _use(self, message: str, control: str, values: list[str] | None = None) -> None:
        seen, used = self._controls.get((message, control)) or self._current_control(message, control)
        await (self.user.click(seen, used) if values is None else self.user.select(seen, *values, menu=used))

    async def _react(self, message: str, emoji: str, present: bool) -> None:
        (self.user.react if present else self.user.unreact)(self._message(message), emoji)

    async def _dismiss(self, message: str) -> None:
        self.user.dismiss(self._message(message))

    async def _member_command(self, pane: str, command: str, member: str) -> None:
        action = self.user.member_command(self._place(pane), command, int(member))
        self._club.latest = self._channel
        await action

    async def _slash(self, pane: str, command: str, options: Json) -> None:
        channel = self._place(pane)
        action = self.user.slash(channel, command, **self._values(channel, command, options))
        self._club.latest = self._channel
        await action

    async def _complete(self, pane: str, command: str, option: str, typed: str, options: Json) -> list[Json]:
        channel = self._place(pane)
        filled = self._values(channel, command, options)
        return (await self.user.autocomplete(channel, command, option, typed, **filled)).choices

    def _values(self, channel: Channel, command: str, options: Json) -> Json:
        """JSON holds a member or a role as an id in a string, and a file as its name and base64."""
        values = dict(options)
        for option in self.user.commands(channel).get(command, {}).get("options", ()):
            name = option["name"]
            if name in values and option["type"] in (USER_OPTION, ROLE_OPTION):
                values[name] = int(values[name])
            elif name in values and option["type"] == FILE_OPTION:
                values[name] = (values[name]["name"], base64.b64decode(values[name]["data"]))
        return values
