"""Chance that can be stored: a seed and a count of its uses."""

from dataclasses import dataclass
from hashlib import shake_128
from struct import unpack
from typing import TypeVar

T = TypeVar("T")


@dataclass(slots=True)
class Chance:
    """Each use hashes seed and count, so cards already seen tell nothing about the next."""

    seed: int
    uses: int = 0

    def below(self, limit: int) -> int:
        return self._numbers(1)[0] % limit

    def shuffle(self, pile: list[T]) -> None:
        order = sorted(range(len(pile)), key=self._numbers(len(pile)).__getitem__)
        pile[:] = [pile[index] for index in order]

    def _numbers(self, count: int) -> tuple[int, ...]:
        self.uses += 1
        return unpack(f"<{count}Q", shake_128(b"%d:%d" % (self.seed, self.uses)).digest(8 * count))
