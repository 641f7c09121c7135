"""Laying any number of cards out in rows."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PIL.Image import Image

from cogs.common.art.cards import Face, Size, card
from cogs.common.art.drawing import put
from cogs.common.art.lettering import FIGURES, label
from cogs.common.art.palette import CREAM

GAP = 6
SMALL, SLIP, COUNTER = Size(132, 170), Size(201, 56), Size(62, 76)


class Spread(NamedTuple):
    """Cards of one size in an area of one width."""

    size: Size
    width: int
    max_rows: int = 99
    """Cards beyond these rows are only counted."""

    @property
    def columns(self) -> int:
        return (self.width + GAP) // (self.size.width + GAP)

    def holds(self, count: int) -> bool:
        return count <= self.columns * self.max_rows

    def height(self, count: int) -> int:
        return min(self.max_rows, ceil(count / self.columns)) * (self.size.height + GAP)

    def lay(self, canvas: Image, faces: Sequence[Face], left: float, top: float) -> list[tuple[float, float]]:
        """Fill the area that starts at `left` and `top`, and return the middle of each card."""
        shown = len(faces) if self.holds(len(faces)) else self.columns * self.max_rows - 1
        images = [card(face, self.size) for face in faces[:shown]]
        if shown < len(faces):
            images.append(label(f"+{len(faces) - shown}", FIGURES, 24, CREAM, self.size.width))
        across, down = self.size.width + GAP, self.size.height + GAP
        first = left + (self.width - (min(len(images), self.columns) - 1) * across) / 2
        cells = (divmod(position, self.columns) for position in range(len(images)))
        middles = [(first + column * across, top + (row + 0.5) * down) for row, column in cells]
        for image, middle in zip(images, middles, strict=True):
            put(canvas, image, *middle)
        return middles[:shown]


def roomiest(spreads: Sequence[Spread], count: int) -> Spread:
    """The first that holds so many cards, or else the last."""
    return next((spread for spread in spreads if spread.holds(count)), spreads[-1])
