"""The sandbox as a whole: one loopback port that a bot process takes for Discord."""

import secrets
from collections.abc import Callable
from typing import Self, TypeVar

from aiohttp import web

from bot.sandbox.faults import Faults
from bot.sandbox.gateway import Gateway
from bot.sandbox.loopback import LOOPBACK, local_only
from bot.sandbox.messages import File, Message
from bot.sandbox.people import PATIENCE, Actions, Server
from bot.sandbox.record import Record
from bot.sandbox.rest import PREFIX, Rest
from bot.sandbox.world import World

T = TypeVar("T")

REQUEST_LIMIT = 25 * 2**20


class Sandbox:
    """Use as `async with Sandbox() as sandbox`, and give `sandbox.environment` to each bot process."""

    def __init__(self, *, shard_count: int = 1, seed: int = 0, bot_name: str = "Midnight Parlour") -> None:
        """`shard_count` is what `/gateway/bot` recommends, and `seed` drives the faults that strike by chance."""
        self.token = f"sandbox.{secrets.token_hex(16)}"
        self.api_url = ""
        self.record = Record()
        self.faults = Faults(seed)
        self.world = World(bot_name)
        self.gateway = Gateway(self.world, self.token, self.faults, self.record)
        self._actions = Actions(self.world, self.record)
        rest = Rest(self.world, self.gateway, self.token, self.faults, self.record)
        rest.shard_count = shard_count
        app = web.Application(middlewares=[local_only], client_max_size=REQUEST_LIMIT)
        app.router.add_route("*", PREFIX + "/{path:.*}", rest.serve)
        app.router.add_get("/attachments/{path:.*}", self._download)
        app.router.add_get("/", self.gateway.serve)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)

    async def __aenter__(self) -> Self:
        await self._runner.setup()
        await web.TCPSite(self._runner, LOOPBACK, 0, backlog=1024).start()
        address = f"{LOOPBACK}:{self._runner.addresses[0][1]}"
        self.world.files.origin = f"http://{address}"
        self.api_url = f"http://{address}{PREFIX}"
        self.gateway.url = f"ws://{address}/"
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.gateway.close()
        await self._runner.cleanup()

    @property
    def environment(self) -> dict[str, str]:
        return {
            "DISCORD_TOKEN": self.token,
            "PARLOUR_DISCORD_API_URL": self.api_url,
            "PARLOUR_DISCORD_GATEWAY_URL": self.gateway.url,
        }

    def add_server(self, name: str = "Baker Street") -> Server:
        """The nth server, counting from 0, is on shard n % shard count."""
        return Server(self._actions, name)

    async def ready(self, sessions: int = 1, timeout: float = 60) -> None:
        """Wait until this many gateway sessions are connected, and commands have been synced."""
        await self.until(lambda: len(self.gateway.shards) >= sessions and self.world.has_commands(), timeout)

    async def until(self, check: Callable[[], T | None], timeout: float | None = PATIENCE) -> T:
        """The first true result of `check`, tried after every change. With many waiters, use `Channel.until`."""
        return await self.world.changes.until(check, timeout)

    def watch(self, watcher: Callable[[Message], None]) -> None:
        """Call `watcher` with every message as it is sent or edited, ephemeral ones and DMs too."""
        self.world.watchers.append(watcher)

    def refresh(self, message: Message) -> Message | None:
        """The message as it is now, unless it is gone."""
        return self.world.message(message.channel_id, message.id)

    def read(self, file: File) -> bytes | None:
        return self.world.files.read(file.url)

    def delete(self, message: Message) -> None:
        self.world.delete_message(message.channel_id, message.id)

    def expire_tokens(self) -> None:
        """Make the token of every interaction so far useless, as 15 minutes would."""
        self.world.expire_tokens()

    async def _download(self, request: web.Request) -> web.Response:
        if (data := self.world.files.read(request.path)) is None:
            raise web.HTTPNotFound
        return web.Response(body=data, content_type="application/octet-stream")
