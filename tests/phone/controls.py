"""The controls of a message, as a player who is looking for one move goes through them."""

from typing import NamedTuple

from tests.harness import MOVE_CONTROLS, controls_of


class Way(NamedTuple):
    """A button, or one option of a menu."""

    custom_id: str
    value: str | None
    label: str

    @property
    def target(self):
        """The move or the page."""
        return self.custom_id.rpartition(":")[2].rpartition("=")[2] if self.value is None else self.value

    @property
    def opens_page(self):
        return self.custom_id.startswith("page:") or (self.value or "").startswith("/")

    @property
    def is_move(self):
        return self.custom_id.startswith(MOVE_CONTROLS) and not self.opens_page


def ways_of(message):
    return [
        Way(control["custom_id"], option.get("value"), option.get("label", ""))
        for control in controls_of(message)
        if "custom_id" in control and not control.get("disabled")
        for option in control.get("options", [control])
    ]


def way_to_make(message, move):
    wanted = ".".join(map(str, move))
    return next((way for way in ways_of(message) if way.is_move and way.target == wanted), None)


def page_to_try(message, move, tried):
    """The page that has been `tried` least, and of those the one whose name shares the most words with the move."""

    def unlikeliness(way):
        return tried[way.target], -sum(str(word) in way.target for word in move)

    return min((way for way in ways_of(message) if way.opens_page), key=unlikeliness, default=None)
