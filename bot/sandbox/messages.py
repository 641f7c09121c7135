"""Messages as a user saw them at one moment."""

from dataclasses import dataclass
from typing import Any

Json = dict[str, Any]

LOADING = 1 << 7
BUTTON = 2
MEMBER_MENU = 5
ROLE_MENU = 6
PICTURE_ENDINGS = (".jpg", ".jpeg", ".png", ".webp")


class RefusedError(Exception):
    """Discord would refuse this, whether the bot or a user tried it."""

    def __init__(self, message: str, status: int = 400, code: int = 0) -> None:
        super().__init__(message)
        self.status = status
        self.code = code


@dataclass(frozen=True, slots=True)
class File:
    name: str
    url: str
    size: int
    alt: str


@dataclass(frozen=True, slots=True)
class Control:
    """A button or a menu."""

    payload: Json

    @property
    def id(self) -> str:
        """Empty for a link button."""
        return str(self.payload.get("custom_id", ""))

    @property
    def label(self) -> str:
        return str(self.payload.get("label") or self.payload.get("placeholder") or "")

    @property
    def usable(self) -> bool:
        return bool(self.id) and not self.payload.get("disabled")

    @property
    def options(self) -> dict[str, str]:
        """A menu's labels by value; empty for a button, and for a menu of members or roles."""
        return {option["value"]: option["label"] for option in self.payload.get("options", ())}


@dataclass(frozen=True, slots=True)
class Message:
    id: int
    channel_id: int
    payload: Json
    """As Discord would send it, except that embeds keep their `attachment://` addresses."""
    only_for: int | None
    """The one user who sees an ephemeral message."""
    pings: tuple[int, ...]
    reactions: dict[str, tuple[int, ...]]
    """Who reacted with each emoji."""

    @property
    def content(self) -> str:
        return str(self.payload["content"])

    @property
    def text(self) -> str:
        """The content and all text in embeds, as markdown."""
        parts = [self.content]
        for embed in self.payload["embeds"]:
            parts += [embed.get("title"), embed.get("description")]
            for field in embed.get("fields", ()):
                parts += [field["name"], field["value"]]
            parts.append(embed.get("footer", {}).get("text"))
        return "\n".join(filter(None, parts))

    @property
    def loading(self) -> bool:
        """Whether this is still the "thinking" placeholder of a deferred answer."""
        return bool(self.payload["flags"] & LOADING)

    @property
    def controls(self) -> list[Control]:
        """The buttons and menus that can be used: no links, and nothing disabled."""
        every = (Control(item) for row in self.payload["components"] for item in row.get("components", ()))
        return [control for control in every if control.usable]

    @property
    def buttons(self) -> list[Control]:
        return [control for control in self.controls if control.payload["type"] == BUTTON]

    @property
    def menus(self) -> list[Control]:
        return [control for control in self.controls if control.payload["type"] != BUTTON]

    def button(self, label: str) -> Control | None:
        return next((button for button in self.buttons if button.label == label), None)

    @property
    def files(self) -> list[File]:
        return [
            File(item["filename"], item["url"], item["size"], item["description"] or "")
            for item in self.payload["attachments"]
        ]

    @property
    def picture(self) -> File | None:
        """The first attached picture, which shows whether or not an embed refers to it."""
        return next((file for file in self.files if file.name.lower().endswith(PICTURE_ENDINGS)), None)

    def __repr__(self) -> str:
        return f"<Message {self.id} {self.text!r} {[control.label for control in self.controls]}>"
