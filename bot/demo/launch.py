"""Starts the sandbox, the bot and the page together, and stops them together."""

import asyncio
import contextlib
import os
import signal
import socket
import threading
import webbrowser

from aiohttp import web
from pydantic import ValidationError

from bot.client import Parlour
from bot.demo.club import Club
from bot.demo.site import create_site
from bot.runtime import logs
from bot.sandbox import Sandbox
from bot.sandbox.loopback import LOOPBACK
from bot.settings import Settings

USUAL_PORT = 1888
TUNABLE = ("computer_pause", "pictures", "log_level")
"""The only settings taken from the environment: a host's real token, Redis and shards must never reach the demo."""


class DemoError(Exception):
    """The demo cannot start, for a reason that the user can mend."""


def demo_settings(sandbox: Sandbox) -> Settings:
    tuned = {name: value for name in TUNABLE if (value := os.environ.get(f"PARLOUR_{name.upper()}"))}
    try:
        return Settings.isolated(
            discord_token=sandbox.token,
            discord_api_url=sandbox.api_url,
            discord_gateway_url=sandbox.gateway.url,
            memory=True,
            workers=1,
            **{"log_level": "warning", **tuned},
        )
    except ValidationError as error:
        problems = (f"PARLOUR_{str(problem['loc'][0]).upper()}: {problem['msg']}." for problem in error.errors())
        raise DemoError("\n".join(problems)) from None


def listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server((LOOPBACK, port or USUAL_PORT))
    except OSError as error:
        if port is None:
            return socket.create_server((LOOPBACK, 0))
        reason = os.strerror(error.errno or 0).lower()
        raise DemoError(f"Cannot listen on port {port}: {reason}. Choose another with --port.") from None


async def run_demo(port: int | None, *, open_browser: bool) -> None:
    """Runs until it is cancelled, by Ctrl+C or SIGTERM."""
    if this := asyncio.current_task():
        with contextlib.suppress(NotImplementedError):  # Windows has no such handlers.
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, this.cancel)
    async with contextlib.AsyncExitStack() as stack:
        listener = stack.enter_context(listen(port))
        sandbox = await stack.enter_async_context(Sandbox())
        settings = demo_settings(sandbox)
        logs.configure(settings)
        club = Club(sandbox)

        bot = Parlour(settings)
        running = asyncio.create_task(bot.start(sandbox.token))
        stack.callback(running.cancel)
        stack.push_async_callback(bot.close)
        ready = asyncio.create_task(sandbox.ready())
        stack.callback(ready.cancel)
        await next(asyncio.as_completed([running, ready]))

        runner = web.AppRunner(create_site(club), access_log=None, shutdown_timeout=0.5)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        await web.SockSite(runner, listener).start()
        address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
        print(f"The demo is at {address}\nNothing is kept. Press Ctrl+C to stop.", flush=True)
        if open_browser:
            # A text-mode browser does not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        await asyncio.shield(running)
