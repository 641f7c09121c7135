"""Different things of one name, told apart by a number."""

from collections.abc import Hashable, Iterable
from itertools import count


class Namesakes:
    def __init__(self, names: Iterable[str]) -> None:
        """Takes every name that will be asked for, so that a number never makes one of them."""
        self._printed = {name.casefold() for name in names}
        self._taken: set[str] = set()
        self._given: dict[tuple[str, Hashable], str] = {}

    def name(self, printed: str, design: Hashable = None) -> str:
        """The first keeps its name, and the next is "Sobek (2)". Those of one `design` are copies, and share one."""
        if design is not None and (printed, design) in self._given:
            return self._given[printed, design]
        name = printed
        if name.casefold() in self._taken:
            numbered = (f"{printed} ({number})" for number in count(2))
            name = next(each for each in numbered if not self._is_used(each.casefold()))
        self._taken.add(name.casefold())
        self._given[printed, design] = name
        return name

    def _is_used(self, name: str) -> bool:
        return name in self._taken or name in self._printed
