"""simcord's backend as the sandbox needs it. Only this module, `world` and `inputs` import simcord."""

import pickle
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from types import SimpleNamespace
from typing import Any, cast

import discord
from simcord import components
from simcord._clock import Clock
from simcord.backend import Backend, errors, models, serializers
from simcord.http import router

from bot.sandbox.messages import Json, Message, RefusedError

MESSAGES_KEPT = 100
"""In each channel; and as many ephemeral ones again, so that those never push a public message out."""


def _quick_copy(value: Any) -> Any:
    return pickle.loads(pickle.dumps(value))


# simcord deep-copies each body up to six times, which was a third of the sandbox's work.
vars(components)["deepcopy"] = _quick_copy
vars(router)["copy"] = SimpleNamespace(deepcopy=_quick_copy)


class _RealClock(Clock):
    def now(self) -> datetime:
        return datetime.now(UTC)


class LiveBackend(Backend):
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
def refusals() -> Iterator[None]:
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
