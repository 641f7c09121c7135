"""Which encoding an editor saved a file in."""

from math import inf

from charset_normalizer import from_bytes

# With "ascii" listed, the library stops at sound UTF-8 instead of weighing it against the others.
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]


def encoding_of(content: bytes) -> str:
    """A codec that reads the content without its byte order mark. Raises `UnicodeError` if it is not text."""
    # No threshold: packs and settings are full of signs that would be noise in prose.
    matches = from_bytes(content, cp_isolation=_ENCODINGS, threshold=inf)
    texts = [match for match in matches if "\0" not in str(match).rstrip("\0\x1a")]
    if not texts:
        raise UnicodeError("not plain text")
    # A short file reads well in several, and editors write these two far more often than the others.
    match = min(texts, key=lambda text: [name not in text.could_be_from_charset for name in ("utf_8", "cp1252")])
    return "utf_8_sig" if "utf_8" in match.could_be_from_charset else match.encoding
