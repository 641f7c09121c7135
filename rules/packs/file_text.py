"""From a file's bytes to text, however an editor saved it."""

import re
import unicodedata

from rules.encoding import encoding_of
from rules.packs.limits import MOST_BYTES
from rules.packs.model import PackError

SAVE_AS = "Save the pack as an Excel workbook (.xlsx), or as TOML in plain text."

_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old office document (.xls or .doc), or has a password",
    b"{\\rtf": "rich text (RTF)",
    b"%PDF": "a PDF",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
}
_LINE_END = re.compile(r"\r{0,2}\n|\r")
_ODD_SPACE = re.compile(r"[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile(r"[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_CODE_FENCE = re.compile(r"^```\w*+ *+$", re.MULTILINE)
"""Comes along when a pack is copied out of a chat message."""
_END_OF_FILE_MARKS = "\x1a\x00"


def file_text(content: bytes) -> str:
    for start, kind in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise PackError([f"The file is {kind}. {SAVE_AS}"])
    if len(content) > MOST_BYTES:
        raise PackError([f"The file is larger than {MOST_BYTES // 1024} KB, the most that a TOML pack may be."])
    try:
        text = content.decode(encoding_of(content)).rstrip(_END_OF_FILE_MARKS)
    except UnicodeError:
        raise PackError(["The file is not text. Save the pack as plain text, in UTF-8."]) from None
    return _CODE_FENCE.sub("", tidied(text))


def tidied(text: str) -> str:
    """With one kind of line end, space and accent, and nothing invisible."""
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text))))
