"""Discord's gateway: sessions, shards, intents and RESUME, in plain JSON frames."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum

import discord
from aiohttp import WSMsgType, web

from bot.sandbox.faults import Faults
from bot.sandbox.messages import Json
from bot.sandbox.record import Identify, Record
from bot.sandbox.world import World, required_intent

BACKLOG = 2_000
RESUMABLE_SECONDS = 120
HEARTBEAT_MILLISECONDS = 41_250
ACK_SECONDS = 0.1
"""An instant answer can beat discord.py's note of the heartbeat, and it then warns that it is far behind."""


class Op(IntEnum):
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    INVALID_SESSION = 9
    HELLO = 10
    HEARTBEAT_ACK = 11


class Close(IntEnum):
    NORMAL = 1000
    GOING_AWAY = 1001
    UNKNOWN_ERROR = 4000
    AUTHENTICATION_FAILED = 4004
    INVALID_SHARD = 4010


Outbox = asyncio.Queue[str | Close]


@dataclass(eq=False, slots=True)
class Session:
    shard: int
    shard_count: int
    intents: discord.Intents
    outbox: Outbox | None
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    sequence: int = 0
    backlog: deque[tuple[str, str]] = field(default_factory=lambda: deque(maxlen=BACKLOG))
    replay: int = 0
    """How many events that it already had are sent again when it resumes."""
    left_at: float = 0

    def serves(self, server_id: int) -> bool:
        """Events with no server have id 0 here, and so reach shard 0 alone."""
        return (server_id >> 22) % self.shard_count == self.shard

    def dispatch(self, event: str, data: str) -> None:
        self.sequence += 1
        self.backlog.append((event, data))
        if self.outbox:
            self.outbox.put_nowait(_dispatch_frame(self.sequence, event, data))

    def detach(self) -> None:
        self.outbox, self.left_at = None, time.monotonic()


class Gateway:
    def __init__(self, world: World, token: str, faults: Faults, record: Record) -> None:
        self.url = ""
        self._world = world
        self._token = token
        self._faults = faults
        self._record = record
        self._sessions: dict[str, Session] = {}
        self._outboxes: set[Outbox] = set()
        self._up = asyncio.Event()
        self._up.set()
        world.on_event(self._publish)

    @property
    def shards(self) -> list[int]:
        """The shard of each connected session."""
        return sorted(session.shard for session in self._sessions.values() if session.outbox)

    def drop(self, *, shard: int | None = None, resumable: bool = True, replay: int = 0) -> None:
        """Close connections. A resumed session gets what it missed, after `replay` events that it already had."""
        for session in list(self._sessions.values()):
            if shard in (None, session.shard):
                if session.outbox:
                    session.outbox.put_nowait(Close.UNKNOWN_ERROR)
                    session.detach()
                session.replay = replay
                if not resumable:
                    del self._sessions[session.id]

    def suspend(self, *, resumable: bool = True) -> None:
        """Begin an outage: drop every session, and leave new connections waiting until `restore`."""
        self._up.clear()
        self.drop(resumable=resumable)

    def restore(self) -> None:
        self._up.set()

    def close(self) -> None:
        self._up.set()
        for outbox in self._outboxes:
            outbox.put_nowait(Close.GOING_AWAY)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        outbox: Outbox = asyncio.Queue()
        self._outboxes.add(outbox)
        writer = asyncio.create_task(_write(outbox, socket))
        session = None
        try:
            await self._up.wait()
            outbox.put_nowait(_frame(Op.HELLO, {"heartbeat_interval": HEARTBEAT_MILLISECONDS}))
            while (frame := await socket.receive()).type is WSMsgType.TEXT:
                session = self._receive(json.loads(frame.data), outbox) or session
            if session and session.outbox is outbox and frame.data in (Close.NORMAL, Close.GOING_AWAY):
                del self._sessions[session.id]
        finally:
            if session and session.outbox is outbox:
                session.detach()
            self._outboxes.discard(outbox)
            outbox.put_nowait(Close.UNKNOWN_ERROR)
            self._world.changes.announce()
            await writer
        return socket

    def _receive(self, frame: Json, outbox: Outbox) -> Session | None:
        if frame["op"] == Op.HEARTBEAT:
            asyncio.get_running_loop().call_later(ACK_SECONDS, outbox.put_nowait, _frame(Op.HEARTBEAT_ACK, None))
        elif frame["op"] in (Op.IDENTIFY, Op.RESUME):
            if frame["d"]["token"] != self._token:
                outbox.put_nowait(Close.AUTHENTICATION_FAILED)
                return None
            self._forget_lapsed()
            self._world.changes.announce()
            return (self._identify if frame["op"] == Op.IDENTIFY else self._resume)(frame["d"], outbox)
        return None

    def _identify(self, data: Json, outbox: Outbox) -> Session | None:
        shard, shard_count = data.get("shard", (0, 1))
        if not 0 <= shard < shard_count:
            outbox.put_nowait(Close.INVALID_SHARD)
            return None
        intents = discord.Intents.none()
        intents.value = data["intents"]
        session = Session(shard, shard_count, intents, outbox)
        self._sessions[session.id] = session
        self._record.identifies.append(Identify(time.monotonic(), shard))
        servers = [id for id in self._world.server_ids() if session.serves(id)]
        ready = {
            "v": 10,
            "user": self._world.user_payload(self._world.bot_id),
            "guilds": [{"id": str(id), "unavailable": True} for id in servers],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shard_count],
            "application": {"id": str(self._world.application_id), "flags": 0},
        }
        session.dispatch("READY", json.dumps(ready))
        for id in servers if intents.guilds else ():
            session.dispatch("GUILD_CREATE", json.dumps(self._world.server_payload(id)))
        return session

    def _resume(self, data: Json, outbox: Outbox) -> Session | None:
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else 0
        if session is None or missed > len(session.backlog):
            self._sessions.pop(data["session_id"], None)
            outbox.put_nowait(_frame(Op.INVALID_SESSION, False))
            return None
        session.outbox = outbox
        for sequence, (event, body) in enumerate(session.backlog, session.sequence - len(session.backlog) + 1):
            age = session.sequence - sequence
            if age < missed or (age < missed + session.replay and event not in ("READY", "RESUMED", "GUILD_CREATE")):
                outbox.put_nowait(_dispatch_frame(sequence, event, body))
        session.replay = 0
        session.dispatch("RESUMED", "{}")
        self._record.resumes += 1
        return session

    def _forget_lapsed(self) -> None:
        for session in list(self._sessions.values()):
            if not session.outbox and time.monotonic() - session.left_at > RESUMABLE_SECONDS:
                del self._sessions[session.id]

    def _publish(self, event: str, payload: Json) -> None:
        about_server = event in ("GUILD_CREATE", "GUILD_UPDATE", "GUILD_DELETE")
        server_id = int(payload["id"] if about_server else payload.get("guild_id", 0))
        intent = required_intent(event, payload)
        data = ""
        for session in self._sessions.values():
            if session.serves(server_id) and (intent is None or getattr(session.intents, intent)):
                data = data or json.dumps(payload)
                session.dispatch(event, data)
                if self._faults.doubles_event():
                    session.dispatch(event, data)


def _frame(op: Op, data: object) -> str:
    return json.dumps({"op": op, "d": data})


def _dispatch_frame(sequence: int, event: str, data: str) -> str:
    return f'{{"op":0,"s":{sequence},"t":"{event}","d":{data}}}'


async def _write(outbox: Outbox, socket: web.WebSocketResponse) -> None:
    with contextlib.suppress(ConnectionError):
        while isinstance(item := await outbox.get(), str):
            await socket.send_str(item)
        await socket.close(code=item)
