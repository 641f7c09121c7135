"""The card table itself, and the finished picture."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image as Images
from PIL.Image import Image

from cogs.common.art.cache import master, part
from cogs.common.art.drawing import ornament, put, render
from cogs.common.art.lettering import DISPLAY, label
from cogs.common.art.palette import BRASS, CREAM, GOLD, INK, SHADE

WIDTH = 900
MARGIN = 34
"""From the picture's edge to the playing surface."""
MAX_BYTES = 200_000
MAX_ALT = 1024

_REPEAT = 40
"""The height of the cloth's pattern. A table of any length is made of two ends and strips of this height."""
_END = 3 * _REPEAT
_QUALITY = 76
_ROOMY_PIXELS = 800_000
"""A larger picture starts at a lower quality, so that one encoding is nearly always enough."""


@master
def _short_table(width: int) -> Image:
    height = 2 * _END + _REPEAT

    def border(inset: float, style: str) -> str:
        return f'<rect x="{inset}" y="{inset}" width="{width - 2 * inset}" height="{height - 2 * inset}" {style}/>'

    corners = "".join(
        f'<use href="#corner" opacity=".55" transform="translate({x} {y}) scale({across} {down})"/>'
        for x, across in ((24, 1), (width - 24, -1))
        for y, down in ((24, 1), (height - 24, -1))
    )
    return ornament(
        border(0, 'fill="#2a130b"')
        + border(7, 'rx="12" fill="none" stroke="#552a17" stroke-width="8"')
        + border(5, 'rx="12" fill="none" stroke="#74402a" stroke-width="1.5"')
        + border(14, 'rx="10" fill="url(#baize)"')
        + border(14, 'rx="10" fill="url(#damask)"')
        + border(17, 'rx="8" fill="none" stroke="#000" stroke-opacity=".3" stroke-width="6"')
        + border(14, f'rx="10" fill="none" stroke="{GOLD}" stroke-width="2"')
        + border(22, f'rx="4" fill="none" stroke="{BRASS}" stroke-opacity=".7"')
        + corners,
        width,
        height,
    ).convert("RGB")


@part
def _strip(width: int, top: int, bottom: int) -> Image:
    return _short_table(width).crop((0, top, width, bottom))


def baize(height: float, width: int = WIDTH) -> Image:
    """An empty table, about `height` long: what is drawn to within `MARGIN` of that stays on the cloth."""
    length = max(2 * _END, -int(-(height - 6) // _REPEAT) * _REPEAT)
    canvas = Images.new("RGB", (width, length), None)
    canvas.paste(_strip(width, 0, _END))
    middle = _strip(width, _END, _END + _REPEAT)
    for top in range(_END, length - _END, _REPEAT):
        canvas.paste(middle, (0, top))
    canvas.paste(_strip(width, _END + _REPEAT, 2 * _END + _REPEAT), (0, length - _END))
    return canvas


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


@master
def _rule(length: int, side: int) -> Image:
    shape = f'<path fill="{GOLD}" transform="scale({side} 1)" d="M0 6l6 -5l6 4L{length} 6L12 7l-6 4Z"/>'
    return render(shape, length, 12, f"{min(0, side * length)} 0 {length} 12")


def put_heading(canvas: Image, text: str, y: float, width: int, size: int) -> None:
    """A title between two gilt rules. These come in few lengths, so a new name costs only its lettering."""
    words = label(text, DISPLAY, size, GOLD, width - 100)
    middle, gap = canvas.width / 2, words.width / 2 + 16
    length = int(width / 2 - gap) // 16 * 16
    put(canvas, _rule(length, -1), middle - gap, y, "right")
    put(canvas, words, middle, y)
    put(canvas, _rule(length, 1), middle + gap, y, "left")


def jpeg(canvas: Image, quality: int = _QUALITY) -> bytes:
    """Never more than `MAX_BYTES`."""
    best = min(quality, _QUALITY * _ROOMY_PIXELS // (canvas.width * canvas.height))
    for trial in range(best, 0, -12):
        file = BytesIO()
        canvas.save(file, "JPEG", quality=trial, optimize=True)
        if file.tell() <= MAX_BYTES:
            break
    return file.getvalue()


def alt_text(sentences: Iterable[str]) -> str:
    text = " ".join(filter(None, sentences))
    return text if len(text) <= MAX_ALT else f"{text[: MAX_ALT - 1]}…"
