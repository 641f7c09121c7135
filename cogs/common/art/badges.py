"""Counters and icons: a coloured shape with a figure or an emblem on it."""

from typing import Literal, NamedTuple

from PIL.Image import Image

from cogs.common.art.cache import master, part
from cogs.common.art.drawing import emblem, ornament, put
from cogs.common.art.lettering import FIGURES, lettering
from cogs.common.art.palette import CREAM
from rules.packs.emblems import Emblem


class Badge(NamedTuple):
    colour: str
    text: str = ""
    ink: str = CREAM
    shape: Literal["disc", "shield", "heart", "burst", "lozenge"] = "disc"
    emblem: Emblem | None = None


@master
def _blank(shape: str, colour: str, size: int) -> Image:
    return ornament(
        f'<g stroke-linejoin="round"><use href="#{shape}" stroke="#1a1008" stroke-width="10"/>'
        f'<use href="#{shape}" fill="{colour}" stroke="url(#gilt)" stroke-width="5"/>'
        f'<use href="#{shape}" fill="url(#sheen)"/></g>',
        size,
        size,
        "-2 -2 104 104",
    )


@part
def badge(mark: Badge, size: int) -> Image:
    image = _blank(mark.shape, mark.colour, size).copy()
    middle = size * (0.47 if mark.shape in ("heart", "shield") else 0.5)
    if mark.emblem:
        put(image, emblem(mark.emblem, round(size * 0.64), mark.ink), size / 2, middle)
    if mark.text:
        height = round(size * (0.56 if len(mark.text) == 1 else 0.46))
        put(image, lettering(mark.text, FIGURES, height, mark.ink, round(size * 0.7)), size / 2, middle)
    return image
