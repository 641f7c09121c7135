"""Which encoding an editor saved a file in."""

from math import inf

from charset_normalizer import from_bytes

# With "ascii" listed, the library stops at sound UTF-8 instead of weighing it against the others.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def encoding_of(content: bytes) -> str:
    """A codec that reads the content without its byte order mark. Raises `UnicodeError` if it is not text."""
    # No threshold: packs and settings are full of signs that would be noise in prose.
    match = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf).best()
    if match is None or "\0" in str(match).rstrip("\0\x1a"):
        raise UnicodeError("not plain text")
    return "utf_8_sig" if match.encoding == "utf_8" else match.encoding
