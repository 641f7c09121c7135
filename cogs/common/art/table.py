"""Name plates for a table's picture, and the finished file with its alt text."""

from collections.abc import Iterable
from io import BytesIO

from PIL.Image import Image

from cogs.common.art.cache import master, part
from cogs.common.art.drawing import ornament
from cogs.common.art.palette import BRASS, CREAM, INK, SHADE

MAX_BYTES = 200_000
MAX_ALT = 1024

_QUALITY = 76
_ROOMY_PIXELS = 800_000
"""A larger picture starts at a lower quality, so that one encoding is nearly always enough."""


@master
def plate(width: int, height: int, lit: bool = False) -> Image:
    """A dark plate for a name; polished brass when `lit`."""
    face, edge = ("url(#gilt)", "#fff3c8") if lit else (SHADE, BRASS)
    notch, right, bottom = 8, width - 1, height - 1
    arc = f"A{notch} {notch} 0 0 0"
    return ornament(
        f'<path d="M{1 + notch} 1H{right - notch}{arc} {right} {1 + notch}V{bottom - notch}{arc} {right - notch} '
        f'{bottom}H{1 + notch}{arc} 1 {bottom - notch}V{1 + notch}{arc} {1 + notch} 1Z" fill="{face}" '
        f'stroke="{edge}" stroke-width="1.5"/>',
        width,
        height,
    )


def plate_ink(lit: bool) -> str:
    return INK if lit else CREAM


@part
def pointer(size: int) -> Image:
    """Shows on a lit plate whose turn it is."""
    return ornament(f'<path d="M1 1L9 5L1 9L3 5Z" fill="{INK}"/>', size, size, "0 0 10 10")


def jpeg(canvas: Image, quality: int = _QUALITY) -> bytes:
    """Never more than `MAX_BYTES`."""
    best = min(quality, _QUALITY * _ROOMY_PIXELS // (canvas.width * canvas.height))
    for trial in range(best, 0, -12):
        file = BytesIO()
        canvas.save(file, "JPEG", quality=trial)
        if file.tell() <= MAX_BYTES:
            break
    return file.getvalue()


def alt_text(sentences: Iterable[str]) -> str:
    text = " ".join(filter(None, sentences))
    return text if len(text) <= MAX_ALT else f"{text[: MAX_ALT - 1]}…"
