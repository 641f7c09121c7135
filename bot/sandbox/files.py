"""Uploaded files, kept within a budget."""

import mimetypes
from collections.abc import Callable
from urllib.parse import quote

from bot.sandbox.messages import Json

BUDGET = 64 * 2**20


class Files:
    """Stands in for simcord's CDN, whose addresses lead nowhere and whose files are never freed."""

    def __init__(self, in_use: Callable[[], set[int]]) -> None:
        self.origin = ""
        self.size = 0
        self._in_use = in_use
        self._data: dict[int, bytes] = {}

    def store_attachment(self, id: int, channel_id: int, filename: str, data: bytes, description: str | None) -> Json:
        if self.size + len(data) > BUDGET:
            self._make_room()
        self._data[id] = data
        self.size += len(data)
        url = f"{self.origin}/attachments/{id}/{quote(filename, safe='')}"
        return {
            "id": str(id),
            "filename": filename,
            "description": description,
            "size": len(data),
            "url": url,
            "proxy_url": url,
            "content_type": mimetypes.guess_type(filename)[0] or "application/octet-stream",
        }

    def read(self, url: str) -> bytes | None:
        """The file at an attachment's address or path, unless it has been forgotten."""
        id = url.partition("/attachments/")[2].partition("/")[0]
        return self._data.get(int(id)) if id.isdecimal() and len(id) <= 20 else None

    def _make_room(self) -> None:
        """Forget the oldest files, starting with those that no message shows."""
        in_use = self._in_use()
        for id in sorted(self._data, key=in_use.__contains__):
            if self.size <= BUDGET // 2:
                break
            self.size -= len(self._data.pop(id))
