"""Six portraits on a wall, each with its number and a plate."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Literal, NamedTuple

from PIL import Image as Images
from PIL.Image import Image

from cogs.common.art.badges import Badge, badge
from cogs.common.art.cache import part
from cogs.common.art.drawing import put
from cogs.common.art.lettering import PLAIN, lettering
from cogs.common.art.palette import CREAM, INK, SHADE
from cogs.common.art.table import plate, plate_ink
from cogs.common.screens.screen import Picture
from cogs.sherlock.pictures.portraits import SIZE, portrait
from rules.sherlock.cards import Suspect
from rules.sherlock.text.cards import FEATURE_NAMES, SUSPECT_NAMES
from rules.text import Text

WIDTH = 620
"""Twice as wide as a phone shows it."""
LETTERING = 24
_COLUMNS, _GAP = 3, 6
_PLATE_WIDTH, _PLATE_LINE = 186, 28
_QUALITY = 28
"""Enough, since the picture is shown at half its size. The portraits are too busy to be small otherwise."""
_FADE = 0.55

Look = Literal["open", "guilty", "innocent"]


class Finding(NamedTuple):
    """What a verdict says of one suspect."""

    look: Look
    text: Text


class _Frame(NamedTuple):
    suspect: Suspect
    words: str
    look: Look = "open"
    lines: int = 1


def lineup_picture(lineup: Sequence[Suspect], label: Callable[[Text], str]) -> Picture:
    """It shows nothing of the alibis, so it stays the same all round. Only a place needs its name."""
    frames = tuple(_Frame(suspect, label(FEATURE_NAMES[suspect.place])) for suspect in lineup)
    entries = (
        Text("{number}: {suspect}.", number=number, suspect=SUSPECT_NAMES[suspect])
        for number, suspect in enumerate(lineup, 1)
    )
    return Picture(_draw, frames, "\n".join(map(label, entries)))


def verdict_picture(lineup: Sequence[Suspect], findings: Sequence[Finding], label: Callable[[Text], str]) -> Picture:
    pairs = list(zip(lineup, findings, strict=True))
    frames = tuple(_Frame(suspect, label(text).replace(": ", ":\n"), look, lines=2) for suspect, (look, text) in pairs)
    entries = (
        Text("{number}: {suspect}. {finding}.", number=number, suspect=SUSPECT_NAMES[suspect], finding=finding.text)
        for number, (suspect, finding) in enumerate(pairs, 1)
    )
    return Picture(_draw, frames, "\n".join(map(label, entries)))


@part
def _sitting(suspect: Suspect, faded: bool) -> Image:
    wall = Images.new("RGB", SIZE, SHADE)
    image = wall.copy()
    put(image, portrait(suspect), SIZE[0] / 2, SIZE[1] / 2)
    return Images.blend(image, wall, _FADE) if faded else image


@part
def _plate(words: str, lines: int, lit: bool) -> Image:
    height = lines * _PLATE_LINE + 6
    image = plate(_PLATE_WIDTH, height, lit).copy()
    put(
        image,
        lettering(words, PLAIN, LETTERING, plate_ink(lit), _PLATE_WIDTH - 12, height),
        _PLATE_WIDTH / 2,
        height / 2,
    )
    return image


def _draw(frames: tuple[_Frame, ...]) -> bytes:
    # A plate's first line covers only the sitter's coat. A second hangs below the frame.
    overhang = (frames[0].lines - 1) * _PLATE_LINE
    across, down = SIZE[0] + _GAP, SIZE[1] + overhang + _GAP
    margin = (WIDTH - _COLUMNS * across + _GAP) // 2
    canvas = Images.new("RGB", (WIDTH, 2 * (down + margin) - _GAP), SHADE)
    for place, frame in enumerate(frames):
        row, column = divmod(place, _COLUMNS)
        left, top = margin + column * across, margin + row * down
        canvas.paste(_sitting(frame.suspect, frame.look == "innocent"), (left, top))
        words = _plate(frame.words, frame.lines, frame.look == "guilty")
        put(canvas, words, left + SIZE[0] / 2, top + SIZE[1] + overhang - words.height / 2)
        put(canvas, badge(Badge(CREAM, str(place + 1), INK), 58), left + 25, top + 25)
    file = BytesIO()
    canvas.save(file, "JPEG", quality=_QUALITY, optimize=True)
    return file.getvalue()
