"""What a player can tell from a message, and from what becomes of a click."""

from cogs.common.screens.controls import Control
from tests.cogs.sherlock.reading import is_round
from tests.harness import MOVE_CONTROLS

MOVES = (*MOVE_CONTROLS, "undo:")
LOBBY_NOTICE = "> · "
TOURNAMENT = "tournament-"


def is_mention(message):
    """It calls one person, in the channel. In a tournament, a second line says what a result means."""
    first, *rest = message.text.split("\n")
    alone = not rest or (len(rest) == 1 and first.startswith("<@") and not message.controls)
    return "<@" in first and alone and LOBBY_NOTICE not in message.text


def is_table(message):
    """For a message in the channel."""
    addressed = is_mention(message) or (message.text.startswith("<@") and LOBBY_NOTICE in message.text)
    return is_round(message.text) or (bool(message.controls) and not addressed)


def is_result(message):
    return bool(message.button("Rematch") or (message.button("Standings") and message.button("Replay")))


def is_live(message):
    """For a message of a tournament."""
    return bool(message.button("Manage") or message.button("Run it again"))


def is_notice(message):
    """It announces a tournament's next round."""
    return message.text.startswith("🔔")


def table_of(message):
    return _named_by(control for control in message.controls if not control.id.startswith(TOURNAMENT))


def tournament_of(message):
    return _named_by(control for control in message.controls if control.id.startswith(TOURNAMENT))


def _named_by(controls):
    return next(filter(None, (Control.parse(control.id).table for control in controls)), None)


def words_in(message):
    """Its lines, its pictures' alt text, and all that its controls say and hold."""
    yield from message.text.split("\n")
    yield from (file.alt for file in message.files)
    for control in message.controls:
        yield from (control.id, control.label)
        for option in control.payload.get("options", ()):
            yield from (option["label"], option.get("description") or "")


class Clicks:
    """A move is seen accepted when its answer changes the clicked message. A refusal is a new message instead."""

    def __init__(self, world):
        self._tokens, self._edited = {}, set()
        self._request, world.request = world.request, self._note_request
        world.on_event(self._note_event)

    def accepted(self, action):
        return action.kind == "update" or (action.kind == "deferred" and self._tokens[action.id] in self._edited)

    def _note_event(self, event, payload):
        if event == "INTERACTION_CREATE":
            self._tokens[int(payload["id"])] = payload["token"]

    def _note_request(self, method, path, *rest):
        result = self._request(method, path, *rest)
        if method == "PATCH" and path.endswith("/messages/@original"):
            self._edited.add(path.split("/")[3])
        return result
