"""Messages of a harness room, frozen with all that is needed to draw them once the room has closed."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from urllib.parse import urlsplit
from weakref import WeakKeyDictionary

from bot.demo.presenting import present
from bot.sandbox.backend import snapshot

MESSAGES_ON_A_SCREEN = 12
BOT_NAME = "Midnight Parlour"

_skipped_when_first_seen = WeakKeyDictionary()


@dataclass(frozen=True)
class Seen:
    message: dict
    """As the demo's page takes it."""
    view: dict = field(repr=False)
    """The viewer, the time, and the names that mentions stand for."""
    files: dict[str, bytes] = field(repr=False)

    @property
    def content(self):
        return self.message["content"]


def capture(room, message, viewer=None):
    """Any message that the harness gives, as it is now: public, a DM, or an interaction's private answer."""
    backend = room.env.backend
    channel_id = message.channel_id if hasattr(message, "channel_id") else message.channel.id
    frozen = snapshot(backend, backend.get_message(channel_id, message.id))
    guild = backend.get_guild(room.guild.id)
    view = {
        "me": viewer and str(viewer.id),
        "now": backend.clock.now().timestamp() + room.skipped,
        "users": {str(id): _name(backend.get_user(id), member) for id, member in guild.members.items()},
        "roles": {str(id): role.name for id, role in guild.roles.items()},
        "channels": {str(id): backend.get_channel(id).name for id in (*guild.channel_ids, *guild.thread_ids)},
    }
    files = {urlsplit(file.url).path: backend.cdn.get(file.url) for file in frozen.files}
    byline = {"author": {"username": BOT_NAME}, "timestamp": _sent_at(room, frozen)}
    return Seen(present(frozen, backend.cdn.get) | byline, view, files)


def conversation(room, viewer, channel=None):
    """The latest messages that a person sees in a channel, their private answers included, or else in their DMs."""
    visible = stored_in(room, channel or viewer.user.dm_channel, viewer)
    return [capture(room, message, viewer) for message in visible[-MESSAGES_ON_A_SCREEN:]]


def stored_in(room, channel, viewer=None):
    """simcord's own records, oldest first. Unlike `history`, this copies nothing, so it is quick in a long game."""
    messages = room.env.backend.messages.get(channel.id, {}).values()
    return [message for message in messages if message.visible_to(viewer and viewer.id)]


def _sent_at(room, message):
    """By the bot's clock: simcord's own does not count the time that the room has skipped."""
    skipped = _skipped_when_first_seen.setdefault(room, {}).setdefault(message.id, room.skipped)
    return (datetime.fromisoformat(message.payload["timestamp"]) + timedelta(seconds=skipped)).isoformat()


def _name(user, member):
    return member.nick or user.global_name or user.name
