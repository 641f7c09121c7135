"""One cache for all the parts of all pictures, bounded by the bytes of their pixels."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import Lock
from typing import ParamSpec

from cachetools import LRUCache, cached
from cachetools.keys import hashkey
from PIL.Image import Image

BUDGET = 56 * 2**20
_OVERHEAD = 1024

P = ParamSpec("P")


def _weight(image: Image) -> int:
    return image.width * image.height * (1 if image.mode == "L" else 4) + _OVERHEAD


PARTS: LRUCache[Hashable, Image] = LRUCache(BUDGET, getsizeof=_weight)
_lock = Lock()


def part(draw: Callable[P, Image]) -> Callable[P, Image]:
    """Keep what a function draws. Threads share the result, so copy it before drawing on it."""
    return cached(PARTS, key=partial(hashkey, draw), lock=_lock)(draw)
