"""Shows and measures messages at a phone's size, with the demo's own page. See docs/programmers/testing.md."""

from tests.phone.browser import SCREEN_HEIGHT, Phone, open_phone
from tests.phone.capture import Seen, capture, conversation
from tests.phone.driver import Driver, play
from tests.phone.figures import Figures, figures, figures_by_size

__all__ = [
    "SCREEN_HEIGHT",
    "Driver",
    "Figures",
    "Phone",
    "Seen",
    "capture",
    "conversation",
    "figures",
    "figures_by_size",
    "open_phone",
    "play",
]
