"""A message in the form that the page draws."""

import contextlib
import io
from collections.abc import Callable
from urllib.parse import urlsplit

from PIL import Image

from bot.sandbox import File, Message
from bot.sandbox.messages import Json


def present(message: Message, read: Callable[[str], bytes | None]) -> Json:
    """`read` gives the file at an address. One that it has forgotten is left out."""
    files = [(file, read(file.url)) for file in message.files]
    return message.payload | {
        "private": message.only_for is not None,
        "loading": message.loading,
        "pings": [str(id) for id in message.pings],
        "reactions": [{"emoji": emoji, "users": list(map(str, ids))} for emoji, ids in message.reactions.items()],
        "attachments": [_attachment(file, data) for file, data in files if data is not None],
    }


def _attachment(file: File, data: bytes) -> Json:
    described = {"name": file.name, "url": urlsplit(file.url).path, "size": file.size, "alt": file.alt}
    # With a picture's size known, the page does not jump as it loads.
    with contextlib.suppress(OSError), Image.open(io.BytesIO(data), formats=["JPEG", "PNG", "WEBP"]) as picture:
        described |= {"width": picture.width, "height": picture.height}
    return described
