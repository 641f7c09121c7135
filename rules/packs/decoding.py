"""From a file's bytes to text, however an editor saved it."""

import codecs
import re
import unicodedata

from rules.packs.limits import MOST_BYTES
from rules.packs.model import PackError

# UTF-32's little-endian mark begins with UTF-16's, so it goes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_OTHER_FORMATS = {
    b"PK\x03\x04": "a zip archive or an office document",
    b"\xd0\xcf\x11\xe0": "an office document",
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


def decode(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise PackError([f"The file is larger than {MOST_BYTES // 1024} KB, the most that a pack may be."])
    for start, kind in _OTHER_FORMATS.items():
        if content.startswith(start):
            raise PackError([f"The file is {kind}. Save the pack as plain text, in UTF-8."])
    text = _text(content).rstrip(_END_OF_FILE_MARKS)
    if "\x00" in text:
        raise PackError(["The file is not text. Save the pack as plain text, in UTF-8."])
    text = _INVISIBLE.sub("", _ODD_SPACE.sub(" ", _LINE_END.sub("\n", text)))
    return _CODE_FENCE.sub("", unicodedata.normalize("NFC", text))


def _text(content: bytes) -> str:
    encoding = _encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        raise PackError([f"line {line}: a character cannot be read. Retype it, and save the file in UTF-8."]) from error


def _encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # Unmarked UTF-16 shows in the zero byte of its first character, which TOML makes an ASCII one.
    if len(content) > 1 and content[:2].count(0) == 1:
        return "utf-16-be" if content[0] == 0 else "utf-16-le"
    # A file with some sound UTF-8 in it is UTF-8: as Windows-1252, those characters would be garbled silently.
    if content.isascii() or not content.decode("utf-8", "ignore").isascii():
        return "utf-8"
    return "cp1252"
