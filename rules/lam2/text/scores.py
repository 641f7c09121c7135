"""The reasons for points and places."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from rules.text import CardName, Listing, Plural, Text

TieBreak = Literal["games-won", "last-game"]

TIE_BREAKS: dict[TieBreak, Text] = {
    "games-won": Text("most games won"),
    "last-game": Text("the better place in the last game"),
}


@lru_cache(256)
def icons_reason(side: str, count: int) -> Text:
    if side == "hero":
        return Plural("{count} white icon", "{count} white icons", count)
    if side == "monster":
        return Plural("{count} black icon", "{count} black icons", count)
    return Plural("{count} neutral card", "{count} neutral cards", count)


def bonus_reason(names: Iterable[str]) -> Text:
    return Text("bonus for {cards}", cards=Listing(map(CardName, names)))
