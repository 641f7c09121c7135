"""What is kept of a game: every version of every message, by kind, and the screens that one player saw."""

from collections import defaultdict
from dataclasses import dataclass

from tests.phone.capture import Seen, capture, conversation, stored_in


@dataclass
class Shot:
    place: str
    """`dm` or `channel`."""
    messages: list[Seen]
    menu: str | None = None
    """The id of the menu that is open."""
    pressed: str = ""
    """What the player then did."""


class Album:
    def __init__(self, room, watcher):
        self.messages: dict[str, list[Seen]] = defaultdict(list)
        self.shots: list[Shot] = []
        self._room, self._watcher = room, watcher
        self._kept = {}
        self._last_shots = {}

    def keep(self, kind, message, viewer=None):
        """Unless it has not changed since it was last kept as this kind."""
        seen = capture(self._room, message, viewer)
        if self._kept.get((kind, message.id)) != seen.message:
            self._kept[kind, message.id] = seen.message
            self.messages[kind].append(seen)

    def keep_the_rest(self, channel, viewer=None):
        """As the kind `other`: the messages there whose present version has no kind."""
        known = list(self._kept.values())
        for message in stored_in(self._room, channel, viewer):
            if capture(self._room, message, viewer).message not in known:
                self.keep("other", message, viewer)

    def look(self, place):
        """The watcher looks at their DMs or at the channel. That makes a shot, if there is anything new."""
        messages = conversation(self._room, self._watcher, self._room.channel if place == "channel" else None)
        last = self._last_shots.get(place)
        if messages and (last is None or _drawn(last.messages) != _drawn(messages)):
            self._last_shots[place] = Shot(place, messages)
            self.shots.append(self._last_shots[place])

    def note_press(self, person, place, label, menu=None):
        if person is not self._watcher:
            return
        self.look(place)
        shot = self._last_shots[place]
        if menu or shot.pressed or shot is not self.shots[-1]:
            self.shots.append(shot := Shot(place, shot.messages, menu))
        shot.pressed = label


def _drawn(messages):
    return [seen.message for seen in messages]
