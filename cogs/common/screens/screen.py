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
    emoji: str = ""


@dataclass(frozen=True, slots=True)
class Menu:
    placeholder: str
    control: str
    choices: tuple[Choice, ...]
    """Any number above zero, of any length: `paging.fit` moves what Discord has no room for to other pages."""


@dataclass(frozen=True, slots=True)
class MemberMenu:
    """Discord fills it with the server's members."""

    placeholder: str
    control: str
    most: int = 1


Row = tuple[Button, ...] | Menu | MemberMenu


@dataclass(frozen=True, slots=True)
class Screen:
    """A plain message: text, then a picture, then rows. Its text is markdown, so users' text in it must be escaped."""

    lines: tuple[str, ...] = ()
    """Each is kept whole, and may hold line breaks. Empty ones are left out. A phone's notification shows the first."""
    foot: tuple[str, ...] = ()
    """Lines that stay at the end of every part, if `lines` take several."""
    rows: tuple[Row, ...] = ()
    picture: Picture | None = None
    pings: tuple[int, ...] = ()
    """The users whom it may notify."""
    reactions: tuple[str, ...] = ()
    pinged_roles: tuple[int, ...] = ()

    @property
    def content(self) -> str:
        return "\n".join(filter(None, (*self.lines, *self.foot)))

    @property
    def picture_name(self) -> str:
        return "" if self.picture is None else self.picture.name

    @property
    def digest(self) -> str:
        return digest(replace(self, picture=None), self.picture_name)
