"""The parts of all pictures are kept in four caches, each bounded by the bytes of its pixels."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

P = ParamSpec("P")

_OVERHEAD = 1024


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


class ImageCache:
    """A decorator that keeps what functions draw. Threads share a result, so copy it before drawing on it."""

    def __init__(self, mebibytes: int) -> None:
        self.images: LRUCache[Hashable, Image] = LRUCache(mebibytes * 2**20, getsizeof=_weight)
        self._lock = Lock()

    def __call__(self, draw: Callable[P, Image]) -> Callable[P, Image]:
        return cached(self.images, key=partial(hashkey, draw), lock=self._lock)(draw)


master = ImageCache(22)
"""For the few slow drawings that parts are made from. Seldom asked for, they would be the first to be pushed out."""
part = ImageCache(64)
passing = ImageCache(20)
"""For names and running counts, which are without number and so must not push cards out."""
lines = ImageCache(16)
"""For lines of text before they are inked. At a byte a pixel, this holds the names at hundreds of tables."""
