"""Turning SVG into pixels, and laying one image on another."""

from functools import cache
from importlib.resources import files
from io import BytesIO
from typing import Literal

import resvg_py
from PIL import Image as Images
from PIL.Image import Image

from cogs.common.art.cache import master
from rules.packs.emblems import Emblem

Anchor = Literal["left", "centre", "right"]
LAYER = "RGBa"
"""Parts are kept with premultiplied alpha, which Pillow pastes nearly three times as fast."""


@cache
def read_svg(package: str, name: str) -> str:
    """The definitions in one of a package's SVG files."""
    source = files(package).joinpath(name).read_text(encoding="utf-8")
    return source[source.index(">") + 1 : source.rindex("</svg>")]


def render(markup: str, width: int, height: int, box: str | None = None) -> Image:
    """Draw SVG elements. Only our own drawings come here: a user's text is lettered by Pillow."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="{box or f"0 0 {width} {height}"}">{markup}</svg>'
    )
    drawn = Images.open(BytesIO(resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True)))
    return drawn.convert("RGBA").convert(LAYER)


def ornament(markup: str, width: int, height: int, box: str | None = None) -> Image:
    """Draw SVG elements that use the kit's gradients, patterns and flourishes."""
    return render(read_svg("cogs.common.art", "ornaments.svg") + markup, width, height, box)


@master
def _stencil(name: Emblem, size: int) -> Image:
    markup = f'{read_svg("cogs.common.art", "emblems.svg")}<path d="M-2 -2H102V102H-2Z"/><use href="#{name}"/>'
    return render(markup, size, size, "-2 -2 104 104").convert("RGB").convert("L")


def emblem(name: Emblem, size: int, colour: str) -> Image:
    return inked(_stencil(name, size), colour)


def inked(stencil: Image, colour: str) -> Image:
    image = Images.new("RGBA", stencil.size, colour)
    image.putalpha(stencil)
    return image.convert(LAYER)


def put(canvas: Image, image: Image, x: float, y: float, anchor: Anchor = "centre") -> None:
    """Lay `image` with its middle at height `y`, and its left, centre or right at `x`."""
    left = x - {"left": 0, "centre": image.width / 2, "right": image.width}[anchor]
    canvas.paste(image, (round(left), round(y - image.height / 2)), image)
