"""A message as plain data, so that it can be compared with what is already shown."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal

from bot.store.records import digest


@dataclass(frozen=True)
class Picture:
    """A JPEG that is drawn only if it has to be uploaded."""

    draw: Callable[[Any], bytes]
    """Called with `subject`, off the event loop."""
    subject: object
    """All that is drawn, as frozen plain data: the picture is uploaded again when its `repr` changes."""
    alt: str

    @cached_property
    def name(self) -> str:
        """Changes exactly when the drawing would."""
        recipe = f"{self.draw.__module__}.{self.draw.__qualname__}({self.subject!r})"
        return digest(recipe, size=9).replace("-", "a").replace("_", "b") + ".jpg"


@dataclass(frozen=True, slots=True)
class Button:
    label: str
    control: str
    """A control id, or the address of a link button."""
    style: Literal["primary", "secondary", "success", "danger", "link"] = "secondary"
    disabled: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    label: str
    value: str
    description: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    control: str
    choices: tuple[Choice, ...]


Row = tuple[Button, ...] | Menu


@dataclass(frozen=True, slots=True)
class Screen:
    """`content`, `title`, `body` and `sections` are markdown, so users' text in them must be escaped."""

    title: str = ""
    body: str = ""
    sections: tuple[tuple[str, str], ...] = ()
    """Headings with their text."""
    footer: str = ""
    rows: tuple[Row, ...] = ()
    picture: Picture | None = None
    content: str = ""
    """The line above the embed, and the only text that a phone's notification shows."""
    pings: tuple[int, ...] = ()
    """The users whom `content` may notify."""
    reactions: tuple[str, ...] = ()

    @property
    def picture_name(self) -> str:
        return "" if self.picture is None else self.picture.name

    @property
    def digest(self) -> str:
        return digest(replace(self, picture=None), self.picture_name)
